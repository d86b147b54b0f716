"""The bots, warnings and chances of the games that are played like Ludo. Each subclasses `TeamKind`.

In such a game a player has a team of pieces, which go once round a ring where rivals can catch them. A
piece's step is how far it has come. Step 0 is the space where its team enters the ring, called its way in.
"""

import math
from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple, Protocol, TypeVar

from companion.base.text import Phrase
from companion.games.kind import GameKind, Home
from companion.rules.game import AT_HOME, Move, Position

Team = Sequence[int]
REACH = 6
"""How far behind a piece a rival can be, and still catch it with one roll."""
_ORDER_WORDS = {2: ("front", "back"), 3: ("front", "middle", "back"), 4: ("front", "second", "third", "back")}


class TeamPosition(Position, Protocol):
    @property
    def steps(self) -> Sequence[Team]: ...


T = TypeVar("T", bound=TeamPosition)


class Judgement(NamedTuple):
    """How good a position is for one team, in parts that a bot adds up. More is always better."""

    progress: float  # How far the team has come.
    rivals: float  # How far back its rivals are.
    safety: float  # How unlikely it is to be caught.
    chase: float  # How likely it is to catch a rival.
    freedom: float = 0.0  # How few of its pieces are stuck.


class Effort(NamedTuple):
    """A curve that says how much a piece has still to do, from which a team's chance of winning is guessed.

    On the ring, with a share `left` of the lap to go, it is `least + lap * left - bend * left**2`. The last
    steps count for more than the first, because a piece that is caught loses all that it has done. Each
    game's four numbers are those that best foretold the winners of simulated games.
    """

    at_home: float
    least: float
    lap: float
    bend: float


class TeamKind(GameKind[T]):
    has_choices = True
    ring: ClassVar[int]
    """The number of spaces in the ring."""
    last_step: ClassVar[int]
    effort: ClassVar[Effort]

    @cached_property
    def homes(self) -> tuple[Home, ...]:
        homes = []
        for player, team in enumerate(self.rules.start().steps):
            yard = (self.space_name(player, piece, AT_HOME) for piece in range(len(team)))
            way = (self.space_name(player, 0, step) for step in (0, *range(self.ring, self.last_step + 1)))
            homes.append(Home(tuple(yard), tuple(way)))
        return tuple(homes)

    def spaces_ahead(self, player: int, space: str, count: int) -> list[str]:
        """A team has several pieces, so its rolls are counted from where they come in."""
        return [self.space_name(player, 0, step) for step in range(1, count + 1)]

    def pieces(self, position: T) -> Sequence[Team]:
        return position.steps

    def chaser(self, position: T, player: int, piece: int) -> int | None:
        """The rival who stands closest behind this piece, if one is within a roll of it."""
        step = position.steps[player][piece]
        if not AT_HOME < step < self.ring:
            return None
        gaps = []
        for rival, team in enumerate(position.steps):
            if rival != player:
                # The same space, counted from the rival's way in.
                here = (
                    int(self.space_name(player, piece, step)) - int(self.space_name(rival, 0, 0))
                ) % self.ring
                # A piece that waits to come in can catch only what stands on its way in.
                gaps += [(here - other, rival) for other in team if other != AT_HOME or here == 0]
        return min(((gap, rival) for gap, rival in gaps if 0 < gap <= REACH), default=(0, None))[1]

    def stakes(self, names: Sequence[str], before: T, after: T, piece: int) -> list[Phrase]:
        """What a move risks or avoids, from the rival who could catch the piece before it and after it."""
        player = before.turn or 0
        if (rival := self.chaser(after, player, piece)) is not None:
            return [Phrase("choice.risks", other=names[rival])]
        if (rival := self.chaser(before, player, piece)) is not None:
            return [Phrase("choice.flees", other=names[rival])]
        return []

    @abstractmethod
    def judge(self, position: T, player: int) -> Judgement: ...

    def choose(self, level: str, position: T) -> Move:
        """Both bots try each legal move, and judge the position that it leaves.

        The friendly one hurries home and avoids getting stuck, but captures only when every legal move does.
        """

        def appeal(move: Move) -> tuple[float, ...]:
            judgement = self.judge(self.rules.move(position, move), position.turn or 0)
            if level == "strong":
                return (sum(judgement),)
            return -round(judgement.rivals, 6), judgement.progress + judgement.freedom

        return max(position.legal, key=appeal)

    def guess_chances(self, position: T) -> list[float]:
        """A lead counts for more when there is little left to do."""
        at_home, least, lap, bend = self.effort

        def to_do(step: int) -> float:
            if step == AT_HOME:
                return at_home
            left = 1 - step / self.ring
            return least + lap * left - bend * left**2 if left > 0 else 0.0

        teams = position.steps
        weight_of_a_piece = 4 / max(map(len, teams))
        weights = [math.exp(-math.sqrt(weight_of_a_piece * sum(map(to_do, team)))) for team in teams]
        return [weight / sum(weights) for weight in weights]


def which_piece(team: Team, piece: int, does: Phrase, finished: int | None = None) -> Phrase:
    """Says which piece does something, by its place among those of the team that are on their way.

    >>> print(which_piece((3, AT_HOME, 20, 9), 3, Phrase("choice.moves", count=2)))
    the middle one: moves 2 blocks
    """
    steps = sorted(set(team) - {AT_HOME, finished}, reverse=True)
    if team[piece] == AT_HOME or len(steps) == 1:
        return does  # What it does already tells which it is.
    rank = _ORDER_WORDS[len(steps)][steps.index(team[piece])]
    return Phrase("choice.by", piece=Phrase(f"choice.piece.{rank}"), does=does)
