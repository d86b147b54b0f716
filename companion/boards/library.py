"""The boards that a table offers: those that ship, and the family's own files in one folder."""

import os
import threading
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from companion import fields
from companion.boards.board_file import BUILT_IN, built_in_boards, built_in_file, read_board
from companion.errors import BadInput, CompanionError
from companion.health import Health
from companion.reading import decode, flush, read_text, write_whole
from companion.rules.board import Board
from companion.rules.record import FIXED_GAMES
from companion.text import Phrase

MAX_BOARDS = 100
RESERVED = (*BUILT_IN, *FIXED_GAMES)
_LONGEST_SLUG = 48  # At four bytes a character, this still fits a file name.


class BoardExists(BadInput):
    """Another board has this name, and `replace` was not asked for."""


def slug_of(name: str) -> str:
    """A name that is safe as a file's and in an address: letters and digits of any script, and dashes.

    >>> slug_of("Léa’s Big Race!"), slug_of("../宇宙")
    ('léas-big-race', '宇宙')
    """
    plain = (
        unicodedata.normalize("NFKC", name).lower().replace("'", "").replace("’", "").replace("\ufe0f", "")
    )
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()
    symbols = [f"{ord(c):x}" for c in plain if unicodedata.category(c) == "So"]
    return "-".join(words or ["board", *symbols])[:_LONGEST_SLUG].strip("-")


def _own_slug(name: str) -> str:
    slug = slug_of(name)
    return f"my-{slug}" if slug in RESERVED else slug


class _File(NamedTuple):
    """A file as it was last read: it holds a board or a mistake."""

    stamp: tuple[int, ...]
    board: Board | None
    mistake: str = ""


class BoardLibrary:
    """A board goes by the slug of its file's name. Any thread may call."""

    def __init__(self, folder: Path, health: Health | None = None) -> None:
        self.folder = folder
        self._health = health
        self._lock = threading.RLock()
        self._files: dict[str, _File] = {}
        self._names: dict[str, str] = {}
        self._mistakes: dict[str, str] = {}

    def boards(self) -> Mapping[str, Board]:
        """Looks at the folder each time, but reads only the files that have changed."""
        with self._lock:
            self._files = self._read_folder()
            boards = dict(built_in_boards())
            names: dict[str, str] = {}
            mistakes: dict[str, str] = {}
            for name, file in self._files.items():
                slug = _own_slug(Path(name).stem)
                if slug in names:
                    mistakes[name] = f"Its name is too like that of {names[slug]}; rename one of them."
                    continue
                names[slug] = name
                if file.board:
                    boards[slug] = file.board
                else:
                    mistakes[name] = file.mistake
            mended = self._mistakes.keys() - mistakes.keys()
            self._names, self._mistakes = names, mistakes
        if self._health:  # Outside the lock, since a listener may well ask for the boards.
            for name in mended:
                self._health.clear(f"board:{_legible(name)}")
            for name, mistake in mistakes.items():
                message = Phrase("health.board", file=_legible(name), cause=_legible(mistake))
                self._health.fault(f"board:{_legible(name)}", message)
        return boards

    def mistakes(self) -> Mapping[str, str]:
        """Why each skipped file was skipped, by its name."""
        self.boards()
        return self._mistakes

    def find(self, name: str) -> str:
        """The slug of the board that someone means, by its slug or its title."""
        boards, slug = self.boards(), slug_of(name)
        if slug in boards:
            return slug
        if (file := self._names.get(slug)) in self._mistakes:
            raise BadInput(f"{self.folder / file}: {self._mistakes[file]}")
        titled = (key for key, board in boards.items() if slug_of(board.name) == slug)
        return next(titled, None) or fields.one_of(name, "The game", [*boards, *FIXED_GAMES])

    def add(self, source: str | bytes, *, replace: bool = False) -> tuple[str, Board]:
        """Checks a board file and keeps it, comments and all, under the slug of the board's name."""
        text = decode(source) if isinstance(source, bytes) else source
        board = read_board(text)
        slug = _own_slug(board.name)
        try:
            data = text.encode()
        except UnicodeEncodeError:
            raise BadInput("This is not a text file; save it as UTF-8.") from None
        with self._lock:
            known = self.boards().get(slug)
            if slug in self._names and known != board and not replace:
                raise BoardExists(
                    f"There is already a different board called '{slug}': give this one another 'name', "
                    "or replace the old one."
                )
            if slug not in self._names and len(self._files) >= MAX_BOARDS:
                raise BadInput(f"The table holds {MAX_BOARDS} boards of your own already; remove one first.")
            name = self._names.get(slug, f"{slug}.toml")
            write_whole(self.folder / name, data)
            self._files.pop(name, None)
        self.boards()
        return slug, board

    def remove(self, slug: str) -> None:
        """Games that were played on the board keep their own copy of it."""
        if slug in RESERVED:
            raise BadInput(f"'{slug}' comes with Companion, and cannot be removed.")
        path = self._path(slug)
        try:
            path.unlink(missing_ok=True)
            flush(path.parent)
        except OSError as error:
            raise CompanionError(f"{path} cannot be removed ({error.strerror}).") from error
        self.boards()

    def source(self, slug: str) -> str:
        """The text of a board's file, also of one with a mistake to mend."""
        if slug in FIXED_GAMES:
            raise BadInput(f"{FIXED_GAMES[slug].title} has no board file; start from '{BUILT_IN[0]}'.")
        return read_text(built_in_file(slug) if slug in BUILT_IN else self._path(slug))

    def _path(self, slug: str) -> Path:
        boards = self.boards()
        if (name := self._names.get(slug)) is None:
            raise BadInput(
                f"There is no board called {fields.shown(slug)}; {fields.suggestion(slug, boards)}"
            )
        return self.folder / name

    def _read_folder(self) -> dict[str, _File]:
        try:
            names = sorted(os.listdir(self.folder))
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            return {"*.toml": _File((), None, f"The folder cannot be read ({error.strerror}).")}
        files = {}
        for name in names:
            if name.lower().endswith(".toml") and not name.startswith("."):
                files[name] = self._read_file(name)
        return files

    def _read_file(self, name: str) -> _File:
        path = self.folder / name
        try:
            status = path.stat()
        except OSError as error:
            return _File((), None, f"The file cannot be read ({error.strerror}).")
        stamp = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if (known := self._files.get(name)) and known.stamp == stamp:
            return known
        if not path.is_file():
            return _File(stamp, None, "It is not an ordinary file.")
        try:
            return _File(stamp, read_board(read_text(path)))
        except CompanionError as error:
            return _File(stamp, None, str(error))


def _legible(text: str) -> str:
    """A file's name may hold bytes that are not UTF-8, which no page could be sent."""
    return text.encode(errors="replace").decode()
