"""Looks through the family's folder of boards, and says what each file holds: a board or a mistake."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from companion.base.reading import MixedEncodings, decode, read_bytes
from companion.base.text import Phrase
from companion.base.writing import write_whole
from companion.boards.board_file import read_board
from companion.errors import CompanionError, cause_of
from companion.rules.board import Board

_ENDING = re.compile(r"(.*)\.toml(\.txt)?", re.IGNORECASE | re.DOTALL)  # Notepad and phones add .txt unasked.
_WRONG_ENDING = re.compile(r"\.(txt|text|tml|tom|rtf|docx?|odt|pages)$", re.IGNORECASE)
_MOST_IN_A_FOLDER = 200  # How far a folder inside ours is searched for a board that has gone astray.


class File(NamedTuple):
    """`stem` is its name without the ending, or None if its ending or its place is wrong for a board.

    `stamp` changes whenever the file does.
    """

    holds: Board | Phrase
    stem: str | None = None
    stamp: tuple[int, ...] = ()


def read_folder(folder: Path, known: Mapping[str, File]) -> dict[str, File]:
    """The files by name. One that is `known` from the last look, and has not changed, is not read again."""
    try:
        names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        return {"*.toml": File(Phrase("error.board.folder", cause=cause_of(error)), "*")}
    files = {}
    for name in names:
        if named := _ENDING.fullmatch(name):
            files[name] = _read_file(folder / name, named[1], known.get(name))
        elif _WRONG_ENDING.search(name):
            files[name] = File(Phrase("error.board.file_ending"))
        elif astray := _board_inside(folder / name):
            files[astray.relative_to(folder).as_posix()] = File(Phrase("error.board.in_folder"))
    return files


def _board_inside(folder: Path) -> Path | None:
    with suppress(OSError):
        for path in islice(folder.rglob("[!.]*"), _MOST_IN_A_FOLDER):
            if _ENDING.fullmatch(path.name) and path.is_file():
                return path
    return None


def _read_file(path: Path, stem: str, known: File | None) -> File:
    try:
        status = path.stat()
    except OSError as error:
        return File(Phrase("error.file.unreadable", cause=cause_of(error)), stem)
    stamp = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    if known and known.stamp == stamp:
        return known
    try:
        return File(_stored_board(path) if path.is_file() else Phrase("error.board.not_a_file"), stem, stamp)
    except CompanionError as error:
        return File(error.phrase, stem, stamp)


def _stored_board(path: Path) -> Board:
    """A good board whose encodings are mixed is written again as UTF-8, so that it can be passed on."""
    try:
        return read_board(decode(read_bytes(path)), stored=True)
    except MixedEncodings as mixed:
        board = read_board(mixed.likely_text, stored=True)
        with suppress(CompanionError):  # The card may be full or read-only.
            write_whole(path.resolve(), mixed.likely_text.encode())
        return board
