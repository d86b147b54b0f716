"""All that a picture depends on besides the time. Every value here is immutable."""

from typing import NamedTuple

from companion.games.kind import GameKind, Piece
from companion.lights.colors import Canvas, Rgb, rgb
from companion.lights.surface import Surface
from companion.palette import COLORS
from companion.rules import events
from companion.rules.game import Move, P, Position
from companion.story.timeline import Beat, duration
from companion.table.game import Game, Snapshot
from companion.text import Phrase

_RGB = {name: rgb(color.hex) for name, color in COLORS.items()}


class Standing(NamedTuple):
    """Where the pieces are. The `held` ones are in the mud, or have turns to miss."""

    places: dict[Piece, str]
    held: frozenset[Piece]
    rounds: int = 0

    def after(self, beat: Beat) -> "Standing":
        places = self.places | {(motion.player, motion.piece): motion.path[-1] for motion in beat.motions}
        held, rounds = self.held, self.rounds
        match beat.event:
            case events.Stuck(player, piece):
                held |= {(player, piece)}
            case events.Escaped(player, piece):
                held -= {(player, piece)}
            case events.Delayed(player):
                held |= {(player, 0)}
            case events.Missed(player, left=0):
                held -= {(player, 0)}
            case events.ZombiesAdvanced():
                rounds += 1
        return Standing(places, held, rounds)


def standing_of(kind: GameKind[P], position: P) -> Standing:
    teams, countdown = kind.places(position), kind.countdown(position)
    places = {(player, piece): name for player, team in enumerate(teams) for piece, name in enumerate(team)}
    return Standing(places, frozenset(kind.held(position)), countdown.played if countdown else 0)


class Show(NamedTuple):
    """A game as one change left it. Each of its `beats` comes with the standing that it starts from."""

    game: Game
    kind: GameKind[Position]
    position: Position
    colors: tuple[Rgb, ...]
    standing: Standing
    beats: tuple[tuple[Beat, Standing], ...]
    seconds: float


def show_of(snapshot: Snapshot, pace: str) -> Show | None:
    game = snapshot.game
    if game is None:
        return None
    beats = game.kind.beats(snapshot.change.events, pace) if is_animated(snapshot, pace) else ()
    staged = []
    if beats and game.last:
        standing = standing_of(game.kind, game.last.before)
        for beat in beats:
            staged.append((beat, standing))
            standing = standing.after(beat)
    position = game.position
    colors = tuple(_RGB[seat.color] for seat in game.seats)
    return Show(
        game, game.kind, position, colors, standing_of(game.kind, position), tuple(staged), duration(beats)
    )


def is_animated(snapshot: Snapshot, pace: str) -> bool:
    return snapshot.change.kind == "step" and pace != "instant"


class Card(NamedTuple):
    """A menu's picture, which covers the game: `icon` on the grid, and a row of `beads` on a strip.

    `page` is which of how many choices it is. One that `gives_way` lends a corner to an asking phone's face.
    """

    icon: tuple[tuple[tuple[int, int], Rgb], ...]
    beads: tuple[Rgb, ...]
    page: tuple[int, int] = (0, 0)
    gives_way: bool = False


class Guide(NamedTuple):
    """What the buttons add to the picture of the change numbered `change`.

    `pips` is a real die's throw as counted so far. `hold` is when a hold began, and when it will act.
    """

    change: int = -1
    prompt: Phrase | None = None
    highlight: Move | None = None
    pips: int = 0
    card: Card | None = None
    hold: tuple[float, float] | None = None


class Probe(NamedTuple):
    """LEDs that the mapping page has lit, in place of everything else."""

    canvas: Canvas
    leds: int
    until: float


class Scene(NamedTuple):
    """By the time `started`, `shown` seconds of the step had been played; from then it runs at `speed`.

    `stirred` is when the buttons last changed the picture, and `refused` when a throw was last ignored.
    """

    snapshot: Snapshot
    surface: Surface
    show: Show | None
    pace: str
    started: float
    shown: float = 0.0
    speed: float = 1.0
    guide: Guide = Guide()
    stirred: float = float("-inf")
    refused: float = float("-inf")
    asking: int | None = None
    probe: Probe | None = None

    @property
    def seconds(self) -> float:
        return self.show.seconds if self.show else 0.0

    @property
    def ends(self) -> float:
        return self.started + (self.seconds - self.shown) / self.speed

    def elapsed(self, now: float) -> float:
        return min(self.seconds, self.shown + max(0.0, now - self.started) * self.speed)

    @property
    def highlight(self) -> Move | None:
        """The move that a hold would play."""
        show = self.show
        if (
            not show
            or show.position.turn is None
            or not show.position.legal
            or show.game.seats[show.position.turn].bot
        ):
            return None
        legal: tuple[Move, ...] = show.position.legal
        return self.guide.highlight if self.guide.highlight in legal else legal[0]
