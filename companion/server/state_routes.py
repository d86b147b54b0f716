"""Routes that follow the game."""

from functools import partial

from flask import Blueprint, Response, request

from companion.server.guard import Gate, bearer_code, sender
from companion.server.streams import Streams


def state_routes(gate: Gate, streams: Streams) -> Blueprint:
    routes = Blueprint("state", __name__, url_prefix="/api")

    @routes.get("/state")
    def state() -> Response:
        return streams.state_response()

    @routes.get("/events")
    def events() -> Response:
        allowed = partial(gate.may_watch, gate.token(), bearer_code(), sender())
        frames = request.args.get("frames") == "1"
        stream = streams.open(sender(), request.environ["companion.connection"], frames, allowed)
        return Response(stream, mimetype="text/event-stream")

    return routes
