"""What can happen in more than one game. A game declares any other events beside its own rules.

A place is a space in a race, and a step from its own start in a team game.
"""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Event:
    """Something that happened. Its `kind` and the names of its fields are also those of its JSON."""

    kind: ClassVar[str]


@dataclass(frozen=True)
class Rolled(Event):
    """`faces` has what each die showed."""

    kind = "rolled"
    player: int
    faces: tuple[int, ...]

    @property
    def face(self) -> int:
        """What the roll counts for: with two dice, their sum."""
        return sum(self.faces)


@dataclass(frozen=True)
class Moved(Event):
    """`path` runs from where the piece stood to where it stops."""

    kind = "moved"
    player: int
    piece: int
    path: tuple[int, ...]


@dataclass(frozen=True)
class Bounced(Event):
    """The walk back from the finish, which is the first place of `path`."""

    kind = "bounced"
    player: int
    path: tuple[int, ...]


@dataclass(frozen=True)
class Visited(Event):
    """The piece stopped on a special space, which now acts."""

    kind = "visited"
    player: int
    space: int


@dataclass(frozen=True)
class Jumped(Event):
    """A space sent the piece elsewhere, and it did not walk there."""

    kind = "jumped"
    player: int
    source: int
    target: int


@dataclass(frozen=True)
class Swapped(Event):
    """The player went from `source` to `target`, and the other player the opposite way."""

    kind = "swapped"
    player: int
    other: int
    source: int
    target: int


@dataclass(frozen=True)
class Delayed(Event):
    """The player has `turns` to miss from now on."""

    kind = "delayed"
    player: int
    turns: int


@dataclass(frozen=True)
class Missed(Event):
    """The player's turn was passed over, and `left` more will be."""

    kind = "missed"
    player: int
    left: int


@dataclass(frozen=True)
class RollsAgain(Event):
    """The turn stays with the player."""

    kind = "rolls_again"
    player: int


@dataclass(frozen=True)
class CannotMove(Event):
    """`obstacle` is the game's own word for why, and `blocks` are the numbered spaces in the way."""

    kind = "cannot_move"
    player: int
    obstacle: str
    blocks: tuple[int, ...] = ()


@dataclass(frozen=True)
class Captured(Event):
    """`piece` and `step` are the rival's."""

    kind = "captured"
    player: int
    rival: int
    piece: int
    step: int


@dataclass(frozen=True)
class Stuck(Event):
    """With no `turns`, the piece is held until something frees it."""

    kind = "stuck"
    player: int
    piece: int
    turns: int


@dataclass(frozen=True)
class Escaped(Event):
    """The piece is no longer stuck."""

    kind = "escaped"
    player: int
    piece: int


@dataclass(frozen=True)
class Saved(Event):
    """`count` pieces are now safe, of the `total` in the team."""

    kind = "saved"
    player: int
    piece: int
    count: int
    total: int = 4


@dataclass(frozen=True)
class Asked(Event):
    """The game waits for the player to answer a question."""

    kind = "asked"
    player: int


@dataclass(frozen=True)
class Answered(Event):
    """Only a table has the questions, so only there does the right answer come as the `solution`."""

    kind = "answered"
    player: int
    right: bool
    solution: str | None = None


@dataclass(frozen=True)
class Won(Event):
    """The player came first. The others may still play on for places."""

    kind = "won"
    player: int


@dataclass(frozen=True)
class Drawn(Event):
    """The game is over, and nobody has won."""

    kind = "drawn"


@dataclass(frozen=True)
class Placed(Event):
    """The player finished after the winner. Second is `place` 2."""

    kind = "placed"
    player: int
    place: int


def places_taken(before: tuple[int, ...], after: tuple[int, ...]) -> list[Event]:
    """An event for each player whom `after` adds to the ranking."""
    newcomers = enumerate(after[len(before) :], start=len(before) + 1)
    return [Won(player) if place == 1 else Placed(player, place) for place, player in newcomers]
