"""Chances found by playing a position out many times, with every choice made as people usually make it."""

import math

from companion.bots.games import people_match
from companion.bots.odds.answers import Chances
from companion.bots.odds.work import Clock, Work
from companion.games.registry import kind_of
from companion.rules.game import P, Position, Rules

Z_95 = 1.96
"""In 95 cases of 100, a simulated figure is within this many standard errors of the true one."""
FEWEST_GAMES = 100
MOST_GAMES = 10_000
SECONDS = 0.7


def standard_error(wins: float, games: int) -> float:
    """This is Agresti and Coull's estimate, which leaves a margin even for a player who won no game."""
    share = (wins + 2) / (games + 4)
    return math.sqrt(share * (1 - share) / (games + 4))


class Tally:
    """How the games that were played from one position ended."""

    __slots__ = ("games", "wins")

    def __init__(self, players: int) -> None:
        self.wins = [0] * players
        self.games = 0

    def count(self, end: Position) -> None:
        self.games += 1
        if end.ranking:
            self.wins[end.ranking[0]] += 1

    def chances(self) -> Chances:
        """A player who won none of the games might win the next, so they are given half a win."""
        wins, draws = [count or 0.5 for count in self.wins], self.games - sum(self.wins)
        total = sum(wins) + draws
        margin = Z_95 * max(standard_error(count, self.games) for count in (*self.wins, draws))
        return Chances(win=[count / total for count in wins], draw=draws / total, exact=False, margin=margin)


def sample(rules: Rules[P], position: P, clock: Clock, seed: int = 0) -> Work[Chances]:
    """Plays as many games as fit in the time, so a slow computer answers as soon, with a wider margin."""
    kind_of(rules).check_playable()
    match, tally, deadline = people_match(rules, seed), Tally(rules.players), clock() + SECONDS
    while tally.games < FEWEST_GAMES or (tally.games < MOST_GAMES and clock() < deadline):
        tally.count(match.play(position, to_end=False))
        yield
    return tally.chances()
