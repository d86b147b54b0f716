"""How long a game on a family's board will take, and which of its spaces can never act."""

import random
from dataclasses import dataclass
from typing import Any

from companion.bots.games import Match, throws
from companion.games.race.check import check_playable, named_spaces, unvisited_spaces
from companion.games.registry import kind_of
from companion.rules.board import Board
from companion.rules.events import Event
from companion.rules.race import Race
from companion.story.timeline import duration

SECONDS_TO_ROLL = 3.0
"""What a person takes to reach for the button, on top of the lights' own time."""
_SAMPLE_ROLLS = 40_000
_FEWEST_GAMES = 40
_TIMED_ROLLS = 1500


@dataclass(frozen=True)
class GameLength:
    """Exact for one player, and an estimate for more. The minutes are at normal pace."""

    players: int
    rolls: float
    minutes: int


@dataclass(frozen=True)
class BoardReport:
    """`unvisited` are the special spaces that no piece can stop on: allowed, but seldom meant."""

    name: str
    length: int
    games: tuple[GameLength, ...]
    unvisited: tuple[int, ...]

    @property
    def mean_rolls(self) -> float:
        return self.games[0].rolls

    @property
    def unvisited_in_words(self) -> str:
        return str(named_spaces(self.unvisited))

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "length": self.length,
            "mean_rolls": self.mean_rolls,
            "games": [
                {"players": g.players, "rolls": round(g.rolls), "minutes": g.minutes} for g in self.games
            ],
            "unvisited": list(self.unvisited),
        }


def _game_length(board: Board, players: int, rolls: float | None = None) -> GameLength:
    rules = Race("", board, players)
    if rolls is None:
        match, games = Match(rules, ["random"] * players, seed=0), 0
        while match.rolls < _SAMPLE_ROLLS or games < _FEWEST_GAMES:
            match.play(rules.start())
            games += 1
        rolls = match.rolls / games
    position, die = rules.start(), throws(random.Random(0))
    events: list[Event] = []
    for _ in range(_TIMED_ROLLS):
        position = rules.roll(rules.start() if position.ranking else position, next(die), events)
    seconds_a_roll = duration(kind_of(rules).beats(events, "normal")) / _TIMED_ROLLS + SECONDS_TO_ROLL
    return GameLength(players, rolls, max(1, round(rolls * seconds_a_roll / 60)))


def check_board(board: Board) -> BoardReport:
    games = (_game_length(board, 1, check_playable(board)), _game_length(board, 2), _game_length(board, 4))
    return BoardReport(board.name, board.length, games, unvisited_spaces(board))
