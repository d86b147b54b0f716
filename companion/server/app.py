"""The Flask application: its routes, and the one form that every error takes."""

import threading
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Blueprint, Flask, Response, jsonify, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from companion.boards.library import BoardExists
from companion.errors import CompanionError, IllegalAction, Mistake
from companion.fields import shown
from companion.refusals import Busy, Missing, NotAllowed, NotIdentified, Refusal, WrongValue
from companion.server.guard import guard
from companion.server.page_routes import compress, page_routes
from companion.server.play_routes import play_routes
from companion.server.streams import Streams
from companion.server.table_parts import TableParts
from companion.text import Phrase

_STATUSES = {WrongValue: 400, NotIdentified: 401, NotAllowed: 403, Missing: 404, Busy: 429}


def status_of(refusal: Refusal) -> int:
    return _STATUSES.get(type(refusal), 409)


def _error(status: int, phrase: Phrase, **more: object) -> Response:
    response = jsonify(error=str(phrase), say=phrase.to_json(), **more)
    response.status_code = status
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status == 429:
        response.headers["Retry-After"] = "1"
    return response


def _refused(error: CompanionError) -> Response:
    if isinstance(error, Refusal):
        return _error(status_of(error), error.phrase)
    if isinstance(error, Mistake):
        where = {"line": error.line, "space": error.space, "key": error.key, "say": error.cause.to_json()}
        return _error(400, error.phrase, mistake=where)
    return _error(409 if isinstance(error, IllegalAction | BoardExists) else 400, error.phrase)


def _http_error(error: HTTPException) -> Response:
    phrase = Phrase("error.request.failed", status=error.code or 500)
    if isinstance(error, NotFound):
        phrase = Phrase("error.request.not_found", path=shown(request.path))
    elif isinstance(error, MethodNotAllowed):
        phrase = Phrase("error.request.method", path=shown(request.path), method=shown(request.method))
    response = _error(error.code or 500, phrase)
    response.headers.extend((name, value) for name, value in error.get_headers() if name == "Allow")
    return response


def _flask_app(parts: TableParts, *blueprints: Blueprint) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    guard(app, parts)
    app.after_request(compress)
    app.register_error_handler(CompanionError, _refused)
    app.register_error_handler(HTTPException, _http_error)
    for routes in blueprints:
        app.register_blueprint(routes)
    return app


def create_app(parts: TableParts, streams: Streams) -> Flask:
    """An application with every route."""
    from companion.server.board_routes import board_routes, rules_named
    from companion.server.history_routes import history_routes
    from companion.server.lights_routes import lights_routes
    from companion.server.own_board_routes import own_board_routes
    from companion.server.people_routes import people_routes
    from companion.server.phone_routes import phone_routes
    from companion.server.print_routes import print_routes
    from companion.server.sd_card_routes import sd_card_routes
    from companion.server.setup_routes import setup_routes

    return _flask_app(
        parts,
        page_routes(parts),
        setup_routes(parts),
        play_routes(parts, streams),
        phone_routes(parts, streams),
        people_routes(parts, streams),
        board_routes(parts),
        own_board_routes(parts, streams),
        print_routes(parts),
        history_routes(parts, streams),
        sd_card_routes(parts),
        lights_routes(parts.led_maps, parts.stage, lambda name: rules_named(parts, name)),
    )


class PlayFirst:
    """Starts with the routes of play alone, and makes the whole application when another is asked for.

    Flask compiles each route as it is added, and all of them together would be a fifth of the table's start.
    """

    def __init__(self, parts: TableParts, streams: Streams) -> None:
        self._parts, self._streams = parts, streams
        self._play = _flask_app(parts, play_routes(parts, streams))
        self._whole: Flask | None = None
        self._making = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self._play.url_map.bind("").test(environ["PATH_INFO"], environ["REQUEST_METHOD"]):
            return self._play(environ, start_response)
        with self._making:
            self._whole = self._whole or create_app(self._parts, self._streams)
        return self._whole(environ, start_response)
