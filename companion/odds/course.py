"""How the chances ran through a whole game, and the roll that turned it."""

import math
from collections.abc import Sequence
from typing import Any

from companion.bots.games import Match
from companion.games.safe_point.judgement import WORTH
from companion.odds.duel import Duel
from companion.odds.sampling import Z_95, Clock, certain, random_match, standard_error
from companion.odds.work import Work
from companion.rules.game import Roll, Rules
from companion.rules.record import Record
from companion.rules.safe_point import SafePoint

SECONDS_TO_CHART = 4.0
SECONDS_TO_CONFIRM = 1.2
GAMES_TO_CONFIRM = 300
GRACE_SECONDS = 10.0
MOST_GAMES = 4000
CANDIDATES = 6
SMALLEST_TURN = 0.05
Z_CONFIRMED = 2.6
ENOUGH_GAMES = 600
NEIGHBOURS = 6
POOLING_MARGIN = 0.08
"""What sharing games between neighbours adds to the margin, as measured against long simulations."""
LEAD_SCALE = 62.0
"""In random play, a lead of this much worth makes a team about e times as likely to win."""

Chart = list[list[float]]


def positions_of(record: Record[Any]) -> list[Any]:
    """The start, then the position after each roll with its move."""
    positions = [record.rules.start()]
    for action, (position, _) in zip(record.actions, record.replay(), strict=True):
        if isinstance(action, Roll):
            positions.append(position)
        else:
            positions[-1] = position
    return positions


def _turns(chart: Chart) -> tuple[int, list[int]]:
    """The winner (or whoever leads), and the rolls that helped them, the greatest help first.

    The winning roll counts only if it came from behind: otherwise it ended the game without turning it.
    """
    winner = chart[-1].index(max(chart[-1]))
    gains = {
        roll: chart[roll][winner] - chart[roll - 1][winner]
        for roll in range(1, len(chart))
        if chart[roll][winner] < 1 or chart[roll - 1][winner] < max(chart[roll - 1])
    }
    return winner, sorted((roll for roll in gains if gains[roll] > 0), key=gains.__getitem__, reverse=True)


def exact_course(duel: Duel, positions: Sequence[Any]) -> dict[str, Any]:
    chart = [duel.win(position) for position in positions]
    winner, rolls = _turns(chart)
    turned = rolls and chart[rolls[0]][winner] - chart[rolls[0] - 1][winner] >= SMALLEST_TURN
    return {"win": chart, "exact": True, "margin": 0.0, "turning_roll": rolls[0] if turned else None}


def _play_out(
    match: Match[Any], positions: Sequence[Any], clock: Clock, seconds: float, fewest: int = 1
) -> Work[list[list[int]]]:
    """Each player's wins from each position. All are played equally often, unless that runs far too late."""
    wins = [[0] * match.rules.players for _ in positions]
    deadline = clock() + seconds
    for games in range(1, MOST_GAMES + 1):
        for counts, position in zip(wins, positions, strict=True):
            counts[match.winner(position)] += 1
            yield
            if clock() >= deadline + GRACE_SECONDS:
                return wins
        if games >= fewest and clock() >= deadline:
            break
    return wins


def _shares(weights: Sequence[float]) -> list[float]:
    total = sum(weights)
    return [weight / total if total else 1 / len(weights) for weight in weights]


def _pooled(positions: Sequence[Any], chart: Chart) -> Chart:
    """Safe Point has too many rolls to play each position out often, so neighbours share their games.

    A plain average would blur a capture. So the teams' progress gives the line its shape, and the games
    played from nearby positions say how far that guess is off.
    """
    guesses = [
        _shares([math.exp(sum(WORTH[step] for step in team) / LEAD_SCALE) for team in position.steps])
        for position in positions
    ]
    pooled = []
    for index, guess in enumerate(guesses):
        near = slice(max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1)
        found = map(sum, zip(*chart[near], strict=True))
        guessed = map(sum, zip(*guesses[near], strict=True))
        pooled.append(_shares([own * f / g for own, f, g in zip(guess, found, guessed, strict=True)]))
    return pooled


def _confirmed_turn(
    match: Match[Any], positions: Sequence[Any], chart: Chart, clock: Clock
) -> Work[int | None]:
    """The chart's biggest steps may be luck, so fresh games rank them, and yet more must bear one out."""
    winner, rolls = _turns(chart)
    rolls = rolls[:CANDIDATES]
    if not rolls:
        return None
    pairs = [positions[index] for roll in rolls for index in (roll - 1, roll)]
    wins = yield from _play_out(match, pairs, clock, SECONDS_TO_CONFIRM, fewest=GAMES_TO_CONFIRM // 8)
    gains = [_gain(before, after, winner) for before, after in zip(wins[::2], wins[1::2], strict=True)]
    for _, roll in sorted(zip(gains, rolls, strict=True), reverse=True)[:2]:
        pair = positions[roll - 1 : roll + 1]
        before, after = yield from _play_out(match, pair, clock, SECONDS_TO_CONFIRM, fewest=GAMES_TO_CONFIRM)
        noise = math.hypot(*(standard_error(counts[winner], sum(counts)) for counts in (before, after)))
        if _gain(before, after, winner) >= max(SMALLEST_TURN, Z_CONFIRMED * noise):
            return roll
    return None


def _gain(before: Sequence[int], after: Sequence[int], player: int) -> float:
    return _shares(after)[player] - _shares(before)[player]


def sampled_course(
    rules: Rules[Any], positions: Sequence[Any], clock: Clock, seed: int = 0
) -> Work[dict[str, Any]]:
    match = random_match(rules, seed)
    undecided = [position for position in positions if not position.ranking]
    wins = yield from _play_out(match, undecided, clock, SECONDS_TO_CHART)
    chart, games = [_shares(counts) for counts in wins], sum(wins[-1])
    blur = 0.0
    if isinstance(rules, SafePoint) and games < ENOUGH_GAMES:
        chart, blur = _pooled(undecided, chart), POOLING_MARGIN
        games *= min(len(chart), NEIGHBOURS + 1)
    chart += [certain(rules, position) for position in positions[len(undecided) :]]
    turning_roll = yield from _confirmed_turn(match, positions, chart, clock)
    margin = math.hypot(Z_95 * standard_error(games / 2, games), blur)
    return {"win": chart, "exact": False, "margin": margin, "turning_roll": turning_roll}
