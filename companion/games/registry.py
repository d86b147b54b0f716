"""The list of games, and the one place that turns a name or a board into one of them.

>>> kind = find_kind("safe-point", {})
>>> str(kind.title), kind.rules.most_players
('Safe Point!', 4)
"""

from collections.abc import Mapping
from functools import lru_cache
from pkgutil import resolve_name
from typing import Any

from companion.games.kind import GameKind
from companion.rules.board import Board
from companion.rules.game import P, Position, Rules
from companion.rules.record import FIXED_GAMES, make_rules

KINDS = {
    "Race": "companion.games.race.kind:RaceKind",
    "SafePoint": "companion.games.safe_point.kind:SafePointKind",
    "Goose": "companion.games.goose.kind:GooseKind",
    "Ludo": "companion.games.ludo.kind:LudoKind",
}
"""Each game's `GameKind`, by the name of its rules' class. Its folder is loaded only when it is needed."""


def all_kinds() -> list[type[GameKind[Any]]]:
    return [resolve_name(path) for path in KINDS.values()]


@lru_cache(maxsize=32)
def kind_of(rules: Rules[P]) -> GameKind[P]:
    """The game that these rules belong to."""
    kind: type[GameKind[P]] = resolve_name(KINDS[type(rules).__name__])
    return kind(rules)


def find_kind(name: object, boards: Mapping[str, Board]) -> GameKind[Position]:
    """A game by its name, for two players and with no house rules."""
    return kind_of(make_rules(name, 2, {}, boards))


def on_offer(boards: Mapping[str, Board]) -> list[GameKind[Position]]:
    """Every game, in the menus' order. Later games come last, so a child's learnt taps still hold."""
    races, fixed = list(boards), list(FIXED_GAMES)
    return [find_kind(name, boards) for name in (*races[:1], *fixed[:1], *races[1:], *fixed[1:])]
