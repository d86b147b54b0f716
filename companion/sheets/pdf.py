"""Pages as a PDF: the printer's counterpart of `companion.art.svg`."""

import io
import math
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Final

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from companion.art.displays import Area
from companion.art.drawing import Box, Item, Oval, Paint, Path, Placed, Text
from companion.sheets.fonts import BOX_EMS, Fonts, Run, lettering
from companion.sheets.outlines import segments
from companion.sheets.paper import Page
from companion.sheets.words import SMALLEST_MM

_ROUND = 1
_NON_ZERO_WINDING = 1
_STROKE_TEXT: Final = 1
_FIGURE_REACH = 75  # No named figure reaches further from its origin.
_ONE_AT_A_TIME = threading.Lock()  # reportlab shares its fonts between documents.


class Pdf(bytes):
    """A PDF file. `missing` has the characters that no font could print, and that are boxes in it."""

    missing = ""


def _color(code: str) -> Color:
    return HexColor(code if len(code) == 7 else "#" + "".join(digit * 2 for digit in code[1:]))


class _Printer:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.fonts = Fonts()
        self.visible: Area | None = None

    @contextmanager
    def _saved(self) -> Iterator[None]:
        self.canvas.saveState()
        yield
        self.canvas.restoreState()

    def _round_the_lines(self) -> None:
        self.canvas.setLineCap(_ROUND)
        self.canvas.setLineJoin(_ROUND)

    def page(self, page: Page) -> None:
        canvas = self.canvas
        canvas.setPageSize((page.width * mm, page.height * mm))
        canvas.transform(mm, 0, 0, -mm, 0, page.height * mm)
        self._round_the_lines()
        if page.window:
            with self._saved():
                x, y, width, height = page.window.area
                frame = canvas.beginPath()
                frame.rect(x, y, width, height)
                canvas.clipPath(frame, stroke=0)
                self.visible = Area(*canvas.absolutePosition(x, y + height), width * mm, height * mm)
                self._draw(page.window.items)
                self.visible = None
        self._draw(page.items)
        canvas.showPage()

    def _shows(self, x: float, y: float, across: float, down: float) -> bool:
        """Whether a box may reach into the window. Words outside it would still be found by a search."""
        if self.visible is None:
            return True
        corners = [self.canvas.absolutePosition(x + dx, y + dy) for dx in (0, across) for dy in (0, down)]
        xs, ys = zip(*corners, strict=True)
        left, bottom, width, height = self.visible
        return bool(
            max(xs) > left and min(xs) < left + width and max(ys) > bottom and min(ys) < bottom + height
        )

    def _draw(self, items: Iterable[Item]) -> None:
        for item in items:
            match item:
                case Path(data, paint):
                    self._path(data, paint)
                case Oval(x, y, rx, ry, paint):
                    self.canvas.ellipse(x - rx, y - ry, x + rx, y + ry, *self._dip(paint))
                case Box(x, y, width, height, 0, paint):
                    self.canvas.rect(x, y, width, height, *self._dip(paint))
                case Box(x, y, width, height, radius, paint):
                    self.canvas.roundRect(x, y, width, height, radius, *self._dip(paint))
                case Text():
                    self._text(item)
                case Placed():
                    self._place(item)

    def _dip(self, paint: Paint) -> tuple[int, int]:
        """Takes up a paint, and gives reportlab's `stroke` and `fill` flags for it."""
        if paint.fill:
            self.canvas.setFillColor(_color(paint.fill))
        if paint.stroke:
            self.canvas.setStrokeColor(_color(paint.stroke))
            self.canvas.setLineWidth(paint.width)
            self.canvas.setDash(list(paint.dash or ()))
        return int(bool(paint.stroke)), int(bool(paint.fill))

    def _path(self, data: str, paint: Paint) -> None:
        path = self.canvas.beginPath()
        pens: dict[str, Callable[..., None]] = {
            "move": path.moveTo,
            "line": path.lineTo,
            "curve": path.curveTo,
            "close": path.close,
        }
        for kind, points in segments(data):
            pens[kind](*(number for point in points for number in (point.real, point.imag)))
        self.canvas.drawPath(path, *self._dip(paint), fillMode=_NON_ZERO_WINDING)

    def _place(self, placed: Placed) -> None:
        canvas, figure, reach = self.canvas, placed.figure, _FIGURE_REACH
        with self._saved():
            canvas.translate(placed.x, placed.y)
            canvas.rotate(placed.turn)
            canvas.scale(placed.scale, placed.scale)
            if not figure.name:
                self._draw(figure.items)
                return
            if not self._shows(-reach, -reach, 2 * reach, 2 * reach):
                return
            if not canvas.hasForm(figure.name):
                canvas.beginForm(figure.name, -reach, -reach, reach, reach)
                self._round_the_lines()
                _Printer(canvas)._draw(figure.items)  # All of it: other pages use it too.
                canvas.endForm()
            canvas.doForm(figure.name)

    def _text(self, text: Text) -> None:
        runs = self.fonts.runs(text.text, text.bold)
        ems = sum(run.width for run in runs)
        width = min(ems * text.size, text.room or math.inf)
        # Too wide a line shrinks while it can still be read, and from there on its letters get narrower.
        unit = math.dist(self.canvas.absolutePosition(0, 0), self.canvas.absolutePosition(1, 0)) / mm
        size = min(text.size, max(width / ems, SMALLEST_MM / unit)) if ems else text.size
        left = text.x - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
        if not self._shows(left - size / 4, text.y - size, width + size / 2, 1.4 * size):
            return
        for color, outline in [*([text.halo] if text.halo else []), (text.color, 0)]:
            with self._saved():
                self.canvas.translate(left, text.y)
                self.canvas.scale(width / (ems * size) if ems else 1, -1)
                for run in runs:
                    self._run(run, size, color, outline)
                    self.canvas.translate(run.width * size, 0)

    def _run(self, run: Run, size: float, color: str, outline: float) -> None:
        if run.embedded:
            self._dip(Paint(None, color, outline) if outline else Paint(color))
            self.canvas.setFont(run.embedded, size)
            self.canvas.drawString(0, 0, run.text, mode=_STROKE_TEXT if outline else None)
            return
        if run.path is None:
            pen = self._dip(Paint(None, color, size / 14 + outline))
            for place in (place for place, character in enumerate(run.text) if character != " "):
                self.canvas.rect((place * BOX_EMS + 0.1) * size, 0, (BOX_EMS - 0.2) * size, 0.72 * size, *pen)
            return
        image, left, top, width, height = lettering(run.text, run.path, color, outline / 2 / size)
        area = (left * size, -(top + height) * size, width * size, height * size)
        self.canvas.drawImage(ImageReader(image), *area, mask="auto")


def to_pdf(pages: Iterable[Page], title: str, language: str) -> Pdf:
    file = io.BytesIO()
    with _ONE_AT_A_TIME:
        own_font = Fonts().runs("", bold=False)[0].embedded
        # Otherwise the file names Helvetica without embedding it. The stubs have this keyword's type wrong.
        canvas = Canvas(file, invariant=True, lang=language, initialFontName=own_font)  # type: ignore[arg-type]
        canvas.setTitle(title)
        canvas.setCreator("Companion")
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setViewerPreference("PrintScaling", "None")
        printer = _Printer(canvas)
        for page in pages:
            printer.page(page)
        canvas.save()
    pdf = Pdf(file.getvalue())
    pdf.missing = "".join(sorted(printer.fonts.missing))
    return pdf
