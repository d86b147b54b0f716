"""What a press or a throw means just now. One thread calls all of this."""

from collections.abc import Callable
from functools import partial

from companion.base.refusals import Refusal
from companion.base.text import Phrase
from companion.controls.admissions import Admissions
from companion.controls.button import Offer
from companion.controls.menu import SHORT_HOLD, Item, menu_items
from companion.controls.setup import Setup
from companion.rules.game import Move
from companion.table.game import Game, Snapshot
from companion.table.playback import Card, Guide, Playback
from companion.table.preferences import Preferences
from companion.table.table import Table

MASH_GAP = 0.6
"""A press this soon after one that hurried or was ignored is more of the same."""
MASH_LIMIT = 1.2
"""However the mashing goes on, a press counts again this long after the animation."""
RESUME_HOLD = 2.0
MENU_SECONDS = 10.0
SETUP_SECONDS = 60.0
_HINT_SECONDS = 4.0
_NEVER = float("-inf")


class Panel:
    def __init__(
        self,
        table: Table,
        playback: Playback,
        preferences: Preferences,
        *,
        die_ready: Callable[[], bool],
        admissions: Admissions,
        power_off: Callable[[], None] | None,
    ) -> None:
        self._table, self._playback, self._preferences = table, playback, preferences
        self._die_ready, self._admissions, self._power_off = die_ready, admissions, power_off
        self._change: int | None = None
        self._seen = 0
        self._highlight = 0
        self._pips = 0
        self._first_die = 0  # In a game with two dice, once it has been counted or thrown.
        self._setup: Setup | None = None
        self._menu: list[Item] = []
        self._masher: int | None = None  # The player whose own button hurried, or None for the shared one.
        self._pressed_at = self._mashed_at = self._mash_ends = self._hinted_at = _NEVER

    def sync(self) -> Snapshot:
        """The table as it is now. What was half chosen for an older position is forgotten."""
        snapshot = self._table.snapshot
        if snapshot.change.id != self._change:
            self._change = snapshot.change.id
            self._highlight = self._pips = self._first_die = 0
            self._setup = None
            self._hinted_at = _NEVER
            if snapshot.change.kind != "step":
                self._mashed_at = _NEVER
            if self._menu and snapshot.change.kind == "step":
                # Bots and phones play on while the menu is open, and must not keep closing it.
                self._menu = self._items(snapshot, like=self._menu[0])
            else:
                self._menu = []
        return snapshot

    def player_pressed(self, player: int, at: float) -> Offer:
        """A player's own button works only on their turn, which lasts until their move has been shown."""
        game = self._table.snapshot.game
        if game and game.last and self._playback.seconds_left() > 0:
            is_theirs = game.last.player == player
        else:
            is_theirs = game is not None and game.position.turn == player
        return self.roll_pressed(at, player) if is_theirs else Offer()

    def awaits_press(self) -> bool:
        """Whether the game is waiting for a person to roll or to choose with the button."""
        game = self._table.snapshot.game
        if game is None or game.is_over or game.paused or self._menu or game.seats[game.mover].bot:
            return False
        return self._playback.seconds_left() == 0 and (bool(game.position.legal) or not self._die_ready())

    def roll_pressed(self, at: float, player: int | None = None) -> Offer:
        snapshot = self.sync()
        game, self._pressed_at = snapshot.game, at
        if self._menu:
            self._menu = []
            return Offer()
        if self._playback.seconds_left() > 0:
            self._playback.hurry()
            self._mashed_at, self._mash_ends = at, at + self._playback.seconds_left() + MASH_LIMIT
            self._masher = player
            return Offer()
        mashing = at - self._mashed_at < MASH_GAP and at < self._mash_ends
        mashing = mashing and player == self._masher and self._preferences.pace != "instant"
        if mashing:
            self._mashed_at = at
        offer = self._offer(snapshot, game, at, mashing)
        return Offer(
            None if mashing else self._while_current(offer.tap),
            self._while_current(offer.hold),
            offer.seconds,
        )

    def _offer(self, snapshot: Snapshot, game: Game | None, at: float, mashing: bool) -> Offer:
        table = self._table
        if game is None or game.is_over:
            return Offer(lambda: self._open_setup(game).tap(), partial(self._choose_in_setup, game))
        if game.paused:
            return Offer(hold=lambda: table.pause(False), seconds=RESUME_HOLD)
        if game.seats[game.mover].bot:
            return Offer()
        if game.position.legal:
            return Offer(self._next_move, partial(self._play_move, game))
        if self._die_ready():
            self._hinted_at = at
        elif game.dice == "real":
            return Offer(self._count_pip, partial(self._play_pips, game) if self._pips else None)
        elif not mashing:
            table.roll(seen=snapshot.version)
        return Offer()

    def _while_current(self, action: Callable[[], object] | None) -> Callable[[], object] | None:
        """A tap or a hold is for the position in which its press began."""
        change = self._change

        def act() -> None:
            self._seen = self.sync().version
            if action and self._change == change:
                action()

        return action and act

    def _open_setup(self, game: Game | None) -> Setup:
        self._setup = self._setup or Setup(self._table, after_game=game is not None)
        return self._setup

    def _choose_in_setup(self, game: Game | None) -> None:
        self._open_setup(game).hold(self._preferences.language, self._seen)

    def _next_move(self) -> None:
        self._highlight += 1

    def _highlighted(self, game: Game) -> Move:
        """Taps go round the moves, and pass over any that comes to the same thing as an earlier one."""
        moves = game.rules.distinct_moves(game.position) if self._highlight else game.position.legal
        return moves[self._highlight % len(moves)]

    def _play_move(self, game: Game) -> None:
        self._table.move(self._highlighted(game), seen=self._seen)

    def _count_pip(self) -> None:
        self._pips = self._pips % 6 + 1

    def _play_pips(self, game: Game) -> None:
        self._take_die(game, self._pips, self._seen)

    def _take_die(self, game: Game, face: int, seen: int) -> None:
        """Plays a real die's face, or keeps it until the game's second die has been counted or thrown."""
        if self._first_die:
            self._table.roll((self._first_die, face), seen=seen)
        elif game.rules.dice == 1:
            self._table.roll(face, seen=seen)
        else:
            self._table.check_roll_is_due()
            self._first_die, self._pips = face, 0

    def thrown(self, face: int) -> None:
        version, game, _ = self.sync()
        try:
            if game and self._playback.seconds_left() == 0:
                self._take_die(game, face, version)
                return
        except Refusal:
            pass
        self._playback.show_ignored_throw()

    def menu_pressed(self, at: float) -> Offer:
        """The press that opens the menu may go on to admit or undo, but never to anything graver."""
        snapshot, self._pressed_at = self.sync(), at
        opens = not self._menu
        if opens:
            self._menu = self._items(snapshot)
        if not self._menu:
            return Offer()
        item = self._menu[0]
        if opens and item.seconds > SHORT_HOLD:
            return Offer()
        return Offer(None if opens else self._next_item, partial(self._do, item), item.seconds)

    def _items(self, snapshot: Snapshot, like: Item | None = None) -> list[Item]:
        """The menu from its first item, or from the one `like` this."""
        items = menu_items(self._table, snapshot, self._admissions.menu_items(), self._power_off)
        keys = [item.prompt.key for item in items]
        if like is None:
            return items
        return items[keys.index(like.prompt.key) :] if like.prompt.key in keys else []

    def _next_item(self) -> None:
        self._menu = self._menu[1:]

    def _do(self, item: Item) -> None:
        """Only if it still is what the lights show, and says what it said when the hold began."""
        snapshot = self.sync()
        shown = self._items(snapshot, like=self._menu[0])[:1] if self._menu else []
        self._menu = []
        if shown and shown[0].prompt == item.prompt:
            shown[0].act()

    def guide(self, now: float, hold: tuple[float, float] | None) -> tuple[Guide, float | None]:
        """What the lights and the screens add for the buttons, and when that will change by itself."""
        snapshot = self.sync()
        guide, idle = Guide(snapshot.change.id, hold=hold), now - self._pressed_at
        if self._menu and idle < MENU_SECONDS:
            item = self._menu[0]
            return guide._replace(card=item.card, prompt=item.prompt), self._pressed_at + MENU_SECONDS
        self._menu = []
        if (left := self._playback.seconds_left()) > 0:
            return guide, now + left
        game = snapshot.game
        if game is None or game.is_over:
            card, prompt, until = self._setup_view(game, idle)
            return guide._replace(card=card, prompt=prompt), until
        if game.paused:
            return guide._replace(prompt=Phrase("prompt.resume")), None
        if game.seats[game.mover].bot:
            return guide, None
        if game.position.legal:
            return guide._replace(highlight=self._highlighted(game), prompt=Phrase("prompt.choose")), None
        first, counted = self._first_die, 0 if self._die_ready() else self._pips
        guide = guide._replace(pips=tuple(face for face in (first, counted) if face))
        if game.dice == "real" and not self._die_ready():
            start = Phrase("prompt.count_second") if first else Phrase("prompt.count")
            return guide._replace(prompt=Phrase("prompt.counted", face=counted) if counted else start), None
        if first:
            return guide._replace(prompt=Phrase("prompt.throw_second", face=first)), None
        if now < self._hinted_at + _HINT_SECONDS:
            return guide._replace(prompt=Phrase("prompt.throw")), self._hinted_at + _HINT_SECONDS
        return guide, None

    def _setup_view(self, game: Game | None, idle: float) -> tuple[Card | None, Phrase, float | None]:
        """Left alone, set-up goes back to where it began."""
        if idle >= SETUP_SECONDS:
            self._setup = None
        card, prompt = self._open_setup(game).view(self._preferences.language)
        return card, prompt, self._pressed_at + SETUP_SECONDS if idle < SETUP_SECONDS else None
