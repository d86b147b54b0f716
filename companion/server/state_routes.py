"""Routes that follow the game. They are the first that a screen asks for when the table comes back."""

from functools import partial

from flask import Blueprint, Response, request

from companion.server import guard
from companion.server.streams import Streams
from companion.server.table_parts import TableParts
from companion.table.game import Snapshot


def state_response(streams: Streams, snapshot: Snapshot | None = None) -> Response:
    return Response(streams.state_json(snapshot), mimetype="application/json")


def state_routes(parts: TableParts, streams: Streams) -> Blueprint:
    routes = Blueprint("state", __name__, url_prefix="/api")

    @routes.get("/state")
    def state() -> Response:
        return state_response(streams)

    @routes.get("/events")
    def events() -> Response:
        address = guard.address()
        allowed = partial(guard.may_watch, parts, guard.token(parts), guard.bearer_code(), address)
        frames = request.args.get("frames") == "1"
        stream = streams.open(address, request.environ["companion.connection"], frames, allowed)
        return Response(stream, mimetype="text/event-stream")

    return routes
