"""A game at the table, as an immutable value: any thread may read one without a lock."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from companion.games.kind import GameKind
from companion.games.registry import kind_of
from companion.rules.events import Captured, Event, Missed, Rolled
from companion.rules.game import Action, Position, Rules
from companion.rules.record import Record
from companion.text import Phrase

DICE = ("table", "real")


class Seat(NamedTuple):
    """`color` is a name in the palette, `bot` a level, and `phone` the id of the seat's holder."""

    name: str
    color: str
    bot: str | None = None
    phone: str | None = None


class Score(NamedTuple):
    rolls: int = 0
    captures: int = 0
    captured: int = 0
    missed: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """What one undo takes back: a roll with any forced move, or a chosen move.

    `face` is the roll that it belongs to. `scores` and `length` (in actions) count from the game's start.
    """

    previous: "Step | None" = field(repr=False)
    actions: tuple[Action, ...]
    player: int
    face: int
    by_bot: bool
    before: Any
    after: Any
    scores: tuple[Score, ...]
    length: int


def _scored(scores: Sequence[Score], events: Sequence[Event]) -> tuple[Score, ...]:
    result = list(scores)

    def count(player: int, what: str) -> None:
        result[player] = result[player]._replace(**{what: getattr(result[player], what) + 1})

    for event in events:
        match event:
            case Rolled(player):
                count(player, "rolls")
            case Missed(player):
                count(player, "missed")
            case Captured(player, rival):
                count(player, "captures")
                count(rival, "captured")
    return tuple(result)


@dataclass(frozen=True)
class Game:
    id: int
    rules: Rules[Any]
    seats: tuple[Seat, ...]
    dice: str
    started_at: int
    last: Step | None = None
    paused: bool = False

    @property
    def kind(self) -> GameKind[Position]:
        return kind_of(self.rules)

    @property
    def position(self) -> Any:
        return self.last.after if self.last else self.rules.start()

    @property
    def is_over(self) -> bool:
        return self.position.turn is None

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def scores(self) -> tuple[Score, ...]:
        return self.last.scores if self.last else (Score(),) * len(self.seats)

    def steps(self) -> list[Step]:
        steps, step = [], self.last
        while step:
            steps.append(step)
            step = step.previous
        return steps[::-1]

    def record(self) -> Record[Position]:
        return Record(self.rules, self.names, [action for step in self.steps() for action in step.actions])

    def play(self, position: Any, actions: Sequence[Action]) -> tuple[Any, tuple[Event, ...]]:
        events: list[Event] = []
        for action in actions:
            position, more = self.rules.apply(position, action)
            events += more
        return position, tuple(events)

    def after(self, actions: Sequence[Action]) -> "tuple[Game, tuple[Event, ...]]":
        """The game one step on, and what happened in that step."""
        before, last = self.position, self.last
        position, events = self.play(before, actions)
        face = events[0].face if isinstance(events[0], Rolled) else before.face
        by_bot = self.seats[before.turn].bot is not None
        length = (last.length if last else 0) + len(actions)
        scores = _scored(self.scores, events)
        step = Step(last, tuple(actions), before.turn, face, by_bot, before, position, scores, length)
        return replace(self, last=step), events

    def last_events(self) -> tuple[Event, ...]:
        return self.play(self.last.before, self.last.actions)[1] if self.last else ()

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
