"""What both the animations and the resting board draw: pieces, homes, waits, dice, lamps and zombies."""

import math
from collections.abc import Collection, Mapping

from companion.art.story.timeline import Piece
from companion.lights.colors import VIOLET, WHITE, ZOMBIE, Canvas, Rgb, dimmed, paled
from companion.lights.scene import Show, Standing
from companion.lights.surface import Leds, Surface, fill
from companion.rules.game import Faces

TURN_SECONDS = 0.75
"""How long each of the pieces that share an LED is shown."""
DIM = 0.5
"""The brightness of a piece whose turn it is not. The piece to move is always well above it."""
FAINT = 0.35
GLOW = 0.26
"""The brightness of a team's door and way home, which must not be taken for a piece."""
ASLEEP = dimmed(VIOLET, 0.55)
PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


def awake(standing: Standing, player: int) -> list[Piece]:
    """The player's pieces that are not held. If all are, then all: something must show whose turn it is."""
    team = [piece for piece in standing.places if piece[0] == player]
    return [piece for piece in team if piece not in standing.held] or team


def looks(show: Show, standing: Standing, bright: Collection[Piece]) -> dict[Piece, Rgb]:
    """Each piece's colour: in full for the `bright` ones, and dim for the rest."""
    dim = [dimmed(color, DIM) for color in show.colors]
    return {piece: (show.colors if piece in bright else dim)[piece[0]] for piece in standing.places}


def draw_pieces(
    canvas: Canvas,
    surface: Surface,
    places: Mapping[Piece, str],
    colors: Mapping[Piece, Rgb],
    turn: int,
    *,
    plain: bool = False,
    asleep: Collection[Piece] = (),
    ghost: tuple[str, Rgb] | None = None,
) -> bool:
    """Draws the pieces in `colors`, and says whether any LED is shared and so changes with `turn`.

    A team's second piece on an LED is pale, or with `plain` is not told from the first. A piece that is
    `asleep` takes turns with violet. `ghost` is a space and a colour that takes its turn there like a piece.
    """
    stacks: dict[int, list[Rgb]] = {}
    for piece, color in colors.items():
        for led in surface.spaces[places[piece]]:
            stack = stacks.setdefault(led, [])
            if color not in stack:
                stack.append(color)
            elif not plain and paled(color) not in stack:
                stack.append(paled(color))
    for led in {led for piece in asleep for led in surface.spaces[places[piece]]}:
        stacks[led].append(ASLEEP)
    if ghost:
        for led in surface.spaces[ghost[0]]:
            stacks.setdefault(led, []).insert(0, ghost[1])
    shared = False
    for led, stack in stacks.items():
        canvas[led] = stack[turn % len(stack)]
        shared = shared or len(stack) > 1
    return shared


def draw_homes(canvas: Canvas, surface: Surface, show: Show) -> None:
    """Each team's door and way home glow in its colour."""
    for home, color in zip(show.kind.homes, show.colors, strict=False):
        fill(canvas, (led for space in home.way for led in surface.mapped[space]), dimmed(color, GLOW))


def draw_waits(canvas: Canvas, surface: Surface, standing: Standing) -> None:
    """A held piece has a violet light behind it for each turn that it must wait.

    One that waits until it is freed has a light on each side, like the bars of a cage.
    """
    if not standing.held:
        return
    taken = taken_leds(surface, standing)

    def free(space: str, way: int) -> list[Leds]:
        return list(dict.fromkeys(leds for leds in surface.along(space, way) if taken.isdisjoint(leds)))

    for piece, turns in standing.held.items():
        behind, ahead = (free(standing.places[piece], way) for way in (-1, 1))
        for leds in (behind + ahead)[:turns] if turns else behind[:1] + ahead[:1]:
            fill(canvas, leds, ASLEEP)


def taken_leds(surface: Surface, standing: Standing) -> set[int]:
    return {led for space in standing.places.values() for led in surface.spaces[space]}


def pips(die: Leds, face: int) -> Leds:
    """A die of nine cells shows a face; one of six is counted along."""
    return tuple(die[pip] for pip in PIPS[face]) if len(die) == 9 else die[:face]


def pips_of(surface: Surface, player: int, throw: Faces) -> Leds:
    """A whole roll on the player's dice. A die that has not been counted yet, and so shows 0, stays dark."""
    shown = zip(surface.dice_of(player), throw, strict=False)
    return tuple(led for die, face in shown if face for led in pips(die, face))


def spaces_ahead(show: Show, standing: Standing, player: int, count: int) -> list[str]:
    """Where a board with no die counts a roll."""
    return show.kind.spaces_ahead(player, standing.places[player, 0], count)


def draw_count(
    canvas: Canvas,
    surface: Surface,
    show: Show,
    standing: Standing,
    player: int,
    face: Faces,
    glow: float = 1.0,
) -> None:
    """A roll: on the player's die, or with no die as that many spaces. It is white, unlike the pieces."""
    if surface.dice:
        fill(canvas, pips_of(surface, player, face), dimmed(WHITE, glow))
    else:
        for space in spaces_ahead(show, standing, player, sum(face)):
            fill(canvas, surface.spaces[space], dimmed(WHITE, glow - 0.2))


def draw_lamps(canvas: Canvas, surface: Surface, show: Show, player: int, color: Rgb) -> None:
    """The players' lamps: faint for everyone, and `color` for this player."""
    for other, (led, own) in enumerate(zip(surface.lamps, show.colors, strict=False)):
        canvas[led] = color if other == player else dimmed(own, FAINT)


def zombie_cells(surface: Surface, show: Show, rounds: int) -> Leds:
    countdown = show.kind.countdown(show.position)
    return surface.zombies[: math.ceil(rounds * len(surface.zombies) / countdown.limit)] if countdown else ()


def draw_zombies(canvas: Canvas, surface: Surface, show: Show, standing: Standing) -> None:
    if standing.rounds:
        fill(canvas, zombie_cells(surface, show, standing.rounds), ZOMBIE)
