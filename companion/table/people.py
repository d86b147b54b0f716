"""Everyone who has ever sat at the table, to be looked up by id, name or phone."""

import secrets
from collections.abc import Iterable, Iterator

from companion.base.refusals import Missing
from companion.store.people import Person, first_id, name_key


class People:
    """No two people have the same name. The table changes only a `copy`, so any thread may read its own.

    >>> people = People()
    >>> ana = people.called("Anna")
    >>> _ = people.put(ana._replace(name="Ana"))
    >>> people.named("ANA").id == ana.id, people.called("Anna").id == ana.id
    (True, False)
    """

    def __init__(self, people: Iterable[Person] = ()) -> None:
        self._by_id: dict[str, Person] = {}
        self._by_name: dict[str, Person] = {}
        self._with_phones: dict[str, Person] = {}
        self.revision = 0
        """Goes up with each change, so that a page knows when to fetch the people again."""
        self.changed: dict[str, Person] = {}
        """Those whom `put` has added or changed, and who must be stored."""
        for person in people:
            self.put(person)

    def __iter__(self) -> Iterator[Person]:
        return (person for person in self._by_id.values() if not person.merged_into)

    def copy(self) -> "People":
        """The same people, with nobody counted as `changed` yet."""
        other = People()
        other._by_id, other._by_name = self._by_id.copy(), self._by_name.copy()
        other._with_phones, other.revision = self._with_phones.copy(), self.revision
        return other

    def get(self, person_id: str | None) -> Person | None:
        """The person with this id, or the one into whom they were merged."""
        person = self._by_id.get(person_id or "")
        return self._by_id.get(person.merged_into) if person and person.merged_into else person

    def find(self, person_id: str) -> Person:
        if person := self.get(person_id):
            return person
        raise Missing("no_such_person")

    def ids_of(self, person: Person) -> list[str]:
        """Their own id, and those of everyone who was merged into them."""
        return [each.id for each in self.with_aliases(person)]

    def named(self, name: str) -> Person | None:
        return self._by_name.get(name_key(name))

    def names(self) -> dict[str | None, str]:
        """Today's name for every id that a game may hold."""
        return {key: (self.get(key) or person).name for key, person in self._by_id.items()}

    def with_phones(self) -> list[Person]:
        """Those who have a phone, sit at one, or are claimed by one."""
        return list(self._with_phones.values())

    def owner_of(self, phone: str) -> Person | None:
        return next((person for person in self.with_phones() if phone in person.own_phones), None)

    def lobby(self) -> list[Person]:
        """Those who have sat down for the next game, in the order in which they came."""
        return sorted((person for person in self.with_phones() if person.phone), key=lambda each: each.place)

    def called(self, name: str) -> Person:
        """The person with this name, who is added if there is none."""
        person_id = secrets.token_hex(6) if first_id(name) in self._by_id else first_id(name)
        return self.put((self.named(name) or Person(person_id, name))._replace(nameless=False))

    def put(self, person: Person) -> Person:
        before = self._by_id.get(person.id)
        if before == person:
            return person
        if before and self.named(before.name) == before:
            del self._by_name[name_key(before.name)]
        self._by_id[person.id] = self.changed[person.id] = person
        self.revision += 1
        if not person.merged_into:
            self._by_name[name_key(person.name)] = person
        if person.phone or person.own_phones or person.claimed_by:
            self._with_phones[person.id] = person
        else:
            self._with_phones.pop(person.id, None)
        return person

    def with_aliases(self, person: Person) -> tuple[Person, ...]:
        """The person, and then everyone who was merged into them."""
        return (person, *(each for each in self._by_id.values() if each.merged_into == person.id))

    def without(self, person: Person) -> "People":
        others = People(each for each in self._by_id.values() if person.id not in (each.id, each.merged_into))
        others.revision = self.revision + 1
        return others
