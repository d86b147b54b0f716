"""Copies all that can still be read from a damaged database into a sound one."""

import sqlite3
from contextlib import suppress
from typing import Any

from companion.store import database, migrations, tables
from companion.store.checked import Damaged, parse_text
from companion.store.summary import parse_summary


def _readable(source: sqlite3.Connection, sql: str, *values: int) -> list[Any]:
    """The rows that come before the damage."""
    rows = []
    with suppress(sqlite3.Error, UnicodeDecodeError):
        for row in source.execute(sql, values):
            rows.append(row)
    return rows


def salvage(source: sqlite3.Connection) -> sqlite3.Connection:
    """A new database in memory. A game whose summary is lost stays open, to be summed up from its log."""
    db = database.new_in_memory()
    for key, text in _readable(source, tables.KEPT):
        with suppress(Damaged):
            if isinstance(key, str) and key != migrations.DONE_KEY:
                parse_text(text)
                tables.keep(db, key, text)
    # Reading from both ends reaches the games on either side of a bad page.
    sql = "SELECT id, ended, summary FROM games ORDER BY id"
    games = {row[0]: row[1:] for order in ("ASC", "DESC") for row in _readable(source, f"{sql} {order}")}
    ids = sorted(games)
    for game_id, next_id in zip(ids, [*ids[1:], tables.LAST_VERSION], strict=False):
        ended, text = games[game_id]
        last = ended if isinstance(ended, int) else next_id - 1
        rows = _readable(source, tables.ROWS_BETWEEN, game_id, last)
        if rows and rows[0][0] == game_id:
            tables.begin_game(db, rows)
            with suppress(Damaged):
                tables.end_game(db, parse_summary(text)._replace(id=game_id), last)
    return db
