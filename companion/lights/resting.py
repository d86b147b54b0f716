"""The board between two steps: whose turn it is, the last roll, and the move being chosen."""

import math

from companion.art.story.timeline import Piece
from companion.lights.colors import GREEN, GREY, MUD, VIOLET, WHITE, Canvas, Rgb, dimmed, mixed, paled
from companion.lights.elements import (
    DIM,
    FAINT,
    GLOW,
    TURN_SECONDS,
    awake,
    draw_count,
    draw_homes,
    draw_lamps,
    draw_pieces,
    draw_waits,
    draw_zombies,
    looks,
    pips,
    pips_of,
    spaces_ahead,
    taken_leds,
)
from companion.lights.scene import Scene, Show
from companion.lights.surface import fill
from companion.rules import events
from companion.rules.game import Move

# The pulse is smooth at first. If nobody plays it drops to two levels, so a waiting table costs nothing.
_SMOOTH_SECONDS = 8 * TURN_SECONDS
_SMOOTH_TICK = TURN_SECONDS / 15
_MOVER_LOW = 0.78  # The low point of the mover's pulse, which still gives over twice a dim piece's light.
_COULD_MOVE = (0.62, 0.8)  # The pulse of the pieces that could move in place of the chosen one.
_LANDING = (0.45, 0.62)  # Pale, so it must stay this low not to outshine the piece.
_LAST_ROLL = 0.6
_WAITING_DIE = 0.65
_ASKING_TURNS = 2


