"""How the chances ran through a whole game, and the roll that turned it."""

import math
from collections.abc import Sequence

from companion.bots.games import Match
from companion.games.registry import kind_of
from companion.odds.answers import Course, certain, is_decided
from companion.odds.duel import Duel
from companion.odds.sampling import Z_95, Tally, random_match, standard_error
from companion.odds.work import Clock, Work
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
ENOUGH_GAMES = 600
NEIGHBOURS = 6
POOLING_MARGIN = 0.08
"""What sharing games between neighbours adds to the margin, as measured against long simulations."""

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
    return Course(win=chart, exact=True, margin=0.0, turning_roll=turning_roll, out_of_time=False)


def sampled_course(rules: Rules[P], positions: Sequence[P], clock: Clock, seed: int = 0) -> Work[Course]:
    kind, match = kind_of(rules), random_match(rules, seed)
    kind.check_playable()
    undecided = [position for position in positions if not is_decided(position)]
    ending = [certain(rules.players, position)["win"] for position in positions[len(undecided) :]]
    tallies = yield from _play_out(match, undecided, clock, SECONDS_TO_CHART)
    chart, games, blur = [tally.chances()["win"] for tally in tallies], tallies[-1].games, 0.0
    guesses = [guess for position in undecided[: len(chart)] if (guess := kind.guess_chances(position))]
    if guesses and games < ENOUGH_GAMES:
        chart, blur = _pooled(guesses, tallies), POOLING_MARGIN
        games *= min(len(chart), NEIGHBOURS + 1)
    margin = math.hypot(Z_95 * standard_error(games / 2, games), blur)
    unplayed = [None] * (len(undecided) - len(chart))
    turning_roll = None
    if not unplayed:
        turning_roll = yield from _confirmed_turn(match, positions, chart + ending, margin, clock)
    return Course(
        win=[*chart, *unplayed, *ending],
        exact=False,
        margin=margin,
        turning_roll=turning_roll,
        out_of_time=bool(unplayed),
    )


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


def _pooled(guesses: Chart, tallies: Sequence[Tally]) -> Chart:
    """Lets neighbouring positions share their games, when there are too many to play each one out often.

    A plain average would blur a capture. So the game's own guesses give the line its shape, and the games
    played from nearby positions say how far those guesses are off.
    """
    pooled = []
    for index, guess in enumerate(guesses):
        near = slice(max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1)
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
