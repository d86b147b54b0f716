"""The SQLite file: opening, checking, copying and moving it without ever harming what it holds."""

import os
import secrets
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.base.health import log
from companion.base.writing import flush, make_folder, move, write_whole
from companion.store import tables
from companion.store.checked import Damaged
from companion.store.summary import parse_summary
from companion.store.write_ahead import MARKS, WriteAheadLog, parse_log

FORMAT_VERSION = 3
FILE_NAME = "games.sqlite3"
CHECK_AT_START_BYTES = 2 * 1024 * 1024
"""A larger file is checked in the background, so that a long history does not slow the start."""

Change = Callable[[sqlite3.Connection], None]
_STEPS_BETWEEN_LOOKS = 20_000
_JOURNAL_MODE = slice(18, 20)  # In the file's header: 1 and 1 without a write-ahead log, 2 and 2 with one.


class NewerFormat(Exception):
    """The database was written by a later release."""


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: Exception) -> bool:
    """Whether SQLite or a checked parse found fault with the contents. A full disk or a bug is not damage."""
    return isinstance(error, Damaged) or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_disk_fault(error: Exception) -> bool:
    return _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


def files_of(path: Path) -> tuple[Path, Path, Path]:
    """The write-ahead log, its index, and the database itself."""
    return Path(f"{path}-wal"), Path(f"{path}-shm"), path


def _decode(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return "\ufffd"  # No parse accepts this, and the rows after it can still be read.


def connect(target: str) -> sqlite3.Connection:
    # Each commit sets the file's mark with a new statement, and a larger cache would only fill with those.
    db = sqlite3.connect(
        target, uri=True, timeout=0.5, isolation_level=None, check_same_thread=False, cached_statements=16
    )
    db.text_factory = _decode
    return db


def connect_file(path: Path, options: str = "mode=rw") -> sqlite3.Connection:
    """Opens a file that is already there, with none of the checks that `open_file` makes."""
    return connect(f"{path.absolute().as_uri()}?{options}")


def read_only(path: Path) -> sqlite3.Connection:
    return connect_file(path, "mode=ro")


@contextmanager
def until(is_unwanted: Callable[[], bool], db: sqlite3.Connection) -> Iterator[None]:
    """A long statement in this block fails soon after it has become unwanted."""
    db.set_progress_handler(is_unwanted, _STEPS_BETWEEN_LOOKS)
    try:
        yield
    finally:
        db.set_progress_handler(None, 0)


def check_format(db: sqlite3.Connection) -> None:
    try:
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT_VERSION:
            raise NewerFormat(version)
        if version < 1:
            raise Damaged("it is some other program's database")
        db.execute(tables.EVERY_COLUMN)
    except sqlite3.OperationalError as error:
        if _code(error) == sqlite3.SQLITE_ERROR:
            raise Damaged(str(error)) from error
        raise
    except UnicodeDecodeError as error:  # SQLite's complaint about a garbled schema quotes the garble.
        raise Damaged("its schema is garbled") from error


def check_contents(db: sqlite3.Connection) -> None:
    if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise Damaged(verdict)
    for (text,) in db.execute("SELECT summary FROM games WHERE ended NOT NULL"):
        parse_summary(text)


def _log_of(path: Path) -> WriteAheadLog:
    try:
        return parse_log(files_of(path)[0].read_bytes())
    except FileNotFoundError:
        return parse_log(b"")


def _inspect(path: Path) -> None:
    """Looks read-only first: a writer would fold the write-ahead log into a file that we must leave alone."""
    with path.open("rb") as file:
        header = file.read(100)
    if not header:
        raise Damaged("it is empty")
    if not set(header[_JOURNAL_MODE]) <= {1, 2}:  # SQLite would open it, and then refuse every write.
        raise Damaged("its header is damaged")
    recent = _log_of(path)
    if not recent.continues(header):
        _set_stale_log_aside(path)
    elif recent.has_lost_commits:
        raise Damaged("its write-ahead log is damaged")
    with closing(read_only(path)) as db:
        check_format(db)
        if path.stat().st_size <= CHECK_AT_START_BYTES:
            check_contents(db)


def _set_stale_log_aside(path: Path) -> None:
    if folder := set_aside(files_of(path)[:2], "set-aside"):
        log.info("The write-ahead log of a database that is no longer here was moved to %s.", folder)


def open_file(path: Path) -> sqlite3.Connection:
    """Opens the database for writing, or makes a new one if there is none."""
    if path.exists():
        _inspect(path)
        if not os.access(path, os.W_OK):
            raise PermissionError(13, "the file is read-only")
    else:
        _set_stale_log_aside(path)
        with closing(new_in_memory()) as empty:
            write_copy(empty, path)
    db = connect_file(path)
    try:
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA cache_size = -128")
        # A table that is switched off at the wall never closes the file, so the log must not hold it all.
        db.execute("PRAGMA wal_autocheckpoint = 100")
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        # A fresh mark tells this run's log from that of any backup. A full disk is no reason to stop here.
        with suppress(sqlite3.OperationalError):
            db.execute(f"PRAGMA application_id = {secrets.randbelow(MARKS)}")
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except BaseException:
        db.close()
        raise
    return db


def commit(db: sqlite3.Connection, changes: Iterable[Change]) -> None:
    """Makes all of the changes or none, and moves on the mark that ties the write-ahead log to its file."""
    try:
        db.execute("BEGIN IMMEDIATE")
        for change in changes:
            change(db)
        mark = db.execute("PRAGMA application_id").fetchone()[0]
        db.execute(f"PRAGMA application_id = {(mark + 1) % MARKS}")
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def new_in_memory() -> sqlite3.Connection:
    db = connect(":memory:")
    db.executescript(tables.SCHEMA)
    return db


def copy_in_memory(path: Path) -> sqlite3.Connection:
    """The file with its write-ahead log, unchecked. SQLite cannot read the two in a read-only folder."""
    content, recent = bytearray(path.read_bytes()), _log_of(path)
    if recent.continues(bytes(content[:100])):
        recent.apply_to(content)
    content[_JOURNAL_MODE] = b"\1\1"  # In memory there can be no write-ahead log.
    db = connect(":memory:")
    db.deserialize(content)
    return db


def write_copy(db: sqlite3.Connection, path: Path) -> None:
    """Writes a whole database as one file. It appears all at once, so an empty file is always damage."""
    content = bytearray(db.serialize())
    content[_JOURNAL_MODE] = b"\2\2"
    write_whole(path, bytes(content), private=True)


def next_folder(parent: Path, reason: str) -> Path:
    """A name such as `damaged-3`, with a number above those that are there."""
    numbers = [path.name.removeprefix(f"{reason}-") for path in parent.glob(f"{reason}-*")]
    return parent / f"{reason}-{max(map(int, filter(str.isdecimal, numbers)), default=0) + 1}"


def set_aside(files: Iterable[Path], reason: str, *, copy: bool = False) -> Path | None:
    """Moves or copies those of the files that exist into a new folder beside them, such as `damaged-1`."""
    present = [file for file in files if file.exists()]
    if not present:
        return None
    folder = next_folder(present[0].parent, reason)
    make_folder(folder)
    if not copy:
        for file in present:
            move(file, folder / file.name)
        return folder
    try:
        flush(*(Path(shutil.copy(file, folder)) for file in present), folder)
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder
