"""Pages as a PDF: the printer's counterpart of `companion.art.svg`."""

import io
import math
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from itertools import islice
from typing import Any, Final

from reportlab import rl_config
from reportlab.graphics.svgpath import SvgPath
from reportlab.lib.colors import Color, HexColor
from reportlab.lib.rl_accel import fp_str
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from companion.art.displays import Area
from companion.art.drawing import Box, Item, Oval, Paint, Path, Placed, Text
from companion.sheets import bitmaps
from companion.sheets.fonts import Fonts, is_emoji_font, own_font
from companion.sheets.paper import Page
from companion.sheets.runs import BOX_EMS, Run, ems, runs_in
from companion.sheets.words import LEFT_OF_ANCHOR, SMALLEST_MM

_ROUND = 1
_NON_ZERO_WINDING = 1
_STROKE_TEXT: Final = 1
_FIGURE_REACH = 75  # No named figure reaches further from its origin.
_ONE_AT_A_TIME = threading.Lock()  # reportlab shares its fonts between documents.
_PIXELS_A_MM = 24  # 600 to the inch, as a home printer has.
_MOST_PIXELS = 480  # To the em.
_SMALL_EMOJI_MM = 4.5  # Below this, half of an emoji's pixels still make 300 to the inch.

rl_config.useA85 = False  # It would spell every page out in ASCII, slowly, and make it a quarter larger.


class Pdf(bytes):
    """A PDF file. `missing` has the characters that no font could print, and that are boxes in it."""

    missing = ""


def _color(code: str) -> Color:
    return HexColor(code if len(code) == 7 else "#" + "".join(digit * 2 for digit in code[1:]))


@lru_cache(maxsize=1024)
def _path_of(data: str) -> PDFPathObject:
    parsed, path = SvgPath(data), PDFPathObject()
    pens: Any = ((path.moveTo, 2), (path.lineTo, 2), (path.curveTo, 6), (path.close, 0))
    numbers = iter(parsed.points)
    for operator in parsed.operators:
        pen, count = pens[int(operator)]
        pen(*islice(numbers, count))
    return path


def _stencil(run: Run, pixels: int, rim_ems: float) -> str:
    """PDF commands that paint through a picture of letters, one em in size.

    It has one bit a pixel, and reportlab's own pictures would have thirty-two.
    """
    image, left, top, em = bitmaps.letters(run, pixels, rim_ems)
    area = fp_str(image.width / em, 0, 0, image.height / em, left / em, -(top + image.height) / em)
    form = f"/W {image.width} /H {image.height} /IM true /BPC 1 /D [1 0] /F [/AHx /Fl]"
    return f"{area} cm BI {form} ID\n{zlib.compress(image.tobytes(), 1).hex()}>\nEI\n"


