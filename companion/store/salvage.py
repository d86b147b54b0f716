"""Copies all that can still be read from a damaged database into a sound one."""

import sqlite3
from bisect import bisect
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
    breaks = _readable(source, "SELECT game, put_away, taken_up FROM breaks ORDER BY taken_up")
    starts = sorted([*ids, *(taken_up for _, _, taken_up in breaks), tables.LAST_VERSION])
    for game_id in ids:
        ended, text = games[game_id]
        own = [each for each in breaks if each[0] == game_id]
        lasts = [*(each[1] for each in own), ended if isinstance(ended, int) else tables.LAST_VERSION]
        rows = []
        for first, last in zip([game_id, *(each[2] for each in own)], lasts, strict=True):
            last = min(last, starts[bisect(starts, first)] - 1)  # Never into another game.
            rows += _readable(source, tables.ROWS_BETWEEN, first, last)
        if rows and rows[0][0] == game_id:
            tables.begin_game(db, rows)
            with suppress(Damaged):
                tables.end_game(db, parse_summary(text)._replace(id=game_id), last)
    return db
