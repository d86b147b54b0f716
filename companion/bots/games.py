"""Plays whole games between bots, through the same rules that the table uses."""

import random
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Generic

from companion.bots import choose
from companion.rules.game import FACES, Action, Choice, P, Roll, Rules

_FACE_OF_BYTE = bytes(byte % 6 + 1 for byte in range(256))
_UNFAIR_BYTES = bytes(range(252, 256))


def throws(rng: random.Random, rolls: Sequence[int] = FACES) -> Iterator[int]:
    """Fair rolls without end, thrown by the handful because that is much quicker."""
    if rolls != FACES:
        return chain.from_iterable(iter(lambda: rng.choices(rolls, k=512), None))
    return chain.from_iterable(iter(lambda: rng.randbytes(512).translate(_FACE_OF_BYTE, _UNFAIR_BYTES), None))


class Match(Generic[P]):
    """Bots in their seats, with one seeded die for all their games. `rolls` counts every roll so far."""

    def __init__(self, rules: Rules[P], levels: Sequence[str], seed: int | str | None) -> None:
        self.rules = rules
        self.levels = tuple(levels)
        self.rolls = 0
        self._rng = random.Random(seed)
        self._throws = throws(self._rng, rules.throws)

    def play(self, position: P, *, to_end: bool = True, actions: list[Action] | None = None) -> P:
        """Plays on to the game's end, or only until it has a winner, and returns that position."""
        rules, levels, rng = self.rules, self.levels, self._rng
        roll, move, chance = rules.roll, rules.move, rng.random
        rolls = 0
        for face in self._throws:
            if legal := position.legal:
                if len(legal) == 1:
                    choice = legal[0]
                elif (level := levels[position.turn or 0]) == "random":
                    choice = legal[int(chance() * len(legal))]
                else:
                    choice = choose(level, rules, position, rng)
                position = move(position, choice)
                if actions is not None:
                    actions.append(Choice(choice))
            if position.turn is None or (not to_end and position.ranking):
                break
            position = roll(position, face)
            rolls += 1
            if actions is not None:
                actions.append(Roll(face))
        self.rolls += rolls
        return position
