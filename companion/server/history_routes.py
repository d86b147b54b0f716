"""Routes for records and past games."""

from typing import Any

from flask import Blueprint, Response, jsonify

from companion.boards.files import built_in_boards
from companion.games.kind import GameKind
from companion.refusals import Missing
from companion.rules.game import P, Roll
from companion.server.guard import actor
from companion.server.parts import Parts
from companion.server.play_routes import state_response
from companion.server.requests import number_in_path, number_in_query
from companion.server.streams import Streams
from companion.table.game import Game
from companion.table.history import current_summary, find_game, history_page, summary_of


def _standing(kind: GameKind[P], position: P) -> dict[str, Any]:
    return {"places": kind.places(position), "progress": [round(s, 3) for s in kind.progress(position)]}


def _turns(game: Game) -> list[dict[str, Any]]:
    turns = [{"player": None, "face": None, "says": [], **_standing(game.kind, game.rules.start())}]
    for step in game.steps():
        if isinstance(step.actions[0], Roll):
            turns.append({"player": step.player, "face": step.face, "says": []})
        events = game.play(step.before, step.actions)[1]
        turns[-1]["says"] += [game.kind.sentence(game.names, event).to_json() for event in events]
        turns[-1] |= _standing(game.kind, step.after)
    return turns


def history_routes(parts: Parts, streams: Streams) -> Blueprint:
    routes = Blueprint("history", __name__, url_prefix="/api")
    table = parts.table

    def find(game_id: str) -> Game:
        return find_game(parts.store, table.snapshot.game, number_in_path(game_id, "A game's id"))

    @routes.get("/record")
    def current_record() -> Response:
        if (game := table.snapshot.game) is None:
            raise Missing("no_game")
        return jsonify(game.record().to_json(built_in_boards()))

    @routes.get("/history")
    def page() -> Response:
        return jsonify(history_page(parts.store, table.snapshot.game, number_in_query("before")))

    @routes.get("/history/<game_id>")
    def one_game(game_id: str) -> Response:
        game = find(game_id)
        summary = current_summary(game) if game.id == parts.store.open_game else summary_of(game)
        return jsonify(summary.to_json() | {"turns": _turns(game)})

    @routes.get("/history/<game_id>/record")
    def record(game_id: str) -> Response:
        game = find(game_id)
        response = jsonify(game.record().to_json(built_in_boards()))
        response.headers["Content-Disposition"] = f'attachment; filename="game-{game.id}.json"'
        return response

    @routes.get("/history/<game_id>/odds")
    def odds(game_id: str) -> Response:
        record = find(game_id).record()
        return jsonify(odds=parts.odds.course((game_id, tuple(record.actions)), record))

    @routes.delete("/history/<game_id>")
    def delete(game_id: str) -> Response:
        return state_response(streams, table.delete(number_in_path(game_id, "A game's id"), by=actor()))

    return routes
