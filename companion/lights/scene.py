"""All that a picture depends on besides the time. No value here is changed once it is made."""

from typing import NamedTuple

from companion.art.story.timeline import Beat, Cue, Piece
from companion.base.palette import COLORS
from companion.games.kind import GameKind
from companion.lights.colors import Canvas, Rgb, rgb
from companion.lights.surface import Surface
from companion.rules.game import P, Position
from companion.table.game import Game
from companion.table.playback import Shown

_RGB = {name: rgb(color.hex) for name, color in COLORS.items()}


class Standing(NamedTuple):
    """Where the pieces are. The `held` ones cannot move, for so many turns or (with 0) until freed."""

    places: dict[Piece, str]
    held: dict[Piece, int]
    rounds: int = 0

    def after(self, beat: Beat) -> "Standing":
        places = self.places | {(motion.player, motion.piece): motion.path[-1] for motion in beat.motions}
        held = {
            piece: turns for piece, turns in self.held.items() if not (beat.frees and piece in beat.pieces)
        }
        if beat.holds is not None:
            held |= dict.fromkeys(beat.pieces, beat.holds)
        return Standing(places, held, self.rounds + (beat.cue in (Cue.THREAT, Cue.END)))


def standing_of(kind: GameKind[P], position: P) -> Standing:
    teams, countdown = kind.places(position), kind.countdown(position)
    places = {(player, piece): name for player, team in enumerate(teams) for piece, name in enumerate(team)}
    return Standing(places, kind.held(position), countdown.played if countdown else 0)


class Show(NamedTuple):
    """A game as one change left it. Each of its `beats` comes with the standing that it starts from."""

    game: Game
    kind: GameKind[Position]
    position: Position
    colors: tuple[Rgb, ...]
    standing: Standing
    beats: tuple[tuple[Beat, Standing], ...]


def show_of(shown: Shown) -> Show | None:
    game = shown.snapshot.game
    if game is None:
        return None
    kind, position, staged = game.kind, game.position, []
    if shown.seconds and game.last:
        standing = standing_of(kind, game.last.before)
        for beat in shown.beats:
            staged.append((beat, standing))
            standing = standing.after(beat)
    colors = tuple(_RGB[seat.color] for seat in game.seats)
    return Show(game, kind, position, colors, standing_of(kind, position), tuple(staged))


class Probe(NamedTuple):
    """LEDs that the mapping page has lit, in place of everything else."""

    canvas: Canvas
    leds: int
    until: float


class Scene(NamedTuple):
    """What the playback is showing, made ready for the LEDs: where they lie, and where the pieces stand."""

    shown: Shown
    surface: Surface
    show: Show | None
    probe: Probe | None = None
