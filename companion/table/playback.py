"""The one clock for all that is shown: which move is being acted out, how far along it is, and how fast.

The table makes a move in an instant, but people need a few seconds to follow it. The lights, the phones,
the buttons and the bots all read those seconds here, so they cannot drift apart.

    shown = playback.shown
    shown.beats             # the roll, the walk and the jump, each with its time
    shown.elapsed(now)      # 1.4: the die has landed, and the piece is walking
"""

import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from companion.art.layout import Cell
from companion.art.story.timeline import Beat, duration
from companion.base.listeners import Listeners
from companion.base.text import Phrase
from companion.rules.game import Faces, Move
from companion.table.game import Game, Snapshot
from companion.table.preferences import Preferences
from companion.table.table import Table

HURRY_SPEED = 3.0
LONGEST_HURRY = 1.2
_NEVER = float("-inf")


class Card(NamedTuple):
    """A picture that the lights show in place of the game, such as one choice in the button's menu.

    `icon` has the colour of each cell, for LEDs in a grid. A strip along the track cannot show a picture, so
    it shows the row of colours in `beads`. `page` says which choice this is, and of how many. A card that
    `gives_way` is less urgent than a move or a phone that asks to join, and makes room for them.
    """

    icon: tuple[tuple[Cell, tuple[int, int, int]], ...]
    beads: tuple[tuple[int, int, int], ...]
    page: tuple[int, int] = (0, 0)
    gives_way: bool = False
    other: "Card | None" = None
    """A second picture that takes turns with this one."""


class Guide(NamedTuple):
    """What to tell the players about the buttons just now, such as the move that a long press would play.

    It holds only until the game moves on from the change numbered `change`. `pips` is what has been tapped
    in so far for each real die. `hold` is when a long press began, and when it will act.
    """

    change: int = -1
    prompt: Phrase | None = None
    highlight: Move | None = None
    pips: Faces = ()
    card: Card | None = None
    hold: tuple[float, float] | None = None
    answer: int | bool | None = None
    """What a hold would answer: the index of a choice, or whether the player was right."""


class Shown(NamedTuple):
    """What the table is showing. It never changes, so any thread may read it without a lock."""

    snapshot: Snapshot
    beats: tuple[Beat, ...]
    """The last step's beats. They are played only when the step is new, and not after an undo."""
    pace: str
    started: float
    played: float = 0.0
    """The seconds of the step that had been played by the time `started`. From then it runs at `speed`."""
    speed: float = 1.0
    guide: Guide = Guide()
    stirred: float = _NEVER
    """When the buttons last changed what is chosen."""
    ignored_throws: int = 0
    ignored_at: float = _NEVER
    asking: int | None = None
    """The die face of the phone that has asked longest to join."""

    @property
    def seconds(self) -> float:
        """How long the step takes to show, if nobody hurries it."""
        return duration(self.beats) if self.snapshot.change.kind == "step" else 0.0

    @property
    def ends(self) -> float:
        return self.started + (self.seconds - self.played) / self.speed

    def elapsed(self, now: float) -> float:
        return min(self.seconds, self.played + max(0.0, now - self.started) * self.speed)

    @property
    def highlight(self) -> Move | None:
        """The move that a hold would play."""
        game = self.snapshot.game
        if game is None or not (legal := game.position.legal) or game.seats[game.position.turn or 0].bot:
            return None
        return self.guide.highlight if self.guide.highlight in legal else game.offered_moves[0]


class Playback:
    """Any thread may call it. Listeners hear each `Shown` in order, under its lock, and must be quick."""

    def __init__(
        self, table: Table, preferences: Preferences, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._table, self._preferences, self.clock = table, preferences, clock
        self._lock = threading.RLock()
        self._listeners = Listeners[Shown]()
        self.subscribe = self._listeners.add
        self.retime: Callable[[Game, tuple[Beat, ...]], tuple[Beat, ...]] = lambda _, beats: beats
        """A table with a voice sets this, to make beats last as long as their sayings."""
        snapshot = table.snapshot
        beats = self._timed(snapshot)
        played = duration(beats) if snapshot.change.kind == "step" else 0.0
        self.shown = Shown(snapshot, beats, preferences.pace, clock(), played)
        table.subscribe(self._table_changed)
        preferences.subscribe(self._pace_changed)

    def beats_of(self, snapshot: Snapshot) -> tuple[Beat, ...]:
        """A change's beats, with the times at which they are played."""
        shown = self.shown
        return shown.beats if shown.snapshot.change.id == snapshot.change.id else self._timed(snapshot)

    def seconds_left(self) -> float:
        """Until the step has been shown. One that the table has made but not yet announced counts in full."""
        snapshot, shown = self._table.snapshot, self.shown
        if snapshot.change.id > shown.snapshot.change.id and snapshot.change.kind == "step":
            return duration(self._timed(snapshot))
        return max(0.0, shown.ends - self.clock())

    def hurry(self) -> None:
        """Plays the rest of the step quickly."""
        with self._lock:
            shown, now = self.shown, self.clock()
            if now < shown.ends and shown.speed == 1:
                speed = round(max(HURRY_SPEED, (shown.ends - now) / LONGEST_HURRY), 2)
                self._set(shown._replace(started=now, played=shown.elapsed(now), speed=speed))

    def show_asking(self, face: int | None) -> None:
        with self._lock:
            if face != self.shown.asking:
                self._set(self.shown._replace(asking=face))

    def show_ignored_throw(self) -> None:
        with self._lock:
            shown = self.shown
            self._set(shown._replace(ignored_throws=shown.ignored_throws + 1, ignored_at=self.clock()))

    def show_guide(self, guide: Guide) -> None:
        """A guide to any change but the latest is dropped."""
        with self._lock:
            old = self.shown
            if guide.change != old.snapshot.change.id or guide == old.guide:
                return
            new = old._replace(guide=guide)
            if (new.highlight, guide.pips, guide.answer) != (old.highlight, old.guide.pips, old.guide.answer):
                new = new._replace(stirred=self.clock())
            self._set(new)

    def _timed(self, snapshot: Snapshot) -> tuple[Beat, ...]:
        game = snapshot.game
        return (
            self.retime(game, game.kind.beats(snapshot.change.events, self._preferences.pace)) if game else ()
        )

    def _table_changed(self, snapshot: Snapshot) -> None:
        with self._lock:
            old, pace = self.shown, self._preferences.pace
            if snapshot.change.id == old.snapshot.change.id:  # A seat or the pause: the step plays on.
                self._set(old._replace(snapshot=snapshot))
                return
            # With no animation between turns the prompt is kept, or it would blink at every step.
            guide = Guide(snapshot.change.id, old.guide.prompt if pace == "instant" else None)
            new = Shown(snapshot, self._timed(snapshot), pace, self.clock(), guide=guide)
            self._set(new._replace(ignored_throws=old.ignored_throws, asking=old.asking))

    def _pace_changed(self) -> None:
        """A step that is being shown keeps the pace at which it began, except that `instant` ends it."""
        with self._lock:
            shown, pace, now = self.shown, self._preferences.pace, self.clock()
            if now >= shown.ends:
                shown = shown._replace(beats=self._timed(shown.snapshot), started=shown.ends)
                shown = shown._replace(played=shown.seconds)
            elif pace == "instant":
                shown = shown._replace(started=now, played=shown.seconds)
            self._set(shown._replace(pace=pace))

    def _set(self, shown: Shown) -> None:
        self.shown = shown
        self._listeners.tell(shown)
