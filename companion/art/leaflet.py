"""What a game's printed rules say. `companion.sheets.leaflet` sets it on the page."""

from typing import NamedTuple

from companion.art.colors import Tint
from companion.art.drawing import Figure
from companion.art.story.spaces import Explanation
from companion.base.text import Phrase


class Card(NamedTuple):
    """One kind of space or one rule. `where` lists the spaces that it is about."""

    figure: Figure
    tint: Tint
    title: str
    where: str
    effect: str
    saying: str = ""


def card(about: Explanation, figure: Figure, tint: Tint, language: str, where: str = "") -> Card:
    effect = " ".join(effect.say(language) for effect in about.effects)
    saying = Phrase("sheet.rules.quoted", saying=about.saying).say(language) if about.saying else ""
    return Card(figure, tint, about.title.say(language), where, effect, saying)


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
