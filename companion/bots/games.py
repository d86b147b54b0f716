"""Plays whole games between bots, through the same rules that the table uses."""

import random
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Generic

from companion.bots import choose
from companion.games.registry import kind_of
from companion.rules.game import ONE_DIE, USUAL_ANSWERS, Action, Answer, Choice, Faces, P, Roll, Rules

PERSON = "person"
"""In place of a bot's level: a seat that chooses as people usually do."""
_NO_LIMIT = -1
_INDEX_OF_BYTE = bytes(byte % 6 for byte in range(256))
_UNFAIR_BYTES = bytes(range(252, 256))


def throws(rng: random.Random, rolls: Sequence[Faces]) -> Iterator[Faces]:
    """Fair rolls without end, thrown by the handful because that is much quicker."""
    if rolls != ONE_DIE:
        return chain.from_iterable(iter(lambda: rng.choices(rolls, k=512), None))
    indexes = iter(lambda: rng.randbytes(512).translate(_INDEX_OF_BYTE, _UNFAIR_BYTES), None)
    return map(ONE_DIE.__getitem__, chain.from_iterable(indexes))


class Match(Generic[P]):
    """Bots in their seats, with one seeded die for all their games. `rolls` counts every roll so far."""

    def __init__(self, rules: Rules[P], levels: Sequence[str], seed: int | str | None) -> None:
        self.rules = rules
        self.levels = tuple(levels)
        self.rolls = 0
        self._usual_move = kind_of(rules).usual_move
        self._rng = random.Random(seed)
        self._throws = throws(self._rng, rules.throws)

    def play(
        self,
        position: P,
        *,
        to_end: bool = True,
        most_rolls: int = _NO_LIMIT,
        actions: list[Action] | None = None,
    ) -> P:
        """Plays on to the game's end, or only until it has a winner, and returns that position.

        With `most_rolls` it stops sooner, when that many rolls and their moves have been played.
        """
        rules, levels, rng = self.rules, self.levels, self._rng
        roll, move, chance, usual_move = rules.roll, rules.move, rng.random, self._usual_move
        has_questions, rolls = rules.has_questions, 0
        for faces in self._throws:
            if has_questions and rules.asks(position):
                position = rules.answer(position, right := rng.choice(USUAL_ANSWERS))
                if actions is not None:
                    actions.append(Answer(right))
            elif legal := position.legal:
                if len(legal) == 1:
                    choice = legal[0]
                elif (level := levels[position.turn or 0]) == "random":
                    choice = legal[int(chance() * len(legal))]
                elif level == PERSON:
                    choice = usual_move(position)
                else:
                    choice = choose(level, rules, position, rng)
                position = move(position, choice)
                if actions is not None:
                    actions.append(Choice(choice))
            if position.turn is None or (not to_end and position.ranking) or rolls == most_rolls:
                break
            position = roll(position, faces)
            rolls += 1
            if actions is not None:
                actions.append(Roll(faces))
        self.rolls += rolls
        return position


def people_match(rules: Rules[P], seed: int | str | None) -> Match[P]:
    """A match in which every seat chooses as people usually do."""
    return Match(rules, [PERSON] * rules.players, seed)
