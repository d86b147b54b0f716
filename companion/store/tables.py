"""The database's tables, and every way in which their rows change.

A change that the disk refused is tried again later, so making any of them twice does no more than once.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, pairwise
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

# A game that was taken up again has a break: its log stops at `put_away` and goes on at `taken_up`.
BREAKS = """CREATE TABLE IF NOT EXISTS breaks (
    taken_up INTEGER PRIMARY KEY, game INTEGER NOT NULL, put_away INTEGER NOT NULL
)"""
CAN_RESUME = """instr(summary, '"can_resume":true')"""

EVERY_COLUMN = """SELECT version, entry, id, ended, summary, standings.key, name, games, wins, face, count,
                  kept.key, value FROM log, games, standings, faces, kept LIMIT 0"""
ROWS_BETWEEN = """SELECT version, coalesce(CAST(entry AS TEXT), '') FROM log
                  WHERE version BETWEEN ? AND ? ORDER BY version"""
KEPT = "SELECT key, coalesce(CAST(value AS TEXT), '') FROM kept"
_ADD_STANDING = """INSERT INTO standings VALUES (?, ?, ?, ?) ON CONFLICT (key)
                   DO UPDATE SET games = games + excluded.games, wins = wins + excluded.wins"""


def _breaks(db: Connection, where: str, *values: int) -> list[tuple[int, int, int]]:
    """Each has the game, `put_away` and `taken_up`. A file that could not be migrated has no such table."""
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'breaks'").fetchone():
        return []
    return db.execute(f"SELECT game, put_away, taken_up FROM breaks {where}", values).fetchall()


def latest_game(db: Connection) -> int | None:
    """The id of the game that was last begun or taken up."""
    newest: int | None = db.execute("SELECT max(id) FROM games").fetchone()[0]
    later = _breaks(db, "WHERE taken_up > ? ORDER BY taken_up DESC LIMIT 1", newest or 0)
    return later[0][0] if later else newest


def ranges_of(db: Connection, game_id: int) -> list[tuple[int, int]]:
    """The first and last version of each stretch of a game's log. An open one runs up to the next game."""
    found = db.execute("SELECT ended FROM games WHERE id = ?", (game_id,)).fetchone()
    if found is None:
        return []
    breaks = _breaks(db, "WHERE game = ? ORDER BY taken_up", game_id)
    firsts, ended = [game_id, *(taken_up for _, _, taken_up in breaks)], found[0]
    if ended is None:
        begun = db.execute("SELECT min(id) FROM games WHERE id > ?", (firsts[-1],)).fetchone()[0]
        later = _breaks(db, "WHERE taken_up > ? ORDER BY taken_up LIMIT 1", firsts[-1])
        ended = min(begun or LAST_VERSION, later[0][2] if later else LAST_VERSION) - 1
    return list(zip(firsts, [*(put_away for _, put_away, _ in breaks), ended], strict=True))


def rows_of(db: Connection, game_id: int, most: int | None = None) -> list[Row]:
    """A game's set-up and then its entries."""
    rows = chain.from_iterable(db.execute(ROWS_BETWEEN, span) for span in ranges_of(db, game_id))
    texts: dict[str, str] = {}  # A long game has the same few rolls again and again, so keep each text once.
    return [(version, texts.setdefault(text, text)) for version, text in islice(rows, most)]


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
    for (before, _), (after, _) in pairwise(rows):
        if after > before + 1:
            _add_break(db, rows[0][0], before, after)


def take_up_game(db: Connection, game_id: int, put_away: int, row: Row) -> None:
    """Opens a game again. It leaves the totals until it is next put away."""
    _reopen(db, game_id)
    _add_break(db, game_id, put_away, row[0])
    append(db, [row])


def _add_break(db: Connection, game_id: int, put_away: int, taken_up: int) -> None:
    db.execute(BREAKS)  # A salvage writes its games before it is migrated.
    db.execute("INSERT OR REPLACE INTO breaks VALUES (?, ?, ?)", (taken_up, game_id, put_away))


def _reopen(db: Connection, game_id: int) -> None:
    """Takes a game that was put away out of the history and the totals."""
    if found := db.execute(
        "SELECT summary FROM games WHERE id = ? AND ended NOT NULL", (game_id,)
    ).fetchone():
        db.execute("UPDATE games SET ended = NULL, summary = NULL WHERE id = ?", (game_id,))
        try:
            _count(db, parse_summary(found[0]), -1)
        except Damaged:
            recount(db)
        db.execute("DELETE FROM standings WHERE games <= 0")


def end_game(db: Connection, summary: Summary, last_version: int) -> None:
    sql = "UPDATE games SET ended = ?, summary = ? WHERE id = ? AND ended IS NULL"
    if db.execute(sql, (last_version, to_text(summary.to_json()), summary.id)).rowcount:
        _count(db, summary, 1)


def cut_game(db: Connection, game_id: int, version: int) -> None:
    """Drops a game's entries from `version` on, and the game too if that is its set-up."""
    for first, last in ranges_of(db, game_id):
        db.execute("DELETE FROM log WHERE version BETWEEN ? AND ?", (max(first, version), last))
    if version <= game_id and _breaks(db, "WHERE game = ?", game_id):
        db.execute("DELETE FROM breaks WHERE game = ?", (game_id,))
    db.execute("DELETE FROM games WHERE id = ? AND id >= ?", (game_id, version))


def rewrite_summary(db: Connection, summary: Summary) -> None:
    """Leaves the totals as they were: call `recount` afterwards."""
    db.execute("UPDATE games SET summary = ? WHERE id = ?", (to_text(summary.to_json()), summary.id))


def delete_game(db: Connection, game_id: int) -> None:
    _reopen(db, game_id)
    cut_game(db, game_id, game_id)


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
