"""The rules sheet: three steps to playing, and a card for each kind of special space."""

import math
from contextlib import suppress

from companion.art import colors as c
from companion.art.drawing import Item, Text, box, disc, group
from companion.art.leaflet import Card, Leaflet
from companion.art.lettering import headline, paragraph
from companion.art.pictures import scenery
from companion.art.tiles import SIGNS, signpost
from companion.base.text import Phrase
from companion.sheets.paper import Page, paper_size
from companion.sheets.words import SMALLEST_MM, lines_below, small_print

_UNITS = 10  # To the millimetre, so that lines and letters have the sizes that they have on a board.
_MARGIN, _GAP = 110, 30
_CARDS_TOP = 1000
_CARD_LEADING = 1.27
_CARDS_A_PAGE = 21
_TALLEST_CARD = 480
_SMALLEST = SMALLEST_MM * _UNITS


class _CrowdedError(Exception):
    """A card's words do not fit on it at any size that can be read."""


def _picture_side(width: float, height: float) -> float:
    return min(height - 30, 0.26 * width, 330)


def _card_lines(card: Card, width: float, height: float, size: float) -> list[Text]:
    """At this size or the largest below it that fits, and centred on the card's height."""
    left = _picture_side(width, height) + 40
    room = width - left - 20
    parts = (
        (card.title, 1.25, card.tint.deep, True),
        (card.where, 0.88, c.INK, True),
        (card.effect, 1, c.INK, False),
        (card.saying, 0.92, card.tint.deep, False),
    )
    lines, tall = [], 0.0
    for words, share, color, bold in parts:
        letters = max(_SMALLEST, size * share)
        for line in lines_below(tall, words, left, room, letters, _CARD_LEADING, bold) if words else ():
            lines.append(line._replace(color=color))
            tall += letters * _CARD_LEADING
    if tall > height - 24:
        if size < _SMALLEST:
            raise _CrowdedError
        return _card_lines(card, width, height, size * 0.96)
    return [line._replace(y=line.y + (height - tall) / 2) for line in lines]


def _card_grid(cards: list[Card], width: float, top: float, bottom: float) -> list[Item]:
    columns = 1 if len(cards) <= 4 else 2 if len(cards) <= 12 else 3
    across = (width - 2 * _MARGIN + _GAP) / columns
    tallest = _TALLEST_CARD if len(cards) > 1 else 2 * _TALLEST_CARD
    height = min(tallest, (bottom - top + _GAP) / math.ceil(len(cards) / columns) - _GAP)
    items: list[Item] = []
    for index, card in enumerate(cards):
        row, column = divmod(index, columns)
        wide = across * (columns - column if index == len(cards) - 1 else 1) - _GAP
        side = _picture_side(wide, height)
        drawn: list[Item] = [
            box(0, 0, wide, height, 30, card.tint.pale, card.tint.soft, 5),
            card.figure.at(20 + side / 2, height / 2, side / 105),
            *_card_lines(card, wide, height, 44 if columns == 1 else 33 if len(cards) > 8 else 38),
        ]
        items.append(group(drawn, _MARGIN + column * across, top + row * (height + _GAP)))
    return items


def _most_cards(cards: list[Card], width: float, top: float, bottom: float) -> tuple[list[Item], list[Card]]:
    """As many of the cards as can be read on one page, and those that are left for the next."""
    for count in range(min(len(cards), _CARDS_A_PAGE), 1, -1):
        with suppress(_CrowdedError):
            return _card_grid(cards[:count], width, top, bottom), cards[count:]
    return _card_grid(cards[:1], width, top, bottom), cards[1:]


def _drawn_steps(leaflet: Leaflet, width: float, language: str) -> list[Item]:
    across = (width - 2 * _MARGIN + _GAP) / 3
    steps = (
        ("sheet.rules.ready", leaflet.ready, c.AZURE),
        ("sheet.rules.turn", leaflet.turn, c.ROSE),
        ("sheet.rules.win", leaflet.win, c.MINT),
    )
    items: list[Item] = []
    for index, (heading, words, tint) in enumerate(steps):
        step: list[Item] = [
            box(0, 0, across - _GAP, 430, 30, c.WHITE, tint.soft, 5),
            disc(62, 62, 36, tint.deep, None),
            Text(str(index + 1), 62, 77, 42, c.WHITE),
            Text(Phrase(heading).say(language), 116, 78, 44, tint.deep, "start", room=across - 170),
        ]
        body = small_print(words.say(language), 30, 0, across - _GAP - 56, 300, 33)
        step.append(group(body, 0, 150 - body[0].y))
        items.append(group(step, _MARGIN + index * across, 450))
    return items


def _banner(leaflet: Leaflet, title: str, width: float) -> list[Item]:
    return [
        box(_MARGIN, _MARGIN, width - 2 * _MARGIN, 300, 44, leaflet.color, None),
        scenery.CLOUD.at(480, 160, 1.1),
        scenery.CLOUD.at(width - 470, 365, 1.1),
        leaflet.ends[0].at(_MARGIN + 160, 260, 2.2, -6),
        leaflet.ends[1].at(width - _MARGIN - 160, 260, 2.2, 6),
        *headline(title, width / 2, 258, width - 940, 250, 140),
    ]


def _legend(used: frozenset[str], width: float, y: float, language: str) -> list[Item]:
    """What the signs on the board's spaces mean."""
    across = (width - 2 * _MARGIN) / len(SIGNS)
    items: list[Item] = []
    for index, sign in enumerate(sign for sign in SIGNS if sign in used):
        x, meaning = _MARGIN + index * across, Phrase(f"sheet.rules.sign.{sign}").say(language)
        items.append(signpost([(sign, "")], (x + 36, y), c.LILAC, 2.3))
        items += small_print(meaning, x + 86, y, across - 96, 70, 28)
    return items


def rules_pages(leaflet: Leaflet, title: str, paper: str, language: str) -> list[Page]:
    """One page, unless a family's board has more kinds of space than can be read on one."""
    page_width, page_height = paper_size(paper)
    width, height = page_width * _UNITS, page_height * _UNITS
    cards, footnote = leaflet.cards, Phrase("sheet.rules.table").say(language)
    pages: list[Page] = []
    while cards:
        items = _banner(leaflet, title, width)
        top, bottom = 450.0, height - 190
        if not pages:
            items += [
                *_drawn_steps(leaflet, width, language),
                Text(leaflet.heading.say(language), _MARGIN, _CARDS_TOP - 38, 52, anchor="start"),
            ]
            top = _CARDS_TOP
        if leaflet.signs:
            items += _legend(leaflet.signs, width, height - 215, language)
            bottom -= 90
        drawn, cards = _most_cards(cards, width, top, bottom)
        items += drawn
        items += paragraph(footnote, width / 2, height - 125, width - 220, 70, 28, bold=False)
        pages.append(Page(page_width, page_height, [group(items, scale=1 / _UNITS)]))
    return pages
