"""Reads board files: the ones that ship, and a family's own."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from companion.base import fields
from companion.base.reading import parse_toml, read_text
from companion.base.text import Phrase
from companion.base.typed_files import Form, Part, read_typed
from companion.errors import Mistake
from companion.games.race.check import check_playable
from companion.rules.board import BOARD_KEYS, GRID, SPACE_KEYS, Board, DefinedTwice, parse_board, spaces_of
from companion.rules.questions import QUESTION_KEYS, BadQuestion
from companion.rules.record import FIXED_GAMES

BUILT_IN = ("stay-at-home", "snakes-and-ladders", "times-tables")
TAKEN_LATER = (*FIXED_GAMES, "times-tables")
"""Our games' names that a family may have given to a board of their own before we did."""
MAX_BOARD_CHARACTERS = 400_000  # The catalogue's error.board.too_large says so too.
_STRAY_NO_BREAK_SPACE = "(?<!«)[\u00a0\u202f](?![!?:;»])"  # French needs those by its marks.
_KEYS = Form(
    texts=("name", "layout", "finish", "picture", "saying", "activity"),
    lists=("at", "go_to", "move", "space", "question"),
    others=(*BOARD_KEYS, *SPACE_KEYS),
)
_QUESTION = Form(texts=QUESTION_KEYS, lists=("answers",), others=())
_FORM = _KEYS._replace(headings={"space": _KEYS, "question": _QUESTION})


def built_in_file(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.toml")


@cache
def built_in_boards() -> Mapping[str, Board]:
    """The tests check that these can be played, so that no start of the table has to."""
    return {name: parse_board(parse_toml(read_text(built_in_file(name)))) for name in BUILT_IN}


@lru_cache(maxsize=2)  # An edit reads the text before it and the text after it, each several times.
def read_parts(text: str) -> Part:
    """The file's keys and its entries as they were typed, not yet checked. Do not change them."""
    if len(text) > MAX_BOARD_CHARACTERS:
        raise Mistake(Phrase("error.board.too_large"))
    return read_typed(re.sub(_STRAY_NO_BREAK_SPACE, " ", text), _FORM)


def read_board(text: str, *, stored: bool = False) -> Board:
    """A board that can be played, or a `Mistake` with its line, its key and the number of its space.

    A board that the table has `stored` may keep a name in which there is nothing to see.
    """
    if not text.strip("\ufeff \t\r\n"):
        raise Mistake(Phrase("error.file.empty"))
    file = read_parts(text)
    try:
        if file.under("space") and "space" in file.values:
            raise Mistake(Phrase("error.board.spaces_start"), "space")
        if file.under("question") and "question" in file.values:
            raise Mistake(Phrase("error.question.start"), "question")
        entries = {heading: [part.values for part in file.under(heading)] for heading in _FORM.headings}
        board = parse_board(entries | file.values)
        if not stored:
            with fields.about("name"):
                fields.visible(board.name, "The board's 'name'")
        check_playable(board)
    except Mistake as mistake:
        raise _located(mistake, file) from None
    return board


def _located(mistake: Mistake, file: Part) -> Mistake:
    """Gives the mistake the line of its key."""
    if mistake.entry is None and mistake.space is None:
        return mistake.on_line(file.line_of(mistake.key))
    heading = "question" if isinstance(mistake, BadQuestion) else "space"
    if not (parts := file.under(heading)):  # They are written as one list.
        return mistake.on_line(file.line_of(heading))
    describing = (part for part in parts if mistake.space in spaces_of(part.values, 0, GRID * GRID))
    part = next(describing) if mistake.entry is None else parts[mistake.entry]
    if isinstance(mistake, DefinedTwice) and (first := next(describing)) is not part:
        mistake.cause = Phrase("error.board.twice_on_lines", space=str(mistake.space), line=first.lines["at"])
    return mistake.on_line(part.line_of(mistake.key))
