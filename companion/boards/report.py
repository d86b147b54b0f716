"""How long a game on a family's board will take, and which of its spaces can never act."""

from dataclasses import dataclass
from typing import Any

from companion.bots.length import game_time
from companion.games.race.check import check_playable, named_spaces, unvisited_spaces
from companion.rules.board import Board
from companion.rules.race import Race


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
    time = game_time(Race("", board, players), rolls)
    return GameLength(players, time.rolls, time.minutes())


def check_board(board: Board) -> BoardReport:
    games = (_game_length(board, 1, check_playable(board)), _game_length(board, 2), _game_length(board, 4))
    return BoardReport(board.name, board.length, games, unvisited_spaces(board))
