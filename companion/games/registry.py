"""Finds the `GameKind` of a game. It is `KIND`, in `kind.py` of the folder that is named after the game.

The games themselves are listed once, in `companion.rules.record.FIXED_GAMES`.

>>> kind = find_kind("safe-point", {})
>>> str(kind.title), kind.rules.most_players
('Safe Point!', 4)
"""

from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from typing import Any

from companion.games.kind import GameKind
from companion.rules.board import Board
from companion.rules.game import P, Position, Rules
from companion.rules.record import FIXED_GAMES, make_rules


def _kind_in(folder: str) -> type[GameKind[Any]]:
    kind: type[GameKind[Any]] = import_module(f"companion.games.{folder.replace('-', '_')}.kind").KIND
    return kind


def all_kinds() -> list[type[GameKind[Any]]]:
    return [_kind_in(folder) for folder in ("race", *FIXED_GAMES)]


@lru_cache(maxsize=32)
def kind_of(rules: Rules[P]) -> GameKind[P]:
    """The game that these rules belong to. Every game with a board file is a race."""
    return _kind_in("race" if rules.board else rules.name)(rules)


def find_kind(name: object, boards: Mapping[str, Board]) -> GameKind[Position]:
    """A game by its name, for two players and with no house rules."""
    return kind_of(make_rules(name, 2, {}, boards))


def on_offer(boards: Mapping[str, Board]) -> list[GameKind[Position]]:
    """In the menus' order: Stay at Home, Safe Point, Snakes and Ladders, the rest of ours, the family's."""
    races, fixed = list(boards), list(FIXED_GAMES)
    return [find_kind(name, boards) for name in (*races[:1], *fixed[:1], *races[1:2], *fixed[1:], *races[2:])]