class Rest:
    """One moment of the resting board. `until` is when it will next look different, if ever."""

    def __init__(self, scene: Scene, show: Show, now: float, hold: float) -> None:
        shown = scene.shown
        self.shown, self.show, self.surface, self.hold = shown, show, scene.surface, hold
        self.canvas: Canvas = {}
        self.plain = shown.pace == "instant"
        pulses = not (self.plain or show.game.paused)
        since = max(shown.ends, shown.stirred)
        waited = max(0.0, now - since) + 1e-6
        tick = _SMOOTH_TICK if pulses and waited < _SMOOTH_SECONDS else TURN_SECONDS
        ticks = int(waited / tick)
        self.turn = int(waited / TURN_SECONDS)
        self.pulse = (1 + math.cos(math.pi * ticks * tick / TURN_SECONDS)) / 2 if pulses else 1.0
        shared = self._draw()
        self.until = since + (ticks + 1) * tick if pulses or shared or shown.asking else None

    def _beating(self, color: Rgb, low: float = _MOVER_LOW, high: float = 1.0) -> Rgb:
        return dimmed(color, low + (high - low) * self.pulse)

    def _draw(self) -> bool:
        show, position, standing = self.show, self.show.position, self.show.standing
        # At `instant`, while a roll is due, the spaces show the pieces in their exact colours and no more.
        is_bare = self.plain and not position.legal
        all_bright = is_bare or position.turn is None
        colors = looks(show, standing, standing.places if all_bright else awake(standing, position.turn or 0))
        asleep, ghost = set(() if all_bright or show.game.paused else standing.held), None
        draw_zombies(self.canvas, self.surface, show, standing)
        if not self.plain:
            draw_homes(self.canvas, self.surface, show)
        if not all_bright:
            draw_waits(self.canvas, self.surface, standing)
        if position.turn is None and not position.ranking:
            fill(self.canvas, self.surface.track, dimmed(GREY, DIM))  # A draw has nobody's colour.
        elif position.turn is None:
            self._result(colors, position.ranking[0])
        elif show.game.paused:
            self._pause(colors)
        elif position.legal:
            move = self.shown.highlight
            ghost = self._choice(colors, position.turn, move)
            asleep = {piece for piece in asleep if piece != (position.turn, move)}
        else:
            self._roll_due(colors, position.turn)
        self._asking()
        return draw_pieces(
            self.canvas,
            self.surface,
            standing.places,
            colors,
            self.turn,
            plain=self.plain,
            asleep=asleep,
            ghost=ghost,
        )

    def _pulse_team(self, colors: dict[Piece, Rgb], player: int) -> None:
        """Pieces that share a space hold still: they blink already, as each takes its turn."""
        places = self.show.standing.places
        if self.pulse < 1:
            spaces = list(places.values())
            for piece in awake(self.show.standing, player):
                if spaces.count(places[piece]) == 1:
                    colors[piece] = self._beating(colors[piece])

    def _roll_due(self, colors: dict[Piece, Rgb], player: int) -> None:
        show, surface, canvas, last = self.show, self.surface, self.canvas, self.show.game.last
        color, die, counted = show.colors[player], surface.die_of(player), self.shown.guide.pips
        self._pulse_team(colors, player)
        draw_lamps(canvas, surface, show, player, self._beating(color))
        if counted:
            draw_count(canvas, surface, show, show.standing, player, counted)
            return
        if not (last and surface.die_of(last.player) == die and last.player != player):
            fill(canvas, die + surface.second_die, self._beating(dimmed(color, _WAITING_DIE), 0.6))
        if last and die:
            fill(canvas, pips_of(surface, last.player, last.faces), dimmed(WHITE, _LAST_ROLL))
        if not surface.lamps and len(surface.dice) < 2:
            self._point_ahead(player, self._beating(color, GLOW, DIM))

    def _point_ahead(self, player: int, color: Rgb) -> None:
        """With no lamp and no die of their own, the first free space ahead says whose turn it is."""
        standing, spaces = self.show.standing, self.surface.spaces
        taken = taken_leds(self.surface, standing)
        ahead = (spaces[space] for space in spaces_ahead(self.show, standing, player, 20))
        fill(self.canvas, next((leds for leds in ahead if taken.isdisjoint(leds)), ()), color)

    def _choice(self, colors: dict[Piece, Rgb], player: int, move: Move | None) -> tuple[str, Rgb] | None:
        """The chosen piece is the brightest, with a pale way to its landing. Others that could move pulse.

        It gives the landing place and its colour, which takes turns with any piece that stands there.
        """
        show, surface, color = self.show, self.surface, self.show.colors[player]
        if (die := surface.die_of(player)) and show.game.last:
            fill(self.canvas, pips(die, show.game.last.total), WHITE)
        if move is None:
            self._pulse_team(colors, player)
            return None
        colors |= looks(show, show.standing, ())
        for other in show.position.legal:
            if other != "wait":
                colors[player, other] = self._beating(color, *_COULD_MOVE)
        if move == "wait":
            for piece in show.standing.held:
                if piece[0] == player:
                    colors[piece] = color
                    mud = mixed(self._beating(MUD, DIM), WHITE, self.hold / 2)
                    fill(self.canvas, surface.ring(show.standing.places[piece], 1), mud)
            return None
        happened: list[events.Event] = []
        show.game.rules.move(show.position, move, happened)
        steps = next(event.path for event in happened if isinstance(event, events.Moved))
        path = [show.kind.space_name(player, move, step) for step in steps[1:]]
        for count, space in enumerate(path):
            fill(
                self.canvas,
                surface.spaces[space],
                color if count < self.hold * len(path) else dimmed(paled(color), FAINT),
            )
        colors[player, move] = color
        return path[-1], mixed(self._beating(paled(color), *_LANDING), paled(color), self.hold)

    def _pause(self, colors: dict[Piece, Rgb]) -> None:
        for die in (*self.surface.dice, self.surface.second_die):
            fill(
                self.canvas, die[3:6] if len(die) == 9 else die, mixed(dimmed(VIOLET, 0.8), WHITE, self.hold)
            )
        if not self.plain:
            for piece in colors:
                colors[piece] = dimmed(self.show.colors[piece[0]], DIM + (1 - DIM) * self.hold)

    def _result(self, colors: dict[Piece, Rgb], winner: int) -> None:
        """The track takes the winner's colour, and the lamps line up in the order of the places."""
        show, surface, color = self.show, self.surface, self.show.colors[winner]
        if not (self.plain and surface.dice):
            fill(self.canvas, surface.track, dimmed(color, FAINT + FAINT * self.hold))
        fill(self.canvas, surface.die_of(winner), self._beating(color, DIM))
        for led, player in zip(surface.lamps, show.position.ranking, strict=False):
            self.canvas[led] = show.colors[player]
        self._pulse_team(colors, winner)

    def _asking(self) -> None:
        """A phone's face takes turns with a die, and keeps off the one in use if there is another."""
        face, dice, player = self.shown.asking, self.surface.dice, self.show.position.turn
        if face and dice and self.turn // _ASKING_TURNS % 2 == 0:
            in_use = () if player is None else self.surface.die_of(player)
            die = next((die for die in reversed(dice) if die != in_use), in_use)
            if die != in_use or not self.shown.guide.pips:
                for led in die:
                    self.canvas.pop(led, None)
                fill(self.canvas, pips(die, face), GREEN)
