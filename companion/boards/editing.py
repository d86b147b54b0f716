"""Changes a board file's text for the picture editor, and leaves every other line and comment as it was.

>>> print(with_spaces('name = "Moon"\\nlength = 30  # A short one.\\n', [4], {"move": 3}), end="")
name = "Moon"
length = 30  # A short one.
<BLANKLINE>
[[space]]
at = 4
move = 3

tomlkit does this worse. It drops the comment above one entry along with the entry before it, puts a new key
below the next entry's comment, and cannot open a file as a phone types it.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from companion.base import fields
from companion.base.reading import STRING_OR_COMMENT, tidied
from companion.base.typed_files import Part
from companion.boards.board_file import read_parts
from companion.errors import BadInput
from companion.rules.board import GRID, SPACE_KEYS, SPIRAL_CELLS, Board, rows_needed, spaces_of
from companion.rules.questions import Question

Values = Mapping[str, object]
"""Keys of a board file with their values. In a change, None takes a key away."""

_LOOKS = ("name", "picture", "saying", "activity")
_ONE_FOR_EACH_SPACE = ("at", "go_to", "move")


def looks_of(space: Values) -> Values:
    """Its name, picture and words, without what it does to a piece."""
    return {key: space[key] for key in _LOOKS if key in space}


def _lines_of(values: Values) -> list[str]:
    given = ((key, value) for key, value in values.items() if value is not None)
    return [f"{key} = {json.dumps(value, ensure_ascii=False, default=str)}" for key, value in given]


def _last_line(part: Part) -> int:
    return max(part.last_lines.values(), default=part.line or 0)


class _Rewrite:
    """Any number of changes in one pass over a file. Lines keep their numbers until `text` joins them."""

    def __init__(self, text: str) -> None:
        self.file = read_parts(text)
        self._lines = dict(enumerate(tidied(text).split("\n"), 1))
        self._below: dict[int, list[str]] = defaultdict(list)

    def text(self) -> str:
        lines = []
        for number in sorted({*self._lines, *self._below}):
            lines += [self._lines[number]] if number in self._lines else []
            lines += self._below.get(number, [])
        return "\n".join(lines).removesuffix("\n") + "\n"

    def set(self, part: Part, changes: Values) -> None:
        """A comment on a line that changes or goes is kept."""
        added = {key: value for key, value in changes.items() if key not in part.lines}
        self._below[_last_line(part)][:0] = _lines_of(added)
        for key, new in changes.items():
            if key in added or (new is not None and new == part.values[key]):
                continue
            first, last = part.lines[key], part.last_lines[key]
            typed = "\n".join(self._lines.pop(number) for number in range(first, last + 1))
            notes = [token for token in re.findall(STRING_OR_COMMENT, typed) if token[0] == "#"]
            if first == last and notes and notes[0] in str(part.values[key]):  # As in: name = We are #1
                notes = []
            if kept := [*_lines_of({key: new}), *notes]:
                self._lines[first] = "  ".join(kept)

    def remove(self, part: Part) -> None:
        self.set(part, dict.fromkeys(part.lines))
        line = part.line or 0
        if note := re.search("#.*", self._lines.pop(line)):
            self._lines[line] = note[0]
        elif self._lines.get(line - 1) == "":
            del self._lines[line - 1]

    def add(self, heading: str, entries: Iterable[Values], after: Part | None = None) -> None:
        """New entries stand `after` a part, or else after the last of their kind."""
        after = after or [self.file, *self.file.under(heading)][-1]
        for values in entries:
            self._below[_last_line(after)] += ["", f"[[{heading}]]", *_lines_of(values)]

    def take_out(self, part: Part, numbers: Collection[int]) -> None:
        """Takes these spaces out of an entry, and the entry out of the file if it is left with none."""
        own = _numbers(part)
        kept = [index for index, number in enumerate(own) if number not in numbers]
        if own and not kept:
            self.remove(part)
        elif len(kept) < len(own):
            self.set(part, {key: [each[i] for i in kept] for key, each in _listed_for_each(part).items()})


def _numbers(part: Part) -> list[int]:
    try:
        return spaces_of({"at": part.values.get("at")}, 0, GRID * GRID)
    except BadInput:  # The check names this mistake. Until it is mended, the part is left alone.
        return []


def _listed_for_each(part: Part) -> dict[str, list[object]]:
    count = len(_numbers(part))
    values = {key: part.values.get(key) for key in _ONE_FOR_EACH_SPACE}
    return {key: value for key, value in values.items() if isinstance(value, list) and len(value) == count}


def _opened(text: str) -> _Rewrite:
    """A program may have written all the spaces, or questions, as one list. Each then gets a heading."""
    rewrite = _Rewrite(text)
    for heading in ("question", "space"):
        entries = rewrite.file.values.get(heading)
        if not isinstance(entries, list) or rewrite.file.under(heading):
            continue
        if all(isinstance(each, dict) for each in entries):
            rewrite.set(rewrite.file, {heading: None})
            rewrite.add(heading, entries)
            rewrite = _Rewrite(rewrite.text())
    return rewrite


def described_spaces(text: str) -> dict[int, dict[str, object]]:
    """What the file says of each special space, right or wrong, with its own share of any list."""
    spaces: dict[int, dict[str, object]] = {}
    for part in _opened(text).file.under("space"):
        shared = {key: value for key, value in part.values.items() if key in SPACE_KEYS}
        lists = _listed_for_each(part)
        for index, number in enumerate(_numbers(part)):
            if number not in spaces:
                spaces[number] = shared | {key: each[index] for key, each in lists.items()}
                del spaces[number]["at"]
    return spaces


def with_spaces(text: str, numbers: Collection[int], changes: Values) -> str:
    """Changes these spaces. One that shares an entry with others leaves that for one of its own."""
    rewrite, described = _opened(text), described_spaces(text)
    parts = rewrite.file.under("space")
    entries = Counter(number for part in parts for number in _numbers(part))
    wanted = {number: {**described.get(number, {}), **changes} for number in numbers}
    special = {number: values for number, values in wanted.items() if _lines_of(values)}
    for part in parts:
        own = _numbers(part)
        if len(own) == 1 and own[0] in special and entries[own[0]] == 1:
            rewrite.set(part, changes)
            del special[own[0]]
        else:
            rewrite.take_out(part, wanted)
    rewrite.add("space", ({"at": number, **values} for number, values in special.items()))
    return rewrite.text()


def with_keys(text: str, changes: Values) -> str:
    """Changes the board's own keys, such as its name. A new `length` takes the finish along with it."""
    rewrite = _opened(text)
    before = rewrite.file.values
    if "length" not in changes or changes["length"] == before.get("length"):
        rewrite.set(rewrite.file, changes)
        return rewrite.text()
    length, spaces = fields.whole(changes["length"], "'length'", 7, GRID * GRID), described_spaces(text)
    rewrite.set(rewrite.file, {**changes, **_room_for(length, before)})
    gone = {number for number in spaces if number >= length or number == before.get("length")}
    for part in rewrite.file.under("space"):
        rewrite.take_out(part, gone)
    finish = next((values for at, values in spaces.items() if at == before.get("length")), {})
    if looks := looks_of(finish):
        rewrite.add("space", [{"at": length, **looks}])
    return rewrite.text()


