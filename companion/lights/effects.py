"""Animates a step. Each beat has a cue, such as a walk or a capture, and each cue has a look that draws it.

No look repeats within its beat, apart from the win's three waves. That keeps every LED under three
flashes a second at any pace.
"""

import math
from collections.abc import Callable, Sequence
from operator import itemgetter

from companion.art.story.timeline import TUMBLE_SHARE, Beat, Cue, Motion
from companion.lights import cards, displays
from companion.lights.colors import GOLD, GREY, THREAT, WHITE, Canvas, Rgb, dimmed, mixed, paled
from companion.lights.pieces import DOT, HELD, draw_pieces
from companion.lights.scene import GameView, Standing
from companion.lights.surface import Leds, Surface, fill

_DIE_RIM = (0, 1, 2, 5, 8, 7, 6, 3)
_BURST_SHARE = 0.45
_WAVES = 3


class Moment:
    """One instant of a beat, `share` of the way through it.

    A look draws ornaments `under` the pieces, changes pieces' `colors` and draws travellers `over` them.
    Or it sets a `cover`, which hides all that and stays as it is for the rest of the beat.
    """

    def __init__(
        self, surface: Surface, view: GameView, beat: Beat, standing: Standing, share: float
    ) -> None:
        self.surface, self.view, self.beat, self.standing, self.share = surface, view, beat, standing, share
        self.player = beat.player if beat.player is not None else view.beats[0][0].player or 0
        self.color = view.colors[self.player]
        self.swell = math.sin(math.pi * share)
        self.under: Canvas = {}
        self.over: Canvas = {}
        self.cover: Canvas | None = None
        self.dots: dict[str, Rgb] = {}
        self.colors = view.at_rest(standing) | dict.fromkeys(standing.awake(self.player), self.color)

    def glow(self, leds: Leds, color: Rgb, strength: float) -> None:
        """Fades an ornament in over whatever lies under it."""
        under, alone = self.under, dimmed(color, strength)
        for led in leds:
            under[led] = mixed(under[led], color, strength) if led in under else alone

    def wave(self, behind: Leds, ahead: Leds, part: float, color: Rgb, strength: float = 1.0) -> None:
        """A light that is `part` of the way from one band of LEDs to the next."""
        self.glow(behind, color, strength * min(1.0, 2 - 2 * part))
        self.glow(ahead, color, strength * min(1.0, 2 * part))

    def ripple(self, space: str, color: Rgb, share: float) -> None:
        """A ring spreads from a space, and fades."""
        radius, part = divmod(1 + 3 * share, 1)
        inner, outer = (self.surface.ring(space, int(radius) + further) for further in (0, 1))
        self.wave(inner, outer, part, color, 0.9 * min(1.0, 3 * (1 - share)))

    def travel(self, motion: Motion, way: Sequence[Leds], share: float) -> None:
        """Takes a piece along `way`. One stop is always fully lit."""
        self.colors.pop((motion.player, motion.piece), None)
        stop, part = divmod(share * (len(way) - 1), 1)
        here, ahead = way[int(stop)], way[min(int(stop) + 1, len(way) - 1)]
        (fading, strength), (lit, _) = sorted(((here, 1 - part), (ahead, part)), key=itemgetter(1))
        color = self.view.colors[motion.player]
        self.glow(fading, color, 2 * strength)
        fill(self.over, lit, color)

    def fly(self, motion: Motion, share: float) -> None:
        way = self.surface.flight(motion.path[0], motion.path[-1])
        passed = tuple(leds[0] for leds in way[1 : int(share * (len(way) - 1)) + 1] if leds)
        self.travel(motion, way, share)
        self.glow(passed, self.view.colors[motion.player], 0.6 * min(1.0, 4 * (1 - share)))


def _spark(moment: Moment, rim: Leds, share: float) -> None:
    """A light with a tail runs once along these LEDs."""
    tail = len(rim) / 8 + 0.5
    head = share * (len(rim) + 1)
    for place in range(max(0, math.ceil(head - tail - 1)), min(len(rim), int(head) + 1)):
        moment.under[rim[place]] = dimmed(moment.color, min(1.0, 1.5 * (1 + place - head + tail) / tail))


def _roll(moment: Moment) -> None:
    """A spark runs once round the die, or round the board, so that no false face is ever shown."""
    surface, tumbled = moment.surface, moment.share / TUMBLE_SHARE
    if tumbled >= 1:
        _face(moment)
    elif surface.shows_rolls_large:
        _spark(moment, surface.bands[0], tumbled)
    elif surface.dice:
        for die in surface.dice_of(moment.player):
            _spark(moment, tuple(die[cell] for cell in _DIE_RIM) if len(die) == 9 else die, tumbled)
    else:
        for piece in moment.standing.awake(moment.player):
            moment.colors[piece] = paled(moment.color, 0.6 * math.sin(math.pi * tumbled))


def _face(moment: Moment) -> None:
    surface, view, faces = moment.surface, moment.view, moment.beat.faces
    if surface.shows_rolls_large:
        moment.cover = displays.large_roll(surface, view, moment.player, faces)
    else:
        displays.draw_roll(moment.under, surface, view, moment.standing, moment.player, faces)


