"""The part of `Table` that seats, merges and deletes people. `SeatingPlan` has the rules, and this saves.

    with table.seating_plan() as plan:
        plan.forget_phone(phone)    # Saved when the block ends, and then shown on every phone.

`by` is whoever gives a command. `seen` is the version of the game that they saw, and an old one is refused.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager

from companion.base.refusals import Refusal
from companion.store.erasing import Erased, Eraser
from companion.store.store import Store
from companion.table.actors import AT_TABLE, Actor
from companion.table.entries import Entry, replay
from companion.table.game import Snapshot
from companion.table.seating_plan import SeatChange, SeatingPlan
from companion.table.writer import Writer


class PeopleCommands(Writer):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._before_erasing: list[Callable[[Erased], None]] = []
        self._erasing_listeners: list[Callable[[Erased], None]] = []

    def before_erasing(self, step: Callable[[Erased], None]) -> None:
        """`step` is called before a person is deleted. If it fails, they are not deleted."""
        self._before_erasing.append(step)

    def subscribe_to_erasing(self, listener: Callable[[Erased], None]) -> None:
        """`listener` is called afterwards, outside the lock. One deletes the recordings of their name."""
        self._erasing_listeners.append(listener)

    def phones_in_use(self) -> set[str | None]:
        seats = game.seats if (game := self.snapshot.game) else ()
        return {person.phone for person in self.people.lobby()} | {seat.phone for seat in seats}

    @contextmanager
    def seating_plan(self, by: Actor = AT_TABLE, seen: int | None = None) -> Iterator[SeatingPlan]:
        """A copy of the people and their seats to edit. It is stored if the block ends without an error."""
        with self._lock:
            self._check_seen(seen)
            game = self.snapshot.game
            plan = SeatingPlan(self.people, game, by)
            yield plan
            changed = plan.people.changed.values()
            self._set_people(plan.people, plan.news)
            if game and tuple(plan.seats) != game.seats:
                self._change(game, Entry(seats=tuple(plan.seats)), people=changed)
            else:
                self._store.remember_people(changed)
                if game and game.new_names != self._names:
                    self.snapshot = self.snapshot._replace(game=self._with_names(game))
            self._people_listeners.tell()

    def change_seat(
        self, index: int, changes: SeatChange, *, by: Actor = AT_TABLE, seen: int | None = None
    ) -> Snapshot:
        with self._lock:
            with self.seating_plan(by, seen) as plan:
                plan.change_seat(index, changes)
            return self.snapshot

    def keep_only_phones(self, joined: Collection[str]) -> None:
        """A backup's players may sit at phones that this table does not know. They play on without them."""
        with self.seating_plan() as plan:
            named = {each for seat in plan.seats for each in (seat.phone, seat.helper)}
            for person in plan.people.with_phones():
                named |= {person.phone, person.claimed_by, *person.own_phones}
            for phone in sorted(filter(None, named.difference(joined))):
                plan.forget_phone(phone)

    def merge(self, person_id: str, into_id: str, *, by: Actor = AT_TABLE) -> None:
        by.require_host()
        people = self.people
        these, those = people.ids_of(people.find(person_id)), people.ids_of(people.find(into_id))
        have_met = self._store.past.have_met(these, those)  # It reads the whole history, so before the lock.
        with self.seating_plan(by) as plan:
            plan.merge(person_id, into_id, have_met=have_met)

    def erase(self, person_id: str, language: str, *, by: Actor = AT_TABLE) -> None:
        """Deletes a person. In their games, a player who is only a colour takes their place."""
        by.require_host()
        people = self.people
        erased = Erased(people.with_aliases(people.find(person_id)), language)
        for step in self._before_erasing:
            step(erased)
        eraser = Eraser(erased)
        since = self._store.begin_erasing(eraser)  # The long part, so before the lock.
        with self._lock:
            person, game = self.people.find(person_id), self.snapshot.game
            if set(self.people.ids_of(person)) != eraser.ids:  # A merge came between.
                raise Refusal("stale")
            self._store.require_saved()
            if game and game.is_over and SeatingPlan(self.people, game, by).seats_of(person):
                game = self._put_away(game, by).game  # Or that colour would be in the rematch.
            self._store.erase(eraser, since)
            self._set_people(self.people.without(person))
            self.news, self._last_put_away = (), None
            self.snapshot = self.snapshot._replace(change=self.snapshot.change._replace(say=None))
            if game:
                game = replay(self._store.rows(game.id))
                self._change(game, Entry(seats=game.seats))
            self._people_listeners.tell()
        with ExitStack() as steps:  # Each is done even if another fails, and the store's last of all.
            steps.callback(self._store.finish_erasing)
            for listener in self._erasing_listeners:
                steps.callback(listener, erased)
