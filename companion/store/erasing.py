"""Takes a person out of a database. Their games stay, as played by someone who is only a colour."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from companion.base.palette import COLORS
from companion.base.text import Phrase
from companion.store import tables
from companion.store.checked import Damaged, Object, each, field, parse_object, parse_text, to_text
from companion.store.people import KEY_PREFIX, Person, name_key, parse_person, with_people

BATCH_GAMES = 100


class Erased(NamedTuple):
    """Who is being deleted: the person, and then all who were merged into them.

    `language` is that of the colour's name which takes the place of theirs.
    """

    people: tuple[Person, ...]
    language: str

    @property
    def names(self) -> list[str]:
        return [name for person in self.people for name in (person.name, person.sounds_like) if name]


class Eraser:
    """Rewrites stored texts without the person. Give it them oldest first, as it learns their old names."""

    def __init__(self, erased: Erased) -> None:
        self.ids = {person.id for person in erased.people}
        self.name_keys = {name_key(person.name) for person in erased.people}
        self.erased = erased

    def log_entry(self, text: str) -> str:
        return self._rewritten(text, "seats", "color") if '"seats"' in text else text

    def summary(self, text: str) -> str:
        return self._rewritten(text, "players", "color_name")

    def _rewritten(self, text: str, players_key: str, color_key: str) -> str:
        with suppress(Damaged):
            stored = parse_object(text)
            before = with_people(each(stored, players_key, dict))
            after = [self._player(player, color_key) for player in before]
            if after != before:
                return to_text({**stored, players_key: after})
        return text

    def _player(self, player: Object, color_key: str) -> Object:
        key, color = name_key(field(player, "name", str)), field(player, color_key, str)
        if player.get("person") in self.ids:
            self.name_keys.add(key)
        elif player.get("person") or key not in self.name_keys:  # A seat can keep a name but no person.
            return player
        name = Phrase(f"color.{color}").say(self.erased.language) if color in COLORS else "?"
        return {**player, "name": name, "person": None, "phone": None}


def next_batch(db: Connection, first: int) -> int:
    """The id of the game that comes `BATCH_GAMES` after the one at version `first`."""
    sql = "SELECT id FROM games WHERE id >= ? ORDER BY id LIMIT 1 OFFSET ?"
    found = db.execute(sql, (first, BATCH_GAMES)).fetchone()
    return int(found[0]) if found else tables.LAST_VERSION


def erase_batch(db: Connection, eraser: Eraser, first: int, end: int) -> None:
    """Rewrites the log from version `first` up to `end`, and the summaries of the games that began there."""
    _rewrite(db, "log", "entry", eraser.log_entry, f"version >= {first:d} AND version < {end:d}")
    _rewrite(db, "games", "summary", eraser.summary, f"id >= {first:d} AND id < {end:d}")


def _rewrite(db: Connection, table: str, column: str, rewritten: Callable[[str], str], where: str) -> None:
    db.create_function("rewritten", 1, rewritten)
    db.execute(
        f"""UPDATE {table} SET {column} = rewritten({column})
            WHERE {where} AND typeof({column}) = 'text' AND instr({column}, '"name"') > 0"""
    )


def erase(db: Connection, eraser: Eraser, since: int = 0) -> None:
    """Takes the person out of the database. `erase_batch` has already done the log before version `since`.

    The old bytes stay in the file's free space until it is written afresh.
    """
    kept = dict(db.execute(tables.KEPT))
    eraser.ids |= _ids_by_name(kept, eraser.erased.people[0].name)
    _rewrite(db, "log", "entry", eraser.log_entry, f"version >= {since:d}")
    _rewrite(db, "games", "summary", eraser.summary, f"ended >= {since:d}")
    for person_id in eraser.ids:
        tables.forget(db, KEY_PREFIX + person_id)
        db.execute("DELETE FROM standings WHERE key = ?", (person_id,))
    with suppress(Damaged):
        phones = parse_object(kept.get("phones", "{}"))
        joined = [
            {**phone, "name": None} if name_key(str(phone.get("name"))) in eraser.name_keys else phone
            for phone in each(phones, "joined", dict)
        ]
        tables.keep(db, "phones", to_text({**phones, "joined": joined}))


def _ids_by_name(kept: Mapping[str, str], name: str) -> set[str]:
    """A database that was set aside may know the person by another id."""
    people = []
    for key, text in kept.items():
        if key.startswith(KEY_PREFIX):
            with suppress(Damaged):
                people.append(parse_person(parse_text(text)))
    ids = {each.id for each in people if name_key(each.name) == name_key(name) and not each.merged_into}
    return ids | {each.id for each in people if each.merged_into in ids}