def _walk(moment: Moment) -> None:
    for motion in moment.beat.motions:
        moment.travel(motion, [moment.surface.spaces[space] for space in motion.path], moment.share)


def _fly(moment: Moment) -> None:
    for motion in moment.beat.motions:
        moment.fly(motion, moment.share)


def _capture(moment: Moment) -> None:
    """The rival bursts, and flies home."""
    for motion in moment.beat.motions:
        if (burst := moment.share / _BURST_SHARE) < 1:
            moment.ripple(motion.path[0], moment.view.colors[motion.player], burst)
            del moment.colors[motion.player, motion.piece]
        else:
            moment.fly(motion, (moment.share - _BURST_SHARE) / (1 - _BURST_SHARE))


def _shimmer(moment: Moment) -> None:
    for piece in moment.beat.pieces:
        moment.colors[piece] = paled(moment.colors[piece], 0.6 * moment.swell)


def _cheer(moment: Moment) -> None:
    """A golden ring spreads from the piece."""
    for piece in moment.beat.pieces[:1]:
        moment.ripple(moment.standing.places[piece], GOLD, moment.share)
    _walk(moment)


def _droop(moment: Moment) -> None:
    """The pieces sink, and whatever is in their way gets a dot."""
    for piece in moment.beat.pieces or moment.standing.team(moment.player):
        low = dimmed(moment.view.colors[piece[0]], HELD - 0.25 * moment.swell)
        moment.colors[piece] = mixed(moment.colors[piece], low, min(1.0, 3 * moment.share))
    moment.dots = dict.fromkeys(moment.beat.spaces, DOT)


def _threat(moment: Moment) -> None:
    surface, standing = moment.surface, moment.standing
    if surface.countdown:
        leds = displays.countdown_leds(surface, standing, standing.rounds + 1)
        fill(moment.under, leds, mixed(THREAT, paled(THREAT), moment.swell))
    else:
        moment.glow(surface.bands[0], THREAT, moment.swell)


def _win(moment: Moment) -> None:
    """Waves of the winner's colour spread from the middle of the board."""
    bands = [(), *reversed(moment.surface.bands), ()]
    wave, share = divmod(moment.share * _WAVES, 1)
    band, part = divmod(share * (len(bands) - 1), 1)
    moment.wave(bands[int(band)], bands[int(band) + 1], part, GOLD if wave == 1 else moment.color)


def _end(moment: Moment) -> None:
    """The countdown's colour, or else grey, closes in from the edge."""
    bands, color = moment.surface.bands, THREAT if moment.standing.limit else GREY
    for depth, leds in enumerate(bands):
        if (strength := moment.share * (len(bands) + 1) - depth) > 0:
            moment.glow(leds, color, min(1.0, strength))


def _sign(moment: Moment) -> None:
    card = {Cue.ASK: cards.QUESTION, Cue.RIGHT: cards.RIGHT, Cue.WRONG: cards.WRONG}[moment.beat.cue]
    moment.cover = cards.draw_card(moment.surface, card)


_Look = Callable[[Moment], None]
_SIGNS: dict[Cue, _Look] = dict.fromkeys((Cue.ASK, Cue.RIGHT, Cue.WRONG), _sign)
_LOOKS: dict[Cue, _Look] = _SIGNS | {
    Cue.ROLL: _roll,
    Cue.WALK: _walk,
    Cue.LEAP: _fly,
    Cue.FALL: _fly,
    Cue.CAPTURE: _capture,
    Cue.NOTICE: _shimmer,
    Cue.AGAIN: _shimmer,
    Cue.GAIN: _cheer,
    Cue.SETBACK: _droop,
    Cue.STAY: _droop,
    Cue.THREAT: _threat,
    Cue.WIN: _win,
    Cue.END: _end,
}
_HURRIED_LOOKS: dict[Cue, _Look] = dict.fromkeys(Cue, _walk) | _SIGNS | {Cue.ROLL: _face}
"""At speed the ornaments would flicker, so the pieces just move."""


def draw_step(
    surface: Surface, view: GameView, elapsed: float, turn: int, *, hurried: bool = False
) -> tuple[Canvas, float]:
    """The picture `elapsed` seconds into the step, and for how many more of its seconds that stands still.

    `turn` picks among the pieces that take turns on an LED.
    """
    beat, standing = next((pair for pair in reversed(view.beats) if pair[0].at <= elapsed), view.beats[0])
    moment = Moment(surface, view, beat, standing, min((elapsed - beat.at) / beat.lasts, 1 - 1e-9))
    canvas, last = moment.under, view.game.last
    displays.draw_countdown(canvas, surface, standing)
    displays.draw_lamps(canvas, surface, view, moment.player, moment.color)
    if last and beat.cue != Cue.ROLL:
        displays.draw_on_dice(canvas, surface, last.player, last.faces, WHITE)
    (_HURRIED_LOOKS if hurried else _LOOKS)[beat.cue](moment)
    if moment.cover is not None:
        return moment.cover, beat.at + beat.lasts - elapsed
    draw_pieces(canvas, surface, standing.places, moment.colors, turn, mover=moment.player, dots=moment.dots)
    return canvas | moment.over, 0.0
