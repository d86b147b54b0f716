"""A step's animation: one look for each kind of event.

No look repeats within its beat, apart from the win's three waves. That keeps every LED under three
flashes a second at any pace.
"""

import math
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from companion.art.story.timeline import TUMBLE_SHARE, Beat, Motion, Piece
from companion.lights import elements
from companion.lights.colors import (
    BLACK,
    GOLD,
    GREY,
    MUD,
    VIOLET,
    WHITE,
    ZOMBIE,
    Canvas,
    Rgb,
    dimmed,
    mixed,
    paled,
)
from companion.lights.elements import DIM, FAINT
from companion.lights.scene import Show, Standing
from companion.lights.surface import Leds, Surface, fill
from companion.rules import events

_PLUS = ((-1, 0), (0, -1), (0, 1), (1, 0))
_CROSS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
_DIE_RIM = (0, 1, 2, 5, 8, 7, 6, 3)
_BURST_SHARE = 0.45
_WAVES = 3
_BREATH, _BREATH_SECONDS = 0.25, 1.0  # The roll glows and fades by this much for as long as its step lasts.


class Moment:
    """One instant of a beat, `share` of the way through it.

    A look draws ornaments `under` the pieces, changes pieces' `colors`, and draws travellers `over` them.
    """

    def __init__(self, surface: Surface, show: Show, beat: Beat, standing: Standing, share: float) -> None:
        self.surface, self.show, self.beat, self.standing, self.share = surface, show, beat, standing, share
        self.player: int = getattr(beat.event, "player", show.game.last.player if show.game.last else 0)
        self.color = show.colors[self.player]
        self.swell = math.sin(math.pi * share)
        self.breath = 1 - _BREATH * abs(((beat.at + share * beat.lasts) / _BREATH_SECONDS) % 2 - 1)
        self.under: Canvas = {}
        self.over: Canvas = {}
        self.colors = elements.looks(show, standing, elements.awake(standing, self.player))

    def space(self, piece: int = 0) -> str:
        return self.standing.places[self.player, piece]

    def team(self) -> list[Piece]:
        return [piece for piece in self.standing.places if piece[0] == self.player]

    def glow(self, leds: Leds, color: Rgb, strength: float = 1.0) -> None:
        """Fades an ornament in over whatever spare cells it covers."""
        for led in leds:
            self.under[led] = mixed(self.under.get(led, BLACK), color, strength)

    def ripple(self, space: str, color: Rgb, radius: float, strength: float = 1.0) -> None:
        inner, part = int(radius), radius % 1
        if inner > 0:
            self.glow(self.surface.ring(space, inner), color, strength * min(1.0, 2 - 2 * part))
        self.glow(self.surface.ring(space, inner + 1), color, strength * min(1.0, 2 * part))

    def travel(self, motion: Motion, way: Sequence[Leds], share: float, color: Rgb) -> int:
        """Takes a piece along `way`, and gives the stop that it last left. One stop is always fully lit."""
        self.colors.pop((motion.player, motion.piece), None)
        stop, part = divmod(share * (len(way) - 1), 1)
        here, ahead = way[int(stop)], way[min(int(stop) + 1, len(way) - 1)]
        for leds, strength in sorted(
            ((here, (0.8 - part) / 0.3), (ahead, (part - 0.2) / 0.3)), key=itemgetter(1)
        ):
            for led in leds if strength > FAINT else ():
                self.over[led] = dimmed(color, min(1.0, strength))
        return int(stop)

    def walk(self, color: Rgb) -> None:
        motion = self.beat.motions[0]
        way = [self.surface.spaces[space] for space in motion.path]
        stop = self.travel(motion, way, self.share, color)
        for leds in way[stop + 1 :]:
            fill(self.under, leds, dimmed(color, FAINT))

    def fly(self, motion: Motion, share: float, tail: Rgb) -> None:
        color = self.show.colors[motion.player]
        way = self.surface.flight(motion.path[0], motion.path[-1])
        fill(self.under, way[-1], dimmed(color, FAINT))
        stop = self.travel(motion, way, share, color)
        for leds in way[: stop + 1]:
            self.glow(leds, tail, 0.7 * min(1.0, 4 * (1 - share)))


def _rolled(moment: Moment, event: events.Rolled) -> None:
    """A spark runs once round the die, so that no false face is ever shown."""
    dice, tumbled = moment.surface.dice_of(event.player), moment.share / TUMBLE_SHARE
    if tumbled >= 1:
        elements.draw_count(
            moment.under,
            moment.surface,
            moment.show,
            moment.standing,
            event.player,
            event.faces,
            moment.breath,
        )
    elif dice:
        for die in dice:
            rim = [die[cell] for cell in _DIE_RIM] if len(die) == 9 else die
            spark = tumbled * (len(rim) + 1)
            for place, led in enumerate(rim, start=1):
                if (strength := 1.5 - abs(spark - place)) > 0:
                    moment.under[led] = dimmed(moment.color, min(1.0, strength))
    else:
        for space in elements.spaces_ahead(moment.show, moment.standing, event.player, 1):
            moment.glow(moment.surface.spaces[space], moment.color, DIM * (1 - tumbled))
        for piece in moment.team():
            moment.colors[piece] = mixed(moment.color, paled(moment.color), math.sin(math.pi * tumbled))


