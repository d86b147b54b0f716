"""Brings a database from an earlier release up to date.

To add a migration, add a function to the end of `MIGRATIONS`. Those that are due run at the start, in one
transaction. Each must be safe to run twice, since a repaired database goes through them all again. One that
makes the file unfit for earlier releases also raises `PRAGMA user_version`, and `database.FORMAT_VERSION`.
"""

from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection

from companion.store import tables
from companion.store.checked import Damaged, each, field, optional, parse_object, parse_text, to_text
from companion.store.people import KEY_PREFIX, Person, first_id, names_color, parse_person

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


def _make_people_of_names(db: Connection) -> None:
    """Version 1 knew only names. Each becomes a person, and the leaderboard is counted again by person.

    The logs and summaries stay as they were written: `with_people` finds their people when they are read.
    """
    tables.recount(db)
    people = {key: Person(key, name) for key, name in db.execute("SELECT key, name FROM standings")}
    with suppress(Damaged):  # The phones are repaired when they are read.
        people |= {person.id: person for person in _take_lobby(db)}
    rows = [(KEY_PREFIX + person.id, to_text(_as_in_version_2(person))) for person in people.values()]
    db.executemany("INSERT OR IGNORE INTO kept VALUES (?, ?)", rows)
    db.execute("PRAGMA user_version = 2")


def _as_in_version_2(person: Person) -> dict[str, object]:
    return {key: value for key, value in person.to_json().items() if key != "nameless"}


def _take_lobby(db: Connection) -> list[Person]:
    """Version 1 kept those who had sat down together with the phones."""
    phones = dict(parse_object(dict(db.execute(tables.KEPT)).get("phones", "{}")))
    owners = {
        field(phone, "digest", str)[:12]: first_id(optional(phone, "name", str) or "")
        for phone in each(phones, "joined", dict)
    }
    people = []
    for place, seat in enumerate(each(phones, "lobby", dict)):
        name, color, phone = (field(seat, key, str) for key in ("name", "color", "phone"))
        own = (phone,) if owners.get(phone) == first_id(name) else ()
        people.append(Person(first_id(name), name, color, own, phone, place))
    del phones["lobby"]
    tables.keep(db, "phones", to_text(phones))
    return people


def _let_games_be_taken_up(db: Connection) -> None:
    """Version 3 can take a game up again, and keeps players who are only a colour off the leaderboard."""
    db.execute(tables.BREAKS)
    db.execute(f"CREATE INDEX IF NOT EXISTS waiting ON games (ended) WHERE {tables.CAN_RESUME}")
    for game in [game for game in tables.stored_summaries(db) if game.can_resume]:
        tables.rewrite_summary(db, game)
    _mark_nameless(db)
    tables.recount(db)  # Version 2 could count a person twice in one game.
    db.execute("PRAGMA user_version = 3")


def _mark_nameless(db: Connection) -> None:
    """Finds those who never had a phone, and always played in the colour that is their name."""
    seated: dict[str | None, set[tuple[str, bool]]] = {}
    for game in tables.stored_summaries(db):
        for player in game.players:
            seated.setdefault(player["person"], set()).add((player["color_name"], bool(player["phone"])))
    for key, text in db.execute(tables.KEPT).fetchall():
        with suppress(Damaged):
            if key.startswith(KEY_PREFIX) and "nameless" not in parse_object(text):
                person = parse_person(parse_text(text))
                seats = seated.get(person.id) or {(person.color, False)}
                is_color = all(not phone and names_color(person.name, color) for color, phone in seats)
                nameless = is_color and not (person.phone or person.own_phones)
                tables.keep(db, key, to_text(person._replace(nameless=nameless).to_json()))


MIGRATIONS: tuple[Callable[[Connection], None], ...] = (
    _index_open_games,
    _count_wins_in_games_put_away,
    _make_people_of_names,
    _let_games_be_taken_up,
)


def due(db: Connection) -> tuple[Callable[[Connection], None], ...]:
    done = db.execute("SELECT CAST(value AS INTEGER) FROM kept WHERE key = ?", (DONE_KEY,)).fetchone()
    return MIGRATIONS[done[0] if done else 0 :]


def migrate(db: Connection) -> None:
    if migrations := due(db):
        for migration in migrations:
            migration(db)
        tables.keep(db, DONE_KEY, str(len(MIGRATIONS)))
