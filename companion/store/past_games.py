"""Reads the games that have been put away. Nothing here changes a row, or makes a roll wait."""

import threading
from collections.abc import Callable, Collection
from sqlite3 import Connection
from typing import TypeVar

from companion.base.health import Health
from companion.base.refusals import Refusal
from companion.base.text import Phrase
from companion.errors import cause_of
from companion.store import tables
from companion.store.checked import Damaged, of_kind
from companion.store.disk import FAILURES, Disk
from companion.store.summary import Standing, Summary, parse_summary

T = TypeVar("T")


class PastGames:
    """Any thread may read. A read that fails puts up a notice, which goes when the same read works."""

    def __init__(self, disk: Disk, health: Health) -> None:
        self._disk = disk
        self._health = health
        self._failed: dict[str, Callable[[Connection], object]] = {}
        self._notice_lock = threading.Lock()
        # A full disk may still hold a game that has been deleted.
        self.deleted: frozenset[int] = frozenset()

    def ended(self, game_id: int) -> int | None:
        """The version at which a game was last put away, or None if it is not in the history."""
        sql = "SELECT ended FROM games WHERE id = ?"
        if not self._may_have(game_id):
            return None
        row = self._read("ended", lambda db: db.execute(sql, (game_id,)).fetchone())
        return row[0] if row else None

    def rows(self, game_id: int, most: int | None = None) -> list[tables.Row]:
        """A game's set-up and entries, or none if there is no such game."""
        if not self._may_have(game_id):
            return []
        rows = self._read("rows", lambda db: tables.rows_of(db, game_id, most))
        if rows is None:
            raise Refusal("game_unreadable")
        return rows

    def summary(self, game_id: int) -> Summary | None:
        found = self.summaries(game_id + 1, 1) if self._may_have(game_id) else []
        return found[0] if found and found[0].id == game_id else None

    def summaries(self, before: int | None, most: int) -> list[Summary]:
        """The newest games first."""
        below = tables.LAST_VERSION if before is None else min(before, tables.LAST_VERSION)
        return self._summaries("summaries", f"id < {below:d} AND ended NOT NULL ORDER BY id DESC", most)

    def waiting(self, most: int) -> list[Summary]:
        """The games that were begun in earnest and can be taken up again, the last to be put away first."""
        where = f"{tables.CAN_RESUME} ORDER BY ended DESC"
        return self._summaries("waiting", where, most, lambda summary: summary.rolls > 0)

    def latest(self) -> int | None:
        """The id of the game that was played last."""
        return self._read("latest", tables.latest_game)

    def _summaries(
        self, name: str, where: str, most: int, wanted: Callable[[Summary], bool] = bool
    ) -> list[Summary]:
        """One whose summary is damaged is left out, and reported."""
        found: list[Summary] = []

        def read(db: Connection) -> None:
            damage = None
            found.clear()
            for game_id, text in db.execute(f"SELECT id, summary FROM games WHERE {where}"):
                try:
                    if game_id not in self.deleted and wanted(summary := parse_summary(text)):
                        found.append(summary)
                except Damaged as error:
                    damage = error
                if len(found) == most:
                    break
            if damage:
                raise damage

        self._read(name, read)
        return found.copy()

    def standings(self) -> list[Standing]:
        """The lines of the leaderboard, in no order."""

        def read(db: Connection) -> list[Standing]:
            rows = db.execute("SELECT key, name, games, wins FROM standings")
            return [
                Standing(key, of_kind(name, str), of_kind(games, int), of_kind(wins, int))
                for key, name, games, wins in rows
            ]

        return self._read("standings", read) or []

    def have_met(self, these: Collection[str], those: Collection[str]) -> bool:
        """Whether one of `these` people and one of `those` are both counted in some finished game."""

        def read(db: Connection) -> bool:
            games = ({line.key for line in game.standings()} for game in tables.stored_summaries(db))
            return any(keys.intersection(these) and keys.intersection(those) for keys in games)

        return bool(self._read("have_met", read))

    def faces(self) -> list[int]:
        """How often each face has come up, from 1 to 6."""

        def read(db: Connection) -> list[int]:
            counts = dict(db.execute("SELECT face, count FROM faces"))
            return [of_kind(counts.get(face), int) for face in range(1, 7)]

        return self._read("faces", read) or [0] * 6

    def retry(self) -> None:
        """Tries the reads that failed again, so that the notice goes even if nobody looks at the history."""
        for name, read in self._failed.copy().items():
            self._read(name, read)

    def _may_have(self, game_id: int) -> bool:
        return 0 < game_id < tables.LAST_VERSION and game_id not in self.deleted

    def _read(self, name: str, read: Callable[[Connection], T]) -> T | None:
        try:
            with self._disk.reading() as db:
                result = read(db)
        except FAILURES as error:
            with self._notice_lock:
                self._failed[name] = read
                self._health.fault("store:read", Phrase("health.store.unreadable", cause=cause_of(error)))
            return None
        with self._notice_lock:
            if self._failed.pop(name, None) and not self._failed:
                self._health.clear("store:read")
        return result
