"""Serves the dashboard's own files and texts. They are compressed, and a browser may keep its copies."""

import gzip
import zlib
from functools import cache, lru_cache
from pathlib import Path

from flask import Blueprint, Response, abort, jsonify, request
from werkzeug.security import safe_join

from companion import __version__
from companion.base import fields
from companion.base.shipped_files import shipped
from companion.base.text import catalogue, languages
from companion.server.guard import Gate, open_to_all

_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
}
_WORTH_COMPRESSING = 600


@lru_cache(maxsize=64)
def _gzipped(data: bytes) -> bytes:
    return gzip.compress(data, 9, mtime=0)


def cached(response: Response) -> Response:
    """Lets the browser keep the answer, and ask each time only whether it has changed."""
    response.headers["Cache-Control"] = "no-cache"
    response.add_etag(weak=True)
    response.make_conditional(request)
    return response


def compress(response: Response) -> Response:
    """Runs after every route. What has an ETag will be asked for again, so it is packed well and kept."""
    if request.method != "GET" or response.is_streamed or response.status_code != 200:
        return response
    data = response.get_data()
    response.vary.add("Accept-Encoding")
    if len(data) > _WORTH_COMPRESSING and request.accept_encodings["gzip"]:
        response.set_data(_gzipped(data) if "ETag" in response.headers else gzip.compress(data, 1, mtime=0))
        response.headers["Content-Encoding"] = "gzip"
    return response


def release_mark() -> str:
    """Gives a short text that changes with any update, such as "1.0.0-5f3a9c01". An open page watches it."""
    checksum = 0
    for path in sorted(shipped("web").rglob("*")):
        if path.suffix in _TYPES:
            checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{__version__}-{checksum:08x}"


def _file(name: str) -> Response:
    """Not `send_from_directory`, which judges by a file's date. A Pi with no network has the wrong one."""
    path = safe_join(str(shipped("web")), name)
    if path is None or Path(path).suffix not in _TYPES:
        abort(404)
    try:
        data = Path(path).read_bytes()
    except (OSError, ValueError):
        abort(404)
    return Response(data, mimetype=_TYPES[Path(path).suffix])


def page_routes(gate: Gate) -> Blueprint:
    routes = Blueprint("page", __name__)
    release = cache(release_mark)

    @routes.get("/")
    @open_to_all
    def dashboard() -> Response:
        gate.welcome_local_browser()
        page = _file("index.html")
        page.set_data(page.get_data().replace(b"{release}", release().encode()))
        return cached(page)

    @routes.get("/api/release")
    @open_to_all
    def current_release() -> Response:
        return cached(jsonify(release=release()))

    @routes.get("/static/<path:name>")
    @open_to_all
    def static_file(name: str) -> Response:
        return cached(_file(name))

    @routes.get("/api/text/<language>")
    @open_to_all
    def texts(language: str) -> Response:
        every = catalogue(fields.one_of(language, "The language", languages()))
        unwanted = tuple(f"{group}." for group in request.args.get("without", "").split(","))
        return cached(jsonify({key: text for key, text in every.items() if not key.startswith(unwanted)}))

    return routes
