"""Chances found by playing a position out many times, with every choice made at random."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from companion.bots.games import Match
from companion.odds.work import Work
from companion.rules.game import Rules

Clock = Callable[[], float]
Z_95 = 1.96
FEWEST_GAMES = 100
MOST_GAMES = 10_000
SECONDS = 0.7


def random_match(rules: Rules[Any], seed: int | str | None) -> Match[Any]:
    return Match(rules, ["random"] * rules.players, seed)


def standard_error(wins: float, games: int) -> float:
    """After Agresti and Coull, so that a player who won no game at all still has a margin."""
    share = (wins + 2) / (games + 4)
    return math.sqrt(share * (1 - share) / (games + 4))


def margin(wins: Sequence[int]) -> float:
    """Half the width of the widest player's 95 % interval."""
    return Z_95 * max(standard_error(count, sum(wins)) for count in wins)


def certain(rules: Rules[Any], position: Any) -> list[float]:
    """The chances once the game has a winner."""
    return [float(player == position.ranking[0]) for player in range(rules.players)]


def sample(rules: Rules[Any], position: Any, clock: Clock, seed: int = 0) -> Work[dict[str, Any]]:
    """As many games as fit in the time, so a slow computer answers as soon but with a wider margin."""
    match, wins, deadline = random_match(rules, seed), [0] * rules.players, clock() + SECONDS
    for games in range(1, MOST_GAMES + 1):
        wins[match.winner(position)] += 1
        yield
        if games >= FEWEST_GAMES and clock() >= deadline:
            break
    return {"win": [count / games for count in wins], "exact": False, "margin": margin(wins)}
