"""Routes to save a backup, to restore one, and to look after what is set aside. All are for hosts only."""

import os
from pathlib import Path
from typing import IO, Protocol, TypedDict

from flask import Blueprint, Response, jsonify, request
from werkzeug.wsgi import FileWrapper

from companion.base.text import Phrase, PhraseJson
from companion.errors import BadInput
from companion.server.downloads import as_download
from companion.server.guard import host
from companion.server.requests import body
from companion.server.service.backup_file import free_bytes, plan_backup
from companion.server.service.restoring import some_of
from companion.store import set_aside

_PIECE_BYTES = 64 * 1024


class Backups(TypedDict):
    """`refusal` says why no backup can be made now, and `left_out` names what one would lack.

    `not_taken` is about the latest restore since the table started.
    """

    refusal: PhraseJson | None
    left_out: PhraseJson | None
    free_bytes: int
    not_taken: list[PhraseJson]
    set_aside: list[set_aside.SetAside]


class Restorer(Protocol):
    not_taken: list[Phrase]

    def make_backup(self) -> tuple[IO[bytes], list[str]]:
        """The backup, and the names of any files that could not go into it."""

    def restore(self, file: IO[bytes]) -> str:
        """Replaces the table and all its parts, and names the folder that has what it held before."""

    def go_back(self, name: str) -> str:
        """The same, from a folder that an earlier restore has set aside."""

    def delete_set_aside(self, name: str) -> None: ...


def backup_routes(data: Path, backups: Restorer) -> Blueprint:
    routes = Blueprint("backup", __name__, url_prefix="/api")
    routes.before_request(host)

    def restored(folder: str) -> Response:
        not_taken = [{"text": str(phrase), "say": phrase.to_json()} for phrase in backups.not_taken]
        return jsonify(set_aside=folder, not_taken=not_taken)

    @routes.get("/backups")
    def overview() -> Backups:
        """The page asks here first whether a backup can be made, since a browser saves whatever it gets."""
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
            "not_taken": [phrase.to_json() for phrase in backups.not_taken],
            "set_aside": set_aside.listed(data),
        }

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
        body()
        return restored(backups.go_back(name))

    @routes.delete("/set-aside/<name>")
    def delete(name: str) -> Backups:
        backups.delete_set_aside(name)
        return overview()

    return routes
