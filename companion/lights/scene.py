"""All that the game's picture depends on besides the time. No value here is changed once it is made."""

from typing import NamedTuple

from companion.art.story.timeline import Beat, Cue, Piece
from companion.base.palette import COLORS
from companion.games.kind import GameKind
from companion.lights.colors import Rgb, dimmed, rgb
from companion.lights.pieces import HELD, WAITING
from companion.lights.surface import Surface
from companion.rules.game import P, Position
from companion.table.game import Game
from companion.table.playback import Shown

_RGB = {name: rgb(color.hex) for name, color in COLORS.items()}
_WAITING = {color: dimmed(color, WAITING) for color in _RGB.values()}
_HELD = {color: dimmed(color, HELD) for color in _RGB.values()}


class Standing(NamedTuple):
    """Where the pieces are, and which cannot move. A game with a countdown has a `limit` of `rounds`."""

    places: dict[Piece, str]
    held: frozenset[Piece]
    rounds: int = 0
    limit: int = 0

    def after(self, beat: Beat) -> "Standing":
        places = self.places | {(motion.player, motion.piece): motion.path[-1] for motion in beat.motions}
        held = self.held.difference(beat.pieces) if beat.frees else self.held
        if beat.holds is not None:
            held = held.union(beat.pieces)
        return Standing(places, held, self.rounds + (beat.cue == Cue.THREAT), self.limit)

    def team(self, player: int) -> list[Piece]:
        return [piece for piece in self.places if piece[0] == player]

    def awake(self, player: int) -> list[Piece]:
        """The player's pieces that are not held, or else all: something must show whose turn it is."""
        team = self.team(player)
        return [piece for piece in team if piece not in self.held] or team


def standing_of(kind: GameKind[P], position: P) -> Standing:
    teams, countdown = kind.places(position), kind.countdown(position)
    places = {(player, piece): name for player, team in enumerate(teams) for piece, name in enumerate(team)}
    rounds, limit = (countdown.played, countdown.limit) if countdown else (0, 0)
    return Standing(places, frozenset(kind.held(position)), rounds, limit)


class GameView(NamedTuple):
    """What the lights need of a game, worked out once a move. Each beat has the standing it starts from."""

    game: Game
    kind: GameKind[Position]
    position: Position
    colors: tuple[Rgb, ...]
    standing: Standing
    beats: tuple[tuple[Beat, Standing], ...]
    pawn_spaces: tuple[str, ...]
    """The spaces that real pawns have yet to leave and to reach."""

    def in_full(self) -> dict[Piece, Rgb]:
        """Each piece's colour at full brightness."""
        return {piece: self.colors[piece[0]] for piece in self.standing.places}

    def at_rest(self, standing: Standing) -> dict[Piece, Rgb]:
        """Each piece's colour while it is not its turn."""
        return {
            piece: (_HELD if piece in standing.held else _WAITING)[self.colors[piece[0]]]
            for piece in standing.places
        }


def view_of(shown: Shown) -> GameView | None:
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
    pawns = tuple(space for move in game.pawn_moves if move.source for space in (move.source, move.target))
    return GameView(game, kind, position, colors, standing_of(kind, position), tuple(staged), pawns)


class Scene(NamedTuple):
    """What the playback is showing, made ready for the LEDs: where they lie, and where the pieces stand."""

    shown: Shown
    surface: Surface
    view: GameView | None
    asked_at: float = float("-inf")
    """When the asking phone's face is first shown."""
