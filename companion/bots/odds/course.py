"""How the chances ran through a whole game, and the roll that turned it."""

import math
from collections.abc import Sequence
from operator import add

from companion.bots.games import Match, people_match
from companion.bots.odds.answers import Course, certain, is_decided
from companion.bots.odds.duel import Duel
from companion.bots.odds.sampling import Z_95, Tally, standard_error
from companion.bots.odds.work import Clock, Work
from companion.games.registry import kind_of
from companion.rules.game import P, Roll, Rules
from companion.rules.record import Record

SECONDS_TO_CHART = 4.0
SECONDS_TO_CONFIRM = 1.2
GAMES_TO_CONFIRM = 300
GRACE_SECONDS = 10.0
"""How long the work may overrun so that every position is played at least once."""
MOST_GAMES = 4000
CANDIDATES = 6
SMALLEST_TURN = 0.05
Z_CONFIRMED = 2.6
ENOUGH_GAMES = 700
"""A position with fewer games than this borrows those of its neighbours, if the game can guess its odds."""
MOST_NEIGHBOURS = 50
POOLING_MARGIN = 0.045
"""What that borrowing adds to the margin. `python -m benchmarks.odds` checks it against long simulations."""
SECONDS_TO_GUESS = 1.5
ROLLS_AHEAD = 12
MOST_GUESSES = 200

Chart = list[list[float]]


def positions_of(record: Record[P]) -> Work[list[P]]:
    """The start, and then the position after each roll with its move."""
    positions = [record.rules.start()]
    for action, (position, _) in zip(record.actions, record.replay(), strict=True):
        if isinstance(action, Roll):
            positions.append(position)
        else:
            positions[-1] = position
        yield
    return positions


def course_of(record: Record[P], duel: Duel | None, clock: Clock) -> Work[Course]:
    positions = yield from positions_of(record)
    if duel is None:
        return (yield from sampled_course(record.rules, positions, clock))
    chart = [duel.chances(position)["win"] for position in positions]
    turning_roll = next(iter(_turns(chart, margin=0.0)[1]), None)
    return Course(win=_shared(chart), exact=True, margin=0.0, turning_roll=turning_roll, out_of_time=False)


def sampled_course(rules: Rules[P], positions: Sequence[P], clock: Clock, seed: int = 0) -> Work[Course]:
    kind, match = kind_of(rules), people_match(rules, seed)
    kind.check_playable()
    undecided = [position for position in positions if not is_decided(position)]
    ending = [certain(rules.players, position)["win"] for position in positions[len(undecided) :]]
    tallies = yield from _play_out(match, undecided, clock, SECONDS_TO_CHART)
    chart, games, blur = [tally.chances()["win"] for tally in tallies], tallies[-1].games, 0.0
    if games < ENOUGH_GAMES and kind.guess_chances(undecided[0]):
        guesses = yield from _guesses(match, undecided[: len(chart)], clock)
        neighbours = min(MOST_NEIGHBOURS, math.ceil((ENOUGH_GAMES / games - 1) / 2))
        chart, blur = _pooled(guesses, tallies, neighbours), POOLING_MARGIN
        games *= min(len(chart), 2 * neighbours + 1)
    margin = math.hypot(Z_95 * standard_error(games / 2, games), blur)
    unplayed = [None] * (len(undecided) - len(chart))
    turning_roll = None
    if not unplayed:
        turning_roll = yield from _confirmed_turn(match, positions, chart + ending, margin, clock)
    return Course(
        win=[*_shared(chart), *unplayed, *ending],
        exact=False,
        margin=margin,
        turning_roll=turning_roll,
        out_of_time=bool(unplayed),
    )


def _shared(chart: Chart) -> Chart:
    """A very long game has the same chances again and again, and the table need keep each only once."""
    rows: dict[tuple[float, ...], list[float]] = {}
    return [rows.setdefault(tuple(row), row) for row in chart]


def _turns(chart: Chart, margin: float) -> tuple[int, list[int]]:
    """The winner (or whoever leads), and the rolls that clearly helped them, the greatest help first.

    The winning roll counts only if it came from behind: otherwise it ended the game without turning it.
    A game that ended in a draw has no such rolls.
    """
    winner = chart[-1].index(max(chart[-1]))
    gains = {
        roll: chart[roll][winner] - chart[roll - 1][winner]
        for roll in range(1, len(chart))
        if chart[roll][winner] < 1 or chart[roll - 1][winner] < max(chart[roll - 1])
    }
    clear = [roll for roll, gain in gains.items() if gain >= SMALLEST_TURN and gain > margin]
    return winner, sorted(clear, key=gains.__getitem__, reverse=True) if any(chart[-1]) else []


