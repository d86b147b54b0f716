"""Brings a database from an earlier release up to date.

To add a migration, add a function to the end of `MIGRATIONS`. Those that are due run at the start, in one
transaction. Each must be safe to run twice, since a repaired database goes through them all again. One that
makes the file unfit for earlier releases also raises `PRAGMA user_version`, and `database.FORMAT_VERSION`.
"""

from collections.abc import Callable
from sqlite3 import Connection

from companion.store import tables

DONE_KEY = "migrations"


def _index_open_games(db: Connection) -> None:
    """Lets a start find the games that were never put away without reading the whole history."""
    db.execute("CREATE INDEX IF NOT EXISTS left_open ON games (id) WHERE ended IS NULL")


def _count_wins_in_games_put_away(db: Connection) -> None:
    """The first release stored a won game as unfinished if the others were still playing for places."""
    won = [game for game in tables.stored_summaries(db) if game.status == "unfinished" and game.ranking]
    for game in won:
        tables.rewrite_summary(db, game._replace(status="finished"))
    if won:
        tables.recount(db)


MIGRATIONS: tuple[Callable[[Connection], None], ...] = (_index_open_games, _count_wins_in_games_put_away)


def due(db: Connection) -> tuple[Callable[[Connection], None], ...]:
    done = db.execute("SELECT CAST(value AS INTEGER) FROM kept WHERE key = ?", (DONE_KEY,)).fetchone()
    return MIGRATIONS[done[0] if done else 0 :]


def migrate(db: Connection) -> None:
    if migrations := due(db):
        for migration in migrations:
            migration(db)
        tables.keep(db, DONE_KEY, str(len(MIGRATIONS)))
