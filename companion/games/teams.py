"""What Safe Point and Ludo share: a team of pieces goes once round a ring, where rivals can catch them.

A piece's step counts from its own team's way in, so every team's ring runs from step 0 to `ring - 1`.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from companion.base.text import Phrase
from companion.rules.game import AT_HOME

Team = Sequence[int]
REACH = 6
"""How far behind a piece a rival can be, and still catch it with one roll."""
_RANKS = {2: ("front", "back"), 3: ("front", "middle", "back")}
_FOUR_RANKS = ("front", "second", "third", "back")


class Ring(NamedTuple):
    """A ring of `length` spaces, and the space where each player's pieces come in."""

    length: int
    entries: Sequence[int]

    def chaser(self, teams: Sequence[Team], player: int, step: int) -> int | None:
        """The rival who stands closest behind this step of the player's, if one is within a roll of it."""
        if not AT_HOME < step < self.length:
            return None
        gaps = []
        for rival, team in enumerate(teams):
            if rival != player:
                here = (self.entries[player] + step - self.entries[rival]) % self.length
                # A piece that waits to come in can catch only what stands on its way in.
                gaps += [(here - other, rival) for other in team if other != AT_HOME or here == 0]
        return min(((gap, rival) for gap, rival in gaps if 0 < gap <= REACH), default=(0, None))[1]


def which_piece(team: Team, piece: int, does: Phrase, finished: int | None = None) -> Phrase:
    """Says which piece does something, by its place among those of the team that are on their way.

    >>> print(which_piece((3, AT_HOME, 20, 9), 3, Phrase("choice.moves", count=2)))
    the middle one: moves 2 blocks
    """
    steps = sorted(set(team) - {AT_HOME, finished}, reverse=True)
    if team[piece] == AT_HOME or len(steps) == 1:
        return does  # What it does already tells which it is.
    rank = _RANKS.get(len(steps), _FOUR_RANKS)[steps.index(team[piece])]
    return Phrase("choice.by", piece=Phrase(f"choice.piece.{rank}"), does=does)


def stakes(names: Sequence[str], before: int | None, after: int | None) -> list[Phrase]:
    """What a move risks or avoids, from the rival who could catch the piece before it and after it."""
    if after is not None:
        return [Phrase("choice.risks", other=names[after])]
    return [] if before is None else [Phrase("choice.flees", other=names[before])]


class Effort(NamedTuple):
    """How much a piece has still to do, in numbers that were fitted to the winners of simulated games.

    On the ring, with a share `left` of the lap to go, it is `least + lap * left - bend * left**2`. The last
    steps count for more than the first, because a piece that is caught loses all that it has done.
    """

    at_home: float
    least: float
    lap: float
    bend: float

    def chances(self, teams: Sequence[Team], ring: int) -> list[float]:
        """A guess at each team's chance. A lead counts for more when there is little left to do."""

        def effort(step: int) -> float:
            if step == AT_HOME:
                return self.at_home
            left = 1 - step / ring
            return self.least + self.lap * left - self.bend * left**2 if left > 0 else 0.0

        weight_of_a_piece = 4 / max(map(len, teams))
        weights = [math.exp(-math.sqrt(weight_of_a_piece * sum(map(effort, team)))) for team in teams]
        return [weight / sum(weights) for weight in weights]
