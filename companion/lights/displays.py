"""What is shown besides the pieces: the dice, the players' lamps and a countdown."""

import math
from collections.abc import Sequence

from companion.art.layout import Patch
from companion.lights import signs
from companion.lights.colors import THREAT, WHITE, Canvas, Rgb, dimmed
from companion.lights.scene import GameView, Standing
from companion.lights.surface import Leds, Surface, fill

_IDLE_LAMP = 0.35
_BACKING = 0.5


def pips(die: Leds, face: int) -> Leds:
    """A printed die of nine cells shows a face, and one of six is counted along."""
    return tuple(die[pip] for pip in signs.PIPS[face]) if len(die) == 9 else die[:face]


def draw_on_dice(canvas: Canvas, surface: Surface, player: int, faces: Sequence[int], color: Rgb) -> None:
    """A roll on the player's printed dice, if the sheet has any."""
    for die, face in zip(surface.dice_of(player), faces, strict=False):
        fill(canvas, pips(die, face), color)


def large_roll(surface: Surface, view: GameView, player: int, faces: Sequence[int]) -> Canvas:
    """A roll over the whole of a grid. Two dice each lie on a square, which is blank until it is counted."""
    count, canvas = view.game.rules.dice, Canvas()
    side = surface.size // count
    for die in range(count if count > 1 else 0):
        square = Patch(die * side, die * side, side, side)
        fill(canvas, surface.at(square.cells), dimmed(view.colors[player], _BACKING))
    return canvas | surface.showing(signs.dice([*faces, *[0] * (count - len(faces))], WHITE, surface.size))


def draw_roll(
    canvas: Canvas, surface: Surface, view: GameView, standing: Standing, player: int, faces: Sequence[int]
) -> None:
    """A roll among the pieces: on the printed dice, or along a strip as that many white spaces."""
    if surface.dice:
        draw_on_dice(canvas, surface, player, faces, WHITE)
    else:
        for space in view.kind.spaces_ahead(player, standing.places[player, 0], sum(faces)):
            fill(canvas, surface.spaces[space], dimmed(WHITE, 0.7))


def draw_lamps(canvas: Canvas, surface: Surface, view: GameView, player: int, color: Rgb) -> None:
    """The players' printed lamps: faint for everyone, and `color` for this player."""
    for other, (led, own) in enumerate(zip(surface.lamps, view.colors, strict=False)):
        canvas[led] = color if other == player else dimmed(own, _IDLE_LAMP)


def countdown_leds(surface: Surface, standing: Standing, rounds: int) -> Leds:
    """The part of the countdown that is lit after so many rounds."""
    reached = math.ceil(rounds * len(surface.countdown) / standing.limit) if standing.limit else 0
    return sum(surface.countdown[:reached], ())


def draw_countdown(canvas: Canvas, surface: Surface, standing: Standing) -> None:
    if standing.rounds:
        fill(canvas, countdown_leds(surface, standing, standing.rounds), THREAT)
