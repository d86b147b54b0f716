"""Routes for the games on offer, and their boards and pictures."""

import threading
from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache
from urllib.parse import urlencode

from cachetools import LRUCache
from flask import Blueprint, Response, jsonify, request

from companion.art.layout import SIZES
from companion.art.story.timeline import PACE_FACTORS
from companion.base import fields
from companion.base.reading import parse_json
from companion.base.refusals import Missing
from companion.base.text import languages
from companion.boards.board_file import BUILT_IN
from companion.bots.length import GameTime, game_time
from companion.games.registry import kind_of
from companion.games.screen import board_svg, picture_svg
from companion.lights.ledmap import LedMap
from companion.rules.game import Position, Rules
from companion.rules.record import make_rules, rules_for
from companion.server.catalog import board_of, catalog_of
from companion.server.page_routes import cached
from companion.server.requests import needed, number_in_query
from companion.server.streams import Streams
from companion.server.table_parts import TableParts
from companion.table.bot_turns import THINKING_SECONDS

_drawing = threading.Lock()
"""A board on the screen must not wait in the child's line, so it is drawn here: by one thread at a time."""


def rules_named(parts: TableParts, name: str) -> Rules[Position]:
    return make_rules(name, 2, {}, parts.library.boards())


def asked_for(parts: TableParts) -> tuple[Rules[Position], dict[str, str | int]]:
    """The rules that the query names, and a query that names them for good."""
    game = parts.table.snapshot.game
    if (draft := number_in_query("draft")) is not None:
        for number, board in tuple(parts.drafts):
            if number == draft:
                return rules_for("draft", board, 2), {"draft": draft}
        raise Missing("no_such_draft")
    if (game_id := number_in_query("id")) is not None:
        return game.rules if game and game.id == game_id else parts.replays.rules(game_id), {"id": game_id}
    if "game" in request.args or game is None:
        rules = rules_named(parts, request.args.get("game", BUILT_IN[0]))
        return rules, {"game": rules.name}
    return game.rules, {"id": game.id}


def asked_shape(parts: TableParts, rules: Rules[Position]) -> str:
    return kind_of(rules).checked_shape(request.args.get("shape", parts.led_maps.for_game(rules).shape))


def _asked_size(leds: LedMap) -> int:
    return int(
        fields.one_of(request.args.get("size", str(leds.size)), "'size'", [str(size) for size in SIZES])
    )


def asked_language(parts: TableParts) -> str:
    return fields.one_of(request.args.get("language", parts.preferences.language), "'language'", languages())


@lru_cache(maxsize=8)
def _picture_of(rules: Rules[Position], language: str, shape: str, size: int) -> str:
    return board_svg(rules, language, shape, size)


def board_routes(parts: TableParts, _streams: Streams) -> Blueprint:
    """The art is imported on first use, to keep the start quick."""
    routes = Blueprint("boards", __name__, url_prefix="/api")
    library = parts.library
    times: LRUCache[Hashable, GameTime] = LRUCache(128)

    @routes.get("/catalog")
    def catalog() -> Response:
        return jsonify(catalog_of(library.boards()))

    @routes.get("/minutes")
    def minutes() -> Response:
        players, options = number_in_query("players"), parse_json(request.args.get("options", "{}"))
        name = needed(request.args.to_dict(), "game")
        rules = make_rules(name, 2 if players is None else players, options, library.boards())
        bot_share = fields.whole(number_in_query("bots") or 0, "'bots'", 0, rules.players) / rules.players
        time = parts.background.once(times, rules.key, lambda: parts.background.run(game_time, rules))
        return jsonify(
            minutes={pace: time.minutes(pace, bot_share, THINKING_SECONDS) for pace in PACE_FACTORS}
        )

    @routes.get("/board")
    def board() -> Response:
        rules, query = asked_for(parts)
        shape, leds = asked_shape(parts, rules), parts.led_maps.for_game(rules)
        if (
            size := _asked_size(leds)
        ) != leds.size:  # Another base's picture, over which our grid does not lie.
            leds = replace(leds, size=size, cells={})
        art = f"/api/board.svg?{urlencode(query | {'shape': shape, 'size': size})}"
        with _drawing:
            return cached(jsonify(board_of(kind_of(rules), leds, shape, art)))

    @routes.get("/board.svg")
    def board_picture() -> Response:
        rules = asked_for(parts)[0]
        size = _asked_size(parts.led_maps.for_game(rules))
        with _drawing:
            svg = _picture_of(rules, asked_language(parts), asked_shape(parts, rules), size)
        return cached(Response(svg, mimetype="image/svg+xml"))

    @routes.get("/pictures/<name>.svg")
    def picture(name: str) -> Response:
        return cached(Response(picture_svg(name), mimetype="image/svg+xml"))

    return routes
