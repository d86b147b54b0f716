"""Routes that play the game."""

from flask import Blueprint, Response, jsonify

from companion.base import fields
from companion.base.refusals import Missing, NotAllowed, Refusal
from companion.base.text import Phrase
from companion.bots import hint
from companion.errors import BadInput
from companion.rules.game import parse_face, parse_move, parse_throw
from companion.rules.questions import MAX_ANSWERS
from companion.server import guard
from companion.server.guard import actor, host
from companion.server.requests import body, needed, seen_version
from companion.server.state_routes import state_response
from companion.server.streams import Streams
from companion.server.table_parts import TableParts
from companion.table import preferences
from companion.table.game import Game
from companion.table.seating import parse_person_id, parse_players

_THROW_SECONDS = 5.0


def play_routes(parts: TableParts, streams: Streams) -> Blueprint:
    routes = Blueprint("play", __name__, url_prefix="/api")
    table = parts.table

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
    def odds() -> Response:
        version, game = current()
        return jsonify(version=version, odds=parts.odds.chances(game.rules, game.position))

    @routes.post("/games")
    def start() -> Response:
        values = body(("game", "players", "options", "dice", "first", "pawns", "without"))
        game, players = needed(values, "game"), parse_players(needed(values, "players"))
        first = fields.whole(values.get("first", 0), "'first'", 0, max(0, len(players) - 1))
        players = players[first:] + players[:first]
        options, dice = values.get("options"), values.get("dice", "table")
        if isinstance(options, dict):  # A house rule's number for each player stays with its player.
            options = {k: v[first:] + v[:first] if isinstance(v, list) else v for k, v in options.items()}
        pawns = fields.flag(values.get("pawns", False), "'pawns'")
        without = [
            parse_person_id(each) for each in fields.listed(values.get("without", []), "'without'", 100)
        ]
        started = table.start(
            game, players, options, dice, pawns=pawns, without=without, by=actor(), seen=seen_version()
        )
        return state_response(streams, started)

    @routes.post("/roll")
    def roll() -> Response:
        values = body(("value",))
        face = parse_throw(values["value"]) if "value" in values else None
        return state_response(streams, table.roll(face, by=actor(), seen=seen_version()))

    @routes.post("/throw")
    def throw() -> Response:
        host()
        parts.controls.throw(parse_face(needed(body(("face",)), "face")))
        parts.controls.catch_up(_THROW_SECONDS)
        return state_response(streams)

    @routes.post("/move")
    def move() -> Response:
        values = body(("move",))
        chosen = parse_move(needed(values, "move"))
        return state_response(streams, table.move(chosen, by=actor(), seen=seen_version()))

    @routes.post("/answer")
    def answer() -> Response:
        values = body(("choice", "right"))
        if len(values) != 1:
            raise BadInput(Phrase("error.request.needs_one", keys="choice, right"))
        given = (
            fields.flag(values["right"], "'right'")
            if "right" in values
            else fields.whole(values["choice"], "'choice'", 0, MAX_ANSWERS - 1)
        )
        return state_response(streams, table.answer(given, by=actor(), seen=seen_version()))

    @routes.post("/reveal")
    def reveal() -> Response:
        body(())
        return state_response(streams, table.reveal(by=actor(), seen=seen_version()))

    @routes.post("/<any(undo, rematch, abandon, moved):command>")
    def plain_command(command: str) -> Response:
        act = {"undo": table.undo, "rematch": table.rematch, "abandon": table.abandon, "moved": table.moved}
        body(())
        return state_response(streams, act[command](by=actor(), seen=seen_version()))

    @routes.post("/pause")
    def pause() -> Response:
        values = body(("paused",))
        paused = fields.flag(needed(values, "paused"), "'paused'")
        return state_response(streams, table.pause(paused, by=actor(), seen=seen_version()))

    @routes.post("/button")
    def button() -> Response:
        by, game = host(), table.snapshot.game
        values = body(("down", "seconds"))
        down = fields.flag(needed(values, "down"), "'down'")
        seconds = fields.number(values["seconds"], "'seconds'", 0, 3600) if "seconds" in values else None
        # From afar, the button is no way round another phone's seat.
        if down and not seconds and game and not game.is_over and not parts.is_at_table(guard.address()):
            mover = game.seats[game.mover]
            if not by.may_act_for(mover):
                raise NotAllowed("not_your_turn", name=mover.name)
        if seconds is None:
            parts.controls.roll_button(down)
        else:
            parts.controls.screen_button(down, seconds)
        return state_response(streams)

    @routes.post("/settings")
    def settings() -> Response:
        host()
        values = body(preferences.KEYS)
        if not values:
            raise BadInput(Phrase("error.request.needs_one", keys=", ".join(preferences.KEYS)))
        parts.preferences.change(values)
        return state_response(streams)

    @routes.post("/sound/test")
    def test_sound() -> Response:
        host()
        body(())
        parts.speaker.test()
        return state_response(streams)

    @routes.post("/power-off")
    def power_off() -> Response:
        host()
        body(())
        if parts.power_off is None:
            raise Refusal("cannot_power_off")
        parts.power_off()
        return state_response(streams)

    return routes
