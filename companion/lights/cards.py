"""The pictures of the menus and of questions. Each is a sign that a child can know without reading."""

from collections.abc import Sequence

from companion.games.kind import MenuPicture
from companion.lights import signs
from companion.lights.colors import BLUE, GOLD, GREEN, GREY, WHITE, Canvas, Rgb, dimmed
from companion.lights.signs import Sign, drawn
from companion.lights.surface import Surface, fill
from companion.table.playback import Card

_FAINT = dimmed(WHITE, 0.35)
_CORNER = 6  # The side of the square that a card lends to an asking phone's face.


def _card(icon: Sign, *beads: Rgb) -> Card:
    return Card(tuple(icon.items()), beads)


def _lettered(rows: str, beads: str) -> Card:
    """A card written in the letters of `signs.INKS`: its rows for a grid, and its beads for a bare strip."""
    return _card(drawn(rows), *(signs.INKS[ink] for ink in beads))


BACK = _lettered("...b... ..bb... .bbbbbb bbbbbbb .bbbbbb ..bb... ...b...", "w")
UNDO = _lettered("..y..... .yy..... yyyyyyy. .yy....y ..y....y .......y ...yyyy.", "yy")
LEAVE = _lettered("bbb..... b....g.. b....gg. b.gggggg b....gg. b....g.. bbb.....", "bbbb")
POWER_OFF = _lettered("...r... .r.r.r. r..r..r r..r..r r.....r r.....r .rrrrr.", "r" * 8)
REMATCH = _lettered(".gggg.g g....gg g...ggg g...... g.....g g.....g .ggggg.", "gwg")
RESUME = _lettered("gg..... gggg... gggggg. ggggggg gggggg. gggg... gg.....", "gw")
PAWNS = _lettered("..bbb.. ..bbb.. ...b... ..bbb.. ..bbb.. .bbbbb. bbbbbbb", "bwb")
NO_PAWNS = _lettered(".yyy. yyyyy yyyyy yyyyy .yyy. .bbb. .bbb.", "ywy")
REAL_DIE = _lettered("bbbbbbb bybbbyb bbbbbbb bbbybbb bbbbbbb bybbbyb bbbbbbb", "by")
TABLE_DIE = _lettered("..rrrr.. .rrrrrr. .rrrrrr. bbbbbbbb bbbbbbbb", "rrb")
QUESTION = _lettered(".bbbb. bb..bb ....bb ...bb. ..bb.. ...... ..bb..", "bw")
RIGHT = _lettered(".......g ......gg .....gg. g...gg.. gg.gg... .ggg.... ..g.....", "g" * 12)
WRONG = _lettered("rr...rr .rr.rr. ..rrr.. ...r... ..rrr.. .rr.rr. rr...rr", "r" * 12)


def of_game(picture: MenuPicture) -> Card:
    return _lettered(picture.rows, picture.beads)


def own_board(number: int) -> Card:
    """Which of the family's boards this is, over a line."""
    left = 2 if number < 10 else 0
    return _card(signs.number(number, GOLD, left=left) | drawn("ggggggg", top=6), *[GOLD] * number)


def resume(game: Card) -> Card:
    """A game that was put away: its picture takes turns with a sign for "play"."""
    return game._replace(other=RESUME)


def players(colors: Sequence[Rgb], people: int) -> Card:
    """The number of people, over a light in each one's colour. A bot's is grey."""
    step = 2 if len(colors) <= 4 else 1
    width = step * (len(colors) - 1) + 1
    seats = {(6, step * seat): color if seat < people else GREY for seat, color in enumerate(colors)}
    return _card(signs.number(people, GREEN, left=(width - 3) // 2) | seats, *colors[:people])


def admit(face: int) -> Card:
    """An asking phone's face is green, so that nobody takes it for a roll."""
    return _card(signs.dice([face], GREEN, signs.SIDE), *[GREEN] * face)


def make_host(face: int) -> Card:
    return _card(signs.dice([face], GOLD, signs.SIDE), *[GOLD] * face, WHITE)


def answer(offer: int | bool | None, choices: int) -> Card:
    """A question that is due. In gold is what a hold would answer: a choice's number, a tick or a cross."""
    if offer is None:
        return QUESTION
    if isinstance(offer, bool):
        verdict = RIGHT if offer else WRONG
        return _card(dict.fromkeys(dict(verdict.icon), GOLD), BLUE, *verdict.beads[:2])
    icon = drawn("bbb ..b .bb ... .b.") | signs.number(offer + 1, GOLD, left=5)
    card = _card(icon, BLUE, *[GOLD] * (offer + 1))
    return card._replace(page=(offer, choices))


def draw_card(surface: Surface, card: Card, hold: float = 0.0, asking: int | None = None) -> Canvas:
    """`hold` is how far a hold has come, from 0 to 1."""
    return _on_grid(surface, card, hold, asking) if surface.cells else _on_strip(surface, card, hold)


def _on_grid(surface: Surface, card: Card, hold: float, asking: int | None) -> Canvas:
    """The last row has a dot for each choice, or a bar that fills during a hold."""
    size, (page, pages) = surface.size, card.page
    icon = signs.enlarged(dict(card.icon), size)
    if asking:
        icon = {cell: color for cell, color in icon.items() if max(cell) >= _CORNER}
        icon |= signs.dice([asking], GREEN, _CORNER)
    if hold:
        icon |= {(size - 1, column): WHITE for column in range(round(hold * size))}
    elif 1 < pages <= size:
        icon |= {(size - 1, (size - pages) // 2 + n): WHITE if n == page else _FAINT for n in range(pages)}
    return surface.showing(icon)


def _on_strip(surface: Surface, card: Card, hold: float) -> Canvas:
    """The beads repeat along the strip, in groups, so that everyone round the table sees."""
    beads, period = card.beads, len(card.beads) + 6
    canvas = {led: beads[led % period] for led in range(surface.count) if led % period < len(beads)}
    fill(canvas, (led for led in range(round(hold * surface.count)) if led not in canvas), _FAINT)
    return canvas
