"""Routes for records and past games."""

import gzip
import io
from functools import partial

from flask import Blueprint, Response, jsonify, request

from companion.base.refusals import Missing
from companion.boards.files import built_in_boards
from companion.bots.odds.service import OddsService
from companion.server.downloads import as_download
from companion.server.guard import actor, host, is_host
from companion.server.heavy_jobs import Packed
from companion.server.replays import Replays
from companion.server.requests import body, number_in_path, number_in_query
from companion.server.streams import Streams
from companion.store.store import Store
from companion.table.history import history_page
from companion.table.table import Table

_PIECE_BYTES = 64 * 1024


def _send(packed: Packed) -> Response:
    """A browser takes the JSON as it is packed. For other clients it is unpacked a piece at a time."""
    as_packed = bool(request.accept_encodings["gzip"])
    file = io.BytesIO(packed.gzipped)
    read = file.read if as_packed else gzip.GzipFile(fileobj=file).read
    response = Response(iter(partial(read, _PIECE_BYTES), b""), mimetype="application/json")
    response.content_length = len(packed.gzipped) if as_packed else packed.length
    response.vary.add("Accept-Encoding")
    if as_packed:
        response.content_encoding = "gzip"
    return response


def _game_id(text: str) -> int:
    return number_in_path(text, "A game's id")


def history_routes(
    table: Table, store: Store, replays: Replays, odds: OddsService, streams: Streams
) -> Blueprint:
    routes = Blueprint("history", __name__, url_prefix="/api")

    @routes.get("/record")
    def current_record() -> Response:
        if (game := table.snapshot.game) is None:
            raise Missing("no_game")
        return jsonify(game.record().to_json(built_in_boards(), questions=is_host()))

    @routes.get("/history")
    def page() -> Response:
        return jsonify(history_page(store, table.people, table.snapshot.game, number_in_query("before")))

    @routes.get("/history/<game_id>")
    def one_game(game_id: str) -> Response:
        return _send(replays.game(_game_id(game_id)).story)

    @routes.get("/history/<game_id>/record")
    def record(game_id: str) -> Response:
        game = replays.game(number := _game_id(game_id))
        board, name = game.record.rules.board, f"game-{number}.json"
        if is_host() and board and board.questions:
            return as_download(jsonify(game.record.to_json(built_in_boards())), name)
        return as_download(_send(game.record_file), name)

    @routes.get("/history/<game_id>/questions")
    def missed_questions(game_id: str) -> Response:
        host()
        return jsonify(missed=replays.game(_game_id(game_id)).missed)

    @routes.get("/history/<game_id>/odds")
    def course(game_id: str) -> Response:
        game = replays.game(_game_id(game_id))
        return jsonify(odds=odds.course(game.record_file, game.record))

    @routes.post("/history/<game_id>/resume")
    def take_up(game_id: str) -> Response:
        seen = body().seen
        return streams.state_response(table.take_up(_game_id(game_id), by=actor(), seen=seen))

    @routes.delete("/history/<game_id>")
    def delete(game_id: str) -> Response:
        return streams.state_response(table.delete(_game_id(game_id), by=actor()))

    return routes
