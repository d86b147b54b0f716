"""Sends a file that the browser is to save."""

from pathlib import PurePath
from urllib.parse import quote

from flask import Response, request

from companion.boards.library import slug_of


def as_download(response: Response, name: str) -> Response:
    """A browser prefers the answer's name to the link's, so a page asks for its own with `save_as`."""
    header = f'attachment; filename="{name}"'
    if asked := request.args.get("save_as"):
        header += f"; filename*=UTF-8''{quote(slug_of(PurePath(asked).stem))}{PurePath(name).suffix}"
    response.headers["Content-Disposition"] = header
    return response
