"""The menu button, which does what a child must not do by accident.

A press opens the menu at its first item, a tap shows the next, and a hold does the one that is shown.
"""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from companion.base.text import Phrase
from companion.controls.button import HOLD_SECONDS, Offer
from companion.lights import cards
from companion.table.playback import Card
from companion.table.table import Table
from companion.table.undo import describe_undo

SHORT_HOLD = 1.0
LONG_HOLD = 3.0
OPEN_SECONDS = 10.0


class Item(NamedTuple):
    """One choice in a menu, which a hold of `seconds` takes. With no `card`, the lights show the board."""

    card: Card | None
    prompt: Phrase
    act: Callable[[], object]
    seconds: float = HOLD_SECONDS


def numbered(items: list[Item], *, gives_way: bool = False) -> list[Item]:
    """The same items, each with a card that shows which one it is, and of how many."""
    return [
        item._replace(card=item.card and item.card._replace(page=(page, len(items)), gives_way=gives_way))
        for page, item in enumerate(items)
    ]


class Menu:
    """`admissions` gives the items for an asking phone. `power_off` is None where that cannot be done."""

    def __init__(
        self, table: Table, admissions: Callable[[], Iterable[Item]], power_off: Callable[[], object] | None
    ) -> None:
        self._table, self._admissions, self._power_off = table, admissions, power_off
        self._shown_key: str | None = None  # The shown item is known by its prompt, since items come and go.
        self._change = table.snapshot.change
        self.closes_at = -math.inf

    @property
    def is_open(self) -> bool:
        return self._shown_key is not None

    def close(self) -> bool:
        """Gives True if the menu was open."""
        was_open, self._shown_key = self.is_open, None
        return was_open

    def shown(self, now: float) -> Item | None:
        if now >= self.closes_at:
            self.close()
        return next(iter(self._remaining()), None)

    def pressed(self, at: float) -> Offer:
        """The press that opens the menu may go on to admit or undo, but never to anything graver."""
        self.closes_at = at + OPEN_SECONDS
        if remaining := self._remaining():
            item = remaining[0]
            return Offer(lambda: self._show(self._remaining()[1:]), partial(self._do, item), item.seconds)
        self._show(items := self._items())
        if items and items[0].seconds <= SHORT_HOLD:
            return Offer(hold=partial(self._do, items[0]), seconds=items[0].seconds)
        return Offer()

    def _show(self, items: list[Item]) -> None:
        self._shown_key = items[0].prompt.key if items else None

    def _remaining(self) -> list[Item]:
        """The shown item and those after it. Play may go on, but any other change closes the menu."""
        before, self._change = self._change, self._table.snapshot.change
        if self._change.id != before.id and self._change.kind != "step":
            self.close()
        items = self._items() if self.is_open else []
        while items and items[0].prompt.key != self._shown_key:
            del items[0]
        self._show(items)
        return items

    def _do(self, held: Item) -> None:
        """Only if the item is still shown, and says what it said when the hold began."""
        shown = self._remaining()[:1]
        self.close()
        if shown and shown[0].prompt == held.prompt:
            shown[0].act()

    def _items(self) -> list[Item]:
        """What can be done now, the mildest first."""
        table, items = self._table, list(self._admissions())
        version, game, _ = table.snapshot
        if game and (step := game.undo_target()):
            prompt = Phrase("prompt.menu.undo", what=describe_undo(game, step))
            items.append(Item(cards.UNDO, prompt, partial(table.undo, seen=version), SHORT_HOLD))
        if game:
            items.append(Item(cards.LEAVE, Phrase("prompt.menu.leave"), table.abandon, LONG_HOLD))
        if self._power_off:
            items.append(Item(cards.POWER_OFF, Phrase("prompt.menu.power_off"), self._power_off, LONG_HOLD))
        return numbered(items)
