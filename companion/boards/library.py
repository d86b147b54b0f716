"""Lists, saves and removes the boards that a table offers: the built-in ones and the family's own files.

    slug, board = library.add('name = "Big Race!"\\nlength = 30')    # Writes big-race.toml in the folder.
    library.boards()["big-race"].name                               # "Big Race!"

"Big Race!" is the title, which players see. "big-race" is the slug: the file's name in a form that is safe in
an address. Games and LED maps use the slug, so it stays the same when the title changes.

The folder is looked at afresh each time, so a file that is copied into it is offered at once. A file with a
mistake is left out, and a notice says why.
"""

import dataclasses
import re
import threading
import unicodedata
import zlib
from collections.abc import Mapping
from pathlib import Path

from companion.base import fields
from companion.base.health import Health
from companion.base.reading import read_text
from companion.base.text import Phrase, board_text, languages
from companion.base.writing import flush, write_whole
from companion.boards.board_file import BUILT_IN, built_in_boards, built_in_file, read_board
from companion.boards.editing import with_keys
from companion.boards.folder import File, read_folder
from companion.errors import BadInput, CompanionError, cause_of
from companion.rules.board import Board
from companion.rules.record import FIXED_GAMES

MAX_BOARDS = 100
RESERVED = (*BUILT_IN, *FIXED_GAMES)
_LONGEST_SLUG = 48  # At four bytes a character, this still fits a file name.


class BoardExists(BadInput):
    """Saving would replace a board, or undo what was done to it elsewhere, and nobody asked for that."""


def _plain(name: str) -> str:
    """Two titles count as the same if they are alike in this form."""
    plain = re.sub("['’\ufe0f]", "", unicodedata.normalize("NFKC", name[:255]).lower())
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()
    symbols = [f"{ord(c):x}" for c in plain if unicodedata.category(c) == "So"]
    return "-".join(words or ["board", *symbols])


def slug_of(name: str) -> str:
    """A name that is safe as a file's and in an address: letters and digits of any script, and dashes.

    >>> slug_of("Léa’s Big Race!"), slug_of("../宇宙")
    ('léas-big-race', '宇宙')
    """
    return _plain(name)[:_LONGEST_SLUG].strip("-")


def _own_slug(name: str) -> str:
    slug = slug_of(name)
    return f"my-{slug}" if slug in RESERVED else slug


def _our_titles() -> set[str]:
    """The titles of our own games, made plain, in every language."""
    titles = [*(board.name for board in built_in_boards().values()), *(g.title for g in FIXED_GAMES.values())]
    return {_plain(board_text(title).say(language)) for title in titles for language in languages()}


def _titles_like(title: str, language: str, taken: int) -> list[str]:
    """The titles to try in turn. At least one is free, however many are `taken`.

    >>> _titles_like("The Game of the Goose", "en", 0)
    ['Our Game of the Goose', 'Our Game of the Goose 2']
    """
    if _plain(title) in _our_titles():
        ours = board_text(title).say(language).removeprefix("The ")
        title = Phrase("page.boards.ours", title=ours).say(language)
    return [title[:40], *(f"{title[:35]} {number}" for number in range(2, taken + 3))]


def revision_of(text: str) -> str:
    """A mark that changes whenever a file's text does."""
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


