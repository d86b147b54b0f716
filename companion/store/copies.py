"""The database as it goes into a backup, and as it comes out of one."""

import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path

from companion.store import database, migrations, tables
from companion.store.checked import Damaged, parse_text, to_text

RESTORED_KEY = "restored"
"""A mark that changes with each restore, so that open pages know to start afresh."""
PHONES_KEY = "phones"
_LARGEST_VERSION = 2**52  # A page counts exactly only a little further.


def for_backup(db: sqlite3.Connection, unsaved: Iterable[database.Change]) -> bytes:
    """The whole database at one moment. Who may join stays with the table, so that is left out."""
    with closing(database.new_in_memory()) as copy:
        db.backup(copy)
        database.commit(copy, unsaved)
        for key in (PHONES_KEY, RESTORED_KEY):
            tables.forget(copy, key)
        copy.execute("VACUUM")  # A deleted row would otherwise still be in the file.
        return copy.serialize()


def write_from_backup(content: bytes, path: Path) -> None:
    """Checks a database that someone has sent, and writes it to `path`. Raises `NewerFormat` or `Damaged`."""
    try:
        with closing(database.from_bytes(bytearray(content))) as db:
            _check(db)
            database.commit(db, [migrations.migrate, tables.recount])
            database.write_copy(db, path)
    except (sqlite3.Error, UnicodeDecodeError, OverflowError) as error:
        raise Damaged(str(error)) from error


def carry_over(path: Path, kept: Mapping[str, object], version: int) -> None:
    """Gives a restored database these kept values, and a version above any that a page has seen."""

    def change(db: sqlite3.Connection) -> None:
        for key, value in {**kept, "version": max(_last_version(db), version + 1)}.items():
            tables.keep(db, key, to_text(value))

    with closing(database.open_file(path)) as db:
        database.commit(db, [change])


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


def _schema(db: sqlite3.Connection) -> set[str]:
    return {"".join(str(sql).split()) for (sql,) in db.execute("SELECT sql FROM sqlite_master")}


def _our_schemas() -> set[str]:
    """Every table and index that this release or an earlier one has made."""
    with closing(database.new_in_memory()) as db:
        known = _schema(db)
        for migration in migrations.MIGRATIONS:
            migration(db)
            known |= _schema(db)
    return known
