"""Two players on a race board, solved exactly: every position that `Race.roll` can reach is one equation."""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from companion.games.race.solo import rolls_left, routes
from companion.odds.work import Work
from companion.rules.game import FACES
from companion.rules.race import Race, RacePosition

MAX_POSITIONS = 60_000
MAX_UPDATES = 20_000_000
TOLERANCE = 1e-12
_SWEEPS_A_ROUND = 8


def _code(position: RacePosition) -> int:
    return int.from_bytes(bytes((position.turn or 0, *position.spaces, *position.misses)))


@dataclass(frozen=True)
class Duel:
    """The first player's chance in every position, packed small enough for the table to keep."""

    mean_rolls: float
    codes: Sequence[int]
    chances: Sequence[float]

    def win(self, position: RacePosition) -> list[float]:
        if position.ranking:
            first = float(position.ranking[0] == 0)
        else:
            first = self.chances[bisect_left(self.codes, _code(position))]
        return [first, 1 - first]


def _explore(rules: Race) -> Work[tuple[list[RacePosition], list[list[int]]] | None]:
    """The open positions, and the six that follow each. The first player's win is -1, the second's -2."""
    positions = [rules.start()]
    numbers = {positions[0]: 0}
    followers = []
    for position in positions:
        row = []
        for face in FACES:
            after = rules.roll(position, face)
            number = -1 - after.ranking[0] if after.ranking else numbers.setdefault(after, len(positions))
            if number == len(positions):
                positions.append(after)
            row.append(number)
        followers.append(row)
        if len(positions) > MAX_POSITIONS:
            return None
        yield
    return positions, followers


def _steady_share(earlier: list[complex], later: list[complex]) -> float:
    """If each change is the same share of the one before, that share; otherwise 0."""
    overlap = sum((old.conjugate() * new).real for old, new in zip(earlier, later, strict=True))
    old_size, new_size = (sum(abs(change) ** 2 for change in changes) for changes in (earlier, later))
    is_steady = 0 < overlap < old_size and overlap**2 > 0.9999 * old_size * new_size
    return overlap / old_size if is_steady else 0.0


def _settle(equations: list[tuple[int, ...]]) -> Work[list[complex] | None]:
    """Gauss-Seidel sweeps. One complex number holds both unknowns: the chance, and the rolls to come."""
    values = [0.5 + 0j] * len(equations) + [0j, 1 + 0j]
    earlier: list[complex] = []
    for _ in range(MAX_UPDATES // (len(equations) * _SWEEPS_A_ROUND)):
        before = values.copy()
        for _ in range(_SWEEPS_A_ROUND):
            for at, a, b, c, d, e, f in equations:
                values[at] = (values[a] + values[b] + values[c] + values[d] + values[e] + values[f]) / 6 + 1j
            yield
        changes = [new - old for new, old in zip(values, before, strict=True)]
        if all(
            abs(change.real) <= TOLERANCE and abs(change.imag) <= TOLERANCE * value.imag
            for change, value in zip(changes, values, strict=True)
        ):
            return values
        # On a slow board the changes soon form a geometric series, so leap to its sum.
        if earlier and (share := _steady_share(earlier, changes)):
            leap = share / (1 - share)
            values = [value + leap * change for value, change in zip(values, changes, strict=True)]
            changes = []
        earlier = changes
    return None


def solve(rules: Race) -> Work[Duel | None]:
    """None if the board has too many positions, or its equations settle too slowly."""
    chain = yield from _explore(rules)
    if chain is None:
        return None
    positions, followers = chain
    left = rolls_left(routes(rules))
    nearest_end_first = sorted(range(len(positions)), key=lambda n: sum(left[s] for s in positions[n].spaces))
    values = yield from _settle([(number, *followers[number]) for number in nearest_end_first])
    if values is None:
        return None
    chances = {_code(p): min(1.0, max(0.0, value.real)) for p, value in zip(positions, values, strict=False)}
    codes = sorted(chances)
    return Duel(values[0].imag, array("Q", codes), array("d", map(chances.__getitem__, codes)))
