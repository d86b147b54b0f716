"""When each event of a turn is shown. The lights and the phones play the same beats, so they keep in step."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.rules import events as happened

PACE_FACTORS = {"slow": 1.5, "normal": 1.0, "quick": 0.6, "instant": 0.0}
TUMBLE_SHARE = 0.55
"""The die tumbles for this share of a `Rolled` beat, and shows its face for the rest."""
SECONDS_A_SPACE = 0.32
_SECONDS: dict[type, float] = {
    happened.Rolled: 1.2,
    happened.Visited: 0.7,
    happened.Jumped: 1.1,
    happened.Swapped: 1.4,
    happened.Delayed: 1.4,
    happened.Missed: 1.2,
    happened.RollsAgain: 0.3,
    happened.CannotMove: 1.3,
    happened.Captured: 1.6,
    happened.Blockaded: 1.0,
    happened.Stuck: 1.4,
    happened.Escaped: 0.6,
    happened.Waited: 0.6,
    happened.Saved: 1.2,
    happened.ZombiesAdvanced: 0.6,
    happened.Won: 4.0,
    happened.Drawn: 3.0,
    happened.Placed: 0.8,
}


class Motion(NamedTuple):
    """`path` names the spaces from where the piece stands to where it rests."""

    player: int
    piece: int
    path: tuple[str, ...]


class Beat(NamedTuple):
    """`at` and `lasts` are seconds from the start of the turn's animation."""

    event: happened.Event
    at: float
    lasts: float
    motions: tuple[Motion, ...]


def _seconds(event: happened.Event) -> float:
    match event:
        case happened.Moved(path=path) | happened.Bounced(path=path):
            return max(0.6, SECONDS_A_SPACE * (len(path) - 1))
        case happened.CannotMove(obstacle="lab" | "held"):
            return 0.6  # Many turns end like this, so it must not drag.
        case happened.ZombiesAdvanced(rounds_left=0):
            return 2.5
    return _SECONDS[type(event)]


def timeline(
    events: Sequence[happened.Event], motions: Callable[[happened.Event], tuple[Motion, ...]], pace: str
) -> tuple[Beat, ...]:
    """A beat for each event, one after another."""
    beats = []
    at = 0.0
    for event in events:
        lasts = round(_seconds(event) * PACE_FACTORS[pace], 3)
        beats.append(Beat(event, at, lasts, motions(event)))
        at = round(at + lasts, 3)
    return tuple(beats)


def duration(beats: Sequence[Beat]) -> float:
    return round(beats[-1].at + beats[-1].lasts, 3) if beats else 0.0
