"""What can happen in a turn. A place is a space in a race, and a step from its own start in a team game."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Rolled:
    """With two dice, `Rules.faces_of` turns `face` into what each of them showed."""

    player: int
    face: int


@dataclass(frozen=True, slots=True)
class Moved:
    """`path` runs from where the piece stood to where it stops."""

    player: int
    piece: int
    path: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Bounced:
    """The walk back from the finish, which is the first place of `path`."""

    player: int
    path: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Visited:
    """The piece stopped on a special space, which now acts."""

    player: int
    space: int


@dataclass(frozen=True, slots=True)
class Jumped:
    """A space sent the piece elsewhere, and it did not walk there."""

    player: int
    source: int
    target: int


@dataclass(frozen=True, slots=True)
class Swapped:
    """The player went from `source` to `target`, and the other player the opposite way."""

    player: int
    other: int
    source: int
    target: int


@dataclass(frozen=True, slots=True)
class Delayed:
    """The player has `turns` to miss from now on."""

    player: int
    turns: int


@dataclass(frozen=True, slots=True)
class Missed:
    """The player's turn was passed over, and `left` more will be."""

    player: int
    left: int


@dataclass(frozen=True, slots=True)
class RollsAgain:
    """The turn stays with the player."""

    player: int


Obstacle = Literal["blockade", "mud", "overshoot", "lab", "taken", "held"]
"""`lab` is wherever a game's pieces wait to come in, and `taken` a space that has room for only one."""


@dataclass(frozen=True, slots=True)
class CannotMove:
    """`blocks` are the numbered spaces that are in the way."""

    player: int
    obstacle: Obstacle
    blocks: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Captured:
    """`piece` and `step` are the rival's."""

    player: int
    rival: int
    piece: int
    step: int


@dataclass(frozen=True, slots=True)
class Blockaded:
    """The piece joined another of its team, and the two bar the way."""

    player: int
    piece: int
    step: int


@dataclass(frozen=True, slots=True)
class Stuck:
    """With no `turns`, the piece is held until something frees it."""

    player: int
    piece: int
    turns: int


@dataclass(frozen=True, slots=True)
class Escaped:
    """The piece is no longer stuck."""

    player: int
    piece: int


@dataclass(frozen=True, slots=True)
class Waited:
    """The player could have moved, and chose not to."""

    player: int


@dataclass(frozen=True, slots=True)
class Saved:
    """`count` pieces are now safe, of the `total` in the team."""

    player: int
    piece: int
    count: int
    total: int = 4


@dataclass(frozen=True, slots=True)
class ZombiesAdvanced:
    """With no round left, they have overwhelmed the building."""

    rounds_left: int


@dataclass(frozen=True, slots=True)
class Won:
    """The player came first. The others may still play on for places."""

    player: int


@dataclass(frozen=True, slots=True)
class Drawn:
    """The game is over, and nobody has won."""


@dataclass(frozen=True, slots=True)
class Placed:
    """The player finished after the winner. Second is `place` 2."""

    player: int
    place: int


Event = (
    Rolled
    | Moved
    | Bounced
    | Visited
    | Jumped
    | Swapped
    | Delayed
    | Missed
    | RollsAgain
    | CannotMove
    | Captured
    | Blockaded
    | Stuck
    | Escaped
    | Waited
    | Saved
    | ZombiesAdvanced
    | Won
    | Drawn
    | Placed
)


def places_taken(before: tuple[int, ...], after: tuple[int, ...]) -> list[Event]:
    """An event for each player whom `after` adds to the ranking."""
    newcomers = enumerate(after[len(before) :], start=len(before) + 1)
    return [Won(player) if place == 1 else Placed(player, place) for place, player in newcomers]
