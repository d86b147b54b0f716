"""Routes for a family's own board files: drawing, checking, saving and removing them."""

import base64
from collections.abc import Mapping
from typing import cast

from flask import Blueprint, Response, jsonify, request

from companion.base import fields
from companion.base.background.jobs import Background
from companion.base.reading import decode
from companion.base.text import Phrase
from companion.boards.editing import without_questions
from companion.boards.library import revision_of
from companion.boards.sketch import NewQuestions, sketch_of
from companion.boards.spreadsheet import SEPARATORS, read_spreadsheet
from companion.errors import BadInput
from companion.rules.board import BOARD_KEYS, GRID, SPACE_KEYS
from companion.rules.questions import MAX_QUESTIONS, QUESTION_KEYS, Question
from companion.server import heavy_jobs, shapes
from companion.server.board_query import BoardQuery
from companion.server.guard import host, is_host
from companion.server.requests import Body, body
from companion.server.streams import Streams

_OFFICE_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # How the files of Excel, Numbers and Word begin.


def _text(value: object, key: str) -> str:
    if not isinstance(value, str):
        raise BadInput(Phrase("error.not_text", what=f"'{key}'", value=fields.quoted(value)))
    return value


def _uploaded_text(values: Body) -> str:
    """A file comes as `text`, or as its bytes in `base64`."""
    if "base64" not in values:
        return _text(values.needed("text"), "text")
    encoded = _text(values["base64"], "base64")
    try:
        data = base64.b64decode(encoded, validate=True)
    except ValueError:
        raise BadInput(Phrase("error.request.base64")) from None
    if data.startswith(_OFFICE_FILES):
        raise BadInput(Phrase("error.file.office"))
    return decode(data)


def _word(values: Mapping[str, object], key: str) -> str | None:
    return None if values.get(key) is None else fields.line(values[key], f"'{key}'", 255)


def _changes(values: Mapping[str, object], spaces: list[int]) -> dict[str, object]:
    """Single values only. Whether they make sense on the board is for the sketch to say."""
    known = [key for key in (SPACE_KEYS if spaces else BOARD_KEYS) if key not in ("space", "question", "at")]
    changes = fields.keyed(values.get("changes", {}), "'changes'", known)
    return {
        key: value if isinstance(value, int | None) else _text(value, key) for key, value in changes.items()
    }


def _spaces(values: Mapping[str, object]) -> list[int]:
    given = values.get("space")
    listed = [] if given is None else given if isinstance(given, list) else [given]
    return [fields.whole(each, "'space'", 0, GRID**2) for each in fields.listed(listed, "'space'", GRID**2)]


def _question(entry: object) -> Question:
    """It may be half typed. Whether it is a good one is for the sketch to say."""
    values = fields.keyed(entry, "A question", QUESTION_KEYS)
    ask, *answers = [values.get("ask", ""), *fields.listed(values.get("answers", []), "'answers'", 99)]
    return Question(_text(ask, "ask"), tuple(_text(answer, "answers") for answer in answers))


def _new_questions(values: Mapping[str, object]) -> NewQuestions | None:
    if "questions" not in values:
        return None
    given = fields.keyed(values["questions"], "'questions'", NewQuestions._fields)
    first, remove = (fields.whole(given.get(key, 0), f"'{key}'", 0, 10**6) for key in ("first", "remove"))
    added = fields.listed(given.get("add", []), "'add'", MAX_QUESTIONS)
    return NewQuestions(first, remove, [_question(entry) for entry in added])


def _sendable(described: Mapping[str, object]) -> shapes.SpaceValues:
    """Leaves out what is not even of the right type, such as words where a number belongs."""
    types = {"go_to": int, "move": int, "miss": int, "swap": bool, "roll_again": bool, "ask": bool}
    fitting = {key: v for key, v in described.items() if key in SPACE_KEYS and type(v) is types.get(key, str)}
    return cast(shapes.SpaceValues, fitting)


