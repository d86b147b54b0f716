"""The board between two steps: the pieces, whose turn it is, and the move being chosen."""

import math

from companion.lights import displays, signs
from companion.lights.colors import GREEN, GREY, WHITE, Canvas, Rgb, dimmed
from companion.lights.pieces import DOT, HELD, PULSE_LOW, TURN_SECONDS, WAY, draw_pieces
from companion.lights.scene import GameView, Scene
from companion.lights.surface import fill
from companion.rules.game import Choice, Move

# The pulse is smooth at first. If nobody plays it drops to two levels, so a waiting table costs nothing.
_SMOOTH_SECONDS = 8 * TURN_SECONDS
_SMOOTH_TICK = TURN_SECONDS / 15
_FAINT = 0.35
_LAST_ROLL = dimmed(WHITE, 0.45)


class Rest:
    """Paints the resting board on `canvas`. `until` is when it will next look different, or `inf`.

    At the instant pace the picture is `exact`: nothing pulses or fades, because a program may be reading it.
    """

    def __init__(self, scene: Scene, view: GameView, now: float, hold: float) -> None:
        shown = scene.shown
        self.shown, self.view, self.surface, self.hold = shown, view, scene.surface, hold
        self.canvas: Canvas = {}
        self.dots = dict.fromkeys(view.pawn_spaces, DOT)
        self.exact = shown.pace == "instant"
        self.colors = (
            view.in_full() if self.exact and not view.position.legal else view.at_rest(view.standing)
        )
        pulses = not (self.exact or view.game.paused)
        since = max(shown.ends, shown.stirred)
        waited = max(0.0, now - since) + 1e-6
        tick = _SMOOTH_TICK if pulses and waited < _SMOOTH_SECONDS else TURN_SECONDS
        ticks = int(waited / tick)
        swing = (1 + math.cos(math.pi * ticks * tick / TURN_SECONDS)) / 2 if pulses else 1.0
        self.pulse = PULSE_LOW + (1 - PULSE_LOW) * swing
        take_turns = self._draw(int(waited / TURN_SECONDS))
        self.until = since + (ticks + 1) * tick if pulses or take_turns else math.inf

    def _draw(self, turn: int) -> bool:
        surface, position, standing = self.surface, self.view.position, self.view.standing
        displays.draw_countdown(self.canvas, surface, standing)
        if position.turn is None:
            self._result()
        elif self.view.game.paused:
            self._pause()
        elif position.legal:
            self._choice(position.turn, self.shown.highlight)
        else:
            self._roll_due(position.turn)
        if self.shown.asking and surface.dice and not self.shown.guide.pips:
            self._asking(self.shown.asking)
        return draw_pieces(
            self.canvas,
            surface,
            standing.places,
            self.colors,
            turn,
            mover=position.turn,
            dots=self.dots,
            exact=self.exact,
        )

    def _pulsing(self, player: int) -> Rgb:
        return dimmed(self.view.colors[player], self.pulse)

    def _pulse_team(self, player: int) -> None:
        color, standing, spaces = self._pulsing(player), self.view.standing, self.surface.spaces
        team = standing.awake(player)
        self.colors |= dict.fromkeys(team, color)
        if not (self.exact or any(spaces[standing.places[piece]] for piece in team)):
            # A strip may have no LEDs where pieces wait to come in, so the way in pulses for them.
            for space in self.view.kind.spaces_ahead(player, standing.places[player, 0], 1):
                fill(self.canvas, spaces[space], dimmed(color, _FAINT + 0.1))

    def _roll_due(self, player: int) -> None:
        view, surface, canvas, last = self.view, self.surface, self.canvas, self.view.game.last
        self._pulse_team(player)
        displays.draw_lamps(canvas, surface, view, player, self._pulsing(player))
        if (counted := self.shown.guide.pips) and not surface.shows_rolls_large:
            displays.draw_roll(canvas, surface, view, view.standing, player, counted)
        elif surface.dice:
            dice = surface.dice_of(player)
            if not last or last.player == player or surface.dice_of(last.player) != dice:
                fill(canvas, sum(dice, ()), dimmed(self._pulsing(player), _FAINT + 0.1))
            if last:
                displays.draw_on_dice(canvas, surface, last.player, last.faces, _LAST_ROLL)

    def _choice(self, player: int, move: Move | None) -> None:
        """The piece on offer pulses, and dots show its way. They take its colour as the hold goes on."""
        view, color = self.view, self._pulsing(player)
        displays.draw_lamps(self.canvas, self.surface, view, player, color)
        if view.game.last:
            displays.draw_on_dice(self.canvas, self.surface, player, view.game.last.faces, WHITE)
        if move is None:
            self._pulse_team(player)
            return
        beats = map(view.kind.beat, view.game.rules.apply(view.position, Choice(move))[1])
        motion = next((motion for beat in beats for motion in beat.motions), None)
        if motion is None:  # The offer is to leave the held pieces where they are.
            self.colors |= {piece: color for piece in view.standing.held if piece[0] == player}
            return
        self.colors[motion.player, motion.piece] = color
        way = motion.path[1:]
        for count, space in enumerate(way[:-1]):
            is_filled = count < self.hold * len(way)
            fill(self.canvas, self.surface.spaces[space][:1], view.colors[player] if is_filled else WAY)
        landing = WHITE if self.exact else dimmed(WHITE, (1 + self.pulse) / 2)
        self.dots.setdefault(way[-1], landing)  # A pawn that is still to be moved keeps its steady dot.

    def _pause(self) -> None:
        bars = self.surface.showing(signs.enlarged(signs.PAUSE, self.surface.size))
        if not self.exact:
            fill(self.canvas, bars, dimmed(WHITE, 0.5 + 0.3 * self.hold))
            level = HELD + (1 - HELD) * self.hold
            self.colors = {piece: dimmed(color, level) for piece, color in self.view.in_full().items()}

    def _result(self) -> None:
        """The track takes the winner's colour, or grey after a draw. The lamps line up by their places."""
        view, surface, ranking = self.view, self.surface, self.view.position.ranking
        if not (ranking and self.exact and surface.dice):
            color = view.colors[ranking[0]] if ranking else GREY
            fill(self.canvas, surface.track, dimmed(color, _FAINT + _FAINT * self.hold))
        for led, player in zip(surface.lamps, ranking, strict=False):
            self.canvas[led] = view.colors[player]
        for winner in ranking[:1]:
            fill(self.canvas, sum(surface.dice_of(winner), ()), self._pulsing(winner))
            self._pulse_team(winner)

    def _asking(self, face: int) -> None:
        """A phone's face is on a printed die, and keeps off the one in use if there is another."""
        in_use = self.surface.dice_of(self.view.position.turn or 0)
        die = next((die for die in reversed(self.surface.dice) if die not in in_use), in_use[0])
        for led in die:
            self.canvas.pop(led, None)
        fill(self.canvas, displays.pips(die, face), GREEN)