class BoardLibrary:
    """Reads, saves and removes the files in `folder`, and tells `health` of each that cannot be played.

    Any thread may call. Notices are given under the library's lock, so that they keep their order.
    """

    def __init__(self, folder: Path, health: Health | None = None) -> None:
        self.folder = folder
        self._health = health
        self._lock = threading.RLock()
        self._files: dict[str, File] = {}
        self._names: dict[str, str] = {}  # The name of each slug's file.
        self._mistakes: dict[str, Phrase] = {}

    def boards(self) -> Mapping[str, Board]:
        """Looks at the folder each time, but reads only the files that have changed."""
        with self._lock:
            self._files = read_folder(self.folder, self._files)
            boards = dict(built_in_boards())
            names: dict[str, str] = {}
            mistakes: dict[str, Phrase] = {}
            for name, (holds, stem, _) in self._files.items():
                if stem is not None:
                    slug = _own_slug(stem)
                    if names.setdefault(slug, name) != name:
                        holds = Phrase("error.board.same_name", other=_legible(names[slug]))
                if isinstance(holds, Board):
                    boards[slug] = holds
                else:
                    mistakes[name] = holds
            mended = self._mistakes.keys() - mistakes.keys()
            self._names, self._mistakes = names, mistakes
            if self._health:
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

    def add(self, text: str, *, replace: bool = False, language: str = "en") -> tuple[str, Board]:
        """Checks a board file and keeps it, comments and all, under the slug of the board's title.

        A copy that still has the title of one of our games gets a title of its own, in this `language`.
        """
        board = read_board(text)
        slug = _own_slug(slug_of(board.name))  # As it will be made again, from its file's name.
        with self._lock:
            boards = self.boards()
            if slug not in self._names:  # It may be a board that has been renamed, whose file has not.
                own = (key for key in self._names if key in boards)
                slug = next((key for key in own if slug_of(boards[key].name) == slug_of(board.name)), slug)
            if _plain(board.name) in _our_titles():
                text = self._titled(text, board.name, slug, language)
                board = read_board(text)
            if slug in self._names and boards.get(slug) != board and not replace:
                raise BoardExists(Phrase("error.board.exists", name=slug))
            self._write(slug, text)
            self.boards()
        return slug, board

    def save(self, text: str, edits: str | None, revision: str | None, language: str = "en") -> str:
        """Keeps the editor's text in place of the board that it `edits`, or as a new one, and gives its slug.

        If that board's file no longer has the `revision` that the editor opened, nothing is written. The same
        save may come twice, when its answer was lost, and then finds the board that it made the first time.
        """
        board = read_board(text)
        with self._lock:
            file = self._file_of(edits) if edits else None
            slug = next((key for key, name in self._names.items() if name == file), None)
            if (same := self._saved_as(text, board, language, slug)) and (slug or not file):
                return same
            if revision and not file:
                raise BoardExists(Phrase("error.board.removed"))
            if revision and file and revision_of(read_text(self.folder / file)) != revision:
                raise BoardExists(Phrase("error.board.changed"))
            text = self._titled(text, board.name, slug, language)
            slug = slug or self._free_slug(read_board(text).name)
            self._write(slug, text)
            if file and file not in self._names.values():  # Its old name or place kept it from being read.
                self._unlink(self.folder / file)
            self.boards()
        return slug

    def _saved_as(self, text: str, board: Board, language: str, only: str | None) -> str | None:
        """The board whose file is just what saving this text makes. It may be asked of `only` one."""
        boards = self.boards()
        titles = _titles_like(board.name, language, len(boards))
        for slug in [only] if only else list(self._names):
            saved = boards.get(slug)
            if not saved or saved.name not in titles or saved != dataclasses.replace(board, name=saved.name):
                continue
            if self.source(slug) in (text, with_keys(text, {"name": saved.name})):
                return slug
        return None

    def _titled(self, text: str, title: str, slug: str | None, language: str) -> str:
        """The text with a title that no other game has."""
        taken = {_plain(board.name) for key, board in self.boards().items() if key != slug} | _our_titles()
        free = next(each for each in _titles_like(title, language, len(taken)) if _plain(each) not in taken)
        return text if free == title else with_keys(text, {"name": free})

    def _free_slug(self, title: str) -> str:
        first = _own_slug(title)
        others = (f"{first[: _LONGEST_SLUG - 5]}-{number}" for number in range(2, len(self._names) + 3))
        # A slug is made again from its file's name, and what was cut short may not come out the same.
        return next(slug for slug in map(_own_slug, (first, *others)) if slug not in self._names)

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
            advice = fields.suggestion(slug, boards)
            raise BadInput(Phrase("error.board.unknown", name=fields.quoted(slug), advice=advice))
        return self.folder / name


def _legible(text: str) -> str:
    """A file's name may hold bytes that are not UTF-8, which no page could be sent."""
    return text.encode(errors="replace").decode()