def _moved(moment: Moment, _: events.Moved) -> None:
    moment.walk(moment.color)


def _bounced(moment: Moment, _: events.Bounced) -> None:
    moment.glow(moment.surface.ring(moment.space(), 1), WHITE, max(0.0, 1 - 1.5 * moment.share))
    moment.walk(mixed(paled(moment.color), moment.color, moment.share))


def _visited(moment: Moment, _: events.Visited) -> None:
    moment.glow(moment.surface.near(moment.space(), _PLUS), GOLD, 0.7 * moment.swell)


def _jumped(moment: Moment, event: events.Jumped) -> None:
    moment.fly(moment.beat.motions[0], moment.share, GOLD if event.target > event.source else VIOLET)


def _swapped(moment: Moment, _: events.Swapped) -> None:
    for motion in moment.beat.motions:
        moment.fly(motion, moment.share, dimmed(moment.show.colors[motion.player], 0.6))


def _delayed(moment: Moment, event: events.Delayed) -> None:
    moment.ripple(moment.space(), GREY, max(1.0, 3.5 - 4 * moment.share), min(1.0, 5 * moment.share))
    moment.colors[event.player, 0] = dimmed(moment.color, 1 - (1 - DIM) * moment.share)


def _missed(moment: Moment, event: events.Missed) -> None:
    """Three snores drift away from the sleeping piece."""
    space, surface = moment.space(), moment.surface
    if surface.cells:
        ways = ([(down * far, right * far) for far in (1, 2, 3)] for down, right in _CROSS)
        snores = max((surface.near(space, way) for way in ways), key=len)
    else:
        snores = tuple(led for far in (2, 4, 6) for led in surface.ring(space, far)[-1:])
    moment.glow(snores[: int(4 * moment.share) + 1], VIOLET, min(1.0, 5 * (1 - moment.share)))
    moment.colors[event.player, 0] = dimmed(moment.color, DIM + FAINT * moment.swell)


def _rolls_again(moment: Moment, event: events.RollsAgain) -> None:
    if die := moment.surface.die_of(event.player):
        moment.glow(tuple(led for led in die if led not in moment.under), moment.color, 0.6 * moment.share)
    for piece in moment.team():
        moment.colors[piece] = mixed(moment.colors[piece], paled(moment.color), moment.swell / 2)


def _cannot_move(moment: Moment, event: events.CannotMove) -> None:
    """The team droops, and whatever is in its way lights up."""
    surface, kind = moment.surface, moment.show.kind
    for piece in moment.team():
        moment.colors[piece] = mixed(moment.colors[piece], dimmed(moment.color, DIM), moment.swell)
        if event.obstacle == "mud" and piece in moment.standing.held:
            moment.glow(surface.near(moment.standing.places[piece], _PLUS), MUD, moment.swell)
    if event.obstacle == "lab":
        moment.glow(surface.spaces[kind.space_name(event.player, 0, 0)], GREY, moment.swell)
    for block in event.blocks:
        moment.glow(surface.ring(str(block), 1), WHITE, moment.swell)
    if event.obstacle == "overshoot":
        finish = kind.space_name(event.player, 0, kind.last_place)
        moment.glow(surface.spaces[finish] + surface.near(finish, _PLUS), WHITE, moment.swell)


def _captured(moment: Moment, event: events.Captured) -> None:
    """The rival bursts, and flies home."""
    motion, color = moment.beat.motions[0], moment.show.colors[event.rival]
    if moment.share < _BURST_SHARE:
        burst = moment.share / _BURST_SHARE
        moment.ripple(motion.path[0], color, 1 + 3 * burst, min(1.0, 3 * (1 - burst)))
        del moment.colors[event.rival, event.piece]
    else:
        moment.fly(motion, (moment.share - _BURST_SHARE) / (1 - _BURST_SHARE), BLACK)


def _blockaded(moment: Moment, event: Any) -> None:
    moment.glow(
        moment.surface.ring(moment.space(event.piece), 1), paled(moment.color), min(1.0, 2 * moment.swell)
    )


def _stuck(moment: Moment, event: events.Stuck) -> None:
    for radius in (1, 2):
        moment.glow(moment.surface.ring(moment.space(event.piece), radius), MUD, moment.swell / radius)
    moment.colors[event.player, event.piece] = dimmed(moment.color, 1 - (1 - DIM) * moment.share)


def _escaped(moment: Moment, event: events.Escaped) -> None:
    moment.ripple(moment.space(event.piece), MUD, 1 + 2.5 * moment.share, min(1.0, 3 * (1 - moment.share)))
    moment.colors[event.player, event.piece] = dimmed(moment.color, DIM + (1 - DIM) * moment.share)


