"""The boards that a table offers: those that ship, and the family's own files in one folder."""

import os
import re
import threading
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from companion import fields
from companion.boards.board_file import BUILT_IN, built_in_boards, built_in_file, read_board
from companion.errors import BadInput, CompanionError, cause_of
from companion.health import Health
from companion.reading import decode, flush, read_text, write_whole
from companion.rules.board import Board
from companion.rules.record import FIXED_GAMES
from companion.text import Phrase, board_text

MAX_BOARDS = 100
RESERVED = (*BUILT_IN, *FIXED_GAMES)
_LONGEST_SLUG = 48  # At four bytes a character, this still fits a file name.
_ENDING = re.compile(r"\.toml(\.txt)?$", re.IGNORECASE)  # Notepad and phones add .txt unasked.
_WRONG_ENDING = re.compile(r"\.(txt|text|tml|tom|rtf|docx?|odt|pages)$", re.IGNORECASE)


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
    mistake: Phrase | None = None


class BoardLibrary:
    """A board goes by the slug of its file's name. Any thread may call."""

    def __init__(self, folder: Path, health: Health | None = None) -> None:
        self.folder = folder
        self._health = health
        self._lock = threading.RLock()
        self._files: dict[str, _File] = {}
        self._names: dict[str, str] = {}
        self._mistakes: dict[str, Phrase] = {}

    def boards(self) -> Mapping[str, Board]:
        """Looks at the folder each time, but reads only the files that have changed."""
        with self._lock:
            self._files = self._read_folder()
            boards = dict(built_in_boards())
            names: dict[str, str] = {}
            mistakes: dict[str, Phrase] = {}
            for name, file in self._files.items():
                if file.mistake and not _ENDING.search(name):
                    mistakes[name] = file.mistake
                    continue
                slug = _own_slug(_ENDING.sub("", name))
                if slug in names:
                    mistakes[name] = Phrase("error.board.same_name", other=_legible(names[slug]))
                    continue
                names[slug] = name
                if file.board:
                    boards[slug] = file.board
                elif file.mistake:
                    mistakes[name] = file.mistake
            mended = self._mistakes.keys() - mistakes.keys()
            self._names, self._mistakes = names, mistakes
        if self._health:  # Outside the lock, since a listener may well ask for the boards.
            for name in mended:
                self._health.clear(f"board:{_legible(name)}")
            for name, mistake in mistakes.items():
                message = Phrase("health.board", file=_legible(name), cause=mistake)
                self._health.fault(f"board:{_legible(name)}", message)
        return boards

    def mistakes(self) -> Mapping[str, Phrase]:
        """Why each skipped file was skipped, by its name."""
        self.boards()
        return self._mistakes

    def own_slugs(self) -> list[str]:
        """The family's boards, including any with a mistake."""
        self.boards()
        return list(self._names)

    def find(self, name: str) -> str:
        """The slug of the board that someone means, by its slug or its title."""
        boards, slug = self.boards(), slug_of(name)
        if slug in boards:
            return slug
        if (file := self._names.get(slug)) in self._mistakes:
            raise BadInput(
                Phrase("error.in", source=_legible(str(self.folder / file)), cause=self._mistakes[file])
            )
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
            raise BadInput(Phrase("error.file.not_text")) from None
        with self._lock:
            known = self.boards().get(slug)
            if slug in self._names and known != board and not replace:
                raise BoardExists(Phrase("error.board.exists", name=slug))
            if slug not in self._names and len(self._names) >= MAX_BOARDS:
                raise BadInput(Phrase("error.board.full", limit=MAX_BOARDS))
            name = self._names.get(slug, f"{slug}.toml")
            write_whole(self.folder / name, data)
            self._files.pop(name, None)
        self.boards()
        return slug, board

    def remove(self, slug: str) -> None:
        """Games that were played on the board keep their own copy of it."""
        if slug in RESERVED:
            raise BadInput(Phrase("error.board.built_in", name=slug))
        path = self._path(slug)
        try:
            path.unlink(missing_ok=True)
            flush(path.parent)
        except OSError as error:
            raise CompanionError(
                Phrase("error.file.unremovable", path=_legible(str(path)), cause=cause_of(error))
            ) from error
        self.boards()

    def source(self, slug: str) -> str:
        """The text of a board's file, also of one with a mistake to mend."""
        if slug in FIXED_GAMES:
            raise BadInput(
                Phrase("error.board.no_file", game=board_text(FIXED_GAMES[slug].title), other=BUILT_IN[0])
            )
        return read_text(built_in_file(slug) if slug in BUILT_IN else self._path(slug))

    def _path(self, slug: str) -> Path:
        boards = self.boards()
        if (name := self._names.get(slug)) is None:
            raise BadInput(
                Phrase(
                    "error.board.unknown", name=fields.quoted(slug), advice=fields.suggestion(slug, boards)
                )
            )
        return self.folder / name

    def _read_folder(self) -> dict[str, _File]:
        try:
            names = sorted(os.listdir(self.folder))
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            return {"*.toml": _File((), None, Phrase("error.board.folder", cause=cause_of(error)))}
        files = {}
        for name in names:
            if name.startswith("."):
                continue
            if _ENDING.search(name):
                files[name] = self._read_file(name)
            elif _WRONG_ENDING.search(name):
                files[name] = _File((), None, Phrase("error.board.file_ending"))
        return files

    def _read_file(self, name: str) -> _File:
        path = self.folder / name
        try:
            status = path.stat()
        except OSError as error:
            return _File((), None, Phrase("error.file.unreadable", cause=cause_of(error)))
        stamp = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if (known := self._files.get(name)) and known.stamp == stamp:
            return known
        if not path.is_file():
            return _File(stamp, None, Phrase("error.board.not_a_file"))
        try:
            return _File(stamp, read_board(read_text(path), stored=True))
        except CompanionError as error:
            return _File(stamp, None, error.phrase)


def _legible(text: str) -> str:
    """A file's name may hold bytes that are not UTF-8, which no page could be sent."""
    return text.encode(errors="replace").decode()
