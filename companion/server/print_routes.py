"""Routes for everything that is printed: a game's sheets, the templates for the base, and the QR card."""

import math
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from typing import ParamSpec

from flask import Blueprint, Response, request

from companion.art.layout import GRID_SHAPE
from companion.base import fields
from companion.base.background.files import FileMaker
from companion.base.refusals import Busy, Refusal
from companion.errors import CompanionError
from companion.rules.game import Position, Rules
from companion.server import heavy_jobs
from companion.server.board_query import BoardQuery
from companion.server.downloads import as_download
from companion.server.guard import host, is_host
from companion.server.requests import word_in_query

Arguments = ParamSpec("Arguments")
_printing = threading.Semaphore(2)
_MOST_SIGNS = 20
_TYPES = {"pdf": "application/pdf", "svg": "image/svg+xml", "stl": "model/stl"}


def _paper() -> str:
    return request.args.get("paper", "a4")


def _is_on(key: str) -> bool | None:
    """A query's yes or no, or None if it is not there."""
    if key not in request.args:
        return None
    return fields.one_of(request.args[key], f"'{key}'", ("true", "false", "1", "0")) in ("true", "1")


def _thickness() -> float | None:
    try:
        return float(request.args["thickness"]) if "thickness" in request.args else None
    except ValueError:
        return math.nan  # The grid refuses this as it does any other thickness, and says what it takes.


def print_routes(asked: BoardQuery, files: FileMaker, join_url: Callable[[], str]) -> Blueprint:
    routes = Blueprint("print", __name__, url_prefix="/api")

    def pitch(shape: str = GRID_SHAPE, rules: Rules[Position] | None = None) -> str:
        return asked.led_maps.for_game(rules).sheet_pitch(request.args.get("pitch"), shape)

    def download(
        name: str, job: Callable[Arguments, bytes], *args: Arguments.args, **keywords: Arguments.kwargs
    ) -> Response:
        """The file that the child process makes."""
        if name.endswith(".pdf") and find_spec("PIL") is None:  # The card brings no Pillow: apt does, later.
            raise Refusal("cannot_print_yet")
        if not _printing.acquire(blocking=False):
            raise Busy("busy_printing")
        try:
            made = files.make(job, *args, **keywords)
        finally:
            _printing.release()
        response = Response(made, mimetype=_TYPES[name.rpartition(".")[2]])
        if missing := getattr(made, "missing", "")[:_MOST_SIGNS]:
            response.headers["Companion-Missing-Signs"] = ", ".join(f"U+{ord(sign):04X}" for sign in missing)
        return as_download(response, name)

    @routes.get("/board.pdf")
    def sheets() -> Response:
        rules = asked.rules()[0]
        language, shape = asked.language(), asked.shape(rules)
        made = download(
            "board.pdf",
            heavy_jobs.board_pdf,
            rules,
            paper=_paper(),
            pitch=pitch(shape, rules),
            language=language,
            shape=shape,
            outline=bool(_is_on("outline")),
        )
        if pitch(shape, rules) == "panel" and is_host():
            with suppress(CompanionError):  # A full disk must not cost them the sheets.
                asked.led_maps.drop_reprint()
        return made

    @routes.get("/<any(questions, answers):sheet>.pdf")
    def questions(sheet: str) -> Response:
        host()  # A player could otherwise read the questions ahead.
        return download(
            f"{sheet}.pdf",
            heavy_jobs.questions_pdf,
            asked.rules()[0],
            answers=sheet == "answers",
            paper=_paper(),
            language=asked.language(),
            outline=bool(_is_on("outline")),
        )

    @routes.get("/template.pdf")
    def template() -> Response:
        kind = word_in_query("kind", ("strip", "grid"), "strip")
        shape, language = request.args.get("shape", GRID_SHAPE), asked.language()
        return download(f"{kind}.pdf", heavy_jobs.template_pdf, kind, _paper(), pitch(shape), language, shape)

    @routes.get("/grid.<any(svg, stl):form>")
    def grid_for_a_machine(form: str) -> Response:
        return download(f"grid.{form}", heavy_jobs.machine_grid, form, pitch(), _thickness())

    @routes.get("/guide.pdf")
    def guide() -> Response:
        return download("guide.pdf", heavy_jobs.guide_pdf, _paper(), asked.language())

    @routes.get("/card.pdf")
    def card() -> Response:
        host()
        link, language = join_url(), asked.language()
        return download("card.pdf", heavy_jobs.card_pdf, link, _is_on("hotspot"), _paper(), language)

    return routes
