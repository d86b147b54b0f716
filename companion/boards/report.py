"""How long a game on a family's board will take, and which of its spaces can never act."""

from typing import Any, NamedTuple

from companion.base.text import Phrase
from companion.bots.length import GameTime, game_time
from companion.games.race.check import check_playable, named_spaces, unvisited_spaces
from companion.rules.board import Board
from companion.rules.race import Race


class BoardReport(NamedTuple):
    """`games` is by the number of players. The rolls are exact for one player, and an estimate for more.

    `unvisited` are the special spaces that no piece can stop on: allowed, but seldom meant.
    """

    name: str
    length: int
    games: dict[int, GameTime]
    unvisited: tuple[int, ...]

    def unvisited_in_words(self) -> Phrase:
        return named_spaces(self.unvisited)

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "length": self.length,
            "mean_rolls": self.games[1].rolls,
            "games": [
                {"players": players, "rolls": round(game.rolls), "minutes": game.minutes()}
                for players, game in self.games.items()
            ],
            "unvisited": list(self.unvisited),
        }


def check_board(board: Board) -> BoardReport:
    exact_rolls = {1: check_playable(board), 2: None, 4: None}
    games = {players: game_time(Race("", board, players), rolls) for players, rolls in exact_rolls.items()}
    return BoardReport(board.name, board.length, games, unvisited_spaces(board))
