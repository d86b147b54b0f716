"""The answers about odds, in the shape in which they are sent as JSON. A chance runs from 0 to 1."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from companion.rules.game import Position


class Chances(TypedDict):
    """Each player's chance to `win` from one position, and the chance of a `draw`, which nobody wins.

    Unless they are `exact`, they come from simulated games and may be off by the `margin`.
    """

    win: list[float]
    draw: float
    exact: bool
    margin: float


class StartingChances(Chances):
    """The chances before the first roll. `games` says how many games were simulated, if any were."""

    mean_rolls: float
    games: NotRequired[int]


class Course(TypedDict):
    """How the chances ran through a game: `win[0]` is the start, and `win[n]` follows roll n.

    If the work ran `out_of_time`, the positions that it never reached are None.
    """

    win: Sequence[list[float] | None]
    exact: bool
    margin: float
    turning_roll: int | None
    out_of_time: bool


def is_decided(position: Position) -> bool:
    """Whether somebody has won, or the game has ended in a draw."""
    return bool(position.ranking) or position.turn is None


def certain(players: int, position: Position) -> Chances:
    """The chances in a position that is decided."""
    win = [float(player in position.ranking[:1]) for player in range(players)]
    return Chances(win=win, draw=1 - sum(win), exact=True, margin=0.0)
