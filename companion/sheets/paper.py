"""Paper sizes, LED pitches and pages. Every length is in millimetres, from the page's top left."""

from typing import NamedTuple

from companion.art import layout
from companion.art.displays import Area
from companion.art.drawing import Item
from companion.base import fields

ONE_SHEET = "one-sheet"
PANEL = "panel"
_PANEL_BORDER_MM = 8.0

_PAPER_SIZES = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
_PITCH_MM = {"30": 1000 / 30, "60": 1000 / 60, PANEL: 10.0}
PAPERS = (*_PAPER_SIZES, ONE_SHEET)
PITCHES = tuple(_PITCH_MM)


class Window(NamedTuple):
    """A part of the page through which a larger drawing shows."""

    area: Area
    items: tuple[Item, ...]


class Page(NamedTuple):
    width: float
    height: float
    items: list[Item]
    window: Window | None = None


def checked_paper(paper: str) -> str:
    return fields.one_of(paper, "The paper", PAPERS)


def checked_pitch(pitch: str | int) -> str:
    return fields.one_of(str(pitch), "The pitch", PITCHES)


def paper_size(paper: str) -> tuple[float, float]:
    """Upright. What needs no large sheet goes on A4."""
    return _PAPER_SIZES["a4" if paper == ONE_SHEET else paper]


def pitch_mm(pitch: str) -> float:
    """From one LED to the next."""
    return _PITCH_MM[pitch]


def border_mm(pitch: str) -> float:
    """The width of the border round a board."""
    return _PANEL_BORDER_MM if pitch == PANEL else 0.6 * pitch_mm(pitch)


def leds_across(pitch: str) -> int:
    return layout.PANEL if pitch == PANEL else layout.STRIP
