"""One page that explains the lights and the buttons. The lights' own functions draw its pictures."""

from collections.abc import Mapping, Sequence

from companion.art import colors as c
from companion.art.drawing import Item, Text, box, group
from companion.art.layout import GRID_SHAPE, PANEL, Cell, Layout, Patch
from companion.art.lettering import paragraph
from companion.base.palette import PALETTE
from companion.base.text import Phrase
from companion.boards.files import built_in_boards
from companion.controls.menu import LONG_HOLD, SHORT_HOLD
from companion.controls.setup import entries
from companion.lights import cards
from companion.lights.colors import THREAT, WHITE, Canvas, Rgb, dimmed, rgb
from companion.lights.ledmap import LedMap
from companion.lights.pieces import DOT, HELD, PULSE_LOW, WAITING, WAY, draw_pieces
from companion.lights.signs import dice
from companion.lights.surface import Surface
from companion.lights.wiring import Grid
from companion.sheets.guide_signs import PLAY, Sign, by_turns, lights, press
from companion.sheets.paper import Page, paper_size
from companion.sheets.pdf import to_pdf
from companion.table.playback import Card

_WIDTH, _GAP, _TITLE = 1900, 20, 100  # Tenths of a millimetre.
_PICTURE, _CAPTION = 244, 126
_LARGE_PITCH, _SMALL_PITCH = 44, 12.5
_COLORS = [rgb(color.hex) for color in PALETTE]
_RED, _BLUE, _YELLOW = range(3)
_A_HOLD = 1  # The usual hold, rounded up to a whole second.

_ROW_OF_SPACES = [Patch(0, 2 * number, 2, 2) for number in range(PANEL // 2)]
_Row = dict[str, Sequence[Sign]]
"""A row of tiles. Each has signs that are read from left to right, and the caption `sheet.guide.KEY`."""


def _panel() -> Surface:
    layout = Layout(PANEL, {str(number): patch for number, patch in enumerate(_ROW_OF_SPACES)})
    return Surface(layout, LedMap(PANEL**2, {}, GRID_SHAPE, Grid(PANEL).cells(), PANEL))


def _by_cell(surface: Surface, canvas: Canvas) -> dict[Cell, Rgb]:
    return {cell: canvas[led] for cell, led in surface.cells.items() if led in canvas}


def _spaces(count: int, *pieces: tuple[int, int, float], dots: Mapping[int, Rgb] | None = None) -> Sign:
    """A few spaces of a panel. Each piece is a player, a space and a brightness."""
    surface, canvas = _panel(), Canvas()
    places = {(player, n): str(space) for n, (player, space, _) in enumerate(pieces)}
    colors = {(player, n): dimmed(_COLORS[player], level) for n, (player, _, level) in enumerate(pieces)}
    draw_pieces(canvas, surface, places, colors, dots={str(n): dot for n, dot in (dots or {}).items()})
    return lights(_by_cell(surface, canvas), 2, 2 * count, _LARGE_PITCH, _ROW_OF_SPACES[:count])


def _card(card: Card) -> Sign:
    surface = _panel()
    return lights(_by_cell(surface, cards.draw_card(surface, card)), PANEL, PANEL, _SMALL_PITCH)


def _face(face: int) -> Sign:
    return lights(dice([face], WHITE, PANEL), PANEL, PANEL, _SMALL_PITCH)


def _lights() -> list[_Row]:
    """The eight things to learn."""
    pulse = (_spaces(5, (_RED, 1, level), (_BLUE, 3, WAITING)) for level in (1.0, PULSE_LOW))
    shared = _spaces(2, (_RED, 0, WAITING), (_BLUE, 0, WAITING)), _spaces(2, *[(_BLUE, 0, WAITING)] * 2)
    way = _spaces(6, (_RED, 0, 1.0), dots={1: WAY, 2: WAY, 3: WAY, 4: WHITE})
    pawn = _spaces(6, (_BLUE, 4, WAITING), dots={1: DOT, 4: DOT})
    countdown = lights(dict.fromkeys(Patch(0, 0, 1, 2).cells, THREAT), 1, 3, _LARGE_PITCH)
    pieces = _spaces(7, (_RED, 0, WAITING), (_BLUE, 2, WAITING), (_YELLOW, 5, WAITING))
    question = [_card(card) for card in (cards.answer(1, 3), cards.RIGHT, cards.WRONG)]
    return [
        {"piece": [pieces], "turn": [by_turns(*pulse)]},
        {"shared": shared, "held": [_spaces(3, (_RED, 1, HELD)), countdown]},
        {"roll": [_face(5), _card(cards.admit(3))], "way": [way]},
        {"pawn": [pawn], "question": question},
    ]


def _buttons() -> list[_Row]:
    first, second = (_card(entry.card) for entry in entries(built_in_boards())[:2])
    two, three = (_card(cards.players(_COLORS[:count], count)) for count in (2, 3))
    start = first, press(), second, press(_A_HOLD), two, press(), three, press(_A_HOLD), PLAY
    holds = (
        ("admit", cards.admit(3), SHORT_HOLD),
        ("undo", cards.UNDO, SHORT_HOLD),
        ("leave", cards.LEAVE, LONG_HOLD),
        ("power_off", cards.POWER_OFF, LONG_HOLD),
    )
    return [
        {"start": start},
        {name: [_card(card), press(hold, menu=True, onward=False)] for name, card, hold in holds},
    ]


def _tile(key: str, signs: Sequence[Sign], width: float, tint: c.Tint, language: str) -> list[Item]:
    needed = sum(sign.width for sign in signs)
    scale = min(1, (width - 10 * len(signs) - 20) / needed)
    gap = (width - needed * scale) / (len(signs) + 1)
    items: list[Item] = [box(0, 0, width, _PICTURE + _CAPTION + 20, 36, tint.pale, tint.soft, 6)]
    x = gap
    for sign in signs:
        items.append(group(sign.items, x + sign.width * scale / 2, _PICTURE / 2 + 10, scale))
        x += sign.width * scale + gap
    caption = Phrase(f"sheet.guide.{key}").say(language)
    return [*items, *paragraph(caption, width / 2, _PICTURE + 8 + _CAPTION / 2, width - 40, _CAPTION, 36)]


def guide_pdf(*, paper: str, language: str) -> bytes:
    width, height = paper_size(paper)
    title = Phrase("sheet.guide.title").say(language)
    rows = [*((c.AZURE, row) for row in _lights()), *zip((c.MINT, c.LILAC), _buttons(), strict=True)]
    items: list[Item] = [Text(title, _WIDTH / 2, 60, 66, room=_WIDTH)]
    top = _TITLE
    for tint, tiles in rows:
        share = (_WIDTH + _GAP) / len(tiles)
        for column, (key, signs) in enumerate(tiles.items()):
            items.append(group(_tile(key, signs, share - _GAP, tint, language), column * share, top))
        top += _PICTURE + _CAPTION + 20 + _GAP
    page = Page(width, height, [group(items, (width - _WIDTH / 10) / 2, (height - top / 10) / 2, 0.1)])
    return to_pdf([page], title, language)
