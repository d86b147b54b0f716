"""Routes to save a backup, to restore one, and to look after what is set aside. All are for hosts only."""

import os
from collections.abc import Sequence
from pathlib import Path

from flask import Blueprint, Response, jsonify, request
from werkzeug.wsgi import FileWrapper

from companion.base.text import Phrase
from companion.errors import BadInput
from companion.server.backup_shapes import Backups
from companion.server.downloads import as_download
from companion.server.guard import host
from companion.server.requests import body
from companion.server.service.backup_file import free_bytes, plan_backup
from companion.server.service.restoring import some_of
from companion.server.table_parts import Restorer
from companion.store import set_aside

_PIECE_BYTES = 64 * 1024


def _overview(data: Path, not_taken: Sequence[Phrase]) -> Backups:
    """A browser saves whatever a link leads to, so the page asks here first whether a backup can be made."""
    warning = refusal = None
    try:
        if left_out := plan_backup(data).left_out:
            warning = Phrase("backup.left_out", names=some_of(left_out)).to_json()
    except BadInput as error:
        refusal = error.phrase.to_json()
    return {
        "refusal": refusal,
        "left_out": warning,
        "free_bytes": free_bytes(data),
        "not_taken": [phrase.to_json() for phrase in not_taken],
        "set_aside": set_aside.listed(data),
    }


def backup_routes(data: Path, backups: Restorer) -> Blueprint:
    routes = Blueprint("backup", __name__, url_prefix="/api")

    def restored(folder: str) -> Response:
        not_taken = [{"text": str(phrase), "say": phrase.to_json()} for phrase in backups.not_taken]
        return jsonify(set_aside=folder, not_taken=not_taken)

    @routes.before_request
    def hosts_only() -> None:
        host()

    @routes.get("/backups")
    def overview() -> Response:
        return jsonify(_overview(data, backups.not_taken))

    @routes.get("/backup")
    def backup() -> Response:
        file, left_out = backups.make_backup()
        # Not application/zip: some browsers would unpack it, or add .zip to its name.
        response = Response(FileWrapper(file, _PIECE_BYTES), mimetype="application/octet-stream")
        response.content_length = file.seek(0, os.SEEK_END)
        file.seek(0)
        response.headers["Companion-Left-Out"] = str(len(left_out))
        return as_download(response, "companion.backup")

    @routes.post("/restore")
    def restore() -> Response:
        return restored(backups.restore(request.input_stream))

    @routes.post("/set-aside/<name>/restore")
    def go_back(name: str) -> Response:
        body(())
        return restored(backups.go_back(name))

    @routes.delete("/set-aside/<name>")
    def delete(name: str) -> Response:
        backups.delete_set_aside(name)
        return overview()

    return routes
