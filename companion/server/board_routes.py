"""The routes that tell a page which games there are, and what their boards look like.

GET /api/catalog                 every game on offer
GET /api/minutes?game=NAME       how long it takes to play
GET /api/board?game=NAME         where its spaces lie, and what each does
GET /api/board.svg?game=NAME     the drawing of its board
GET /api/pictures/rocket.svg     one small picture
"""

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
from companion.base.background.jobs import Background
from companion.base.reading import parse_json
from companion.bots.length import GameTime, game_time
from companion.games.registry import kind_of
from companion.games.screen import board_svg, picture_svg
from companion.lights.ledmap import LedMap
from companion.rules.record import make_rules
from companion.server.board_query import BoardQuery
from companion.server.catalog import board_of, catalog_of
from companion.server.page_routes import cached
from companion.server.requests import number_in_query, word_in_query
from companion.table.bot_turns import THINKING_SECONDS

_kept_board_svg = lru_cache(maxsize=8)(board_svg)
_drawing = threading.Lock()
"""Boards are drawn here, one at a time. In the background process they could wait behind a slow job."""


def _asked_size(leds: LedMap) -> int:
    return int(word_in_query("size", [str(size) for size in SIZES], str(leds.size)))


def board_routes(asked: BoardQuery, background: Background) -> Blueprint:
    routes = Blueprint("boards", __name__, url_prefix="/api")
    library, led_maps = asked.library, asked.led_maps
    times: LRUCache[Hashable, GameTime] = LRUCache(128)

    @routes.get("/catalog")
    def catalog() -> Response:
        return jsonify(catalog_of(library.boards()))

    @routes.get("/minutes")
    def minutes() -> Response:
        players, options = number_in_query("players"), parse_json(request.args.get("options", "{}"))
        name = fields.required(request.args, "game", "The request")
        rules = make_rules(name, 2 if players is None else players, options, library.boards())
        bot_share = fields.whole(number_in_query("bots") or 0, "'bots'", 0, rules.players) / rules.players
        time = background.once(times, rules.key, lambda: background.run(game_time, rules))
        return jsonify(
            minutes={pace: time.minutes(pace, bot_share, THINKING_SECONDS) for pace in PACE_FACTORS}
        )

    @routes.get("/board")
    def board() -> Response:
        rules, query = asked.rules()
        shape, leds = asked.shape(rules), led_maps.for_game(rules)
        size = _asked_size(leds)
        if size != leds.size:  # Another base's picture, over which our grid does not lie.
            leds = replace(leds, size=size, cells={})
        art = f"/api/board.svg?{urlencode(query | {'shape': shape, 'size': size})}"
        with _drawing:
            return cached(jsonify(board_of(kind_of(rules), leds, shape, art)))

    @routes.get("/board.svg")
    def board_picture() -> Response:
        rules = asked.rules()[0]
        size = _asked_size(led_maps.for_game(rules))
        with _drawing:
            svg = _kept_board_svg(rules, asked.language(), asked.shape(rules), size)
        return cached(Response(svg, mimetype="image/svg+xml"))

    @routes.get("/pictures/<name>.svg")
    def picture(name: str) -> Response:
        return cached(Response(picture_svg(name), mimetype="image/svg+xml"))

    return routes
