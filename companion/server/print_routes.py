"""Routes for everything that is printed: a game's sheets, the templates for the base, and the QR card."""

import threading
from collections.abc import Callable
from typing import ParamSpec

from flask import Blueprint, Response, request

from companion import fields
from companion.refusals import Busy
from companion.server import heavy_jobs
from companion.server.board_routes import asked_for, asked_language, asked_shape
from companion.server.guard import host
from companion.server.parts import Parts

Arguments = ParamSpec("Arguments")
_printing = threading.Semaphore(2)
_TYPES = {"pdf": "application/pdf", "svg": "image/svg+xml", "stl": "model/stl"}


def _paper() -> str:
    return request.args.get("paper", "a4")


def _is_on(key: str) -> bool | None:
    """A query's yes or no, or None if it is not there."""
    if key not in request.args:
        return None
    return fields.one_of(request.args[key], f"'{key}'", ("true", "false", "1", "0")) in ("true", "1")


def print_routes(parts: Parts) -> Blueprint:
    routes = Blueprint("print", __name__, url_prefix="/api")

    def pitch() -> str:
        return request.args.get("pitch", "30")

    def download(
        name: str, job: Callable[Arguments, bytes], *args: Arguments.args, **keywords: Arguments.kwargs
    ) -> Response:
        """The file that the child process makes."""
        if not _printing.acquire(blocking=False):
            raise Busy("busy_printing")
        try:
            made = parts.background.run(job, *args, **keywords)
        finally:
            _printing.release()
        response = Response(made, mimetype=_TYPES[name.rpartition(".")[2]])
        response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
        return response

    @routes.get("/board.pdf")
    def sheets() -> Response:
        rules = asked_for(parts)[0]
        language, shape = asked_language(parts), asked_shape(parts, rules)
        return download(
            "board.pdf",
            heavy_jobs.board_pdf,
            rules,
            paper=_paper(),
            pitch=pitch(),
            language=language,
            shape=shape,
        )

    @routes.get("/template.pdf")
    def template() -> Response:
        kind = fields.one_of(request.args.get("kind", "strip"), "'kind'", ("strip", "grid"))
        shape, language = request.args.get("shape", "grid"), asked_language(parts)
        return download(f"{kind}.pdf", heavy_jobs.template_pdf, kind, _paper(), pitch(), language, shape)

    @routes.get("/card.pdf")
    def card() -> Response:
        host()
        link, language = parts.join_url(), asked_language(parts)
        return download("card.pdf", heavy_jobs.card_pdf, link, _is_on("hotspot"), _paper(), language)

    return routes
