"""The web application: its routes, and the one form that every error takes."""

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from companion.base.fields import shown
from companion.base.refusals import Busy, Missing, NotAllowed, NotIdentified, Refusal, WrongValue
from companion.base.text import Phrase
from companion.boards.library import BoardExists
from companion.errors import CompanionError, IllegalAction, Mistake
from companion.server.backup_routes import Restorer, backup_routes
from companion.server.board_query import BoardQuery
from companion.server.board_routes import board_routes
from companion.server.control_routes import control_routes
from companion.server.doctor_routes import doctor_routes
from companion.server.history_routes import history_routes
from companion.server.lights_routes import lights_routes
from companion.server.own_board_routes import own_board_routes
from companion.server.page_routes import compress, page_routes
from companion.server.people_routes import people_routes
from companion.server.phone_routes import phone_routes
from companion.server.play_routes import play_routes
from companion.server.print_routes import print_routes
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


def create_app(parts: TableParts, streams: Streams, backups: Restorer) -> Flask:
    gate, table, preferences = parts.gate, parts.table, parts.preferences
    asked = BoardQuery(table, parts.library, parts.replays, parts.led_maps, preferences)
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    app.before_request(gate.admit)
    app.after_request(gate.protect)
    app.after_request(compress)
    app.register_error_handler(CompanionError, _refused)
    app.register_error_handler(HTTPException, _http_error)
    for routes in (
        page_routes(gate),
        state_routes(gate, streams),
        phone_routes(gate, parts.join_url, streams),
        people_routes(table, gate, preferences, streams),
        play_routes(table, parts.odds, streams),
        control_routes(gate, parts.controls, preferences, parts.power_off, streams),
        history_routes(table, parts.store, parts.replays, parts.odds, streams),
        board_routes(asked, parts.background),
        own_board_routes(asked, parts.background, streams),
        print_routes(asked, parts.files, parts.join_url),
        lights_routes(asked, parts.stage),
        sound_routes(parts.speaker, streams),
        setup_routes(parts.system, parts.health, parts.lights, parts.rig, parts.controls, parts.doorman),
        doctor_routes(parts.settings, parts.system, parts.health, parts.lights, parts.files),
        backup_routes(parts.settings.data, backups),
    ):
        app.register_blueprint(routes)
    return app
