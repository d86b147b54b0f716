"""What the roll button does in a game, from one move of the pieces to the next.

A plain roll happens as the button goes down. Wherever there is something to choose, a tap shows the next
choice and a hold takes it.
"""

import math
from collections.abc import Callable
from functools import partial

from companion.base.text import Phrase
from companion.controls.button import HOLD_SECONDS, Offer
from companion.rules.game import FACES, Faces, Move
from companion.table.deck import DrawnQuestion
from companion.table.game import Game, Snapshot
from companion.table.playback import Guide
from companion.table.table import Table

RESUME_HOLD = 2.0
_REMINDER_SECONDS = 4.0
_COUNT = (*FACES, 0) * 3
"""What a hold counts through for a real die. Letting go at 0 plays nothing, and a stuck button ends there."""


class Turn:
    """`snapshot` is the table as it was last looked at, so a command is refused if a phone was quicker."""

    def __init__(self, table: Table, snapshot: Snapshot, die_ready: Callable[[], bool]) -> None:
        self._table, self.snapshot, self._die_ready = table, snapshot, die_ready
        self.is_begun = False
        """Whether anyone has pressed or thrown yet."""
        self.guide_ends = -math.inf
        """When the reminder to throw the electronic die goes away."""
        self._taps = 0  # Each shows the next move or answer.
        self._dots = 0  # Of the real die that is being counted.
        self._is_counting_up = False
        self._faces: Faces = ()  # In a game with two dice, the first once it is known.

    @property
    def game(self) -> Game:
        assert self.snapshot.game
        return self.snapshot.game

    def pressed(self, at: float, *, is_mashing: bool) -> Offer:
        """A press that is only mashing does nothing as it goes down, but may still become a hold."""
        game, table = self.game, self._table
        self.is_begun, self._is_counting_up = True, False
        if game.paused:
            return Offer(hold=partial(table.pause, False), seconds=RESUME_HOLD)
        is_bot, has_to_choose = game.seats[game.mover].bot, game.question or game.position.legal
        if not (is_bot or has_to_choose or self._die_ready() or game.dice == "real"):
            if not is_mashing:
                table.roll(seen=self.snapshot.version)  # A roll also says that the pawns have been moved.
            return Offer()
        if not is_mashing:
            self.snapshot = table.moved(seen=self.snapshot.version)
        if is_bot:
            return Offer()
        if game.question:
            # The tap that says "moved" must not give the answer away.
            is_for_pawn = game.pawn_moves and game.question.can_be_revealed and not game.revealed
            tap = None if is_for_pawn else self._next_answer
            return Offer(tap, partial(self._give_answer, game.question))
        if game.position.legal:
            return Offer(self._next_move, self._play_move)
        if self._die_ready():
            self.guide_ends = at + _REMINDER_SECONDS
            return Offer()
        return Offer(self._add_dot, self._play_dots if self._dots else partial(self._count_up, 0))

    def awaits_press(self) -> bool:
        game = self.game
        if game.paused or game.seats[game.mover].bot:
            return not game.paused and game.waits_for_pawns
        return bool(game.question or game.position.legal) or not self._die_ready()

    def guide(self, now: float) -> Guide:
        """This turn's prompt, and what has been chosen so far."""
        game = self.game
        if game.paused:
            return Guide(prompt=Phrase("prompt.resume"))
        if game.seats[game.mover].bot:
            return Guide(prompt=Phrase("prompt.pawns") if game.waits_for_pawns else None)
        if question := game.question:
            return Guide(prompt=self._answer_prompt(question), answer=self._answer(question))
        if game.position.legal:
            return Guide(prompt=Phrase("prompt.choose"), highlight=self._move())
        if game.dice == "real" and not self._die_ready():
            pips = (*self._faces, self._dots) if self._dots else self._faces
            return Guide(prompt=self._count_prompt(), pips=pips)
        if self._faces:
            return Guide(prompt=Phrase("prompt.throw_second", face=self._faces[0]), pips=self._faces)
        return Guide(prompt=Phrase("prompt.throw") if now < self.guide_ends else None)

    # Moves

    def _move(self) -> Move:
        moves = self.game.offered_moves
        return moves[self._taps % len(moves)]

    def _next_move(self) -> None:
        self._taps += 1

    def _play_move(self) -> None:
        self._table.move(self._move(), seen=self.snapshot.version)

    # Questions

    def _answer(self, question: DrawnQuestion) -> int | bool:
        """The index of a choice, or where the family judges, whether the player was right."""
        return self._taps % len(question.choices) if question.choices else self._taps % 2 == 0

    def _answer_prompt(self, question: DrawnQuestion) -> Phrase:
        answer = self._answer(question)
        if question.choices:
            return Phrase("prompt.answer", answer=question.choices[answer])
        if question.can_be_revealed and not self.game.revealed:
            return Phrase("prompt.judge.unseen")
        return Phrase("prompt.judge.right" if answer else "prompt.judge.wrong")

    def _next_answer(self) -> None:
        """A family that doubts the answer to an open question needs to hear the right one."""
        self._taps += 1
        if self.game.question and self.game.question.can_be_revealed:
            self._table.reveal(seen=self.snapshot.version)

    def _give_answer(self, question: DrawnQuestion) -> None:
        self._table.answer(self._answer(question), seen=self.snapshot.version)

    # Real dice

    def take_die(self, face: int) -> None:
        """Plays a real die's face, or keeps it until the game's second die has been counted or thrown."""
        faces = (*self._faces, face)
        if len(faces) == self.game.rules.dice:
            self._table.roll(faces, seen=self.snapshot.version)
        else:
            self._table.check_roll_is_due()
            self._faces, self._dots, self.is_begun = faces, 0, True

    def _add_dot(self) -> None:
        self._dots = self._dots % len(FACES) + 1

    def _count_up(self, step: int) -> Offer:
        """While the button stays down, another dot comes after each hold's length. Letting go plays them."""
        self._dots, self._is_counting_up = _COUNT[step], True
        onward = partial(self._count_up, step + 1) if step + 1 < len(_COUNT) else None
        return Offer(hold=onward, seconds=(step + 2) * HOLD_SECONDS, release=self._play_dots)

    def _play_dots(self) -> None:
        self._is_counting_up = False
        if self._dots:
            self.take_die(self._dots)

    def _count_prompt(self) -> Phrase | None:
        if self._is_counting_up:
            return Phrase("prompt.counting", face=self._dots) if self._dots else None
        if self._dots:
            return Phrase("prompt.counted", face=self._dots)
        return Phrase("prompt.count_second" if self._faces else "prompt.count")
