"""The picture: a pure function of a scene and a time."""

from typing import NamedTuple

from companion.lights.cards import draw_card
from companion.lights.colors import GREY, Canvas
from companion.lights.effects import draw_step
from companion.lights.elements import TURN_SECONDS
from companion.lights.resting import Rest
from companion.lights.scene import Scene
from companion.lights.surface import Surface
from companion.rules.board import GRID
from companion.table.playback import Shown

FRAME_SECONDS = 1 / 60
REFUSAL_SECONDS = 0.9
_HOLD_SHOWS_AFTER = 0.25  # Sooner, and every tap would flicker.


class Picture(NamedTuple):
    """The lit LEDs of a strip of `leds`. It stays so `until` that time, or for ever if that is None."""

    canvas: Canvas
    leds: int
    until: float | None


def paint(scene: Scene, now: float) -> Picture:
    shown, surface, show, _ = scene
    card = shown.guide.card
    if scene.probe and now < scene.probe.until:
        return Picture(scene.probe.canvas, max(surface.count, scene.probe.leds), scene.probe.until)
    hold, hold_changes = _hold(shown, now)
    changes = [hold_changes]
    if card:
        canvas = draw_card(surface, card, hold, shown.asking if card.gives_way else None)
    elif show and show.beats and now < shown.ends:
        turn = int(now / TURN_SECONDS)
        canvas = draw_step(surface, show, shown.elapsed(now), turn, hurried=shown.speed > 1)
        changes.append(min(shown.ends, _next_frame(now)))
    elif show:
        rest = Rest(scene, show, now, hold)
        canvas = rest.canvas
        changes.append(rest.until)
    else:
        canvas = {}
    if now < shown.ignored_at + REFUSAL_SECONDS:
        canvas = _crossed_out(surface) | canvas
        changes.append(shown.ignored_at + REFUSAL_SECONDS)
    return Picture(canvas, surface.count, min((time for time in changes if time is not None), default=None))


def _next_frame(now: float) -> float:
    """Frames fall on a fixed beat, so the time spent drawing one does not slow the rate."""
    return (int(now / FRAME_SECONDS + 0.01) + 1) * FRAME_SECONDS


def _hold(shown: Shown, now: float) -> tuple[float, float | None]:
    """How far a hold has come, from 0 to 1, and when that next changes."""
    if shown.guide.hold is None or (shown.pace == "instant" and not shown.guide.card):
        return 0.0, None
    began, acts = shown.guide.hold
    shows = began + _HOLD_SHOWS_AFTER
    if now < shows:
        return 0.0, shows
    return (1.0, None) if now >= acts else ((now - shows) / (acts - shows), _next_frame(now))


def _crossed_out(surface: Surface) -> Canvas:
    """An ignored throw: a cross over the grid, or dots along a strip."""
    diagonals = surface.at((row, column) for row in range(GRID) for column in (row, GRID - 1 - row))
    return dict.fromkeys(diagonals or range(0, surface.count, 3), GREY)
