"""A game at the table, as an immutable value: any thread may read one without a lock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from companion.base.text import Phrase
from companion.errors import IllegalAction
from companion.games.kind import GameKind
from companion.games.registry import kind_of
from companion.rules.events import Answered, CannotMove, Captured, Event, Missed, Rolled
from companion.rules.game import Action, Answer, Faces, Move, Position, Rules
from companion.rules.record import Record
from companion.table.deck import DrawnQuestion, draw

DICE = ("table", "real")


class Seat(NamedTuple):
    """`color` is a name in the palette, `bot` a level, and `phone` the id of the seat's holder.

    `person` is the id of whoever the seat belongs to, even while a bot plays it for them. It is None
    for a bot of its own, and for a player who is only a colour. `helper` is a guest's phone that may act
    for the seat while no phone holds it, as any host may.
    """

    name: str
    color: str
    bot: str | None = None
    phone: str | None = None
    person: str | None = None
    helper: str | None = None


class PawnMove(NamedTuple):
    """A real pawn that must go from one space to another. With no `source`, it comes out of the box."""

    player: int
    piece: int
    source: str | None
    target: str


class Score(NamedTuple):
    rolls: int = 0
    captures: int = 0
    captured: int = 0
    missed: int = 0
    right: int = 0
    wrong: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """What one undo takes back: a roll with any forced move, or a chosen move.

    `faces` is the roll that it belongs to, and `seats` says who sat where when it was played. `length` counts
    the actions from the game's start, and `answers` the questions that have been answered.
    """

    previous: "Step | None" = field(repr=False)
    actions: tuple[Action, ...]
    player: int
    faces: Faces
    seats: tuple[Seat, ...]
    before: Position
    after: Position
    length: int
    answers: int

    @property
    def by_bot(self) -> bool:
        return self.seats[self.player].bot is not None

    @property
    def total(self) -> int:
        """The roll as people say it: with two dice, their sum."""
        return sum(self.faces)


def _scored(scores: Sequence[Score], events: Sequence[Event], mover: int, add: int = 1) -> tuple[Score, ...]:
    """The scores with one step's events counted in. An undo adds -1, to count them out again."""
    result = list(scores)

    def count(player: int, what: str) -> None:
        result[player] = result[player]._replace(**{what: getattr(result[player], what) + add})

    for event in events:
        match event:
            case Rolled(player):
                count(player, "rolls")
            case Answered(player, right):
                count(player, "right" if right else "wrong")
            case CannotMove(player) if player != mover:  # Held, so that the turn passes them by.
                count(player, "missed")
            case Missed(player):
                count(player, "missed")
            case Captured(player, rival):
                count(player, "captures")
                count(rival, "captured")
    return tuple(result)


