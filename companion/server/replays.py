"""Replays stored games for the routes, in the child process and with no lock that a roll needs."""

from array import array
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from cachetools import LRUCache

from companion.base.background.jobs import Background
from companion.base.refusals import Missing
from companion.rules.game import Position, Rules
from companion.server.heavy_jobs import Replayed, replayed
from companion.store.store import Store
from companion.store.tables import Row
from companion.table.entries import replay
from companion.table.people import People

KEPT_GAMES = 8


@lru_cache(maxsize=KEPT_GAMES)
def _rules_in(setup: Row) -> Rules[Position]:
    return replay([setup]).rules


def _columns(rows: Sequence[Row]) -> tuple[Sequence[int], Sequence[str]]:
    """Two columns take far less memory on their way to the child than a pair for every row."""
    return array("q", (version for version, _ in rows)), [text for _, text in rows]


class Replays:
    """Keeps the latest few games that were asked for, since a page asks for each in several requests."""

    def __init__(self, store: Store, background: Background, people: Callable[[], People]) -> None:
        self._people = people
        self._store = store
        self._background = background
        self._replayed: LRUCache[Hashable, Replayed] = LRUCache(KEPT_GAMES)

    def game(self, game_id: int) -> Replayed:
        """A game is replayed again only when it has been played on, or the people's names have changed."""
        version, is_on_table = self._store.version, game_id == self._store.open_game
        self._rows(game_id, most=1)  # What is kept of a game must not outlive its deletion.
        summary, names = self._store.past.summary(game_id), self._people().names()
        players = [
            (each["person"], names.get(each["person"], each["name"]))
            for each in (summary.players if summary else ())
        ]

        def make() -> Replayed:
            versions, texts = _columns(self._rows(game_id))
            return self._background.run(replayed, versions, texts, names, is_on_table=is_on_table)

        if is_on_table:
            key: Hashable = (game_id, version, *names.values())
        else:
            key = (game_id, self._store.past.ended(game_id), *players)
        return self._background.once(self._replayed, key, make)

    def rules(self, game_id: int) -> Rules[Position]:
        """A game's board and house rules come from its first row, so none of its rolls is replayed."""
        return _rules_in(self._rows(game_id, most=1)[0])

    def _rows(self, game_id: int, most: int | None = None) -> list[Row]:
        if rows := self._store.rows(game_id, most):
            return rows
        raise Missing("no_such_game")
