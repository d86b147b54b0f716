"""The card that lies on the table: a QR code for joining the game, and one for the Pi's own Wi-Fi."""

import re
from urllib.parse import unquote, urlsplit

import segno
from segno.utils import matrix_to_lines  # type: ignore[attr-defined]  # Its stubs leave this out.

from companion.art import colors as c
from companion.art.drawing import Box, Item, Paint, Text, box, group, shape
from companion.art.lettering import headline, paragraph, wrap
from companion.art.pictures import FIGURES
from companion.base.text import Phrase
from companion.errors import CompanionError
from companion.pi.hotspot import HOTSPOT_ADDRESS, Hotspot, read_hotspot
from companion.sheets.paper import Page, paper_size
from companion.sheets.pdf import to_pdf
from companion.table.access.address import base_url, join_url

_WIDTH, _HEIGHT = 1800, 1300  # Tenths of a millimetre.
_PANEL_WIDTH, _PANEL_TOP = 820, 290
_QR_SIDE = 480
_SMALL_PRINT = 26
_ADVICE_HEIGHT = 290  # The hotspot's card is taller by a few lines on the camera and on mobile data.
_PICTURE_OF_STEP = {"same_wifi": "house", "camera": "robot", "name": "star"}


def own_wifi() -> Hotspot:
    """The network that the Pi makes where there is no other."""
    if (hotspot := read_hotspot()) is None:
        raise CompanionError(Phrase("error.print.no_hotspot"))
    return hotspot


def _wifi_link(wifi: Hotspot) -> str:
    r"""
    >>> print(_wifi_link(Hotspot(name="a;b", password="our-secret")))
    WIFI:T:WPA;S:a\;b;P:our-secret;;
    """
    # segno has a function for this, but it does not escape a comma.
    name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in (wifi.name, wifi.password))
    return f"WIFI:T:WPA;S:{name};P:{password};;"


def _qr(text: str, x: float, y: float) -> Item:
    """One path, so that no hairline shows between the modules."""
    matrix = segno.make_qr(text, error="m", encoding=None if text.isascii() else "utf-8").matrix
    bars = (f"M{left} {row}H{right}v1H{left}z" for (left, row), (right, _) in matrix_to_lines(matrix, 0, 0))
    return group([shape("".join(bars), "#000", None)], x, y, _QR_SIDE / len(matrix))


def _panel(heading: str, qr_text: str, facts: dict[str, str], x: float, language: str) -> Item:
    """`facts` are what to type in place of scanning, by the catalogue keys of their labels."""
    middle, room = _PANEL_WIDTH / 2, _PANEL_WIDTH - 60
    items = [
        box(0, 0, _PANEL_WIDTH, 950, 50, c.WHITE, c.INK, 7),
        Text(heading, middle, 85, 50, c.LILAC.deep, room=room),
        _qr(qr_text, middle - _QR_SIDE / 2, 160),
    ]
    for index, (label, value) in enumerate(facts.items()):
        y = 735 + 115 * index
        items.append(Text(Phrase(label).say(language), middle, y, 29, bold=False, room=room))
        lines = wrap(value, _SMALL_PRINT, 0.93 * room)
        if len(lines) == 1:
            items.append(Text(value, middle, y + 54, 48, room=room))
        else:
            items += (Text(line, middle, y + 28 * row, _SMALL_PRINT) for row, line in enumerate(lines, 1))
    return group(items, x - middle, _PANEL_TOP)


def card_pdf(address: str, port: int, code: str, wifi: Hotspot | None, *, paper: str, language: str) -> bytes:
    def say(key: str) -> str:
        return Phrase(key).say(language)

    link = join_url(address, port, code)
    typed = {"sheet.card.address": base_url(address, port).rstrip("/"), "sheet.card.code": code}
    card_height = _HEIGHT + (_ADVICE_HEIGHT if wifi else 0)
    items: list[Item] = [
        Box(-30, -30, _WIDTH + 60, card_height + 60, 90, Paint(None, c.GREY, 3, (18, 18))),
        box(0, 0, _WIDTH, card_height, 70, "#aee0ff", None),
        *headline(say("sheet.card.title"), _WIDTH / 2, 150, 1130, 200, 135),
        FIGURES["dice"].at(165, 150, 2.1),
        FIGURES["paper-roll"].at(_WIDTH - 165, 150, 2, 8),
    ]
    if wifi:
        advice = " ".join(map(say, ("sheet.card.camera", "hotspot.no_internet", "hotspot.mobile_data")))
        network = {"sheet.card.network": wifi.name, "sheet.card.password": wifi.password}
        items += [
            _panel(f"1. {say('sheet.card.wifi')}", _wifi_link(wifi), network, 465, language),
            _panel(f"2. {say('sheet.card.scan')}", link, typed, _WIDTH - 465, language),
            box(55, _HEIGHT - 20, _WIDTH - 110, 250, 50, c.CREAM, None),
            *paragraph(advice, _WIDTH / 2, _HEIGHT + 105, _WIDTH - 200, 210, 44),
        ]
    else:
        items.append(_panel(say("sheet.card.scan"), link, typed, 465, language))
        for index, (key, picture) in enumerate(_PICTURE_OF_STEP.items()):
            y = _PANEL_TOP + 150 + 325 * index
            items += [
                box(925, y - 150, _PANEL_WIDTH, 300, 50, c.CREAM, None),
                FIGURES[picture].at(1060, y, 1.9),
                *paragraph(f"{index + 1}. {say(f'sheet.card.{key}')}", 1190, y, 525, 260, 44, anchor="start"),
            ]
    width, height = paper_size(paper)
    page = Page(width, height, [group(items, (width - _WIDTH / 10) / 2, 20, 0.1)])
    return to_pdf([page], say("sheet.card.title"), language)


def card_for_link(link: str, hotspot: bool | None, *, paper: str, language: str) -> bytes:
    """The card for a running table's invitation. Unless told, it has the hotspot when the table is on it."""
    parts = urlsplit(link)
    address, code = parts.hostname or "", unquote(parts.fragment.removeprefix("code="))
    if hotspot is None:
        hotspot = address == HOTSPOT_ADDRESS and read_hotspot() is not None
    address, wifi = (HOTSPOT_ADDRESS, own_wifi()) if hotspot else (address, None)
    return card_pdf(address, parts.port or 80, code, wifi, paper=paper, language=language)