def _play_out(
    match: Match[P], positions: Sequence[P], clock: Clock, seconds: float, fewest: int = 1
) -> Work[list[Tally]]:
    """Plays one game from each position, round after round, until the time is up.

    If even the first round runs far too late, there are tallies only for the positions that it reached.
    """
    tallies: list[Tally] = []
    deadline = clock() + seconds
    for games in range(1, MOST_GAMES + 1):
        for index, position in enumerate(positions):
            if games == 1:
                tallies.append(Tally(match.rules.players))
            tallies[index].count(match.play(position, to_end=False))
            yield
            if clock() >= deadline + GRACE_SECONDS:
                return tallies
        if games >= fewest and clock() >= deadline:
            break
    return tallies


def _guesses(match: Match[P], positions: Sequence[P], clock: Clock) -> Work[Chart]:
    """The game's own guess at each position, averaged over many ways in which the next few rolls may go.

    Looking ahead lets the guess see whose turn it is, and who is about to be caught.
    """
    kind, players = kind_of(match.rules), match.rules.players
    sums = [kind.guess_chances(position) or [] for position in positions]
    deadline = clock() + SECONDS_TO_GUESS
    for _ in range(MOST_GUESSES):
        for index, position in enumerate(positions):
            later = match.play(position, to_end=False, most_rolls=ROLLS_AHEAD)
            guess = certain(players, later)["win"] if is_decided(later) else kind.guess_chances(later)
            sums[index] = list(map(add, sums[index], guess or []))
            yield
        if clock() >= deadline:
            break
    return [[share / sum(row) for share in row] for row in sums]


def _pooled(guesses: Chart, tallies: Sequence[Tally], neighbours: int) -> Chart:
    """Lets neighbouring positions share their games, when there are too many to play each one out often.

    A plain average would blur a capture. So the game's own guesses give the line its shape, and the games
    played from nearby positions say how far those guesses are off.
    """
    pooled, width = [], 2 * neighbours + 1
    for index, guess in enumerate(guesses):
        first = max(0, min(index - neighbours, len(guesses) - width))
        near = slice(first, first + width)
        together = Tally(len(guess))
        together.games = sum(tally.games for tally in tallies[near])
        together.wins = [sum(wins) for wins in zip(*(tally.wins for tally in tallies[near]), strict=True)]
        found = together.chances()["win"]
        guessed = map(sum, zip(*guesses[near], strict=True))
        weights = [own * share / usual for own, share, usual in zip(guess, found, guessed, strict=True)]
        pooled.append([sum(found) * weight / sum(weights) for weight in weights])
    return pooled


def _confirmed_turn(
    match: Match[P], positions: Sequence[P], chart: Chart, margin: float, clock: Clock
) -> Work[int | None]:
    """The chart's biggest rises may be luck, so fresh games rank them, and yet more must bear one out."""
    winner, rolls = _turns(chart, margin)

    def rise(roll: int, seconds: float, fewest: int) -> Work[tuple[float, float]]:
        """How much the roll helped the winner in fresh games, and the standard error of that."""
        pair = yield from _play_out(match, positions[roll - 1 : roll + 1], clock, seconds, fewest)
        shares = [tally.wins[winner] / tally.games for tally in pair]
        noise = math.hypot(*(standard_error(tally.wins[winner], tally.games) for tally in pair))
        return shares[-1] - shares[0], noise

    first_look = {}
    for roll in rolls[:CANDIDATES]:
        first_look[roll], _ = yield from rise(roll, SECONDS_TO_CONFIRM / CANDIDATES, GAMES_TO_CONFIRM // 8)
    for roll in sorted(first_look, key=first_look.__getitem__, reverse=True)[:2]:
        gain, noise = yield from rise(roll, SECONDS_TO_CONFIRM, GAMES_TO_CONFIRM)
        if gain >= max(SMALLEST_TURN, Z_CONFIRMED * noise):
            return roll
    return None
