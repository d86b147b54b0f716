"""The database as it goes into a backup, and as it comes out of one. A long history is never in memory."""

import io
import secrets
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

from companion.base.writing import flush
from companion.store import database, migrations, tables
from companion.store.checked import Damaged, parse_text, to_text
from companion.store.people import KEY_PREFIX
from companion.store.summary import parse_summary

RESTORED_KEY = "restored"
"""A mark that changes with each restore, so that open pages know to start afresh."""
_LARGEST_VERSION = 2**52  # A page counts exactly only a little further.


def goes_in_backup(key: str) -> bool:
    """Whether a backup takes this kept value. Any other, such as the joined phones, stays with its table."""
    return key in ("preferences", "version", migrations.DONE_KEY) or key.startswith(KEY_PREFIX)


@contextmanager
def for_backup(
    db: sqlite3.Connection,
    unsaved: Iterable[database.Change],
    scratch: Path | None,
    is_unwanted: Callable[[], bool],
) -> Iterator[IO[bytes]]:
    """The family's part of the database at one moment. It is made at `scratch`, or else in memory."""
    address = scratch.absolute().as_uri() if scratch else f"file:/{secrets.token_hex(8)}?vfs=memdb"
    try:
        if scratch:
            scratch.unlink(missing_ok=True)
            scratch.touch(0o600)
        with (
            closing(database.connect(address)) as copy,
            database.until(is_unwanted, db),
            database.until(is_unwanted, copy),
        ):
            for each in (db, copy):
                each.execute("PRAGMA secure_delete = ON")  # A deleted row would otherwise stay in the file.
                each.execute("PRAGMA cache_size = -128")  # Each request's thread would keep a larger one.
            db.execute("VACUUM INTO ?", (address,))
            database.commit(
                copy, [_drop_foreign_objects, *unsaved, _drop_tables_own_values, _reopen_damaged_games]
            )
            content = b"" if scratch else copy.serialize()
        with scratch.open("rb") if scratch else io.BytesIO(content) as file:
            yield file
    finally:
        if scratch:
            scratch.unlink(missing_ok=True)


def check_and_migrate(path: Path) -> None:
    """Makes a database that someone has sent fit for this release. Raises `NewerFormat` or `Damaged`."""
    try:
        with closing(database.connect_file(path)) as db:
            _check(db)
            database.commit(db, [migrations.migrate, tables.recount])
    except sqlite3.Error as error:
        if database.is_disk_fault(error):
            raise
        raise Damaged(str(error)) from error
    except (UnicodeDecodeError, OverflowError) as error:
        raise Damaged(str(error)) from error
    flush(path)


def carry_over(path: Path, tables_own: Mapping[str, str], version: int) -> None:
    """Gives a restored database the table's own kept values, and a version above any that a page has seen."""

    def change(db: sqlite3.Connection) -> None:
        for key, text in tables_own.items():
            tables.keep(db, key, text)
        tables.keep(db, RESTORED_KEY, to_text(secrets.token_hex(4)))
        tables.keep(db, "version", to_text(max(_last_version(db), version + 1)))

    with closing(database.open_file(path)) as db:
        database.commit(db, [_drop_tables_own_values, change])


def _drop_tables_own_values(db: sqlite3.Connection) -> None:
    """Emptying the table wipes its pages whole, with any stray copy of a row that SQLite had moved."""
    rows = [(key, text) for key, text in db.execute(tables.KEPT) if goes_in_backup(str(key))]
    db.execute("DELETE FROM kept")
    for key, text in rows:
        tables.keep(db, key, text)


def _drop_foreign_objects(db: sqlite3.Connection) -> None:
    """Someone may have added an index or a view with a tool of their own, and a restore would refuse it."""
    ours = _our_schemas()
    for kind, name, sql in db.execute("SELECT type, name, sql FROM sqlite_master").fetchall():
        if _squeezed(sql) not in ours:
            quoted = name.replace('"', '""')
            db.execute(f'DROP {kind} IF EXISTS "{quoted}"')


def _reopen_damaged_games(db: sqlite3.Connection) -> None:
    """A restore would refuse a damaged summary. A game that has none is summed up again from its log."""
    damaged = []
    for game_id, text in db.execute("SELECT id, summary FROM games WHERE ended NOT NULL"):
        try:
            parse_summary(text)
        except Damaged:
            damaged.append((game_id,))
    db.executemany("UPDATE games SET ended = NULL, summary = NULL WHERE id = ?", damaged)


def _check(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA trusted_schema = OFF")
    if db.execute("PRAGMA user_version").fetchone()[0] > database.FORMAT_VERSION:
        raise database.NewerFormat
    if not _schema(db) <= _our_schemas():  # A trigger or a view is code, so this comes before any query.
        raise Damaged("it holds something that is not ours")
    database.check_format(db)
    database.check_contents(db)
    for _, text in db.execute(tables.KEPT):
        parse_text(text)
    if not _last_version(db) < _LARGEST_VERSION:
        raise Damaged("its versions are out of range")


def _last_version(db: sqlite3.Connection) -> int:
    sql = """SELECT max(coalesce((SELECT max(version) FROM log), 0),
                        coalesce((SELECT CAST(value AS INTEGER) FROM kept WHERE key = 'version'), 0))"""
    return int(db.execute(sql).fetchone()[0])


def _squeezed(sql: object) -> str:
    return "".join(str(sql).split())


def _schema(db: sqlite3.Connection) -> set[str]:
    return {_squeezed(sql) for (sql,) in db.execute("SELECT sql FROM sqlite_master")}


def _our_schemas() -> set[str]:
    """Every table and index that this release or an earlier one has made."""
    with closing(database.new_in_memory()) as db:
        known = _schema(db)
        for migration in migrations.MIGRATIONS:
            migration(db)
            known |= _schema(db)
    return known
