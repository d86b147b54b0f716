"""Plays a game out of sight and looks at its lights, so that the picture guide shows the real thing.

rehearsal = Rehearsal(kind, lambda game: game.is_over)
rehearsal.look().grid       # the colour of each lit cell, once somebody has won
"""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.art.layout import STRIP, Cell, Layout
from companion.base.settings import Settings
from companion.games.kind import GameKind
from companion.lights.cards import draw_card
from companion.lights.colors import BLACK, Canvas, Rgb
from companion.lights.ledmap import map_of
from companion.lights.picture import paint
from companion.lights.scene import Scene, show_of
from companion.lights.surface import Surface
from companion.lights.wiring import Wiring
from companion.rules.game import Options, Position
from companion.store.store import Store
from companion.table.game import Game
from companion.table.playback import Card, Playback
from companion.table.preferences import Preferences
from companion.table.seating import Player
from companion.table.table import Table

_MOST_GAMES = 500


class Sight(NamedTuple):
    """The lights at one instant."""

    surface: Surface
    canvas: Canvas

    @property
    def grid(self) -> dict[Cell, Rgb]:
        return {cell: self.canvas[led] for cell, led in self.surface.cells.items() if led in self.canvas}

    def row(self, spaces: Sequence[str]) -> list[Rgb]:
        return [self.canvas.get(self.surface.spaces[space][0], BLACK) for space in spaces]


def sight_of(card: Card) -> Sight:
    surface = Surface(Layout(STRIP, {}), map_of(Wiring(), None))
    return Sight(surface, draw_card(surface, card, 0, None))


class Rehearsal:
    """Two players play seeded games at random, and stop as soon as the game `is_wanted`."""

    def __init__(
        self, kind: GameKind[Position], is_wanted: Callable[[Game], object], options: Options | None = None
    ) -> None:
        store = Store(None)
        self.table = table = Table(store)
        for chance in map(random.Random, range(_MOST_GAMES)):
            table.start(kind.rules.name, [Player("A"), Player("B")], dict(options or {}), "real")
            while not (is_wanted(self.game) or self.game.is_over):
                if legal := self.game.position.legal:
                    table.move(chance.choice(legal))
                else:
                    table.roll(chance.choice(kind.rules.throws))
            if is_wanted(self.game):
                break
        else:
            raise LookupError(f"None of {_MOST_GAMES} games of {kind.rules.name} had the wanted position.")
        self.playback = Playback(table, Preferences(Settings(), store), clock=lambda: 0.0)

    @property
    def game(self) -> Game:
        assert self.table.snapshot.game
        return self.table.snapshot.game

    def look(self, seconds: float = 0) -> Sight:
        """The lights so many seconds after the last move has been shown."""
        shown, game = self.playback.shown, self.game
        surface = Surface(game.kind.layout, map_of(Wiring(), game.rules))
        return Sight(surface, paint(Scene(shown, surface, show_of(shown)), shown.ends + seconds).canvas)
