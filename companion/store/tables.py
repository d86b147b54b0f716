"""The database's tables, and every way in which their rows change.

A change that the disk refused is tried again later, so making any of them twice does no more than once.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from sqlite3 import Connection

from companion.store.checked import Damaged, to_text
from companion.store.summary import Summary, parse_summary

LAST_VERSION = 2**62
Row = tuple[int, str]
"""A line of the log: the table's version, and the entry that made it as JSON."""

# A game's id is the version that began it, and its log is the versions from there to `ended`.
SCHEMA = """
CREATE TABLE log (version INTEGER PRIMARY KEY, entry TEXT NOT NULL);
CREATE TABLE games (id INTEGER PRIMARY KEY, ended INTEGER, summary TEXT);
CREATE TABLE standings (
    key TEXT PRIMARY KEY, name TEXT NOT NULL, games INTEGER NOT NULL, wins INTEGER NOT NULL
);
CREATE INDEX best_first ON standings (wins DESC, games);
CREATE TABLE faces (face INTEGER PRIMARY KEY, count INTEGER NOT NULL);
INSERT INTO faces VALUES (1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0);
CREATE TABLE kept (key TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = 1;
"""
"""Version 1 as it was first released. A new database starts from this and goes through the migrations."""

EVERY_COLUMN = """SELECT version, entry, id, ended, summary, standings.key, name, games, wins, face, count,
                  kept.key, value FROM log, games, standings, faces, kept LIMIT 0"""
ROWS_BETWEEN = """SELECT version, coalesce(CAST(entry AS TEXT), '') FROM log
                  WHERE version BETWEEN ? AND ? ORDER BY version"""
KEPT = "SELECT key, coalesce(CAST(value AS TEXT), '') FROM kept"
_ADD_STANDING = """INSERT INTO standings VALUES (?, ?, ?, ?) ON CONFLICT (key)
                   DO UPDATE SET games = games + excluded.games, wins = wins + excluded.wins"""


def rows_of(db: Connection, game_id: int, most: int | None = None) -> list[Row]:
    """A game's set-up and then its entries. One that was never put away runs up to the next game."""
    sql = """SELECT coalesce(ended, (SELECT min(id) - 1 FROM games WHERE id > :id), :last)
             FROM games WHERE id = :id"""
    end = db.execute(sql, {"id": game_id, "last": LAST_VERSION}).fetchone()
    rows = islice(db.execute(ROWS_BETWEEN, (game_id, end[0])), most) if end else ()
    texts: dict[str, str] = {}  # A long game has the same few rolls again and again, so keep each text once.
    return [(version, texts.setdefault(text, text)) for version, text in rows]


def stored_summaries(db: Connection) -> Iterator[Summary]:
    """Every summary that is not damaged, oldest first."""
    for (text,) in db.execute("SELECT summary FROM games WHERE ended NOT NULL ORDER BY id"):
        with suppress(Damaged):
            yield parse_summary(text)


def append(db: Connection, rows: Iterable[Row]) -> None:
    db.executemany("INSERT OR REPLACE INTO log VALUES (?, ?)", rows)


def begin_game(db: Connection, rows: list[Row]) -> None:
    db.execute("INSERT OR IGNORE INTO games (id) VALUES (?)", (rows[0][0],))
    append(db, rows)


def end_game(db: Connection, summary: Summary, last_version: int) -> None:
    sql = "UPDATE games SET ended = ?, summary = ? WHERE id = ? AND ended IS NULL"
    if db.execute(sql, (last_version, to_text(summary.to_json()), summary.id)).rowcount:
        _count(db, summary, 1)


def cut_game(db: Connection, game_id: int, version: int) -> None:
    """Drops the newest game's entries from `version` on, and the game too if that is its set-up."""
    db.execute("DELETE FROM log WHERE version >= ?", (version,))
    db.execute("DELETE FROM games WHERE id = ? AND id >= ?", (game_id, version))


def rewrite_summary(db: Connection, summary: Summary) -> None:
    """Leaves the totals as they were: call `recount` afterwards."""
    db.execute("UPDATE games SET summary = ? WHERE id = ?", (to_text(summary.to_json()), summary.id))


def delete_game(db: Connection, game_id: int) -> None:
    sql = "SELECT ended, summary FROM games WHERE id = ? AND ended NOT NULL"
    for ended, text in db.execute(sql, (game_id,)).fetchall():
        db.execute("DELETE FROM log WHERE version BETWEEN ? AND ?", (game_id, ended))
        db.execute("DELETE FROM games WHERE id = ?", (game_id,))
        try:
            _count(db, parse_summary(text), -1)
        except Damaged:
            recount(db)
        db.execute("DELETE FROM standings WHERE games <= 0")


def keep(db: Connection, key: str, text: str) -> None:
    db.execute("INSERT OR REPLACE INTO kept VALUES (?, ?)", (key, text))


def forget(db: Connection, key: str) -> None:
    db.execute("DELETE FROM kept WHERE key = ?", (key,))


def recount(db: Connection) -> None:
    """Works the leaderboard and the tally of faces out again from the summaries."""
    db.execute("DELETE FROM standings")
    db.execute("UPDATE faces SET count = 0")
    for summary in stored_summaries(db):
        _count(db, summary, 1)


def _count(db: Connection, summary: Summary, sign: int) -> None:
    for line in summary.standings():
        db.execute(_ADD_STANDING, (line.key, line.name, sign * line.games, sign * line.wins))
    for face, count in enumerate(summary.faces, start=1):
        db.execute("UPDATE faces SET count = count + ? WHERE face = ?", (sign * count, face))
