"""Paper sizes, LED pitches and pages. Every length is in millimetres, from the page's top left."""

from typing import NamedTuple

from companion.art import layout
from companion.art.displays import Area
from companion.art.drawing import CELL, Item
from companion.base import fields
from companion.base.text import Phrase
from companion.errors import BadInput

ONE_SHEET = "one-sheet"
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4), ONE_SHEET: (210.0, 297.0)}
"""Each one's size, upright. At a print shop, what needs no large sheet goes on A4."""


class Pitch(NamedTuple):
    """The measures of a base: `leds` by `leds` LEDs that are `step` apart, with walls between them."""

    name: str
    step: float
    leds: int
    border: float  # Round a printed board.
    wall_material: str
    wall_thickness: float
    wall_height: float

    @property
    def scale(self) -> float:
        """The millimetres in one unit of a drawing."""
        return self.step / CELL


PANEL = Pitch("panel", 10, layout.PANEL, 8, "card", 1, 6)  # Foam board would cover its LEDs.
PITCHES = {
    "30": Pitch("30", 1000 / 30, layout.STRIP, 20, "foam", 5, 15),
    "60": Pitch("60", 1000 / 60, layout.STRIP, 10, "foam", 5, 10),
    "panel": PANEL,
}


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


def paper_size(paper: str) -> tuple[float, float]:
    return PAPERS[checked_paper(paper)]


def pitch_named(name: str | int, shape: str = layout.GRID_SHAPE) -> Pitch:
    """It must be able to light a map of this shape."""
    pitch = PITCHES[fields.one_of(str(name), "The pitch", PITCHES)]
    if pitch == PANEL and shape != layout.GRID_SHAPE:
        raise BadInput(Phrase("error.print.round_panel"))
    return pitch
