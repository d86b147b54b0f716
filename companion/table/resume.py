"""Picks up where the table left off when it last stopped."""

from companion.base.health import log
from companion.base.text import Phrase
from companion.store.people import Person, names_color
from companion.store.store import Store
from companion.table.entries import DamagedLog, Unreadable, replay
from companion.table.game import Game
from companion.table.history import summary_of
from companion.table.people import People


def resume(store: Store) -> Game | None:
    """The game that was on the table, up to any damage in its log.

    A game that fails to play back for any other reason may be sound, and the fault ours. Its rows are left
    as they are, and each start tries it again.
    """
    for game_id in store.left_open:
        _put_away_late(store, game_id)
    while store.open_game is not None:
        try:
            return replay(store.rows(store.open_game))
        except DamagedLog as damage:
            store.cut(damage.version)
        except Exception as error:
            log.exception("Game %s could not be played back.", store.open_game)
            why = error.phrase if isinstance(error, Unreadable) else Phrase("refusal.game_unreadable")
            store.health.fault("store:resume", Phrase("health.store.not_resumed", why=why))
            store.leave_open_game()
    return None


def _put_away_late(store: Store, game_id: int) -> None:
    """Newer games have been played since this one, so its place is in the history."""
    try:
        rows = store.rows(game_id)
        store.put_away_late(summary_of(replay(rows)), last_version=rows[-1][0])
    except Exception as error:
        log.warning("Game %s still cannot be played back, and is kept as it is (%r).", game_id, error)


def stored_people(store: Store, game: Game | None) -> People:
    """A game begun in version 1 may have players whom nothing else mentions. They are stored now."""
    people = People(store.people()).copy()
    for seat in game.seats if game else ():
        if seat.person and people.get(seat.person) is None:
            nameless = seat.phone is None and names_color(seat.name, seat.color)
            people.put(Person(seat.person, seat.name, seat.color, nameless=nameless))
    store.remember_people(people.changed.values())
    return people