@dataclass(frozen=True)
class Game:
    """`started_at` is in seconds since 1970, or None if the table did not know the date.

    `new_names` says, by their ids, what its people are called today.
    """

    id: int
    rules: Rules[Position]
    seats: tuple[Seat, ...]
    dice: str
    started_at: int | None
    last: Step | None = None
    counted: tuple[Score, ...] = ()
    """The scores, once a step has been played. A copy in every step would fill the memory in a long game."""
    paused: bool = False
    new_names: Mapping[str | None, str] = field(default_factory=dict)
    deck: str = field(default="", repr=False)
    """The secret from which the order of the questions follows."""
    revealed: bool = False
    """Whether the one answer of the question that is due has been shown."""
    earlier_seats: tuple[tuple[Seat, ...], ...] = ()
    """The seats as they were before each change to them."""
    pawns: bool = False
    """Whether the family moves real pawns."""
    pawns_left_at: Position | Literal["box"] | None = None
    """Where the real pawns still stand, until someone says that they have been moved."""

    @property
    def kind(self) -> GameKind[Position]:
        return kind_of(self.rules)

    @property
    def position(self) -> Position:
        return self.last.after if self.last else self.rules.start()

    @property
    def is_over(self) -> bool:
        return self.position.turn is None

    @property
    def mover(self) -> int:
        """The player whose turn it is, in a game that is not over."""
        if (turn := self.position.turn) is None:
            raise IllegalAction(Phrase("error.game_over"))
        return turn

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def scores(self) -> tuple[Score, ...]:
        return self.counted or (Score(),) * len(self.seats)

    @cached_property
    def offered_moves(self) -> list[Move]:
        return self.kind.offered_moves(self.position)

    def question_after(self, step: Step | None) -> DrawnQuestion | None:
        """The question that a step left to be answered, if any."""
        if not (step and self.rules.board and self.rules.asks(step.after)):
            return None
        return draw(self.rules.board.questions, self.deck, step.answers)

    @property
    def question(self) -> DrawnQuestion | None:
        return self.question_after(self.last)

    def events_of(self, step: Step) -> tuple[Event, ...]:
        return self._with_solution(step, self.play(step.before, step.actions)[1])

    def _with_solution(self, step: Step, events: tuple[Event, ...]) -> tuple[Event, ...]:
        if isinstance(events[0], Answered) and (question := self.question_after(step.previous)):
            return replace(events[0], solution=question.solution), *events[1:]
        return events

    def answers_since(self, step: Step) -> bool:
        """Whether this step, or any that came after it, answered a question."""
        before = step.previous.answers if step.previous else 0
        return self.last is not None and self.last.answers > before

    @property
    def pawn_moves(self) -> tuple[PawnMove, ...]:
        """What the family must do to bring the real pawns up to date, the last mover's own pawn first."""
        if not self.pawns or self.pawns_left_at is None:
            return ()
        before = None if isinstance(self.pawns_left_at, str) else self.kind.places(self.pawns_left_at)
        moves = [
            PawnMove(player, piece, before[player][piece] if before else None, target)
            for player, team in enumerate(self.kind.places(self.position))
            for piece, target in enumerate(team)
        ]
        moves.sort(key=lambda move: not (before and self.last and move.player == self.last.player))
        return tuple(move for move in moves if move.source != move.target)

    @property
    def waits_for_pawns(self) -> bool:
        """Whether it is a bot's turn, and the bot is waiting to hear that the pawns have been moved."""
        return not self.is_over and bool(self.seats[self.mover].bot and self.pawn_moves)

    def steps(self) -> list[Step]:
        steps, step = [], self.last
        while step:
            steps.append(step)
            step = step.previous
        return steps[::-1]

    def credited_seats(self) -> tuple[Seat, ...]:
        """The seats, each with the person who sat there when its result was settled.

        If Ana wins and then leaves her seat to a bot or to Cy, the win is still Ana's.
        """
        seats = list(self.seats)
        for step in self.steps():
            placed_now = step.after.ranking[len(step.before.ranking) :]
            at_the_end = range(len(seats)) if step.after.turn is None else ()
            for player in {*placed_now, *at_the_end}.difference(step.before.ranking):
                then = step.seats[player]
                seats[player] = then._replace(color=seats[player].color)
        names = {seat.person: seat.name for seat in self.seats} | dict(self.new_names)
        return tuple(
            seat._replace(name=names.get(seat.person, seat.name)) if seat.person else seat for seat in seats
        )

    def record(self) -> Record[Position]:
        names = [seat.name for seat in self.credited_seats()]
        return Record(self.rules, names, [action for step in self.steps() for action in step.actions])

    def play(self, position: Position, actions: Sequence[Action]) -> tuple[Position, tuple[Event, ...]]:
        events: list[Event] = []
        for action in actions:
            position, more = self.rules.apply(position, action)
            events += more
        return position, tuple(events)

    def after(self, actions: Sequence[Action]) -> "tuple[Game, tuple[Event, ...]]":
        """The game one step on, and what happened in that step."""
        before, last = self.position, self.last
        position, events = self.play(before, actions)
        # A chosen move always follows the step that rolled for it.
        faces = events[0].faces if isinstance(events[0], Rolled) else last.faces if last else ()
        length = (last.length if last else 0) + len(actions)
        answers = (last.answers if last else 0) + isinstance(actions[0], Answer)
        step = Step(last, tuple(actions), self.mover, faces, self.seats, before, position, length, answers)
        scores = _scored(self.scores, events, step.player)
        return replace(self, last=step, counted=scores), self._with_solution(step, events)

    def back_to(self, length: int) -> "Game":
        """The game with its steps taken back until only so many actions remain."""
        last, scores = self.last, self.scores
        while last and last.length > length:
            scores = _scored(scores, self.events_of(last), last.player, add=-1)
            last = last.previous
        return replace(self, last=last, counted=scores)

    def last_events(self) -> tuple[Event, ...]:
        return self.events_of(self.last) if self.last else ()

    def why_forced(self) -> Phrase | None:
        """Why there was no choice, if the last step was a roll whose move the table played by itself."""
        if self.last is None or len(self.last.actions) == 1:
            return None
        return self.kind.why_forced(self.names, self.rules.roll(self.last.before, self.last.faces))

    def undo_target(self) -> Step | None:
        """The step that undo takes back, with all that came after it.

        That is a person's last step: if only a bot's were taken back, the bot would just play again.
        """
        step = self.last
        while step and step.by_bot and self.seats[step.player].bot:
            step = step.previous
        return step or self.last


class Change(NamedTuple):
    """What last moved the pieces. `id` is the version that it made; `events` are the last step's."""

    id: int
    kind: Literal["resume", "start", "step", "undo", "abandon"]
    events: tuple[Event, ...] = ()
    say: Phrase | None = None


class Snapshot(NamedTuple):
    version: int
    game: Game | None
    change: Change
