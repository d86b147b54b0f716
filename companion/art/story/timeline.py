"""When and how each event of a turn is shown. The lights, the sound and the phones all play these beats.

They know no game's events. A game gives each of its events one of a few general cues, and says which pieces
and spaces it is about:

    Beat(event, Cue.SETBACK, 1.4, player, pieces=((player, 2),), holds=3)    # Held up for three turns.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from companion.rules.events import Event

PACE_FACTORS = {"slow": 1.5, "normal": 1.0, "quick": 0.6, "instant": 0.0}
TUMBLE_SHARE = 0.35
"""The die tumbles for this share of a roll's beat, and shows its face for the rest."""
SECONDS_A_SPACE = 0.32

Piece = tuple[int, int]
"""A player, and the index of one of their pieces."""


class Cue(StrEnum):
    """What sort of thing happens, in words that fit any game."""

    ROLL = "roll"  # The dice are thrown.
    WALK = "walk"  # A piece goes space by space, and the table counts along.
    LEAP = "leap"  # A piece flies forward, comes onto the board, or changes places with another.
    FALL = "fall"  # A piece is sent back.
    CAPTURE = "capture"  # A rival's piece is knocked off its space, and flies home.
    NOTICE = "notice"  # The space under a piece is a special one.
    GAIN = "gain"  # Something goes well for a piece: it is home, free or safe.
    SETBACK = "setback"  # A piece is held up.
    STAY = "stay"  # The turn passes with no move.
    AGAIN = "again"  # The turn stays with the player.
    THREAT = "threat"  # The game's countdown goes on by one round.
    ASK = "ask"  # A question is due.
    RIGHT = "right"
    WRONG = "wrong"
    WIN = "win"
    END = "end"  # The game stops with nobody at the finish.


class Motion(NamedTuple):
    """`path` names the spaces from where the piece stands to where it rests."""

    player: int
    piece: int
    path: tuple[str, ...]


class Beat(NamedTuple):
    """One event as it is shown. It starts `at` so many seconds into the step, and `lasts` so many."""

    event: Event
    cue: Cue
    lasts: float
    player: int | None = None
    """Whose doing it is. None if it befalls the whole table."""
    motions: tuple[Motion, ...] = ()
    pieces: tuple[Piece, ...] = ()
    """The pieces that it happens to, where they stand."""
    spaces: tuple[str, ...] = ()
    """The spaces to look at, such as those that are in the way."""
    holds: int | None = None
    """If set, `pieces` cannot move for so many turns from now, or with 0 until something frees them."""
    frees: bool = False
    """Whether `pieces` can move again."""
    faces: tuple[int, ...] = ()
    """What the dice show, in a roll."""
    at: float = 0.0


def timeline(beats: Iterable[Beat], pace: str) -> tuple[Beat, ...]:
    """The beats one after another, at this pace."""
    timed = []
    at = 0.0
    for beat in beats:
        timed.append(beat._replace(at=at, lasts=round(beat.lasts * PACE_FACTORS[pace], 3)))
        at = round(at + timed[-1].lasts, 3)
    return tuple(timed)


def duration(beats: Sequence[Beat]) -> float:
    return round(beats[-1].at + beats[-1].lasts, 3) if beats else 0.0
