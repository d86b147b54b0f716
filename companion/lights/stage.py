"""Plays the table's changes in time, and hands each new frame to the outputs."""

import threading
import time
from collections.abc import Callable
from typing import Any

from companion.health import Health
from companion.layout import Layout
from companion.lights.colors import Canvas, to_frame
from companion.lights.flash_guard import FlashGuard
from companion.lights.ledmap import LedMaps
from companion.lights.picture import FRAME_SECONDS, paint
from companion.lights.scene import Guide, Probe, Scene, is_animated, show_of
from companion.lights.surface import Surface
from companion.story.timeline import duration
from companion.table.game import Snapshot
from companion.table.preferences import Preferences
from companion.table.table import Table
from companion.worker import Worker

HURRY_SPEED = 3.0
LONGEST_HURRY = 1.2
PROBE_SECONDS = 60.0
_CUE_DELAY = 0.05  # A cue waits for the state that it is about to reach the phones.
_BLANKING_SECONDS = 0.5


class Stage:
    """Any thread may call it. Frame listeners run under its lock, in order, and must be quick.

    `frame`, `cue` and `seconds_left` take no lock, so a listener may use them.
    """

    def __init__(
        self,
        table: Table,
        preferences: Preferences,
        led_maps: LedMaps,
        health: Health,
        *,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._table, self._preferences, self._led_maps, self._clock = table, preferences, led_maps, clock
        self._lock = threading.RLock()
        self._worker = Worker("lights", self.step, health, vital=True)
        self._frame_listeners: list[Callable[[bytes], None]] = []
        self._cue_listeners: list[Callable[[], None]] = []
        self._guard = FlashGuard()
        self._stopped = False
        self._due: float | None = None
        self._cue_due: float | None = None
        self._ignored_throws = 0
        self._longest = (0, 0.0)
        snapshot = table.snapshot
        self._scene = Scene(
            snapshot, self._surface(snapshot), show_of(snapshot, "instant"), preferences.pace, clock()
        )
        self.frame = b""
        self._draw()
        table.subscribe(self._table_changed)
        preferences.subscribe(self._pace_changed)
        led_maps.subscribe(self._map_changed)

    def on_frame(self, listener: Callable[[bytes], None]) -> None:
        """The listener gets RGB triples in strip order, as colours on a screen, when the picture changes."""
        self._frame_listeners.append(listener)

    def on_cue(self, listener: Callable[[], None]) -> None:
        self._cue_listeners.append(listener)

    def start(self) -> None:
        with self._lock:
            self._emit(self.frame)
        self._worker.start()

    def stop(self) -> None:
        """The last frame is dark."""
        self._worker.stop()
        with self._lock:
            if not self._stopped:
                self._stopped = True
                self._emit(bytes(len(self.frame)))

    def step(self) -> float | None:
        """Shows what is due, and gives the seconds until something else is."""
        with self._lock:
            now = self._draw()
            cued = self._cue_due is not None and self._cue_due <= now
            if cued:
                self._cue_due = None
            due = _earliest(self._due, self._cue_due)
        for listener in self._cue_listeners if cued else ():
            listener()
        return None if due is None else max(0.0, due - self._clock())

    def cue(self) -> dict[str, Any]:
        scene = self._scene
        prompt = scene.guide.prompt
        return {
            "id": scene.snapshot.change.id,
            "elapsed": round(scene.elapsed(self._clock()), 3),
            "speed": scene.speed,
            "highlight": scene.highlight,
            "prompt": prompt.to_json() if prompt else None,
            "ignored_throws": self._ignored_throws,
        }

    def seconds_left(self) -> float:
        """Of the animation. A step that the table has made but not yet announced counts in full."""
        snapshot, pace = self._table.snapshot, self._preferences.pace
        scene = self._scene
        if snapshot.change.id > scene.snapshot.change.id and snapshot.game and is_animated(snapshot, pace):
            return duration(snapshot.game.kind.beats(snapshot.change.events, pace))
        return max(0.0, scene.ends - self._clock())

    @property
    def asking(self) -> int | None:
        return self._scene.asking

    def show_asking(self, face: int | None) -> None:
        """Shows the die face of the phone that has asked longest to join, or that none is asking."""
        with self._lock:
            if face != self._scene.asking:
                self._set(self._scene._replace(asking=face))

    def hurry(self) -> None:
        with self._lock:
            scene, now = self._scene, self._clock()
            if now < scene.ends and scene.speed == 1:
                speed = round(max(HURRY_SPEED, (scene.ends - now) / LONGEST_HURRY), 2)
                self._set(scene._replace(started=now, shown=scene.elapsed(now), speed=speed), cue=True)

    def show_ignored_throw(self) -> None:
        with self._lock:
            self._ignored_throws += 1
            self._set(self._scene._replace(refused=self._clock()), cue=True)

    def show_guide(self, guide: Guide) -> None:
        """A guide to any change but the latest is dropped."""
        with self._lock:
            scene = self._scene
            old = scene.guide
            if guide.change != scene.snapshot.change.id or guide == old:
                return
            new = scene._replace(guide=guide)
            moved = (new.highlight, guide.pips) != (scene.highlight, old.pips)
            if moved:
                new = new._replace(stirred=self._clock())
            self._set(new, cue=moved or guide.prompt != old.prompt)

    def show_probe(self, canvas: Canvas | None, count: int = 0) -> None:
        """Lights these LEDs in place of the game: for a minute, until the game moves, or until None."""
        with self._lock:
            probe = None if canvas is None else Probe(canvas, count, self._clock() + PROBE_SECONDS)
            self._set(self._scene._replace(probe=probe))

    def _surface(self, snapshot: Snapshot) -> Surface:
        game = snapshot.game
        return Surface(
            game.kind.layout if game else Layout({}), self._led_maps.for_game(game.rules if game else None)
        )

    def _table_changed(self, snapshot: Snapshot) -> None:
        with self._lock:
            old, pace = self._scene, self._preferences.pace
            if snapshot.change.id == old.snapshot.change.id:  # A seat or the pause: the animation plays on.
                show = show_of(snapshot, "instant")
                if show and old.show:
                    show = show._replace(beats=old.show.beats, seconds=old.show.seconds)
                new = old._replace(snapshot=snapshot, show=show)
            else:
                same_board = snapshot.game and old.show and snapshot.game.rules is old.show.game.rules
                surface = old.surface if same_board else self._surface(snapshot)
                # A prompt that holds from turn to turn is kept, so that an ordinary step needs no cue.
                guide = Guide(snapshot.change.id, old.guide.prompt if pace == "instant" else None)
                show = show_of(snapshot, pace)
                new = Scene(snapshot, surface, show, pace, self._clock(), guide=guide, asking=old.asking)
            self._set(new, cue=(new.highlight, new.guide.prompt) != (old.highlight, old.guide.prompt))

    def _pace_changed(self) -> None:
        with self._lock:
            scene, pace = self._scene, self._preferences.pace
            cut_short = pace == "instant" and self._clock() < scene.ends
            if cut_short:
                scene = scene._replace(started=self._clock(), shown=scene.seconds)
            self._set(scene._replace(pace=pace), cue=cut_short)

    def _map_changed(self) -> None:
        with self._lock:
            self._set(self._scene._replace(surface=self._surface(self._scene.snapshot), probe=None))

    def _set(self, scene: Scene, *, cue: bool = False) -> None:
        """Draws on the caller's thread, and wakes the stage's own only if it would sleep too long."""
        self._scene = scene
        sleeps_until = _earliest(self._due, self._cue_due)
        now = self._draw()
        if cue and self._cue_due is None:
            self._cue_due = now if scene.speed > 1 else max(now, scene.started + _CUE_DELAY)
        due = _earliest(self._due, self._cue_due)
        if due is not None and (sleeps_until is None or due < sleeps_until):
            self._worker.wake()

    def _draw(self) -> float:
        scene, now = self._scene, self._clock()
        canvas, count, self._due = paint(scene, now)
        if scene.pace != "instant" and not (scene.probe and now < scene.probe.until):
            canvas = self._guard.calmed(canvas, now)
            if self._guard.holding:
                self._due = _earliest(self._due, now + 3 * FRAME_SECONDS)
                canvas = {led: color for led, color in canvas.items() if led < count}
        frame = to_frame(canvas, self._length(count, now))
        if frame != self.frame and not self._stopped:
            self._emit(frame)
        return now

    def _length(self, count: int, now: float) -> int:
        """A strip keeps its last colours, so frames stay long for a moment to darken the LEDs left out."""
        longest, until = self._longest
        if count >= longest:
            self._longest = count, 0.0
            return count
        until = until or now + _BLANKING_SECONDS
        if now >= until:
            self._longest = count, 0.0
            return count
        self._longest = longest, until
        self._due = _earliest(self._due, until)
        return longest

    def _emit(self, frame: bytes) -> None:
        self.frame = frame
        for listener in self._frame_listeners:
            listener(frame)


def _earliest(one: float | None, other: float | None) -> float | None:
    return other if one is None else one if other is None else min(one, other)
