"""Keeps the LEDs in step with the game, by painting a new frame whenever the picture should change.

A frame is three bytes (red, green, blue) for each LED. The stage knows no hardware: a strip, or a phone that
shows the lights, listens for the frames.

    stage = Stage(playback, led_maps, health)
    stage.on_frame(print)    # b"\\xff\\x00\\x00..." when the first LED turns red
    stage.start()            # Its thread paints while something moves, and sleeps in between.

What goes into a picture is gathered in a `Scene`, and `picture.paint` does the painting.
"""

import math
import threading
from typing import NamedTuple

from companion.art.layout import Layout
from companion.base.health import Health
from companion.base.listeners import Listeners
from companion.base.text import Phrase
from companion.base.worker import Worker
from companion.lights.colors import Canvas, to_frame
from companion.lights.flash_guard import FlashGuard
from companion.lights.ledmap import LedMaps
from companion.lights.picture import FRAME_SECONDS, paint
from companion.lights.scene import Scene, view_of
from companion.lights.surface import Surface
from companion.table.game import Game
from companion.table.playback import Playback, Shown

PROBE_SECONDS = 60.0
_BLANKING_SECONDS = 0.5


class Probe(NamedTuple):
    """A test pattern, such as the one LED that is lit while a parent maps the board."""

    canvas: Canvas
    leds: int
    until: float


class Stage:
    """Any thread may call it. Frame listeners run under its lock, in order, and must be quick."""

    def __init__(self, playback: Playback, led_maps: LedMaps, health: Health) -> None:
        self._led_maps, self._clock, self._health = led_maps, playback.clock, health
        self._lock = threading.RLock()
        self._worker = Worker("lights", self.step, health, vital=True)
        self._frame_listeners = Listeners[bytes]()
        self.on_frame = self._frame_listeners.add
        """The listener gets RGB triples in strip order, as colours on a screen, when the picture changes."""
        self._guard = FlashGuard()
        self._stopped = False
        self._probe: Probe | None = None
        self._due = self._blanking_ends = math.inf
        shown = playback.shown
        self._scene = Scene(shown, self._surface(shown.snapshot.game), view_of(shown))
        self.frame = b""
        self._draw()
        playback.subscribe(self._shown_changed)
        led_maps.subscribe(self._map_changed)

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
            self._draw()
            due = self._due
        return None if due == math.inf else max(0.0, due - self._clock())

    def show_probe(self, canvas: Canvas | None, count: int = 0) -> None:
        """Lights these LEDs in place of the game: for a minute, until the game moves, or until None."""
        with self._lock:
            self._probe = None if canvas is None else Probe(canvas, count, self._clock() + PROBE_SECONDS)
            self._set(self._scene)

    def _surface(self, game: Game | None) -> Surface:
        led_map = self._led_maps.for_game(game.rules if game else None)
        layout = game.kind.layout_on(led_map.size) if game else Layout(led_map.size, {})
        unlit = [space for space in layout.track if not led_map.spaces[space]]  # The board has grown.
        if game and unlit:
            self._health.fault("leds:map", Phrase("health.short_map", title=game.kind.title, space=unlit[0]))
        else:
            self._health.clear("leds:map")
        return Surface(layout, led_map)

    def _shown_changed(self, shown: Shown) -> None:
        with self._lock:
            old, surface, view, asked_at = self._scene
            if shown.snapshot is not old.snapshot:
                game = shown.snapshot.game
                if not (game and view and game.rules is view.game.rules):
                    surface = self._surface(game)
                if shown.snapshot.change.id != old.snapshot.change.id:
                    self._probe = None
                view = view_of(shown)
            if shown.asking != old.asking:
                asked_at = max(self._clock(), shown.ends)
            self._set(Scene(shown, surface, view, asked_at))

    def _map_changed(self) -> None:
        with self._lock:
            self._probe = None
            self._set(self._scene._replace(surface=self._surface(self._scene.shown.snapshot.game)))

    def _set(self, scene: Scene) -> None:
        """Draws on the caller's thread, and wakes the stage's own only if it would sleep too long."""
        self._scene, sleeps_until = scene, self._due
        self._draw()
        if self._due < sleeps_until:
            self._worker.wake()

    def _draw(self) -> None:
        scene, probe, now = self._scene, self._probe, self._clock()
        count = scene.surface.count
        if probe and now < probe.until:
            canvas, count, self._due = probe.canvas, max(count, probe.leds), probe.until
        else:
            canvas, self._due = paint(scene, now)
            if scene.shown.pace != "instant":
                canvas = self._guard.calmed(canvas, now)
                if self._guard.holding:
                    self._due = min(self._due, now + 3 * FRAME_SECONDS)
                    canvas = {led: color for led, color in canvas.items() if led < count}
        frame = to_frame(canvas, self._length(count, now))
        if frame != self.frame and not self._stopped:
            self._emit(frame)

    def _length(self, count: int, now: float) -> int:
        """A strip keeps its last colours, so frames stay long for a moment to darken the LEDs left out."""
        before = len(self.frame) // 3
        if count >= before or now >= self._blanking_ends:
            self._blanking_ends = math.inf
            return count
        self._blanking_ends = min(self._blanking_ends, now + _BLANKING_SECONDS)
        self._due = min(self._due, self._blanking_ends)
        return before

    def _emit(self, frame: bytes) -> None:
        self.frame = frame
        self._frame_listeners.tell(frame)
