"""Routes for a family's own board files: drawing, checking, saving and removing them."""

import base64
import secrets
from collections.abc import Mapping
from typing import cast

from flask import Blueprint, Response, jsonify

from companion.base import fields
from companion.base.reading import decode
from companion.base.text import Phrase
from companion.boards.library import revision_of
from companion.errors import BadInput
from companion.rules.board import BOARD_KEYS, GRID, SPACE_KEYS, Board
from companion.server import heavy_jobs, shapes
from companion.server.guard import host
from companion.server.requests import body, needed
from companion.server.streams import Streams
from companion.server.table_parts import TableParts


def _uploaded_text(values: Mapping[str, object]) -> str:
    key = "base64" if "base64" in values else "text"
    text = needed(dict(values), key)
    if not isinstance(text, str):
        raise BadInput(Phrase("error.not_text", what=f"'{key}'", value=fields.quoted(text)))
    try:
        return text if key == "text" else decode(base64.b64decode(text, validate=True))
    except ValueError:
        raise BadInput(Phrase("error.request.base64")) from None


def _word(values: Mapping[str, object], key: str) -> str | None:
    return None if values.get(key) is None else fields.line(values[key], f"'{key}'", 255)


def _changes(values: Mapping[str, object], space: int | None) -> dict[str, object]:
    """Single values only. Whether they make sense on the board is for the sketch to say."""
    known = [key for key in (BOARD_KEYS if space is None else SPACE_KEYS) if key not in ("space", "at")]
    changes = fields.keyed(values.get("changes", {}), "'changes'", known)
    for key, value in changes.items():
        if not isinstance(value, str | int | None):
            raise BadInput(Phrase("error.not_text", what=f"'{key}'", value=fields.quoted(value)))
    return changes


def _sendable(described: Mapping[str, object]) -> shapes.SpaceValues:
    """Leaves out what is not even of the right type, such as words where a number belongs."""
    types = {"go_to": int, "move": int, "miss": int, "swap": bool, "roll_again": bool}
    fitting = {key: v for key, v in described.items() if key in SPACE_KEYS and type(v) is types.get(key, str)}
    return cast(shapes.SpaceValues, fitting)


def own_board_routes(parts: TableParts, streams: Streams) -> Blueprint:
    routes = Blueprint("own_boards", __name__, url_prefix="/api")
    library = parts.library

    def catalog_changed() -> None:
        parts.edits["catalog"] += 1
        streams.publish()

    def forget_map(name: str) -> None:
        if name in parts.led_maps.wiring.tracks:
            parts.led_maps.delete_track(name)

    def keep_draft(board: Board) -> int:
        """Gives the number by which a board that is not saved can be drawn for a while."""
        parts.drafts.append((number := secrets.randbits(48), board))
        return number

    @routes.get("/boards/<name>.toml")
    def board_file(name: str) -> Response:
        return Response(library.source(name), mimetype="text/plain")

    @routes.post("/boards")
    def add_board() -> Response:
        host()
        values = body(("text", "base64", "replace", "check_only", "edits", "revision"))
        replace, check_only = (
            fields.flag(values.get(key, False), f"'{key}'") for key in ("replace", "check_only")
        )
        text = _uploaded_text(values)
        board, report = parts.background.run(heavy_jobs.checked_board, text)
        name = None
        if not check_only:
            language, before = parts.preferences.language, library.own_slugs()
            if "edits" in values:
                name = library.save(text, _word(values, "edits"), _word(values, "revision"), language)
            else:
                name = library.add(text, replace=replace, language=language)[0]
            if name not in before and not values.get("edits"):
                forget_map(name)  # It was laid for an earlier board of this name.
            text, board = library.source(name), library.boards().get(name, board)
            catalog_changed()
        art = f"/api/board.svg?draft={keep_draft(board)}"
        revision = revision_of(text)
        return jsonify(
            name=name, title=board.name, report=report.to_json(), art=art, text=text, revision=revision
        )

    @routes.post("/boards/sketch")
    def sketch() -> Response:
        host()
        values = body(("text", "base64", "open", "space", "changes"))
        opened, space = _word(values, "open"), values.get("space")
        source = library.source(opened) if opened else _uploaded_text(values)
        space = None if space is None else fields.whole(space, "'space'", 0, GRID * GRID)
        text, board, spaces, flaws = parts.background.run(
            heavy_jobs.sketch, source, space, _changes(values, space)
        )
        answer: shapes.Sketch = {
            "text": text,
            "revision": revision_of(source),
            "board": None,
            "spaces": {str(at): _sendable(described) for at, described in spaces.items()},
            "mistakes": [{"say": f.cause.to_json(), "line": f.line, "space": f.space} for f in flaws],
        }
        if board:
            answer["board"] = {
                "draft": keep_draft(board),
                "name": board.name,
                "length": board.length,
                "start": board.start,
                "layout": board.layout,
                "finish": board.finish,
            }
        return jsonify(answer)

    @routes.delete("/boards/<path:name>")
    def remove_board(name: str) -> Response:
        host()
        library.remove(name)
        game = parts.table.snapshot.game
        if not (game and game.rules.name == name):  # The game on the table still needs its lights.
            forget_map(name)
        catalog_changed()
        return jsonify(removed=name)

    return routes
