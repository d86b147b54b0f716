"""Routes that follow the game. They are the first that a screen asks for when the table comes back."""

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
        token, code, address = guard.token(parts), guard.bearer_code(), guard.address()

        def allowed() -> bool:
            if parts.settings.watchers or parts.doorman.is_code(code or ""):
                return True
            return parts.phones.identify(token, at_table=parts.is_at_table(address)) is not None

        frames = request.args.get("frames") == "1"
        stream = streams.open(address, request.environ["companion.connection"], frames, allowed)
        return Response(stream, mimetype="text/event-stream")

    return routes
