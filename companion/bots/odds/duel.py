"""A game for two players who never choose, solved exactly.

Every position that the rolls can reach is one equation: its value is the average of the values of the
positions that follow it. Say that a 6 wins and any other roll passes the die. If `a` is the first player's
chance on their own turn, and `b` their chance on the other's, then

    a = (1 + 5b) / 6        b = (0 + 5a) / 6

and so a = 6/11. The chance of a draw comes from the same equations, with a draw worth 1 and both wins
worth 0. So does the number of rolls to come, with every end worth 0 and 1 added for each roll.
"""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from operator import itemgetter, mul

from companion.bots.odds.answers import Chances, certain, is_decided
from companion.bots.odds.work import Work
from companion.games.registry import kind_of
from companion.rules.game import USUAL_ANSWERS, P, Position, Rules

MAX_POSITIONS = 60_000
MAX_UPDATES = 20_000_000
TOLERANCE = 1e-12
_SWEEPS_A_ROUND = 8

# The three ends of a game stand last in every list of values, so these are their indexes.
_FIRST_WINS, _SECOND_WINS, _DRAW = _ENDS = (-3, -2, -1)


def _fingerprint(position: Position) -> int:
    """Eight bytes that stand for a position of any game, and are the same in every process."""
    return int.from_bytes(blake2b(repr(position).encode(), digest_size=8).digest())


@dataclass(frozen=True)
class Duel:
    """The chances in every position, sorted by fingerprint and packed small for the table to keep."""

    fingerprints: Sequence[int]
    first_wins: Sequence[float]
    draws: Sequence[float]

    def chances(self, position: Position) -> Chances:
        if is_decided(position):
            return certain(2, position)
        index = bisect_left(self.fingerprints, _fingerprint(position))
        first, draw = self.first_wins[index], max(0.0, self.draws[index])
        # A chance that is smaller than the solver's own error must not be rounded to no chance at all.
        win = [min(1 - TOLERANCE, max(TOLERANCE, chance)) for chance in (first, 1 - first - draw)]
        return Chances(win=win, draw=draw, exact=True, margin=0.0)


@dataclass(frozen=True)
class Equations:
    """The undecided positions, numbered from the start, which is 0.

    `followers[n]` has the number of the position, or the end, that each throw leads to from position n.
    Where `is_roll[n]` is false, a question is due, and they are those that each answer leads to.
    """

    fingerprints: list[int]
    followers: list[list[int]]
    is_roll: list[bool]
    nearest_end_first: list[int]

    def solve(self) -> Work[Duel | None]:
        """None if the equations settle too slowly."""
        first_wins = yield from self._settle(worth_one=_FIRST_WINS)
        draws: list[float] | None = [0.0] * len(self.followers)
        if first_wins and any(_DRAW in row for row in self.followers):
            draws = yield from self._settle(worth_one=_DRAW)
        if not (first_wins and draws):
            return None
        order = sorted(range(len(self.fingerprints)), key=self.fingerprints.__getitem__)
        return Duel(
            array("Q", (self.fingerprints[number] for number in order)),
            array("d", (first_wins[number] for number in order)),
            array("d", (draws[number] for number in order)),
        )

    def mean_rolls(self) -> Work[float | None]:
        rolls = yield from self._settle(each_roll=1.0)
        return rolls[0] if rolls else None

    def _settle(self, *, worth_one: int | None = None, each_roll: float = 0.0) -> Work[list[float] | None]:
        """Works each value out from its followers, again and again until none changes (Gauss-Seidel)."""
        values = [0.0] * len(self.followers) + [float(end == worth_one) for end in _ENDS]
        sweep = [
            (
                number,
                itemgetter(*self.followers[number]),
                len(self.followers[number]),
                each_roll * self.is_roll[number],
            )
            for number in self.nearest_end_first
        ]
        earlier: list[float] = []
        for _ in range(MAX_UPDATES // (len(sweep) * _SWEEPS_A_ROUND)):
            before = values.copy()
            for _ in range(_SWEEPS_A_ROUND):
                for number, followers_in, count, cost in sweep:
                    values[number] = sum(followers_in(values)) / count + cost
                yield
            changes = [new - old for new, old in zip(values, before, strict=True)]
            if max(map(abs, changes)) <= TOLERANCE * max(values):
                return values
            # On a slow board each change soon becomes a steady share of the one before. If that share is
            # 0.9, the changes to come add up to 0.9 + 0.81 + ... = 9 times this one, so leap straight there.
            if earlier and (share := _steady_share(earlier, changes)):
                leap = share / (1 - share)
                values = [value + leap * change for value, change in zip(values, changes, strict=True)]
                changes = []
            earlier = changes
        return None


def _steady_share(earlier: list[float], later: list[float]) -> float:
    """If each later change is the same share of the earlier one, that share. Otherwise 0."""
    overlap: float = sum(map(mul, earlier, later))
    old_size: float = sum(map(mul, earlier, earlier))
    new_size: float = sum(map(mul, later, later))
    is_steady = 0 < overlap < old_size and overlap**2 > 0.9999 * old_size * new_size
    return overlap / old_size if is_steady else 0.0


def is_duel(rules: Rules[P]) -> bool:
    return rules.players == 2 and not kind_of(rules).has_choices


def explore(rules: Rules[P]) -> Work[Equations | None]:
    """Finds every position that a game can reach. None if there are too many."""
    kind = kind_of(rules)
    kind.check_playable()
    positions = [rules.start()]
    numbers = {positions[0]: 0}

    def number_of(position: P) -> int:
        if is_decided(position):
            return (_FIRST_WINS, _SECOND_WINS)[position.ranking[0]] if position.ranking else _DRAW
        number = numbers.setdefault(position, len(positions))
        if number == len(positions):
            positions.append(position)
        return number

    followers, fingerprints, progress, is_roll = [], [], [], []
    for position in positions:
        is_roll.append(not rules.asks(position))
        if is_roll[-1]:
            followers.append([number_of(rules.roll(position, throw)) for throw in rules.throws])
        else:
            followers.append([number_of(rules.answer(position, right)) for right in USUAL_ANSWERS])
        fingerprints.append(_fingerprint(position))
        progress.append(sum(kind.progress(position)))
        if len(positions) > MAX_POSITIONS:
            return None
        yield
    order = sorted(range(len(positions)), key=progress.__getitem__, reverse=True)
    return Equations(fingerprints, followers, is_roll, order)


def solve(rules: Rules[P]) -> Work[Duel | None]:
    """None if the game has too many positions, or its equations settle too slowly."""
    equations = yield from explore(rules)
    return (yield from equations.solve()) if equations else None
