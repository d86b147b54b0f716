"""Reads board files: the ones that ship, and a family's own."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from companion.errors import BadInput
from companion.reading import parse_toml, read_text
from companion.rules.board import Board, SpaceMistake, parse_board

BUILT_IN = ("stay-at-home", "snakes-and-ladders")
MAX_BOARD_CHARACTERS = 200_000


def built_in_file(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.toml")


@cache
def built_in_boards() -> Mapping[str, Board]:
    """The tests check that these can be played, so that no start of the table has to."""
    return {name: parse_board(parse_toml(read_text(built_in_file(name)))) for name in BUILT_IN}


def read_board(text: str) -> Board:
    """A board that can be played, or an error that names the mistake and its line."""
    # Imported here, since the boards that ship do without and the table must start quickly.
    from companion.boards.mistakes import entry_of, located, syntax_mistake
    from companion.games.race.check import Unplayable, check_playable

    if len(text) > MAX_BOARD_CHARACTERS:
        raise BadInput(f"The file is too long for a board: the limit is {MAX_BOARD_CHARACTERS:,} characters.")
    if not text.strip("\ufeff \t\r\n"):
        raise BadInput("The file is empty.")
    try:
        document = parse_toml(text)
    except BadInput as error:
        raise syntax_mistake(str(error), text) from error
    try:
        board = parse_board(document)
        check_playable(board)
    except SpaceMistake as error:
        raise located(str(error), text, document, error.entry) from error
    except Unplayable as error:
        raise located(str(error), text, document, entry_of(document, error.space)) from error
    except BadInput as error:
        raise located(str(error), text, document, None) from error
    return board