class _Printer:
    def __init__(self, canvas: Canvas, *, outline: bool = False) -> None:
        self.canvas = canvas
        self.missing: set[str] = set()
        self._outline = outline
        self._runs = lru_cache(512)(partial(runs_in, fonts=Fonts()))
        self._stencil = cache(_stencil)
        self._window: Area | None = None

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
                self._window = Area(*canvas.absolutePosition(x, y + height), width * mm, height * mm)
                self._draw(page.window.items)
                self._window = None
        self._draw(page.items)
        canvas.showPage()

    def _shows(self, x: float, y: float, across: float, down: float) -> bool:
        """Whether a box may reach into the window. Words outside it would still be found by a search."""
        if self._window is None:
            return True
        corners = [self.canvas.absolutePosition(x + dx, y + dy) for dx in (0, across) for dy in (0, down)]
        xs, ys = zip(*corners, strict=True)
        left, bottom, width, height = self._window
        return bool(
            max(xs) > left and min(xs) < left + width and max(ys) > bottom and min(ys) < bottom + height
        )

    def _draw(self, items: Iterable[Item]) -> None:
        for item in items:
            match item:
                case Path(data, paint):
                    self.canvas.drawPath(_path_of(data), *self._use(paint), fillMode=_NON_ZERO_WINDING)
                case Oval(x, y, rx, ry, paint):
                    self.canvas.ellipse(x - rx, y - ry, x + rx, y + ry, *self._use(paint))
                case Box(x, y, width, height, 0, paint):
                    self.canvas.rect(x, y, width, height, *self._use(paint))
                case Box(x, y, width, height, radius, paint):
                    self.canvas.roundRect(x, y, width, height, radius, *self._use(paint))
                case Text():
                    self._text(item)
                case Placed():
                    self._place(item)

    def _use(self, paint: Paint) -> tuple[int, int]:
        """Paints with this from now on, and gives reportlab's `stroke` and `fill` flags for it."""
        if paint.fill:
            self.canvas.setFillColor(_color(paint.fill))
        if paint.stroke:
            self.canvas.setStrokeColor(_color(paint.stroke))
            self.canvas.setLineWidth(paint.width)
            self.canvas.setDash(list(paint.dash or ()))
        return int(bool(paint.stroke)), int(bool(paint.fill))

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
        runs = self._runs(text.text, text.bold)
        self.missing.update(each for run in runs if run.path is None for each in run.text if each != " ")
        if not (line_ems := sum(map(ems, runs))):
            return
        width = min(line_ems * text.size, text.room or math.inf)
        # Too wide a line shrinks while it can still be read, and from there on its letters get narrower.
        unit = math.dist(self.canvas.absolutePosition(0, 0), self.canvas.absolutePosition(1, 0)) / mm
        size = min(text.size, max(width / line_ems, SMALLEST_MM / unit))
        left = text.x - width * LEFT_OF_ANCHOR[text.anchor]
        if not self._shows(left - size / 4, text.y - size, width + size / 2, 1.4 * size):
            return
        for color, rim in filter(None, (text.halo, (text.color, 0))):
            with self._saved():
                self.canvas.translate(left, text.y)
                self.canvas.scale(width / (line_ems * size), -1)
                self._use(Paint(color))
                x = 0.0
                for run in runs:
                    self._run(run, x, size, size * unit, color, rim)
                    x += ems(run) * size

    def _run(self, run: Run, x: float, size: float, printed_mm: float, color: str, rim: float) -> None:
        if run.embedded:
            if rim:
                self._use(Paint(None, color, rim))
            self.canvas.setFont(run.embedded, size)
            self.canvas.drawString(x, 0, run.text, mode=_STROKE_TEXT if rim else None)
        elif run.path is None:
            pen = self._use(Paint(None, color, size / 14 + rim))
            for place in (place for place, character in enumerate(run.text) if character != " "):
                left = x + (place * BOX_EMS + 0.1) * size
                self.canvas.rect(left, 0, (BOX_EMS - 0.2) * size, 0.72 * size, *pen)
        elif run.text == " ":
            return
        elif not is_emoji_font(run.path):
            pixels = min(_MOST_PIXELS, 16 * math.ceil(printed_mm * _PIXELS_A_MM / 16))
            stencil = self._stencil(run, pixels, round(rim / 2 / size, 3))
            self.canvas.addLiteral(f"q {size:.3f} 0 0 {size:.3f} {x:.3f} 0 cm {stencil} Q")
        elif not rim:
            form = self._emoji_form(run, printed_mm < _SMALL_EMOJI_MM)
            self.canvas.addLiteral(f"q {size:.3f} 0 0 {size:.3f} {x:.3f} 0 cm")
            self.canvas.doForm(form)
            self.canvas.addLiteral("Q")

    def _emoji_form(self, run: Run, is_small: bool) -> str:
        """Names a form that is one em in size. Each emoji is stored once, however often it is printed."""
        name = f"emoji-{run.text.encode().hex()}{'-small' * is_small}"
        if not self.canvas.hasForm(name):
            image, left, top, em = bitmaps.emoji(run, outline=self._outline)
            area = (left / em, -(top + image.height) / em, image.width / em, image.height / em)
            self.canvas.beginForm(name, -1, -1, 20, 2)
            self.canvas.drawImage(ImageReader(image.reduce(2) if is_small else image), *area, mask="auto")
            self.canvas.endForm()
        return name


def to_pdf(pages: Iterable[Page], title: str, language: str, *, outline: bool = False) -> Pdf:
    """With `outline`, emoji are drawn in lines alone."""
    file = io.BytesIO()
    with _ONE_AT_A_TIME:
        # Otherwise the file names Helvetica without embedding it. The stubs have this keyword's type wrong.
        canvas = Canvas(file, invariant=True, lang=language, initialFontName=own_font())  # type: ignore[arg-type]
        canvas.setTitle(title)
        canvas.setCreator("Companion")
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setViewerPreference("PrintScaling", "None")
        printer = _Printer(canvas, outline=outline)
        for page in pages:
            printer.page(page)
        canvas.save()
    pdf = Pdf(file.getvalue())
    pdf.missing = "".join(sorted(printer.missing))
    return pdf
