"""Finds a game by its name, or by the path of its board file.

>>> rules = find_rules("stay-at-home", players=2)
>>> rules.describe(rules.start())["pieces"]
[[1], [1]]
"""

import os
from collections.abc import Mapping
from pathlib import Path

from companion.base.reading import decode, naming, read_bytes
from companion.base.settings import load_settings
from companion.boards.board_file import BUILT_IN, built_in_boards, read_board
from companion.boards.library import BoardLibrary, slug_of
from companion.rules.board import Board
from companion.rules.game import Position, Rules
from companion.rules.record import FIXED_GAMES, rules_for

__all__ = ["boards_folder", "built_in_boards", "find_board", "find_rules"]


def boards_folder(config: Path | None = None, data: str | None = None) -> Path:
    """Where the table that has these settings keeps the family's boards."""
    return load_settings(config, {"data": data}).data / "boards"


def _is_path(game: str) -> bool:
    return game.lower().endswith(".toml") or Path(game).name != game


def find_board(game: str, folder: Path | None = None) -> tuple[str, Board | None]:
    """The name and board for a game's name or a board file's path. Some games have no board file."""
    name = slug_of(game)
    if not _is_path(game):
        if name in FIXED_GAMES:
            return name, None
        if name in BUILT_IN:
            return name, built_in_boards()[name]
        library = BoardLibrary(folder or boards_folder())
        if not os.path.isfile(game) or name in library.boards():
            name = library.find(game)
            return name, library.boards().get(name)
    with naming(game):
        board = read_board(decode(read_bytes(Path(game))))
    name = slug_of(Path(game).stem)
    return f"my-{name}" if name in FIXED_GAMES else name, board


def find_rules(
    game: str, players: int, options: Mapping[str, object] | None = None, folder: Path | None = None
) -> Rules[Position]:
    """The rules for a game as the command line gives it. `folder` holds the family's boards."""
    return rules_for(*find_board(game, folder), players, options)
