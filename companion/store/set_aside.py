"""The folders into which the table has moved files out of its way, such as `before-restore-2`."""

import json
import mmap
import re
import shutil
import sqlite3
from collections.abc import Collection
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Literal, TypedDict, cast

from companion.base.refusals import Missing
from companion.base.text import Phrase
from companion.errors import CompanionError, cause_of
from companion.store import database, erasing, migrations
from companion.store.disk import FAILURES

Reason = Literal["before-restore", "damaged", "set-aside"]
BEFORE_RESTORE: Reason = "before-restore"
_NAME = re.compile(r"(before-restore|damaged|set-aside)-([0-9]+)")


class SetAside(TypedDict):
    """`games` is null unless the folder is from before a restore, and its database can be read."""

    name: str
    reason: Reason
    number: int
    bytes: int
    games: int | None


def _folders(data: Path) -> list[Path]:
    return [path for path in data.glob("*-*") if _NAME.fullmatch(path.name) and path.is_dir()]


def _count_games(folder: Path) -> int | None:
    options = "mode=ro&immutable=1"  # Or SQLite would make files beside it.
    with suppress(sqlite3.Error), closing(database.connect_file(folder / database.FILE_NAME, options)) as db:
        return int(db.execute("SELECT count(*) FROM games").fetchone()[0])
    return None


def _described(folder: Path) -> SetAside:
    reason, _, number = folder.name.rpartition("-")
    size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
    games = _count_games(folder) if reason == BEFORE_RESTORE else None
    return SetAside(
        name=folder.name, reason=cast(Reason, reason), number=int(number), bytes=size, games=games
    )


def listed(data: Path) -> list[SetAside]:
    """Those from restores come first, and the newest of each kind first."""
    return sorted(map(_described, _folders(data)), key=lambda each: (each["reason"], -each["number"]))


def find(data: Path, name: str) -> Path:
    if data / name not in _folders(data):
        raise Missing("no_such_set_aside")
    return data / name


def delete(folder: Path) -> None:
    try:
        shutil.rmtree(folder)
    except OSError as error:
        phrase = Phrase("error.file.unremovable", path=folder.name, cause=cause_of(error))
        raise CompanionError(phrase) from error


def erase(data: Path, erased: erasing.Erased) -> None:
    """Takes a deleted person out of all that is set aside.

    Files that cannot be opened as a database cannot be cleaned, so they go if they hold the name. The
    person's id gives away a file that has them under an earlier name.
    """
    traces = [*erased.names, *(person.id for person in erased.people)]
    for folder in _folders(data):
        path = folder / database.FILE_NAME
        if folder.name.startswith(BEFORE_RESTORE) and _erase_from(path, erased):
            continue
        files = [file for file in database.files_of(path) if file.is_file()]
        if any(_mentions(file, traces) for file in files):
            for file in files:
                file.unlink()
            with suppress(OSError):  # Boards that lie beside them stay.
                folder.rmdir()


def _erase_from(path: Path, erased: erasing.Erased) -> bool:
    """Says whether it could be done. A full disk is no reason to give a sound database up, so that raises."""
    if not path.exists():
        return False
    try:
        with closing(database.open_file(path)) as db:
            database.commit(db, [migrations.migrate, partial(erasing.erase, eraser=erasing.Eraser(erased))])
            db.execute("VACUUM")
    except database.NewerFormat:
        return False
    except FAILURES as error:
        if database.is_damage(error):
            return False
        phrase = Phrase("error.file.unwritable", path=path.parent.name, cause=cause_of(error))
        raise CompanionError(phrase) from error
    return True


def _mentions(file: Path, texts: Collection[str]) -> bool:
    if not file.stat().st_size:
        return False
    with file.open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return any(content.find(json.dumps(text).encode()) >= 0 for text in texts)
