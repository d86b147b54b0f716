"""The web application: its routes, and the one form that every error takes."""

import threading
from collections.abc import Iterable, Iterator
from importlib import import_module
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from companion.base.fields import shown
from companion.base.refusals import Busy, Missing, NotAllowed, NotIdentified, Refusal, WrongValue
from companion.base.text import Phrase
from companion.boards.library import BoardExists
from companion.errors import CompanionError, IllegalAction, Mistake
from companion.server.guard import guard
from companion.server.page_routes import compress
from companion.server.streams import Streams
from companion.server.table_parts import TableParts

# Each is a function of the parts and the streams, in the module of the same name. The most used come first.
ROUTES = (
    "state_routes",
    "play_routes",
    "board_routes",
    "page_routes",
    "phone_routes",
    "people_routes",
    "history_routes",
    "lights_routes",
    "print_routes",
    "own_board_routes",
    "setup_routes",
    "sd_card_routes",
)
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


class Application:
    """The table's routes, with a small Flask application for each of `ROUTES`.

    Flask compiles each route as it is added, and all of them would take a fifth of the table's start.
    So each application is made only when a request has fitted none of those before it.
    """

    def __init__(self, parts: TableParts, streams: Streams) -> None:
        self._parts, self._streams = parts, streams
        self._made: dict[str, Flask] = {}
        self._making = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return self._app_for(environ["PATH_INFO"], environ["REQUEST_METHOD"])(environ, start_response)

    def apps(self) -> Iterator[Flask]:
        for name in ROUTES:
            if name not in self._made:
                with self._making:
                    self._made[name] = self._made.get(name) or self._make(name)
            yield self._made[name]

    def _app_for(self, path: str, method: str) -> Flask:
        """If none has the route, one that knows the path can at least say which methods it takes."""
        for app in self.apps():
            if app.url_map.bind("").test(path, method):
                return app
        return max(self.apps(), key=lambda app: bool(app.url_map.bind("").allowed_methods(path)))

    def _make(self, name: str) -> Flask:
        app = Flask(__name__, static_folder=None)
        app.url_map.merge_slashes = False
        guard(app, self._parts)
        app.after_request(compress)
        app.register_error_handler(CompanionError, _refused)
        app.register_error_handler(HTTPException, _http_error)
        routes = getattr(import_module(f"companion.server.{name}"), name)
        app.register_blueprint(routes(self._parts, self._streams))
        return app
