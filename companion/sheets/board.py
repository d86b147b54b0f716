"""A game's board at the size of the LEDs under it, in a border, followed by pawns and its rules."""

from companion.art import colors as c
from companion.art.drawing import CELL, Drawing, Figure, Item, Label, Text, box, dot, group, shape, spikes
from companion.art.layout import GRID_SHAPE
from companion.art.lettering import text_width
from companion.base import fields
from companion.base.text import Phrase, languages
from companion.games.registry import kind_of
from companion.rules.game import P, Rules
from companion.sheets.colouring import outlined
from companion.sheets.leaflet import rules_pages
from companion.sheets.paper import ONE_SHEET, PANEL, checked_paper, pitch_named
from companion.sheets.pawns import pawns_page
from companion.sheets.pdf import Pdf, to_pdf
from companion.sheets.tiling import Artwork, tiled
from companion.sheets.words import legible

_BORDER = 0.6 * CELL
_LARGEST_TEAM = 4
_BUNTING = tuple(
    Figure(f"pennant-{tint.name}", shape("M-15-13h30L0 16z", tint.soft, c.WHITE, 2)) for tint in c.RAINBOW
)
_CORNER = Figure("corner-star", shape(spikes(5, 19, 9), c.YELLOW, c.WHITE, 2), dot(0, 0, 3, c.WHITE))


def _framed(drawing: Drawing, border: float, title: str) -> list[Item]:
    """The drawing inside a border that shows bunting and the game's name to each side of the table."""
    size = drawing.size + 2 * border
    scale = min(2, border / _BORDER)
    half = (size - border) / 2 / scale
    room = 1.6 * half
    letters = min(32, 32 * room / max(1, text_width(title, 32)))
    clear = text_width(title, letters) / 2 + 40
    side: list[Item] = [
        Label(Text(title, 0, 0.36 * letters, letters, c.WHITE, room=room)).at(0, half),
        _CORNER.at(half, half),
    ]
    for index, x in enumerate(range(int(half) - 55, int(clear), -42)):
        side += [_BUNTING[index % len(_BUNTING)].at(x * way, half) for way in (-1, 1)]
    return [
        box(0, 0, size, size, 0, drawing.edge, None),
        group(drawing.items, border, border),
        box(border - 1, border - 1, drawing.size + 2, drawing.size + 2, 2, None, c.WHITE, 3),
        *(group(side, size / 2, size / 2, scale, turn) for turn in (0, 90, 180, 270)),
    ]


def board_pdf(
    rules: Rules[P],
    *,
    paper: str = "a4",
    pitch: str | int = "30",
    language: str = "en",
    shape: str = GRID_SHAPE,
    outline: bool = False,
) -> Pdf:
    """`paper` is one of `PAPERS` and `pitch` one of `PITCHES`. A print shop's sheet is the board alone.

    With `outline`, everything is drawn in lines alone, to be coloured in.
    """
    kind, paper = kind_of(rules), checked_paper(paper)
    language, shape = fields.one_of(language, "The language", languages()), kind.checked_shape(shape)
    base = pitch_named(pitch, shape)
    drawing = kind.draw_panel(language) if base == PANEL else kind.draw(language, shape, small=False)
    title = kind.title.say(language)
    note = Phrase(f"sheet.pitch.{base.name}").say(language)
    if shape == GRID_SHAPE:
        border, step, items = base.border, base.step, _framed(drawing, base.border / base.scale, title)
    else:
        border, step, items = 0, 1, list(drawing.items)
        note = f"{note} · {Phrase('sheet.round').say(language)}"
    board = [legible(group(items, scale=base.scale))]
    size = drawing.size * base.scale + 2 * border
    artwork = Artwork(size, size, outlined(board) if outline else board, title, note, border, step)
    pages = tiled(artwork, paper, language)
    if paper != ONE_SHEET:
        pawns = pawns_page(_LARGEST_TEAM if kind.homes else 1, paper, language)
        extras = [pawns, *rules_pages(kind.leaflet(language), title, paper, language)]
        pages += (page._replace(items=outlined(page.items)) if outline else page for page in extras)
    return to_pdf(pages, title, language, outline=outline)