def _room_for(length: int, keys: Values) -> Values:
    """The changes to the layout without which the base could not hold a board of this length."""
    start, columns = int(keys.get("start") != 0), keys.get("columns")
    changes: dict[str, object] = {}
    if length + 1 - start > SPIRAL_CELLS and "layout" in keys:
        changes["layout"] = "rows"
    if type(columns) is int and columns > 0 and rows_needed(length, start, columns) > GRID:
        changes["columns"] = None
    return changes


def described_questions(text: str) -> list[Question]:
    """What the file says of each question, right or wrong."""
    questions = []
    for part in _opened(text).file.under("question"):
        answers = part.values.get("answers", [])
        listed = answers if isinstance(answers, list) else [answers]
        questions.append(Question(str(part.values.get("ask", "")), tuple(map(str, listed))))
    return questions


def with_questions(text: str, first: int, count: int, questions: Sequence[Question]) -> str:
    """Puts `questions` in the place of `count` others, from the index `first` on."""
    rewrite = _opened(text)
    parts = rewrite.file.under("question")
    old = parts[first : first + count]
    for part, question in zip(old, questions, strict=False):
        rewrite.set(part, {"answers": None} | question.to_json())
    for part in old[len(questions) :]:
        rewrite.remove(part)
    following, every = parts[first + count :], [rewrite.file, *rewrite.file.parts]
    above = every[every.index(following[0]) - 1] if following else every[-1]
    rewrite.add("question", (each.to_json() for each in questions[len(old) :]), above)
    return rewrite.text()


def without_questions(board: Board) -> str:
    """A file for this board that gives no answer away. It has no comments, since one of them might."""
    keys = board.to_json()
    rewrite = _Rewrite("\n".join(_lines_of(keys | {"space": None, "question": None})))
    rewrite.add("space", keys["space"])
    return rewrite.text()
