"""Which question a game asks next, and in which order its choices are shown.

Both follow from the game's secret `seed` and the number of answers so far. So an undo or a restart asks the
same question in the same way, and nobody at a phone can work out which choice is right.
"""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from companion.rules.questions import Question


class DrawnQuestion(NamedTuple):
    """It has no `choices` if the people at the table are to judge. A dare has no `solution`."""

    ask: str
    choices: tuple[str, ...]
    solution: str | None

    @property
    def can_be_revealed(self) -> bool:
        return self.solution is not None and not self.choices


@lru_cache(maxsize=8)  # A large deck is slow to shuffle, and its question is looked up at every press.
def _shuffled(count: int, seed: str) -> Sequence[int]:
    """`random.shuffle` may change with Python's version, and a stored game must not."""
    return sorted(range(count), key=lambda index: blake2b(f"{seed} {index}".encode()).digest())


def draw(questions: Sequence[Question], seed: str, answered: int) -> DrawnQuestion:
    """No question comes twice until all have come. Then the deck is shuffled again."""
    times_through, place = divmod(answered, len(questions))
    ask, answers = questions[_shuffled(len(questions), f"{seed} deck {times_through}")[place]]
    order = _shuffled(len(answers), f"{seed} choices {answered}") if len(answers) > 1 else []
    return DrawnQuestion(ask, tuple(answers[index] for index in order), answers[0] if answers else None)
