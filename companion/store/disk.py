"""Gets changes onto the disk, and keeps the table going when the disk or the file lets it down."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

from companion.base.health import Health, log
from companion.base.text import Phrase
from companion.base.writing import flush, make_folder, move
from companion.errors import CompanionError, cause_of
from companion.store import database, migrations
from companion.store.checked import Damaged
from companion.store.database import Change
from companion.store.salvage import salvage

FAILURES = (sqlite3.Error, OSError, CompanionError, Damaged)


def _identity(file: Path) -> int | None:
    """A number that changes when the file is removed, or another takes its name."""
    try:
        return file.stat().st_ino
    except OSError:
        return None


class Disk:
    """The one connection that writes. With no `path`, or no usable file, the database is in memory.

    Any thread may call `reading`, `compact` and `finds_damage`. The other methods are for one thread at a
    time. `restate` writes what the table holds in memory, and is called after a repair.
    """

    def __init__(self, path: Path | None, health: Health, restate: Change) -> None:
        self._path = path
        self._health = health
        self._restate = restate
        self.unsaved: list[Change] = []
        self._since_copy: list[Change] | None = None  # What was saved while `compact` is at work.
        self._is_behind = False  # Whether the dashboard says that saving has failed.
        self._files: dict[Path, int | None] = {}  # The `_identity` of each when we opened it.
        # Readers hold this. The writer takes it only to swap files, or to change a database in memory.
        self._readers = threading.RLock()
        self.was_repaired = False
        self._db = database.new_in_memory()
        if path:
            self._start(path)
        self._migrate()

    def close(self) -> None:
        self.catch_up()
        with self._readers:
            self._db.close()
            self._path = None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A connection for looking at what has been saved. SQLite lets the writer carry on meanwhile."""
        with self._readers:
            if self._path is None:
                yield self._db
            else:
                with closing(database.read_only(self._path)) as db:
                    yield db

    def reading_at_length(self) -> AbstractContextManager[sqlite3.Connection]:
        """Like `reading`, but other readers of a file need not wait for this one."""
        return closing(database.read_only(path)) if (path := self._path) else self.reading()

    def write(self, *changes: Change) -> None:
        """Returns once the changes are synced, or else reports the fault and keeps them for `catch_up`."""
        self.unsaved += changes
        try:
            self._save()
        except FAILURES as error:
            if database.is_damage(error):
                self.repair()
            else:
                self._is_behind = True
                self._health.fault("store", Phrase("health.store.full", cause=cause_of(error)))

    def write_move(self, change: Change) -> None:
        """Like `write`, but in memory it waits for the next write, so that a roll never meets a reader."""
        if self._path:
            self.write(change)
        else:
            self.unsaved.append(change)

    def catch_up(self) -> None:
        """Saves what the disk refused before, and writes the file again if someone has removed it."""
        if self._path and (self.unsaved or self._is_behind or self._lost_files()):
            self.write()

    def compact(self, lock: AbstractContextManager[object]) -> bool:
        """Writes the file afresh, so that nothing deleted is left in its bytes. False if it could not.

        `lock` is the writers'. It is held only to add to the copy what they wrote while that was being made.
        """
        with lock:
            path, original, self._since_copy = self._path, self._db, []
        try:
            if path is None:
                with lock, self._readers:
                    self._db.execute("VACUUM")
                return True
            with _fresh_copy(path, lambda: self._path is None) as draft, lock, self._readers:
                return self._db is original and self._swap(path, draft)
        except FAILURES:
            return False
        finally:
            with lock:
                self._since_copy = None

    def _swap(self, path: Path, draft: Path) -> bool:
        """Puts the compacted copy in place. At every moment, the file at `path` has all that was saved."""
        with closing(database.connect_file(draft)) as copy:
            database.commit(copy, self._since_copy or ())
        if self._lost_files() or self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            return False
        self._db.close()
        try:
            for file in database.files_of(path)[:2]:
                file.unlink(missing_ok=True)
            move(draft, path)
        finally:
            try:
                self._open(path)
            except FAILURES as error:
                self._stop_saving(error)
        return True

    def finds_damage(self) -> bool:
        """Reads all of a file that was too large to check at the start, while play and reading go on."""
        path = self._path
        try:
            if path and path.stat().st_size > database.CHECK_AT_START_BYTES:
                with closing(database.read_only(path)) as db:
                    database.check_contents(db)
        except FAILURES as error:
            return database.is_damage(error) and not self._lost_files()
        return False

    def repair(self, *changes: Change) -> None:
        """Sets the damaged file aside as it is, and starts a new one with all that can still be read."""
        self.was_repaired = True
        self.unsaved += changes
        path = self._path
        with self._readers:
            sound = database.new_in_memory()
            try:
                if path and path.exists():
                    with closing(database.copy_in_memory(path)) as source:
                        sound = salvage(source)
                else:
                    sound = salvage(self._db)
                database.commit(sound, [migrations.migrate, *self.unsaved, self._restate])
                self.unsaved = []
                if path:
                    folder = self._replace(path, sound, list(database.files_of(path)), "damaged")
                    sound.close()
                    if folder:
                        say = Phrase("health.store.damaged", folder=folder.name)
                        self._health.fault("store:damaged", say)
                else:
                    self._use(sound)
            except FAILURES as error:
                self._go_on_in_memory(sound, error)

    def recover_from(self, error: Exception) -> None:
        """For a file that could not be opened or read at the start."""
        if database.is_damage(error):
            self.repair()
        else:
            self._stop_saving(error)

    def _stop_saving(self, error: Exception) -> None:
        """Leaves a file that cannot be used alone, and goes on from a copy in memory."""
        if self._path:
            self._go_on_in_memory(_readable_copy(self._path), error)

    def _start(self, path: Path) -> None:
        try:
            make_folder(path.parent)
            self._open(path)
        except database.NewerFormat:
            self._path = None
            self._health.fault("store", Phrase("health.store.newer"))
        except FAILURES as error:
            self.recover_from(error)

    def _migrate(self) -> None:
        try:
            is_due = bool(migrations.due(self._db))
        except FAILURES:
            is_due = True  # The write meets the same fault, and deals with it.
        if is_due:
            self.write(migrations.migrate)

    def _open(self, path: Path) -> None:
        self._use(database.open_file(path))
        self._files = {file: _identity(file) for file in database.files_of(path)}
        self._report_saving()

    def _use(self, db: sqlite3.Connection) -> None:
        self._db.close()
        self._db = db

    def _go_on_in_memory(self, db: sqlite3.Connection, error: Exception) -> None:
        self._path = None
        self._use(db)
        self._health.fault("store", Phrase("health.store.unwritable", cause=cause_of(error)))

    def _report_saving(self) -> None:
        self._is_behind = False
        self._health.ok("store", Phrase("health.store.ok"))

    def _lost_files(self) -> list[Path]:
        """The names that no longer lead to the files that we have open."""
        return [file for file, identity in self._files.items() if _identity(file) != identity]

    def _save(self) -> None:
        path = self._path
        if path and (lost := self._lost_files()):
            with self._readers:  # A removed file lives on while we have it open, so all of it can be saved.
                self._replace(path, self._db, lost, "set-aside")
            log.warning("%s was removed or replaced while in use, and has been written again.", lost[-1])
        with nullcontext() if self._path else self._readers:
            database.commit(self._db, self.unsaved)
        if self._since_copy is not None:
            self._since_copy += self.unsaved
        self.unsaved = []
        if self._is_behind and self._path:
            self._report_saving()

    def _replace(self, path: Path, db: sqlite3.Connection, to_keep: list[Path], reason: str) -> Path | None:
        """Makes `db` the database at `path`. Nothing is moved until its copy is safely on the disk."""
        draft = path.with_name(f".{path.name}.draft")
        database.write_copy(db, draft)
        # Closing a database writes to it, and Windows cannot move one that is open, so that one is copied.
        is_open = any(file in self._files and file not in self._lost_files() for file in to_keep)
        folder = database.set_aside(to_keep, reason, copy=is_open)
        self._db.close()
        try:
            for file in database.files_of(path)[:2]:
                file.unlink(missing_ok=True)
            draft.replace(path)
            self._open(path)
        except FAILURES as error:
            self._go_on_in_memory(_readable_copy(draft if draft.exists() else path), error)
        return folder


@contextmanager
def _fresh_copy(path: Path, is_unwanted: Callable[[], bool]) -> Iterator[Path]:
    """A file beside the database that has only its rows, and none of its free space."""
    draft = path.with_name(f".{path.name}.fresh")
    try:
        for left_by_a_power_cut in path.parent.glob(f"{draft.name}*"):
            left_by_a_power_cut.unlink()
        draft.touch(0o600)
        with closing(database.read_only(path)) as db, database.until(is_unwanted, db):
            db.execute("VACUUM INTO ?", (draft.absolute().as_uri(),))
        flush(draft)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _readable_copy(path: Path) -> sqlite3.Connection:
    """As much of a file as can be read, in memory, for when nothing can be written."""
    try:
        db = database.copy_in_memory(path)
    except FAILURES:
        return database.new_in_memory()
    try:
        database.check_format(db)
        database.check_contents(db)
    except database.NewerFormat:
        db.close()
        return database.new_in_memory()
    except FAILURES:
        with closing(db):
            return salvage(db)
    return db
