"""Letting a phone in with the table's buttons, and making it a host.

A host is made only by a long hold that began while the table was asking "Make this phone a host?".
"""

import math
from collections.abc import Callable, Iterator
from functools import partial

from companion.base.text import Phrase
from companion.controls.button import Offer
from companion.controls.menu import LONG_HOLD, SHORT_HOLD, Item
from companion.lights import cards
from companion.table.access.phones import Asker, Phones
from companion.table.playback import Guide
from companion.table.table import Table

QUESTION_SECONDS = 20.0
ANNOUNCEMENT_SECONDS = 4.0


class Admissions:
    """The menu button can do both. The roll button makes only the first host, since it may be the only one.

    A table that has never been played on asks about that phone at once. Any other goes on as usual, and asks
    only after a long hold, so that a stranger cannot put the question in front of a child.
    """

    def __init__(self, table: Table, phones: Phones, clock: Callable[[], float]) -> None:
        self._table, self._phones, self._clock = table, phones, clock
        self._question_about: str | None = None  # A phone's id.
        self._question_ends = self._announcement_ends = -math.inf

    def menu_items(self) -> Iterator[Item]:
        """What the menu offers for the phone that has asked longest."""
        for asker in self._phones.asking[:1]:
            phone, face = asker.phone, asker.face
            if not (phone.host and self._phones.get(phone.id)):
                prompt = Phrase("prompt.menu.screen" if phone.screen else "prompt.menu.admit", face=face)
                yield Item(cards.admit(face), prompt, partial(self._phones.admit, phone.id), SHORT_HOLD)
            if phone.host:
                prompt = Phrase("prompt.menu.host", face=face)
                yield Item(cards.make_host(face), prompt, partial(self._make_host, asker), LONG_HOLD)

    def roll_pressed(self, usual_press: Callable[[float], Offer], at: float) -> Offer:
        """While the table asks, a tap says no and a long hold says yes. Until then, a long hold asks."""
        self._announcement_ends = -math.inf
        if asker := self._in_question():
            return Offer(partial(self._ask, asker, 0), partial(self._answer_yes, asker), LONG_HOLD)
        usual = usual_press(at)
        if (asker := self._phones.would_be_first_host) is None:
            return usual
        long_hold = Offer(usual.tap, partial(self._ask, asker, QUESTION_SECONDS), LONG_HOLD)
        if (usual_hold := usual.hold) is None:
            return long_hold
        return usual._replace(hold=lambda: usual_hold() or long_hold)

    def added_to(self, guide: Guide) -> tuple[Guide, float]:
        """The guide with the question or the announcement in it, and the time at which that ends."""
        if asker := self._in_question():
            prompt = Phrase("prompt.first_host", face=asker.face)
            ends = self._question_ends if self._question_about == asker.phone.id else math.inf
            return guide._replace(card=cards.make_host(asker.face), prompt=prompt), ends
        if self._clock() < self._announcement_ends:
            return guide._replace(prompt=Phrase("prompt.host_made")), self._announcement_ends
        return guide, math.inf

    def _in_question(self) -> Asker | None:
        """The phone that the table is asking about just now."""
        asker = self._phones.would_be_first_host
        if asker and asker.phone.id == self._question_about:
            return asker if self._clock() < self._question_ends else None
        return asker if self._table.snapshot.version == 0 else None

    def _ask(self, asker: Asker, seconds: float) -> None:
        self._question_about, self._question_ends = asker.phone.id, self._clock() + seconds

    def _answer_yes(self, asker: Asker) -> None:
        if (first := self._phones.would_be_first_host) and first.phone.id == asker.phone.id:
            self._make_host(asker)

    def _make_host(self, asker: Asker) -> None:
        self._phones.set_host(asker.phone.id, True)
        self._announcement_ends = self._clock() + ANNOUNCEMENT_SECONDS