def own_board_routes(asked: BoardQuery, background: Background, streams: Streams) -> Blueprint:
    routes = Blueprint("own_boards", __name__, url_prefix="/api")
    library, led_maps = asked.library, asked.led_maps

    def forget_map(name: str) -> None:
        if name in led_maps.wiring.tracks:
            led_maps.delete_track(name)

    @routes.get("/boards/<name>.toml")
    def board_file(name: str) -> Response:
        text, board = library.source(name), library.boards().get(name)
        if board is None:  # In a file with a mistake, there is no telling which lines are answers.
            host()
        elif board.questions and not is_host():
            text = without_questions(board)
        # Android adds ".txt" to the name of a download that calls itself plain text.
        return Response(text, mimetype="application/toml" if "save_as" in request.args else "text/plain")

    @routes.post("/boards")
    def add_board() -> Response:
        host()
        values = body("text", "base64", "replace", "check_only", "edits", "revision")
        may_replace, check_only = values.flag("replace", False), values.flag("check_only", False)
        text = _uploaded_text(values)
        board, report = background.run(heavy_jobs.checked_board, text)
        name = None
        if not check_only:
            language, before = asked.preferences.language, library.own_slugs()
            if "edits" in values:
                name = library.save(text, _word(values, "edits"), _word(values, "revision"), language)
            else:
                name = library.add(text, replace=may_replace, language=language)[0]
            if name not in before and not values.get("edits"):
                forget_map(name)  # It was laid for an earlier board of this name.
            text, board = library.source(name), library.boards().get(name, board)
            streams.announce_edit("catalog")
        art = f"/api/board.svg?draft={asked.keep_draft(board)}"
        revision = revision_of(text)
        return jsonify(
            name=name, title=board.name, report=report.to_json(), art=art, text=text, revision=revision
        )

    @routes.post("/boards/sketch")
    def sketch() -> shapes.Sketch:
        host()
        values = body("text", "base64", "open", "space", "changes", "questions")
        opened, numbers = _word(values, "open"), _spaces(values)
        source = library.source(opened) if opened else _uploaded_text(values)
        text, board, spaces, questions, flaws = background.run(
            sketch_of, source, numbers, _changes(values, numbers), _new_questions(values)
        )
        answer: shapes.Sketch = {
            "text": text,
            "revision": revision_of(source),
            "board": None,
            "spaces": {str(at): _sendable(described) for at, described in spaces.items()},
            "questions": [{"ask": ask, "answers": answers} for ask, answers in questions],
            "mistakes": [
                {"say": cause.to_json(), "line": line, "space": space, "question": question}
                for cause, line, space, question in flaws
            ],
        }
        if board:
            answer["board"] = {
                "draft": asked.keep_draft(board),
                "name": board.name,
                "length": board.length,
                "start": board.start,
                "layout": board.layout,
                "finish": board.finish,
            }
        return answer

    @routes.post("/boards/spreadsheet")
    def spreadsheet() -> shapes.Spreadsheet:
        host()
        values = body("text", "base64", "separator", "first_row")
        text, separator, first_row = _uploaded_text(values), values.get("separator"), values.get("first_row")
        sheet = background.run(
            read_spreadsheet,
            text,
            None if separator is None else fields.one_of(separator, "'separator'", SEPARATORS),
            None if first_row is None else fields.whole(first_row, "'first_row'", 1, 10**6),
        )
        return {
            "text": text,
            "separator": sheet.separator,
            "first_row": sheet.first_row,
            "left_out": [{"row": row, "text": words} for row, words in sheet.left_out.items()],
            "questions": [
                {"row": row, "ask": q.ask, "answers": q.answers} for row, q in sheet.questions.items()
            ],
            "mistakes": [{"row": row, "say": cause.to_json()} for row, cause in sheet.mistakes.items()],
        }

    @routes.delete("/boards/<path:name>")
    def remove_board(name: str) -> Response:
        host()
        library.remove(name)
        game = asked.table.snapshot.game
        if not (game and game.rules.name == name):  # The game on the table still needs its lights.
            forget_map(name)
        streams.announce_edit("catalog")
        return jsonify(removed=name)

    return routes
