"""Routes that play the game."""

from flask import Blueprint, Response, jsonify

from companion.base import fields
from companion.base.refusals import Missing
from companion.base.text import Phrase
from companion.bots import hint
from companion.bots.odds.service import OddsService
from companion.errors import BadInput
from companion.rules.game import parse_move, parse_throw
from companion.rules.questions import MAX_ANSWERS
from companion.server.guard import actor
from companion.server.requests import body
from companion.server.state import latest_game_of
from companion.server.streams import Streams
from companion.table.game import Game
from companion.table.seating import parse_person_id, parse_players
from companion.table.table import Table


def play_routes(table: Table, odds: OddsService, streams: Streams) -> Blueprint:
    routes = Blueprint("play", __name__, url_prefix="/api")

    def current() -> tuple[int, Game]:
        version, game, _ = table.snapshot
        if game is None:
            raise Missing("no_game")
        return version, game

    @routes.get("/hint")
    def best_move() -> Response:
        version, game = current()
        move, reason = hint(game.rules, game.position, game.names)
        return jsonify(version=version, move=move, say=reason.to_json())

    @routes.get("/odds")
    def chances() -> Response:
        version, game = current()
        return jsonify(version=version, odds=odds.chances(game.rules, game.position))

    @routes.get("/games/latest")
    def latest() -> Response:
        return jsonify(latest_game_of(table.people, table.latest_game()))

    @routes.post("/games")
    def start() -> Response:
        values = body("game", "players", "options", "dice", "first", "pawns", "without")
        game, players = values.needed("game"), parse_players(values.needed("players"))
        first = fields.whole(values.get("first", 0), "'first'", 0, max(0, len(players) - 1))
        players = players[first:] + players[:first]
        options, dice = values.get("options"), values.get("dice", "table")
        if isinstance(options, dict):  # A house rule's number for each player stays with its player.
            options = {k: v[first:] + v[:first] if isinstance(v, list) else v for k, v in options.items()}
        pawns = values.flag("pawns", False)
        without = list(map(parse_person_id, fields.listed(values.get("without", []), "'without'", 100)))
        started = table.start(
            game, players, options, dice, pawns=pawns, without=without, by=actor(), seen=values.seen
        )
        return streams.state_response(started)

    @routes.post("/roll")
    def roll() -> Response:
        values = body("value")
        face = parse_throw(values["value"]) if "value" in values else None
        return streams.state_response(table.roll(face, by=actor(), seen=values.seen))

    @routes.post("/move")
    def move() -> Response:
        values = body("move")
        chosen = parse_move(values.needed("move"))
        return streams.state_response(table.move(chosen, by=actor(), seen=values.seen))

    @routes.post("/answer")
    def answer() -> Response:
        values = body("choice", "right")
        if len(values) != 1:
            raise BadInput(Phrase("error.request.needs_one", keys="choice, right"))
        if "right" in values:
            given: int | bool = values.flag("right")
        else:
            given = fields.whole(values["choice"], "'choice'", 0, MAX_ANSWERS - 1)
        return streams.state_response(table.answer(given, by=actor(), seen=values.seen))

    @routes.post("/reveal")
    def reveal() -> Response:
        return streams.state_response(table.reveal(by=actor(), seen=body().seen))

    @routes.post("/<any(undo, rematch, abandon, moved):command>")
    def plain_command(command: str) -> Response:
        act = {"undo": table.undo, "rematch": table.rematch, "abandon": table.abandon, "moved": table.moved}
        return streams.state_response(act[command](by=actor(), seen=body().seen))

    @routes.post("/pause")
    def pause() -> Response:
        values = body("paused")
        return streams.state_response(table.pause(values.flag("paused"), by=actor(), seen=values.seen))

    return routes
