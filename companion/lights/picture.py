"""Paints the picture of a scene at a given time, and says how long it will stay so. It keeps no state."""

import math

from companion.lights import cards
from companion.lights.colors import Canvas
from companion.lights.displays import large_roll
from companion.lights.effects import draw_step
from companion.lights.pieces import TURN_SECONDS
from companion.lights.resting import Rest
from companion.lights.scene import GameView, Scene
from companion.table.playback import Card, Shown

FRAME_SECONDS = 1 / 60
REFUSAL_SECONDS = 0.9
ASKING_SECONDS = 2.5
BUSY_SECONDS = 2.0
_HOLD_SHOWS_AFTER = 0.25  # Sooner, and every tap would flicker.

Picture = tuple[Canvas, float]
"""The lit LEDs, and the time at which they will change by themselves. That is `inf` for a still picture."""


def paint(scene: Scene, now: float) -> Picture:
    hold, hold_changes = _hold(scene.shown, now)
    canvas, changes = _top_layer(scene, now, hold)
    return canvas, min(changes, hold_changes)


def _top_layer(scene: Scene, now: float, hold: float) -> Picture:
    """The first that applies: a refused throw, the menu, a move, an asking phone, a cover, the board."""
    shown, surface, view, asked_at = scene
    card = shown.guide.card
    if now < shown.ignored_at + REFUSAL_SECONDS:
        return cards.draw_card(surface, cards.WRONG), shown.ignored_at + REFUSAL_SECONDS
    if card and not card.gives_way:
        return _menu(scene, card, now, hold)
    if view and view.beats and now < shown.ends:
        turn, hurried = int(now / TURN_SECONDS), shown.speed > 1
        canvas, still = draw_step(surface, view, shown.elapsed(now), turn, hurried=hurried)
        return canvas, min(shown.ends, max(_next_frame(now), now + still / shown.speed))
    if shown.asking and now < asked_at + ASKING_SECONDS and (card or not surface.dice):
        return cards.draw_card(surface, cards.admit(shown.asking)), asked_at + ASKING_SECONDS
    if card:
        return _menu(scene, card, now, hold)
    if view is None:
        return {}, math.inf
    if cover := _cover(scene, view, now, hold):
        return cover
    rest = Rest(scene, view, now, hold)
    return rest.canvas, rest.until


def _cover(scene: Scene, view: GameView, now: float, hold: float) -> Picture | None:
    """A real die's count covers the board while the button is busy with it, and so does a question.

    The question then stays, unless it would hide where a real pawn must go.
    """
    shown, surface, game = scene.shown, scene.surface, view.game
    idle_at = math.inf if shown.guide.hold else max(shown.stirred, shown.ends) + BUSY_SECONDS
    is_busy = now < idle_at
    if shown.guide.pips and surface.shows_rolls_large and is_busy:
        return large_roll(surface, view, game.mover, shown.guide.pips), idle_at
    if (is_busy or not view.pawn_spaces) and not game.paused and (question := game.question):
        card = cards.answer(shown.guide.answer, len(question.choices))
        return cards.draw_card(surface, card, hold), idle_at if view.pawn_spaces else math.inf
    return None


def _menu(scene: Scene, card: Card, now: float, hold: float) -> Picture:
    asking = scene.shown.asking if card.gives_way else None
    if card.other is None:
        return cards.draw_card(scene.surface, card, hold, asking), math.inf
    turn = int(now / TURN_SECONDS + 1e-6)
    in_view = card if turn % 2 else card.other._replace(page=card.page)
    return cards.draw_card(scene.surface, in_view, hold, asking), (turn + 1) * TURN_SECONDS


def _next_frame(now: float) -> float:
    """Frames fall on a fixed beat, so the time spent drawing one does not slow the rate."""
    return (int(now / FRAME_SECONDS + 0.01) + 1) * FRAME_SECONDS


def _hold(shown: Shown, now: float) -> tuple[float, float]:
    """How far a hold has come, from 0 to 1, and when that next changes."""
    if shown.guide.hold is None or (shown.pace == "instant" and not shown.guide.card):
        return 0.0, math.inf
    began, acts = shown.guide.hold
    shows = began + _HOLD_SHOWS_AFTER
    if now < shows:
        return 0.0, shows
    return (1.0, math.inf) if now >= acts else ((now - shows) / (acts - shows), _next_frame(now))
