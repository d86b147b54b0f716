"""Routes that follow the game."""

from functools import partial

from flask import Blueprint, Response, request

from companion.server import guard
from companion.server.guard import Gate
from companion.server.streams import Streams
from companion.table.game import Snapshot


def state_response(streams: Streams, snapshot: Snapshot | None = None) -> Response:
    return Response(streams.state_json(snapshot), mimetype="application/json")


def state_routes(gate: Gate, streams: Streams) -> Blueprint:
    routes = Blueprint("state", __name__, url_prefix="/api")

    @routes.get("/state")
    def state() -> Response:
        return state_response(streams)

    @routes.get("/events")
    def events() -> Response:
        address = guard.address()
        allowed = partial(gate.may_watch, gate.token(), guard.bearer_code(), address)
        frames = request.args.get("frames") == "1"
        stream = streams.open(address, request.environ["companion.connection"], frames, allowed)
        return Response(stream, mimetype="text/event-stream")

    return routes
