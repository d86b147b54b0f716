"""The boards that a table offers: those that ship, and the family's own files in one folder."""

import os
import re
import threading
import unicodedata
import zlib
from collections.abc import Mapping
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from companion.base import fields
from companion.base.health import Health
from companion.base.reading import decode, flush, read_text, write_whole
from companion.base.text import Phrase, board_text, languages
from companion.boards.board_file import BUILT_IN, built_in_boards, built_in_file, read_board
from companion.errors import BadInput, CompanionError, cause_of
from companion.rules.board import Board
from companion.rules.record import FIXED_GAMES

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


def _our_titles() -> set[str]:
    """The slugs of our own games' titles, in every language."""
    titles = [*(board.name for board in built_in_boards().values()), *(g.title for g in FIXED_GAMES.values())]
    return {slug_of(board_text(title).say(language)) for title in titles for language in languages()}


def revision_of(text: str) -> str:
    """A mark that changes whenever a file's text does."""
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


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

    def add(self, source: str | bytes, *, replace: bool = False, language: str = "en") -> tuple[str, Board]:
        """Checks a board file and keeps it, comments and all, under the slug of the board's name.

        A copy that still has the title of one of our games gets a title of its own, in this `language`.
        """
        text = decode(source) if isinstance(source, bytes) else source
        board = read_board(text)
        slug = _own_slug(board.name)
        with self._lock:
            boards = self.boards()
            if slug not in self._names:  # It may be a board that has been renamed, whose file has not.
                own = (key for key in self._names if key in boards)
                slug = next((key for key in own if slug_of(boards[key].name) == slug_of(board.name)), slug)
            if slug_of(board.name) in _our_titles():
                text = self._titled(text, board.name, slug, language)
                board = read_board(text)
            if slug in self._names and boards.get(slug) != board and not replace:
                raise BoardExists(Phrase("error.board.exists", name=slug))
            self._write(slug, text)
        self.boards()
        return slug, board

    def save(self, text: str, edits: str | None, revision: str | None, language: str = "en") -> str:
        """Keeps the editor's text in place of the board that it `edits`, or as a new one, and gives its slug.

        The slug stays when the title changes, and so the LED map does. If the file no longer has the
        `revision` that the editor opened, nothing is written.
        """
        title = read_board(text).name
        with self._lock:
            file = self._file_of(edits) if edits else None
            if revision and not (file and revision_of(read_text(self.folder / file)) == revision):
                raise BoardExists(Phrase("error.board.changed"))
            slug = next((key for key, name in self._names.items() if name == file), None)
            text = self._titled(text, title, slug, language)
            if slug is None:
                first = _own_slug(read_board(text).name)
                slugs = chain([first], (f"{first[: _LONGEST_SLUG - 4].strip('-')}-{n}" for n in count(2)))
                slug = next(each for each in slugs if each not in self._names)
            self._write(slug, text)
            if file and file not in self._names.values():  # Its old name kept it from being read.
                self._unlink(self.folder / file)
        self.boards()
        return slug

    def _titled(self, text: str, title: str, slug: str | None, language: str) -> str:
        """The text with a title that no other game has."""
        from companion.boards.editing import with_keys

        taken = {slug_of(board.name) for key, board in self.boards().items() if key != slug} | _our_titles()
        if slug_of(title) not in taken:
            return text
        if slug_of(title) in _our_titles():
            title = Phrase("page.boards.ours", title=board_text(title)).say(language)
        titles = chain([title[:40]], (f"{title[:36]} {number}" for number in count(2)))
        return with_keys(text, {"name": next(each for each in titles if slug_of(each) not in taken)})

    def _write(self, slug: str, text: str) -> None:
        if slug not in self._names and len(self._names) >= MAX_BOARDS:
            raise BadInput(Phrase("error.board.full", limit=MAX_BOARDS))
        name = self._names.get(slug, f"{slug}.toml")
        try:
            write_whole(self.folder / name, text.encode())
        except UnicodeEncodeError:
            raise BadInput(Phrase("error.file.not_text")) from None
        self._files.pop(name, None)

    def remove(self, slug: str) -> None:
        """Games that were played on the board keep their own copy of it."""
        if slug in RESERVED:
            raise BadInput(Phrase("error.board.built_in", name=slug))
        self._unlink(self._path(slug))
        self.boards()

    def _unlink(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
            flush(path.parent)
        except OSError as error:
            raise CompanionError(
                Phrase("error.file.unremovable", path=_legible(str(path)), cause=cause_of(error))
            ) from error

    def source(self, slug: str) -> str:
        """The text of a board's file, also of one with a mistake to mend."""
        if slug in FIXED_GAMES:
            raise BadInput(
                Phrase("error.board.no_file", game=board_text(FIXED_GAMES[slug].title), other=BUILT_IN[0])
            )
        return read_text(built_in_file(slug) if slug in BUILT_IN else self._path(slug))

    def _file_of(self, slug: str) -> str | None:
        """A file that has a mistake may have no slug, so it also goes by the name that the notice gives."""
        skipped = (name for name in self.mistakes() if _legible(name) == slug)
        return self._names.get(slug) or next(skipped, None)

    def _path(self, slug: str) -> Path:
        boards = self.boards()
        if (name := self._file_of(slug)) is None:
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
