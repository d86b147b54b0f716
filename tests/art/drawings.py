"""Reads back what an SVG or a PDF shows and where, using nothing of the code that wrote it."""

import cmath
import io
import math
import re
import shutil
import subprocess
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader

MM = 72 / 25.4


class Mark(NamedTuple):
    """A text or a named figure. Its place is x + yj from the top left; `size` is 0 for a figure."""

    name: str
    at: complex
    size: float = 0


def svg_marks(svg):
    marks = []

    def walk(element, origin, factor):
        for kind, numbers in re.findall(r"(\w+)\(([^)]*)\)", element.get("transform", "")):
            values = [float(number) for number in numbers.split()]
            if kind == "translate":
                origin += factor * complex(*values)
            else:
                factor *= {"scale": values[0], "rotate": cmath.rect(1, math.radians(values[0]))}[kind]
        tag = element.tag.split("}")[1]
        if tag == "text":
            at = origin + factor * complex(float(element.get("x")), float(element.get("y")))
            marks.append(Mark(element.text, at, float(element.get("font-size")) * abs(factor)))
        elif tag == "use":
            marks.append(Mark(element.get("href")[1:], origin))
        elif tag != "defs":
            for child in element:
                walk(child, origin, factor)

    walk(ElementTree.fromstring(svg), 0j, 1)
    return marks


@dataclass
class Sheet:
    """In millimetres. `window` is the corners of the clipped part, and `inside` is what is drawn there."""

    size: complex
    window: tuple[complex, complex] | None = None
    inside: list[Mark] = field(default_factory=list)
    outside: list[Mark] = field(default_factory=list)
    lines: list[tuple[complex, complex]] = field(default_factory=list)
    boxes: list[tuple[complex, complex]] = field(default_factory=list)


def _read_page(page):
    sheet = Sheet(complex(float(page.mediabox.width), float(page.mediabox.height)) / MM)
    origin, across, up, clipped = complex(0, sheet.size.imag), 1 / MM, -1j / MM, False
    stack, pen, size = [], 0j, 0

    def place(x, y):
        return origin + across * float(x) + up * float(y)

    for operands, operator in page.get_contents().operations:
        marks = sheet.inside if clipped else sheet.outside
        match operator.decode(), operands:
            case "q", _:
                stack.append((origin, across, up, clipped))
            case "Q", _:
                origin, across, up, clipped = stack.pop()
            case "cm", [a, b, c, d, e, f]:
                origin, across, up = place(e, f), place(a, b) - origin, place(c, d) - origin
            case "re", [x, y, width, height]:
                sheet.boxes.append((place(x, y), place(x + width, y + height)))
            case "W" | "W*", _:
                sheet.window, clipped = sheet.boxes.pop(), True
            case ("m", [x, y]) | ("Tm", [_, _, _, _, x, y]):
                pen = place(x, y)
            case "l", [x, y]:
                sheet.lines.append((pen, pen := place(x, y)))
            case "Tf", [_, points]:
                size = float(points) * abs(across)
            case "Tj", [text]:
                marks.append(Mark(text.original_bytes.decode("latin-1"), pen, size))
            case "Do", [name]:
                marks.append(Mark(name.removeprefix("/FormXob."), origin))
    return sheet


def pdf_sheets(pdf):
    return [_read_page(page) for page in PdfReader(io.BytesIO(pdf)).pages]


def _text_of(page):
    """pypdf parses a picture anew each time that it is placed, so it is spared those that set no text."""
    in_picture = page.extract_xform_text
    page.extract_xform_text = lambda picture, *more, **named: (
        in_picture(picture, *more, **named) if re.search(rb"T[jJ]|Do", picture.get_data()) else ""
    )
    return " ".join(page.extract_text().split())


def pdf_texts(pdf):
    return [_text_of(page) for page in PdfReader(io.BytesIO(pdf)).pages]


def cut_corners(sheet):
    """The corners of the tile, where its cutting marks point: the strokes just beyond the window."""
    near, far = sheet.window
    xs = [a.real for a, b in sheet.lines if a.real == b.real and 0 < near.imag - a.imag < 1 < a.imag - b.imag]
    ys = [a.imag for a, b in sheet.lines if a.imag == b.imag and 0 < a.real - far.real < 1 < b.real - a.real]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def assembled(pdf):
    """Cuts the pages at their marks and lays them edge to edge, as a family would.

    Returns the whole sheet's size, and each tile with the shift that puts it in its place.
    """
    tiles = [(sheet, *cut_corners(sheet)) for sheet in pdf_sheets(pdf) if sheet.window]
    # The little map in the header has one square for each page.
    squares = [a for a, b in tiles[0][0].boxes if b.imag < 17 and 0 < (b - a).real < 4.1 and a.imag > 6]
    columns = len({round(corner.real, 1) for corner in squares[-len(tiles) :]}) if len(tiles) > 1 else 1
    shifts, corner, end = [], 0j, 0j
    for index, (sheet, near, far) in enumerate(tiles):
        if index % columns == 0:
            corner = complex(0, end.imag)
        shifts.append((sheet, corner - near))
        end = corner + far - near
        corner = complex(end.real, corner.imag)
    return end, shifts


def assembled_marks(pdf):
    """The marks on the assembled sheet, measured from its middle."""
    size, shifts = assembled(pdf)
    return [m._replace(at=m.at + shift - size / 2) for sheet, shift in shifts for m in sheet.inside]


def needs(program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")


def rendered(pdf, dpi, page=1):
    needs("pdftoppm")
    command = ["pdftoppm", "-r", str(dpi), "-f", str(page), "-singlefile", "-"]
    return Image.open(io.BytesIO(subprocess.run(command, input=pdf, capture_output=True, check=True).stdout))
