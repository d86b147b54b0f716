"""The base class of `Table`, which holds the game in progress and the people who play.

Every change goes the same way: take the lock, save it in the store, and then tell the listeners. The commands
that ask for changes are in the subclasses, in `people_commands.py` and `table.py`.
"""

import secrets
import threading
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from companion.base.listeners import Listeners
from companion.base.refusals import Refusal
from companion.base.text import Phrase
from companion.store.people import Person
from companion.store.store import Store
from companion.table.actors import Actor
from companion.table.dates import Calendar
from companion.table.entries import Entry, advance, entry_text
from companion.table.game import Change, Game, Snapshot
from companion.table.history import summary_of
from companion.table.people import People
from companion.table.resume import resume, stored_people

_NEWS_KEPT = 8


class News(NamedTuple):
    """Something about the people that everyone is told once, such as who has left."""

    id: str
    say: Phrase


class Writer:
    """A change puts new objects in `snapshot`, `people` and `news`, so reading them needs no lock."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.RLock()
        self._listeners = Listeners[Snapshot]()
        self.subscribe = self._listeners.add
        """Listeners hear each change once it is stored, in order and under the lock: they must be quick."""
        self._people_listeners = Listeners[()]()
        self.subscribe_to_people = self._people_listeners.add
        """Likewise for `people` and `news`, which can change while the game does not."""
        self.calendar = Calendar()
        self._began: float | None = None  # By the calendar's stopwatch, if the game began in this run.
        self._played_at: float | None = None  # Likewise, when the pieces last moved.
        self._last_put_away: Game | None = None
        game = resume(store)
        self.people = stored_people(store, game)
        self._names = self.people.names()
        self.news: tuple[News, ...] = ()
        self.history_edits = 0
        """Goes up when past games are deleted or show other names, so that pages fetch them again."""
        change = Change(store.version, "resume", game.last_events() if game else ())
        self.snapshot = Snapshot(store.version, self._with_names(game), change)

    def is_responsive(self, timeout: float) -> bool:
        if acquired := self._lock.acquire(timeout=timeout):
            self._lock.release()
        return acquired

    def _check_seen(self, seen: int | None) -> None:
        if seen is not None and seen != self.snapshot.version:
            raise Refusal("stale")

    def _set_people(self, people: People, news: Iterable[Phrase] = ()) -> None:
        names = people.names()
        if not self._names.items() <= names.items():  # Someone was renamed, merged or deleted.
            self.history_edits += 1
        self.people, self._names = people, names
        self.news = (*self.news, *(News(secrets.token_hex(4), say) for say in news))[-_NEWS_KEPT:]

    def _with_names(self, game: Game | None) -> Game | None:
        return game and replace(game, new_names=self._names)

    def _change(
        self, game: Game, entry: Entry, say: Phrase | None = None, people: Iterable[Person] = ()
    ) -> Snapshot:
        """Adds an entry to the game's log. The `people` whom it changes are stored in the same write."""
        if game.started_at is None and self._began is not None:
            entry = entry._replace(started_at=self.calendar.date_at(self._began))
        game, events = advance(game, entry)
        version = self._store.append(entry_text(entry), people)
        change = self.snapshot.change
        if entry.play:
            change = Change(version, "step", events)
        elif entry.undo_to is not None:
            change = Change(version, "undo", game.last_events(), say)
        return self._announce(version, game, change)

    def _put_away(self, game: Game, by: Actor) -> Snapshot:
        version = self._store.put_away(summary_of(game))
        self._last_put_away = replace(game, last=None, counted=())
        say = Phrase("table.put_away", who=by.name)
        return self._announce(version, None, Change(version, "abandon", (), say))

    def _announce(self, version: int, game: Game | None, change: Change) -> Snapshot:
        if change.id != self.snapshot.change.id:
            self._played_at = self.calendar.stopwatch()
        self.snapshot = snapshot = Snapshot(version, self._with_names(game), change)
        self._listeners.tell(snapshot)
        return snapshot