def _waited(moment: Moment, _: Any) -> None:
    for piece in moment.standing.held.keys() & moment.team():
        moment.glow(moment.surface.ring(moment.standing.places[piece], 1), MUD, 1 - moment.share)


def _saved(moment: Moment, event: events.Saved) -> None:
    moment.ripple(moment.space(event.piece), GOLD, 1 + 5 * moment.share, min(1.0, 3 * (1 - moment.share)))
    for motion in moment.beat.motions:
        moment.travel(
            motion, [moment.surface.spaces[space] for space in motion.path], moment.share, moment.color
        )


def _zombies(moment: Moment, event: Any) -> None:
    surface = moment.surface
    if event.rounds_left == 0:
        bands = surface.frames()
        for depth, leds in enumerate(bands):
            moment.glow(leds, ZOMBIE, max(0.0, min(1.0, moment.share * (len(bands) + 1) - depth)))
    elif surface.zombies:
        cells = elements.zombie_cells(surface, moment.show, moment.standing.rounds + 1)
        moment.glow(cells, ZOMBIE, moment.share)
        moment.glow(cells, paled(ZOMBIE), moment.swell / 2)
    else:
        moment.glow(surface.frames()[0], ZOMBIE, moment.swell)


def _won(moment: Moment, event: events.Won) -> None:
    """Waves of the winner's colour cross the whole board."""
    surface, home = moment.surface, moment.space()
    wave = moment.share * _WAVES
    color = GOLD if int(wave) == 1 else moment.color
    if surface.cells and surface.spaces[home]:
        moment.ripple(home, color, 1 + 11 * (wave % 1))
    else:
        bands = surface.frames()
        moment.glow(bands[int(wave % 1 * len(bands))], color)


def _drawn(moment: Moment, _: events.Drawn) -> None:
    """Grey closes in from the edge, and fades."""
    bands = moment.surface.frames()
    for leds in bands[: int(moment.share * len(bands)) + 1]:
        moment.glow(leds, GREY, DIM * moment.swell)


def _placed(moment: Moment, event: events.Placed) -> None:
    """A medal round the team's first piece."""
    moment.glow(moment.surface.near(moment.space(), _CROSS), paled(moment.color), moment.swell)
    moment.glow(moment.surface.ring(moment.space(), 2), moment.color, DIM * moment.swell)


_LOOKS: dict[str, Callable[[Moment, Any], None]] = {
    events.Rolled.kind: _rolled,
    events.Moved.kind: _moved,
    events.Bounced.kind: _bounced,
    events.Visited.kind: _visited,
    events.Jumped.kind: _jumped,
    events.Swapped.kind: _swapped,
    events.Delayed.kind: _delayed,
    events.Missed.kind: _missed,
    events.RollsAgain.kind: _rolls_again,
    events.CannotMove.kind: _cannot_move,
    events.Captured.kind: _captured,
    "blockaded": _blockaded,
    events.Stuck.kind: _stuck,
    events.Escaped.kind: _escaped,
    "waited": _waited,
    events.Saved.kind: _saved,
    "zombies_advanced": _zombies,
    events.Won.kind: _won,
    events.Drawn.kind: _drawn,
    events.Placed.kind: _placed,
}


def _hurried(moment: Moment) -> None:
    """At speed the ornaments would flicker, so only the pieces move."""
    for motion in moment.beat.motions:
        way = [moment.surface.spaces[space] for space in motion.path]
        moment.travel(motion, way, moment.share, moment.show.colors[motion.player])


def draw_step(surface: Surface, show: Show, elapsed: float, turn: int, *, hurried: bool = False) -> Canvas:
    """The picture `elapsed` seconds into the step. `turn` picks among the pieces that share an LED."""
    beat, standing = next(
        (staged for staged in reversed(show.beats) if staged[0].at <= elapsed), show.beats[0]
    )
    moment = Moment(surface, show, beat, standing, min((elapsed - beat.at) / beat.lasts, 1 - 1e-9))
    canvas, step = moment.under, show.game.last
    elements.draw_zombies(canvas, surface, show, standing)
    elements.draw_homes(canvas, surface, show)
    elements.draw_waits(canvas, surface, standing)
    elements.draw_lamps(canvas, surface, show, moment.player, moment.color)
    # With no die the roll lies on the track, where it may stay only if nothing walks there.
    shows_roll = bool(surface.dice) or isinstance(beat.event, events.CannotMove)
    if step and shows_roll and (hurried or not isinstance(beat.event, events.Rolled)):
        elements.draw_count(
            canvas, surface, show, standing, step.player, step.faces, 1.0 if hurried else moment.breath
        )
    if hurried:
        _hurried(moment)
    else:
        _LOOKS[beat.event.kind](moment, beat.event)
    elements.draw_pieces(canvas, surface, standing.places, moment.colors, turn)
    return canvas | moment.over
