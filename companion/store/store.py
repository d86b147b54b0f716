"""What the table keeps: the log of the game being played, past games, the people, and a few named values."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import IO, TypeVar

from companion.base.health import Health
from companion.base.refusals import Refusal
from companion.base.text import Phrase
from companion.store import copies, database, migrations, tables
from companion.store.checked import Damaged, of_kind, parse_text, to_text
from companion.store.disk import FAILURES, Disk
from companion.store.erasing import Eraser, erase, erase_batch, next_batch
from companion.store.past_games import PastGames
from companion.store.people import KEY_PREFIX, Person, parse_person
from companion.store.summary import Summary
from companion.store.tables import Row

T = TypeVar("T")
_ERASING_KEY = "erasing"
"""Kept from when a person is deleted until their name has left the file's bytes too."""
_COMPACT_AGAIN_SECONDS = 60.0


class Store:
    """A write returns once it is synced. If the disk fails, play goes on and `health` says so.

    With no folder, everything is kept in memory. `rows`, `open_game` and `past` can be read from any thread
    without holding up a write.

    >>> store = Store(None)
    >>> store.begin('{"game": "mine"}', replaces=None), store.append('{"paused": true}')
    (1, 2)
    >>> store.rows(1)
    [(1, '{"game": "mine"}'), (2, '{"paused": true}')]
    """

    def __init__(self, folder: Path | None, health: Health | None = None) -> None:
        self.health = health or Health()
        self.version = 0
        self.left_open: list[int] = []
        """Earlier games that were never put away, because they could not be played back at the time."""
        self._lock = threading.RLock()
        # The open game and the kept values are held here too, to be written again after a repair.
        self._open_log: list[Row] = []
        self._kept: dict[str, str] = {}
        self._put_away: set[int] = set()  # A full disk may not know yet that these games have ended.
        self._compacting = threading.Lock()
        self._compact_after, self._erasures = 0.0, 0
        self._disk = Disk(folder / database.FILE_NAME if folder else None, self.health, self._restate)
        self.past = PastGames(self._disk, self.health)
        self._load()

    def close(self) -> None:
        with self._lock:
            self._disk.close()

    @property
    def open_game(self) -> int | None:
        """The id of the game on the table."""
        log = self._open_log
        return log[0][0] if log else None

    def rows(self, game_id: int, most: int | None = None) -> list[Row]:
        """A game's set-up and then its entries, each with its version. There are none for an unknown game."""
        log = self._open_log
        return log[:most] if log and log[0][0] == game_id else self.past.rows(game_id, most)

    def begin(self, setup: str, replaces: Summary | None, people: Iterable[Person] = ()) -> int:
        """Puts away the game that `replaces` sums up, and opens a new one. Its id is the new version."""
        with self._lock:
            ending = [self._ending(replaces, self.version)] if replaces else []
            self.version += 1
            self._open_log = [(self.version, setup)]
            beginning = partial(tables.begin_game, rows=self._open_log.copy())
            self._disk.write(*ending, beginning, *self._keeping_people(people))
            return self.version

    def take_up(self, rows: list[Row], entry: str, replaces: Summary | None, people: Iterable[Person]) -> int:
        """Like `begin`, for the past game that has these `rows`. `entry` is added to them."""
        with self._lock:
            ending = [self._ending(replaces, self.version)] if replaces else []
            self.version += 1
            game_id, row = rows[0][0], (self.version, entry)
            self._open_log = [*rows, row]
            self._put_away.discard(game_id)
            opening = partial(tables.take_up_game, game_id=game_id, put_away=rows[-1][0], row=row)
            self._disk.write(*ending, opening, *self._keeping_people(people))
            return self.version

    def require_saved(self) -> None:
        """Refuses while the disk lags behind, for a command that relies on what the history holds."""
        with self._lock:
            if not self._saves_all():
                raise Refusal("not_saved")

    def append(self, entry: str, people: Iterable[Person] = ()) -> int:
        """The entry and the people that it changes are saved together, or not at all."""
        with self._lock:
            self.version += 1
            self._open_log.append((self.version, entry))
            appending = partial(tables.append, rows=self._open_log[-1:])
            if changes := self._keeping_people(people):
                self._disk.write(appending, *changes)
            else:
                self._disk.write_move(appending)
            return self.version

    def put_away(self, summary: Summary) -> int:
        with self._lock:
            ending = self._ending(summary, self.version)
            self.version += 1
            self._open_log = []
            self._disk.write(ending, self._keeping("version", self.version))
            return self.version

    def leave_open_game(self) -> None:
        """Takes the open game off the table without touching its rows. The next start tries it again."""
        self._open_log = []

    def put_away_late(self, summary: Summary, last_version: int) -> None:
        """Moves one of the games in `left_open` into the history."""
        with self._lock:
            self._disk.write(self._ending(summary, last_version))

    def delete(self, game_id: int) -> bool:
        """Deletes a game that has been put away, and says whether there was one."""
        is_stored = self.past.ended(game_id) is not None
        with self._lock:
            if game_id in self.past.deleted or not (is_stored or game_id in self._put_away):
                return False
            self.past.deleted |= {game_id}
            self._disk.write(partial(tables.delete_game, game_id=game_id))
            return True

    def remember(self, key: str, value: object) -> None:
        with self._lock:
            self._disk.write(self._keeping(key, value))

    def recall(self, key: str, parse: Callable[[object], T]) -> T | None:
        """A kept value. If `parse` raises `Damaged`, the file is repaired without it."""
        with self._lock:
            try:
                return parse(parse_text(self._kept[key])) if key in self._kept else None
            except Damaged:
                del self._kept[key]
                self._disk.repair(partial(tables.forget, key=key))
                return None

    def people(self) -> list[Person]:
        with self._lock:
            found = [self.recall(key, parse_person) for key in list(self._kept) if key.startswith(KEY_PREFIX)]
        return [person for person in found if person]

    def remember_people(self, people: Iterable[Person]) -> None:
        """Stores those who are new or have changed, all in one write."""
        with self._lock:
            if changes := self._keeping_people(people):
                self._disk.write(*changes)

    def begin_erasing(self, eraser: Eraser) -> int:
        """Takes a person out of past games, a few at a time, so that play goes on. `erase` does the rest.

        It gives the version at which it began.
        """
        since, first = self.version, 0
        while first < since:
            end = since
            with suppress(*FAILURES), self._disk.reading() as db:  # The write meets the same fault.
                end = min(since, next_batch(db, first))
            with self._lock:
                self.require_saved()
                self._disk.write(partial(erase_batch, eraser=eraser, first=first, end=end))
            first = end
        return since

    def erase(self, eraser: Eraser, since: int) -> None:
        """Deletes the person. Call `finish_erasing` once the other parts have done so."""
        with self._lock:
            self._erasures += 1
            self._compact_after = time.monotonic() + _COMPACT_AGAIN_SECONDS
            self._open_log = [(version, eraser.log_entry(text)) for version, text in self._open_log]
            for person in eraser.erased.people:
                self._kept.pop(KEY_PREFIX + person.id, None)
            self._disk.write(partial(erase, eraser=eraser, since=since), self._keeping(_ERASING_KEY, True))

    def finish_erasing(self) -> None:
        """Clears deleted names out of the file's bytes. That takes a while, and play goes on meanwhile."""
        with self._compacting:
            with self._lock:
                if _ERASING_KEY not in self._kept:
                    return
                erasures, is_saved = self._erasures, self._saves_all()
            is_clean = is_saved and self._disk.compact(self._lock)
            with self._lock:
                if not is_clean:
                    self._compact_after = time.monotonic() + _COMPACT_AGAIN_SECONDS
                    self.health.fault("store:erasing", Phrase("health.store.erasing"))
                elif erasures == self._erasures:  # Whoever was deleted meanwhile is still in the bytes.
                    del self._kept[_ERASING_KEY]
                    self._disk.write(partial(tables.forget, key=_ERASING_KEY))
                    self.health.clear("store:erasing")

    def retry_erasing(self) -> float:
        """Finishes what a full disk or a power cut has left, and gives the seconds until the next try."""
        if time.monotonic() >= self._compact_after:
            self.finish_erasing()
        return _COMPACT_AGAIN_SECONDS

    def cut(self, version: int) -> None:
        """The open game's log is damaged from `version` on, so the file is repaired with what came before."""
        with self._lock:
            game_id = self._open_log[0][0]
            self._open_log = [row for row in self._open_log if row[0] < version]
            self._disk.repair(partial(tables.cut_game, game_id=game_id, version=version))

    @contextmanager
    def copy(
        self, scratch: Path | None, is_unwanted: Callable[[], bool] = lambda: False
    ) -> Iterator[IO[bytes]]:
        """The database for a backup, with anything that a full disk has refused. Play goes on meanwhile."""
        with self._lock:
            unsaved = self._disk.unsaved.copy()
        with (
            self._disk.reading_at_length() as db,
            copies.for_backup(db, unsaved, scratch, is_unwanted) as file,
        ):
            yield file

    def tables_own_values(self) -> dict[str, str]:
        """The kept values that no backup takes and no restore replaces, such as the joined phones."""
        with self._lock:
            return {key: text for key, text in self._kept.items() if not copies.goes_in_backup(key)}

    def retry(self) -> None:
        """Tries again whatever failed before. The caretaker calls this every few seconds."""
        with self._lock:
            self._disk.catch_up()
        self.past.retry()

    def check_file(self) -> None:
        """Looks for damage in a large file. It takes a while, so call it on a thread of its own."""
        if self._disk.finds_damage():
            with self._lock:
                self._disk.repair()

    def _saves_all(self) -> bool:
        """Tries again what the disk refused, and says whether all is saved now."""
        if self._disk.unsaved:
            self._disk.write()
        return not self._disk.unsaved

    def _ending(self, summary: Summary, last_version: int) -> database.Change:
        self._put_away.add(summary.id)
        return partial(tables.end_game, summary=summary, last_version=last_version)

    def _keeping(self, key: str, value: object) -> database.Change:
        self._kept[key] = to_text(value)
        return partial(tables.keep, key=key, text=self._kept[key])

    def _keeping_people(self, people: Iterable[Person]) -> list[database.Change]:
        return [self._keeping(KEY_PREFIX + person.id, person.to_json()) for person in people]

    def _restate(self, db: Connection) -> None:
        """Writes what is held in memory into a repaired database."""
        for key, text in self._kept.items():
            tables.keep(db, key, text)
        if self.version:
            tables.keep(db, "version", to_text(self.version))
        if self._open_log:
            tables.begin_game(db, self._open_log)

    def _load(self) -> None:
        try:
            self._read_present()
        except FAILURES as error:
            self._disk.recover_from(error)
            self._read_present()
        kept_version = self.recall("version", lambda value: of_kind(value, int))
        self.version = max(self.version, kept_version or 0)
        if self._disk.was_repaired:
            # The last version may be among what was lost, and the clock is above any count of moves.
            self.version = max(self.version + 1, int(time.time()))
            self.remember("version", self.version)

    def _read_present(self) -> None:
        with self._disk.reading() as db:
            kept = {key: text for key, text in db.execute(tables.KEPT) if key != migrations.DONE_KEY}
            version = db.execute("SELECT max(version) FROM log").fetchone()[0] or 0
            newest = tables.latest_game(db)
            still_open = [row[0] for row in db.execute("SELECT id FROM games WHERE ended IS NULL")]
            self._open_log = tables.rows_of(db, newest) if newest and newest in still_open else []
        self._kept, self.version = kept, version
        self.left_open = [game_id for game_id in still_open if game_id != newest]
