"""A race board as data: Stay at Home, Snakes and Ladders, or a family's own."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from companion.base import fields
from companion.base.text import Phrase
from companion.errors import BadInput, Mistake
from companion.rules.questions import Question, parse_questions

FORMAT_VERSION = 1
GRID = 12
SPIRAL_CELLS = 83
FINISHES = ("bounce", "overshoot-wins", "wasted")
LAYOUTS = ("spiral", "rows")
ACTIVITIES = ("wash-hands", "exercise")
PICTURES = (
    *("paper-roll", "balcony", "ribbon", "scale", "dice", "poop", "hand-washing", "jail", "virus", "garden"),
    *("house", "ladder", "snake", "star", "heart", "rocket", "flag", "clock", "mud", "zombie"),
)


@dataclass(frozen=True, slots=True)
class Space:
    """What happens to a piece that stops here, and how the space looks.

    On a space that has `ask`, the jump or the second roll is the reward for a right answer.
    """

    go_to: int | None = None
    swap: bool = False
    miss: int = 0
    roll_again: bool = False
    name: str | None = None
    picture: str | None = None
    saying: str | None = None
    activity: str | None = None
    ask: bool = False


@dataclass(frozen=True)
class Board:
    """Spaces run from 1 to `length`. A `start` of 0 is off the board. `spaces` holds the special ones."""

    name: str
    length: int
    start: int
    layout: str
    columns: int
    finish: str
    spaces: Mapping[int, Space]
    questions: tuple[Question, ...] = field(default=(), repr=False)

    @property
    def asks(self) -> bool:
        return any(space.ask for space in self.spaces.values())

    def to_json(self) -> dict[str, Any]:
        """The board with the keys of a board file, which `parse_board` reads back."""
        spaces = [
            {"at": at} | {key: v for key, v in asdict(space).items() if v or (key, v) == ("go_to", 0)}
            for at, space in sorted(self.spaces.items())
        ]
        keys = ("name", "length", "start", "layout", "columns", "finish")
        board = {"version": FORMAT_VERSION, **{key: getattr(self, key) for key in keys}, "space": spaces}
        return board | {"question": [each.to_json() for each in self.questions]} if self.questions else board


class DefinedTwice(Mistake):
    """Two entries describe one space. `entry` is the second of them."""


def _picture(value: object, what: Phrase) -> str:
    if isinstance(value, str) and fields.is_emoji(value.strip()):
        return value.strip()
    try:
        return fields.one_of(value, what, PICTURES)
    except BadInput:
        near = fields.misspelling(fields.shown(value).strip("'").lower(), PICTURES)
        advice = Phrase("error.did_you_mean", word=near) if near else Phrase("error.board.picture.advice")
        space, typed = what.values["space"], fields.quoted(value)
        raise BadInput(Phrase("error.board.picture", space=space, value=typed, advice=advice)) from None


_SPACE_CHECKS: dict[str, Callable[[object, Phrase], Any]] = {
    "swap": fields.flag,
    "miss": partial(fields.whole, low=0, high=9),
    "roll_again": fields.flag,
    "name": partial(fields.line, longest=40),
    "picture": _picture,
    "saying": partial(fields.line, longest=160),
    "activity": partial(fields.one_of, known=ACTIVITIES),
    "ask": fields.flag,
}
SPACE_KEYS = ("at", "go_to", "move", *_SPACE_CHECKS)
BOARD_KEYS = ("version", "name", "length", "start", "layout", "columns", "finish", "space", "question")
_T = TypeVar("_T")


def spaces_of(entry: object, first: int, length: int) -> list[int]:
    """The numbers of the spaces that one [[space]] entry describes."""
    with fields.about("at"):
        at = fields.required(fields.keyed(entry, "A space", ["at"], others=True), "at", "A space")
        numbers = fields.listed(at, "'at'", GRID * GRID) if isinstance(at, list) else [at]
        if not numbers:
            raise BadInput(Phrase("error.board.empty_at"))
        return [fields.whole(number, "A space's 'at'", first, length) for number in numbers]


def _space_values(entry: object, first: int, length: int) -> dict[str, Any]:
    try:
        return fields.keyed(entry, "A space", SPACE_KEYS)
    except Mistake as mistake:
        if key := fields.spelt(mistake.key or "", BOARD_KEYS):
            mistake = Mistake(Phrase("error.board.stray_key", name=key), key)
        with suppress(BadInput):
            mistake.space = spaces_of(entry, first, length)[0]
        raise mistake from None


def _key_of(space: int, key: str) -> Phrase:
    return Phrase("subject.space_key", space=space, name=key)


def _targets(values: Mapping[str, Any], key: str, numbers: list[int]) -> list[Any]:
    """Where an entry sends the piece from each of its spaces, or None.

    >>> _targets({"move": 3}, "move", [4, 9]), _targets({"go_to": [2, 5]}, "go_to", [4, 9])
    ([7, 12], [2, 5])
    """
    at = numbers[0]
    if key == "move" and "go_to" in values:
        raise Mistake(Phrase("error.board.move_and_jump", space=at), key, at)
    given = values.get(key)
    each = given if isinstance(given, list) else [given] * len(numbers)
    if len(each) != len(numbers):
        cause = Phrase("error.board.targets", space=at, spaces=len(numbers), targets=len(each))
        raise Mistake(cause, key, at)
    if key == "go_to":
        return each
    with fields.about(key, at):
        moves = [fields.whole(move, _key_of(at, key), -GRID * GRID, GRID * GRID) for move in each]
    return [number + move for number, move in zip(numbers, moves, strict=True)]


def _parse_entry(entry: object, first: int, length: int) -> list[tuple[int, Space]]:
    """One [[space]] entry, which may describe several spaces that are alike."""
    values = _space_values(entry, first, length)
    numbers = spaces_of(values, first, length)
    at, jump = numbers[0], "move" if "move" in values else "go_to"
    targets = _targets(values, jump, numbers)
    checked = {}
    for key, check in _SPACE_CHECKS.items():
        if key in values:
            with fields.about(key, at):
                checked[key] = check(values[key], _key_of(at, key))
    space = Space(**checked)
    if space.ask and (space.miss or space.swap):
        raise Mistake(Phrase("error.board.ask_and_mishap", space=at), "ask", at)
    if space.swap and values.get(jump) is not None:
        raise Mistake(Phrase("error.board.jump_and_swap", space=at), "swap", at)
    if space.miss and space.roll_again:
        raise Mistake(Phrase("error.board.miss_and_again", space=at), "roll_again", at)
    effects = [key for key in ("swap", "miss", "ask", "roll_again") if checked.get(key)]
    for number, target in zip(numbers, targets, strict=True):
        if target is not None:
            _check_jump(jump, number, target, first, length)
            if space.ask and target < number:
                raise Mistake(Phrase("error.board.ask_and_back", space=number), jump, number)
        acting = effects if target is None else [jump]
        if number == length and acting:
            raise Mistake(Phrase("error.board.finish_acts", space=number), acting[0], number)
    return [(number, replace(space, go_to=target)) for number, target in zip(numbers, targets, strict=True)]


def _check_jump(key: str, space: int, target: object, first: int, last: int) -> None:
    with fields.about(key, space):
        if type(target) is int and not first <= target <= last:
            off = fields.quoted(target)
            raise BadInput(Phrase("error.board.jumps_off", space=space, target=off, first=first, last=last))
        if fields.whole(target, _key_of(space, "go_to"), first, last) == space:
            raise BadInput(Phrase("error.board.jumps_to_itself", space=space))


def rows_needed(length: int, start: int, columns: int) -> int:
    """Space 0 lies beside the first row if there is room, and otherwise takes a cell in it."""
    cells = length + (start == 0 and columns == GRID)
    return -(-cells // columns)


def _parse_spaces(entries: list[object], first: int, length: int) -> dict[int, Space]:
    spaces: dict[int, Space] = {}
    for index, entry in enumerate(entries):
        try:
            for number, space in _parse_entry(entry, first, length):
                if number in spaces:
                    raise DefinedTwice(Phrase("error.board.twice", space=number), "at", number)
                spaces[number] = space
        except Mistake as mistake:
            mistake.entry = index
            raise
        except BadInput as error:
            raise Mistake(Phrase("error.board.spaces_start"), "space", entry=index) from error
    return spaces


def parse_board(data: object, *, needs_questions: bool = True) -> Board:
    """A board from the keys of a board file. A `Mistake` in it carries its key and the number of its space.

    Whether the board can be played to its end is for `companion.games.race.check` to say. A record's board
    may have left its questions out, so it has no `needs_questions`.
    """
    version = fields.keyed(data, "The board", ["version"], others=True)
    fields.check_version(version, "The board", FORMAT_VERSION)
    if fields.keyed(data, "The board", ["at"], others=True):
        raise Mistake(Phrase("error.board.spaces_start"), "at")
    values = fields.keyed(data, "The board", BOARD_KEYS)

    def read(key: str, default: object, check: Callable[..., _T], *limits: object) -> _T:
        with fields.about(key):
            return check(values.get(key, default), f"'{key}'", *limits)

    with fields.about("name"):
        name = fields.line(fields.required(values, "name", "The board"), "The board's 'name'", 40)
    length = read("length", fields.required(values, "length", "The board"), fields.whole, 7, GRID * GRID)
    start = read("start", 1, fields.whole, 0, length - 1)
    cells = length + (start == 0)
    layout = read("layout", LAYOUTS[cells > SPIRAL_CELLS], fields.one_of, LAYOUTS)
    columns = read("columns", 10 if length <= 100 else GRID, fields.whole, 3, GRID)
    if layout == "spiral" and cells > SPIRAL_CELLS:
        raise Mistake(Phrase("error.board.spiral", limit=SPIRAL_CELLS, spaces=cells), "layout")
    if layout == "rows" and (rows := rows_needed(length, start, columns)) > GRID:
        raise Mistake(Phrase("error.board.rows", columns=columns, rows=rows, limit=GRID), "columns")
    finish = read("finish", "bounce", fields.one_of, FINISHES)
    if not isinstance(values.get("space", []), list | tuple):
        raise Mistake(Phrase("error.board.spaces_start"), "space")
    entries = read("space", [], fields.listed, 2 * GRID * GRID)
    spaces = _parse_spaces(entries, min(start, 1), length)
    questions = parse_questions(values.get("question", []))
    asking = [number for number, space in spaces.items() if space.ask]
    if asking and needs_questions and not questions:
        raise Mistake(Phrase("error.board.no_questions", space=asking[0]), "ask", asking[0])
    return Board(name, length, start, layout, columns, finish, spaces, questions)
