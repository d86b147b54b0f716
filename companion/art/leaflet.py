"""What a game's printed rules say. `companion.sheets.leaflet` sets it on the page."""

from typing import NamedTuple

from companion.art.colors import Tint
from companion.art.drawing import Figure
from companion.base.text import Phrase


class Card(NamedTuple):
    """One kind of space or one rule. `where` lists the spaces that it is about."""

    figure: Figure
    tint: Tint
    title: str
    where: str
    effect: str
    saying: str = ""


class Leaflet(NamedTuple):
    """The banner has a `color` and a figure at each of its `ends`. Three steps follow, and then the cards.

    `signs` are the keys of `companion.art.tiles.SIGNS` that the board uses, and so the sheet must explain.
    """

    color: str
    ends: tuple[Figure, Figure]
    ready: Phrase
    turn: Phrase
    win: Phrase
    heading: Phrase
    cards: list[Card]
    signs: frozenset[str] = frozenset()
