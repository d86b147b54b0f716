"""How the pieces light: how brightly, and how those on one space share its LEDs."""

from collections.abc import Mapping, Sequence

from companion.art.story.timeline import Piece
from companion.lights.colors import WHITE, Canvas, Rgb, dimmed, paled
from companion.lights.surface import Leds, Surface

TURN_SECONDS = 0.75
"""Half a pulse, and how long each of the pieces that take turns on an LED is shown."""
WAITING = 0.8
"""The brightness of a piece whose turn it is not."""
HELD = 0.64
"""The brightness of a piece that cannot move."""
PULSE_LOW = 0.5
"""The piece whose turn it is pulses between this and full brightness."""
DOT = dimmed(WHITE, 0.9)
"""The one mark on the board: a single white LED, which shows where a piece goes."""
WAY = dimmed(WHITE, 0.6)
"""A fainter dot, on the spaces that a piece would pass."""
_PALENESS = (0.0, 0.8, 0.5, 0.65)  # Of a team's first, second, third and fourth piece on one space.


def _shared_out(colors: Sequence[Rgb], leds: int, keeper: int | None) -> list[Sequence[Rgb]]:
    """For each of a space's LEDs, the colours that take turns on it. The `keeper` has one to itself.

    >>> _shared_out("ab", 4, None), _shared_out("abc", 2, 1)
    ([['a'], ['a'], ['b'], ['b']], [['b'], ['a', 'c']])
    """
    if len(colors) <= leds:
        return [[colors[led * len(colors) // leds]] for led in range(leds)]
    if keeper is None:
        return [colors[led::leds] for led in range(leds)]
    kept, others = colors[keeper], [*colors[:keeper], *colors[keeper + 1 :]]
    return [[kept], *_shared_out(others, leds - 1, None)] if leds > 1 else [[kept, *others]]


def _told_apart(crowd: Sequence[Piece], colors: Mapping[Piece, Rgb]) -> list[Rgb]:
    """A team's later pieces are paler than its first, so that two never look like one."""
    players = [player for player, _ in crowd]
    return [
        paled(colors[piece], _PALENESS[players[:n].count(piece[0]) % len(_PALENESS)])
        for n, piece in enumerate(crowd)
    ]


def draw_pieces(
    canvas: Canvas,
    surface: Surface,
    places: Mapping[Piece, str],
    colors: Mapping[Piece, Rgb],
    turn: int = 0,
    *,
    mover: int | None = None,
    dots: Mapping[str, Rgb] | None = None,
    exact: bool = False,
) -> bool:
    """Draws the pieces that are in `colors`, and says whether any take turns, and so change with `turn`.

    A piece has all the LEDs of its space, and several lie side by side. Each of the `dots` takes one LED of
    a space. With `exact`, pieces that take turns are not paled, since a program may see only one frame.
    """
    crowds: dict[Leds, list[Piece]] = {}
    for piece in colors:
        if leds := surface.spaces[places[piece]]:
            crowds.setdefault(leds, []).append(piece)
    turns: dict[int, list[Rgb]] = {}
    dotted = {surface.spaces[space]: color for space, color in (dots or {}).items() if surface.spaces[space]}
    for leds, crowd in crowds.items():
        free = leds[1:] if leds in dotted and len(leds) > len(crowd) else leds
        if len(crowd) == 1:
            for led in free:
                turns.setdefault(led, []).append(colors[crowd[0]])
            continue
        is_plain = exact and len(crowd) > len(free)
        lights = [colors[piece] for piece in crowd] if is_plain else _told_apart(crowd, colors)
        keeper = next((n for n, (player, _) in enumerate(crowd) if player == mover), None)
        for led, own in zip(free, _shared_out(lights, len(free), keeper), strict=True):
            turns.setdefault(led, []).extend(own)
    for leds, color in dotted.items():
        turns.setdefault(leds[0], []).append(color)
    take_turns = False
    for led, own in turns.items():
        canvas[led] = own[turn % len(own)]
        take_turns = take_turns or own.count(own[0]) < len(own)
    return take_turns
