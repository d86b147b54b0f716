"""Gives an instruction until it has been followed a few times, and again when someone hesitates."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.base.text import Phrase, catalogue
from companion.sound.offer import LAY_THE_SHEET, prompts
from companion.table.playback import Shown

TIMES_TO_LEARN = 3
HESITATION = 8.0
"""The seconds of silence before a reminder. They double with each one in a game, so the table never nags."""


class Instruction(NamedTuple):
    """`brief` is what is left to say to those who know it, such as only the title of a game."""

    full: Phrase
    brief: Phrase | None = None


def instructions_in(shown: Shown) -> list[Instruction]:
    """What the buttons do. The catalogue has a prompt's brief form under its key with `brief.` in front.

    Without one, a prompt fades to nothing, unless it names something or is an item of a menu.
    """

    def instruction(prompt: Phrase) -> Instruction:
        if f"brief.{prompt.key}" in catalogue("en"):
            return Instruction(prompt, Phrase(f"brief.{prompt.key}", **prompt.values))
        return Instruction(prompt, prompt if prompt.values or shown.guide.card else None)

    return [instruction(prompt) for prompt in prompts(shown) if prompt.key != LAY_THE_SHEET]


class Instructions:
    def __init__(self) -> None:
        self._due: Sequence[Instruction] = ()
        self._is_reminding = False
        self._followed: Counter[str] = Counter()
        self._reminders = 0
        self._players: set[str] = set()

    def new_game(self, players: Iterable[str]) -> None:
        """Someone who has not played yet gets every instruction anew."""
        newcomers = set(players) - self._players
        if newcomers and self._players:
            self._followed.clear()
        self._players |= newcomers
        self._reminders = 0

    def update(self, due: Sequence[Instruction]) -> None:
        """An instruction that is no longer due has been followed."""
        if due != self._due:
            self._followed.update(each.full.key for each in self._due if each not in due)
            self._due, self._is_reminding = due, False

    def to_say(self) -> list[Phrase]:
        said = (each.brief if self._is_faded(each) else each.full for each in self._due)
        return [phrase for phrase in said if phrase]

    @property
    def patience(self) -> float | None:
        """The seconds of silence after which to `remind`, or None if nothing has been left unsaid."""
        return HESITATION * 2**self._reminders if any(map(self._is_faded, self._due)) else None

    def remind(self) -> None:
        self._is_reminding = True
        self._reminders += 1

    def _is_faded(self, instruction: Instruction) -> bool:
        is_known = self._followed[instruction.full.key] >= TIMES_TO_LEARN
        return is_known and instruction.brief != instruction.full and not self._is_reminding
