"""The web application: its routes, and the one form that every error takes."""

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from companion.base.fields import shown
from companion.base.refusals import Busy, Missing, NotAllowed, NotIdentified, Refusal, WrongValue
from companion.base.text import Phrase
from companion.boards.library import BoardExists
from companion.errors import CompanionError, IllegalAction, Mistake
from companion.server.backup_routes import backup_routes
from companion.server.board_routes import board_routes
from companion.server.guard import guard
from companion.server.history_routes import history_routes
from companion.server.lights_routes import lights_routes
from companion.server.own_board_routes import own_board_routes
from companion.server.page_routes import compress, page_routes
from companion.server.people_routes import people_routes
from companion.server.phone_routes import phone_routes
from companion.server.play_routes import play_routes
from companion.server.print_routes import print_routes
from companion.server.sd_card_routes import sd_card_routes
from companion.server.setup_routes import setup_routes
from companion.server.sound_routes import sound_routes
from companion.server.state_routes import state_routes
from companion.server.streams import Streams
from companion.server.table_parts import TableParts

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


def create_app(parts: TableParts, streams: Streams) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    guard(app, parts)
    app.after_request(compress)
    app.register_error_handler(CompanionError, _refused)
    app.register_error_handler(HTTPException, _http_error)
    for routes in (
        state_routes(parts, streams),
        play_routes(parts, streams),
        board_routes(parts, streams),
        page_routes(parts, streams),
        phone_routes(parts, streams),
        people_routes(parts, streams),
        history_routes(parts, streams),
        lights_routes(parts, streams),
        print_routes(parts, streams),
        own_board_routes(parts, streams),
        setup_routes(parts, streams),
        backup_routes(parts, streams),
        sd_card_routes(parts, streams),
        sound_routes(parts.speaker),
    ):
        app.register_blueprint(routes)
    return app
