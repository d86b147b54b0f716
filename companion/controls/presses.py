"""Decides what a press of the roll button, or a throw of the electronic die, does just now.

    the menu is open        closes it
    the pieces are moving   hurries them
    no game is going on     chooses the next one: see setup.py
    someone's turn          rolls, enters a real die's dots, picks a move or answers a question: see turn.py

Only the buttons' own thread calls this.
"""

import math
from collections.abc import Callable
from functools import partial

from companion.base.refusals import Refusal
from companion.base.text import Phrase
from companion.controls.button import Offer
from companion.controls.menu import Menu
from companion.controls.setup import Setup
from companion.controls.turn import Turn
from companion.table.playback import Guide, Playback
from companion.table.preferences import Preferences
from companion.table.table import Table

MASH_GAP = 0.6
"""A child often keeps hammering the button after hurrying the pieces. Taps this close are ignored."""
MASH_LIMIT = 1.2
"""They are ignored for at most this long after the pieces have stopped, so that the game can go on."""


class Presses:
    """`die_ready` says whether an electronic die is plugged in."""

    def __init__(
        self,
        table: Table,
        playback: Playback,
        preferences: Preferences,
        menu: Menu,
        die_ready: Callable[[], bool],
    ) -> None:
        self._table, self._playback, self._preferences = table, playback, preferences
        self._menu, self._die_ready = menu, die_ready
        self._masher: int | None = None  # Whose button is being hammered, or None for the shared one.
        self._mashed_at = self._mashing_ends = -math.inf
        latest = table.latest_game()
        self._sheet = latest and latest.rules.name  # The game whose printed sheet is lying on the lights.
        self._needs_sheet = False
        self._begin_afresh()

    def roll_pressed(self, at: float, player: int | None = None) -> Offer:
        """`player` is given if the button is that player's own."""
        task = self._task_now()
        if self._menu.close():
            return Offer()
        if self._playback.seconds_left() > 0:
            self._hurry(at, player)
            return Offer()
        is_mashing = self._is_mashing(at, player)
        offer = task.pressed(at, is_mashing=is_mashing)
        return self._only_for(task, offer._replace(tap=None) if is_mashing else offer)

    def player_pressed(self, player: int, at: float) -> Offer:
        """A player's own button works until their move has been shown, and while a bot waits for pawns."""
        game = self._table.snapshot.game
        if game and game.last and self._playback.seconds_left() > 0:
            is_theirs = game.last.player == player
        else:
            is_theirs = game is not None and (game.position.turn == player or game.waits_for_pawns)
        return self.roll_pressed(at, player) if is_theirs else Offer()

    def thrown(self, face: int) -> None:
        task = self._task_now()
        try:
            if isinstance(task, Turn) and self._playback.seconds_left() == 0:
                task.take_die(face)
                return
        except Refusal:
            pass
        self._playback.show_ignored_throw()

    def awaits_press(self) -> bool:
        """Whether the game cannot go on until someone presses. The button's lamp is lit then."""
        task = self._task_now()
        is_free = not self._menu.is_open and self._playback.seconds_left() == 0
        return is_free and isinstance(task, Turn) and task.awaits_press()

    def guide(self, now: float) -> tuple[Guide, float]:
        """What the lights, the voice and the screens say of the buttons, and when that changes by itself."""
        task = self._task_now()
        change = task.snapshot.change.id
        if item := self._menu.shown(now):
            return Guide(change, item.prompt, card=item.card), self._menu.closes_at
        if (left := self._playback.seconds_left()) > 0:
            return Guide(change), now + left
        guide = task.guide(now)._replace(change=change)
        if self._needs_sheet and isinstance(task, Turn) and not task.is_begun:
            sheet = Phrase("prompt.sheet", title=task.game.kind.title)
            both = guide.prompt and Phrase("prompt.both", first=sheet, second=guide.prompt)
            guide = guide._replace(prompt=both or sheet)
        return guide, task.guide_ends if now < task.guide_ends else math.inf

    def _task_now(self) -> Turn | Setup:
        """What the button is busy with: someone's turn, or setting up the next game."""
        snapshot = self._table.snapshot
        if snapshot.change.id == self._task.snapshot.change.id:
            self._task.snapshot = snapshot  # A pause or a change of seats leaves the choice as it is.
        else:
            self._begin_afresh()
        return self._task

    def _begin_afresh(self) -> None:
        """The pieces have moved, so whatever was half chosen is forgotten."""
        snapshot = self._table.snapshot
        self._task: Turn | Setup
        if (game := snapshot.game) and not game.is_over:
            self._task = Turn(self._table, snapshot, self._die_ready)
        else:
            self._task = Setup(self._table, snapshot, self._preferences)
        if game:
            self._needs_sheet, self._sheet = self._sheet not in (None, game.rules.name), game.rules.name
        if snapshot.change.kind != "step":
            self._mashed_at = -math.inf

    def _hurry(self, at: float, player: int | None) -> None:
        self._playback.hurry()
        self._masher, self._mashed_at = player, at
        game = self._table.snapshot.game
        if game and (game.is_over or game.question):
            self._mashing_ends = math.inf  # No run of taps may hide a winner or give an answer away.
        else:
            self._mashing_ends = at + self._playback.seconds_left() + MASH_LIMIT

    def _is_mashing(self, at: float, player: int | None) -> bool:
        goes_on = at - self._mashed_at < MASH_GAP and at < self._mashing_ends and player == self._masher
        if goes_on and self._preferences.pace != "instant":
            self._mashed_at = at
            return True
        return False

    def _only_for(self, task: Turn | Setup, offer: Offer) -> Offer:
        """The same offer, but it does nothing if a phone has moved the game on while the button was down."""

        def checked(action: Callable[[], object] | None) -> Callable[[], object] | None:
            return action and partial(self._act_for, task, action)

        return Offer(checked(offer.tap), checked(offer.hold), offer.seconds, checked(offer.release))

    def _act_for(self, task: Turn | Setup, action: Callable[[], object]) -> Offer | None:
        further = action() if self._task_now() is task else None
        return self._only_for(task, further) if isinstance(further, Offer) else None
