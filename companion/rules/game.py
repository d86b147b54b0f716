"""What every game's rules offer."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, NotRequired, Protocol, TypedDict, TypeVar

from companion.base import fields
from companion.base.text import Phrase
from companion.errors import BadInput, IllegalAction
from companion.rules.board import Board
from companion.rules.events import Event

FACES = range(1, 7)
Faces = tuple[int, ...]
"""What each die of one roll shows, such as (4,) or (4, 5)."""
ONE_DIE = tuple((face,) for face in FACES)
TWO_DICE = tuple((first, second) for first in FACES for second in FACES)
AT_HOME = -1
"""The place of a piece that has not yet come onto the board, in games where pieces wait to."""
SEATS = {2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}
"""Which sides of a four-sided board so many players take. Two sit opposite each other."""
Option = bool | int | tuple[int, ...]
"""A house rule is on or off, or a number, or a number for each player."""
Options = Mapping[str, Option]
Move = int | Literal["wait"]


@dataclass(frozen=True, slots=True, init=False)
class Roll:
    """The action of throwing the dice.

    >>> Roll(4), Roll([4, 5])
    (Roll(faces=(4,)), Roll(faces=(4, 5)))
    """

    faces: Faces

    def __init__(self, faces: int | Sequence[int]) -> None:
        object.__setattr__(self, "faces", tuple(faces) if isinstance(faces, list | tuple) else (faces,))


@dataclass(frozen=True, slots=True)
class Choice:
    """The action of picking one of the legal moves."""

    move: Move


@dataclass(frozen=True, slots=True)
class Answer:
    """The action of answering the question that is due."""

    right: bool


Action = Roll | Choice | Answer
USUAL_ANSWERS = (True, True, False)
"""A bot is right two times in three, and the odds take everyone to be."""


def usual_answer(face: int) -> Answer:
    """A bot's answer, by the throw of a die."""
    return Answer(USUAL_ANSWERS[(face - 1) * len(USUAL_ANSWERS) // len(FACES)])


class Position(Protocol):
    """`turn` is None when the game is over, and `legal` is empty while a roll is due."""

    @property
    def turn(self) -> int | None: ...
    @property
    def legal(self) -> tuple[Move, ...]: ...
    @property
    def ranking(self) -> tuple[int, ...]: ...


P = TypeVar("P", bound=Position)


class PositionJson(TypedDict):
    """A position as `replay --json` and the state give it. `docs/formats.md` explains each key."""

    turn: int | None
    legal: list[Move]
    ranking: list[int]
    pieces: list[list[int]]
    misses: NotRequired[list[int]]
    asking: NotRequired[bool]
    stuck: NotRequired[list[list[int]]]


def position_json(position: Position, pieces: Iterable[Iterable[int]]) -> PositionJson:
    """The keys that every game has. `pieces` holds the places of each player's pieces."""
    return {
        "turn": position.turn,
        "legal": list(position.legal),
        "ranking": list(position.ranking),
        "pieces": [list(places) for places in pieces],
    }


def reseated(options: Options, former: Sequence[int | None]) -> Options:
    """The same house rules for another line-up. `former` has each player's old number, or None if new.

    A number for each player stays with its player, and a newcomer gets the largest.

    >>> reseated({"pieces": (1, 2), "quick_start": True}, [1, None, 0])
    {'pieces': (2, 2, 1), 'quick_start': True}
    """
    return {
        name: tuple(max(value) if old is None else value[old] for old in former)
        if isinstance(value, tuple)
        else value
        for name, value in options.items()
    }


def parse_face(value: object) -> int:
    return fields.whole(value, "A roll", 1, 6)


def parse_throw(value: object) -> Faces:
    """One face, or a list of two.

    >>> parse_throw(4), parse_throw([4, 5])
    ((4,), (4, 5))
    """
    if isinstance(value, list | tuple) and len(value) == 2:
        return tuple(map(parse_face, value))
    return (parse_face(value),)


def parse_move(value: object) -> Move:
    if type(value) is int and 0 <= value <= 3:
        return value
    if isinstance(value, str) and value.strip().lower() == "wait":
        return "wait"
    raise BadInput(Phrase("error.not_a_move", value=fields.quoted(value)))


class Rules(ABC, Generic[P]):
    """One game with its number of players and its house rules.

    `apply` checks an action and plays it. `roll`, `move` and `answer` are its parts for bots and solvers:
    they trust the caller, and make events only if given a list to put them in.
    """

    name: str
    title: str
    fewest_players = 2
    most_players: int
    house_rules: tuple[str, ...] = ()
    board: Board | None = None
    """The board file that the game is played on, if it has one."""
    has_questions = False
    dice = 1
    throws: Sequence[Faces] = ONE_DIE
    """Every roll that can come, each as likely as the others."""

    def __init__(self, players: int, options: Mapping[str, object] | None = None) -> None:
        self.players = fields.whole(players, "The number of players", self.fewest_players, self.most_players)
        given = fields.keyed({} if options is None else options, "'options'", self.house_rules)
        self.options: Options = {
            name: self._option(name, value, Phrase("subject.house_rule", name=name))
            for name, value in given.items()
        }

    def _option(self, name: str, value: object, what: Phrase) -> Option:
        """Checks the value of one house rule."""
        return fields.flag(value, what)

    @property
    def key(self) -> Hashable:
        """The same for two games that are played alike, such as a game and its rematch."""
        return self.name, self.players, frozenset(self.options.items()), repr(self.board)

    @abstractmethod
    def start(self) -> P: ...

    @abstractmethod
    def roll(self, position: P, faces: Faces, events: list[Event] | None = None) -> P: ...

    @abstractmethod
    def describe(self, position: P) -> PositionJson:
        """The position as JSON."""

    def move(self, position: P, move: Move, events: list[Event] | None = None) -> P:
        raise IllegalAction(Phrase("error.no_moves"))

    def asks(self, position: P) -> bool:
        """Whether an answer is due, and so neither a roll nor a move."""
        return False

    def answer(self, position: P, right: bool, events: list[Event] | None = None) -> P:
        raise IllegalAction(Phrase("error.no_question"))

    def actions(self, position: P) -> list[Action]:
        """Every action that may come next."""
        if position.turn is None:
            return []
        if self.asks(position):
            return [Answer(True), Answer(False)]
        return [*map(Choice, position.legal)] or [*map(Roll, self.throws)]

    def same_as(self, position: P) -> dict[Move, Move]:
        """For each legal move, the first one that comes to the same thing."""
        return {move: move for move in position.legal}

    def distinct_moves(self, position: P) -> tuple[Move, ...]:
        """The first of each group of legal moves that come to the same thing."""
        return tuple(move for move, first in self.same_as(position).items() if move == first)

    def apply(self, position: P, action: Action) -> tuple[P, list[Event]]:
        if position.turn is None:
            raise IllegalAction(Phrase("error.game_over"))
        events: list[Event] = []
        if isinstance(action, Answer):
            if not self.asks(position):
                raise IllegalAction(Phrase("error.no_question"))
            return self.answer(position, fields.flag(action.right, "'answer'"), events), events
        if self.asks(position):
            raise IllegalAction(Phrase("error.answer_first"))
        choices = ", ".join(map(str, position.legal))
        if isinstance(action, Roll):
            if position.legal:
                raise IllegalAction(Phrase("error.move_first", choices=choices))
            if tuple(map(parse_face, action.faces)) not in self.throws:
                raise BadInput(Phrase("error.roll.one_die" if self.dice == 1 else "error.roll.two_dice"))
            return self.roll(position, action.faces, events), events
        move = parse_move(action.move)
        if not position.legal:
            raise IllegalAction(Phrase("error.roll_first"))
        if move not in position.legal:
            raise IllegalAction(Phrase("error.illegal_move", move=move, choices=choices))
        return self.move(position, move, events), events

    def _next(self, player: int, ranking: tuple[int, ...]) -> int:
        """The next player in turn who has not finished."""
        player = (player + 1) % self.players
        while player in ranking:
            player = (player + 1) % self.players
        return player
