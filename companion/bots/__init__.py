"""Players that are not people. They see what everyone sees, and never the next roll."""

import random
from collections.abc import Sequence

from companion.base import fields
from companion.base.text import Phrase
from companion.errors import IllegalAction
from companion.games.kind import GameKind
from companion.games.registry import kind_of
from companion.rules.game import Move, P, Position, Rules

LEVELS = ("random", "friendly", "strong")


def levels_for(kind: GameKind[P]) -> tuple[str, ...]:
    """The levels worth offering. Where there is nothing to choose, they would all play alike."""
    return LEVELS if kind.has_choices else ("friendly",)


def _check_choice(position: Position) -> None:
    if not position.legal:
        raise IllegalAction(Phrase("error.no_choice"))


def choose(level: str, rules: Rules[P], position: P, rng: random.Random) -> Move:
    """The bot's pick from `position.legal`."""
    if level not in LEVELS:
        level = fields.one_of(level, "A bot", LEVELS)
    _check_choice(position)
    if level == "random" or len(position.legal) == 1:
        return rng.choice(position.legal)
    return kind_of(rules).choose(level, position)


def hint(rules: Rules[P], position: P, names: Sequence[str]) -> tuple[Move, Phrase]:
    """The strong bot's move, and what makes it better than the next best."""
    _check_choice(position)
    kind = kind_of(rules)
    move = kind.choose("strong", position)
    return move, kind.reason(position, move, names)
