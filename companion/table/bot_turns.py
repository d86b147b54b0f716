"""Plays the bots' turns through the table, at a pace that people can follow."""

import random
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from companion.art.story.timeline import PACE_FACTORS
from companion.base.refusals import Refusal
from companion.bots import choose
from companion.table.game import Snapshot
from companion.table.preferences import Preferences
from companion.table.table import Table

THINKING_SECONDS = 0.9
_LOOK_AGAIN_SECONDS = 0.2
_LETTERS_A_SECOND = 12
_TO_THINK_ALONG_SECONDS = 4.0
"""The family gets time to hear a bot's question and to try it themselves."""


def bot_is_to_move(snapshot: Snapshot) -> bool:
    game = snapshot.game
    if game is None or game.is_over or game.paused:
        return False
    return game.seats[game.mover].bot is not None and not game.waits_for_pawns


class BotTurns:
    """A bot acts only on the version that it waited for, so no late move lands after an undo or a pause."""

    def __init__(
        self,
        table: Table,
        preferences: Preferences,
        animation_left: Callable[[], float],
        *,
        clock: Callable[[], float] = time.monotonic,
        chance: random.Random | None = None,
    ) -> None:
        self._table = table
        self._preferences = preferences
        self._animation_left = animation_left
        self._clock = clock
        self._choose = partial(choose, rng=chance or random.Random())
        self._thinking: tuple[int, float] | None = None

    def step(self) -> float | None:
        """Acts if it is time to. Gives the seconds until the next look, or None if no bot is to move."""
        snapshot = self._table.snapshot
        if not bot_is_to_move(snapshot):
            return None
        if (left := self._animation_left()) > 0:
            return min(left, _LOOK_AGAIN_SECONDS)  # A press may hurry the animation.
        if self._thinking is None or self._thinking[0] != snapshot.version:
            question = snapshot.game.question if snapshot.game else None
            letters = len(question.ask + "".join(question.choices)) if question else 0
            reading = letters and _TO_THINK_ALONG_SECONDS + letters / _LETTERS_A_SECOND
            pause = (THINKING_SECONDS + reading) * PACE_FACTORS[self._preferences.pace]
            self._thinking = (snapshot.version, self._clock() + pause)
        if (left := self._thinking[1] - self._clock()) > 0:
            return left
        with suppress(Refusal):
            self._table.play_for_bot(self._choose, seen=snapshot.version)
        return 0.001  # Even a table of bots at `instant` leaves people a gap for their commands.
