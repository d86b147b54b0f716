"""The template on which the LEDs are laid: the base's rows, a panel's place, or the round map's track."""

from itertools import product

from companion.art import colors as c
from companion.art.displays import tab
from companion.art.drawing import CELL, Figure, Item, Text, box, centre, disc, dot, group, line, through
from companion.art.layout import GRID_SHAPE, SHAPES, Layout
from companion.base import fields
from companion.base.text import Phrase
from companion.games.registry import on_offer
from companion.sheets.paper import PANEL, Pitch, pitch_named
from companion.sheets.pdf import to_pdf
from companion.sheets.tiling import Artwork, tiled
from companion.sheets.words import legible

_STRIP_MM, _LED_MM = 10, 5
_TAPE = "#fff3c4"
_FLOW = Figure("flow", line("M-7 0H7M2-5L7 0L2 5", c.PEACH.deep, 2))


def _led(base: Pitch) -> Figure:
    side = _LED_MM / base.scale
    return Figure(
        "led", box(-side / 2, -side / 2, side, side, 1, c.WHITE, c.INK, 1), dot(0, 0, side / 4, c.ORANGE)
    )


def _walls(cells: int) -> Item:
    """Solid, since a dashed line on these pages means a cut."""
    size = cells * CELL
    return line("".join(f"M0 {at}H{size}M{at} 0V{size}" for at in range(0, size + 1, CELL)), c.GREY, 0.6)


def _rows(base: Pitch, language: str) -> list[Item]:
    """From the top left, back and forth, as the lights expect unless they are told otherwise."""
    across, size, tape, led = base.leds, base.leds * CELL, _STRIP_MM / base.scale, _led(base)
    items = [_walls(across)]
    for row in range(across):
        y, backward = (row + 0.5) * CELL, row % 2
        items.append(box(0, y - tape / 2, size, tape, 0, _TAPE, c.PEACH.deep, 1))
        if row < across - 1:
            end, out = (0, -55) if backward else (size, 55)
            items.append(line(f"M{end} {y}c{out} 0 {out} {CELL} 0 {CELL}", c.AZURE.deep, 4))
        for step in range(across):
            x, _ = centre((row, across - 1 - step if backward else step))
            items += [
                led.at(x, y),
                _FLOW.at(x + (-33 if backward else 33), y, 1, 180 * backward),
                Text(str(row * across + step + 1), x, y + tape / 2 + 15, 15),
            ]
    return [
        *items,
        line("M-30-12V30q0 20 20 20h8M-12 41l10 9l-10 9", c.ROSE.deep, 5),
        *tab(Phrase("sheet.strip.start").say(language), 110, -30, c.ROSE, 320, 19),
        Text(Phrase("sheet.strip.top").say(language), size / 2, -22, 20, room=320),
    ]


def _panel(language: str) -> list[Item]:
    """The panel's outline and LEDs. The trimmed page is a sheet's size."""
    across, led = PANEL.leds, _led(PANEL)
    side, border = across * CELL, PANEL.border / PANEL.scale
    return [
        box(-border, -border, side + 2 * border, side + 2 * border, 0, None, c.GREY, 2),
        box(0, 0, side, side, 0, _TAPE, c.INK, 4),
        _walls(across),
        *(led.at(*centre((row, column))) for row, column in product(range(across), repeat=2)),
        *tab(Phrase("sheet.strip.top").say(language), side / 2, -border / 2, c.ROSE, 800, 34),
    ]


def _track(layout: Layout, shape: str, base: Pitch) -> list[Item]:
    points = {name: (x * CELL, y * CELL) for name, (x, y) in layout.loose_maps[shape].points.items()}
    tape, led = _STRIP_MM / base.scale, _led(base)
    items: list[Item] = [line(through(points[name] for name in run), _TAPE, tape) for run in layout.runs]
    for name, (x, y) in points.items():
        items += [disc(x, y, 48, None, c.GREY, 0.8), led.at(x, y)]
        if name.isdigit():
            items.append(Text(name, x, y + 36, 15))
    return items


def strip_pdf(*, paper: str, pitch: str, language: str, shape: str = GRID_SHAPE) -> bytes:
    shape = fields.one_of(shape, "The map", SHAPES)
    base = pitch_named(pitch, shape)
    if shape == GRID_SHAPE:
        kind, items = ("panel", _panel(language)) if base == PANEL else ("rows", _rows(base, language))
        cells, border, step = float(base.leds), base.border, base.step
    else:
        layout = next(game.layout for game in on_offer({}) if shape in game.layout.loose_maps)
        kind, items = shape, _track(layout, shape, base)
        cells, border, step = layout.loose_maps[shape].size, 0, 1
    title = " · ".join(Phrase(key).say(language) for key in ("sheet.strip.title", f"sheet.pitch.{base.name}"))
    note = Phrase(f"sheet.strip.note.{kind}").say(language)
    size, drawn = cells * base.step + 2 * border, legible(group(items, border, border, base.scale))
    artwork = Artwork(size, size, [drawn], title, note, border, step)
    return to_pdf(tiled(artwork, paper, language), title, language)
