"""Changes a board file's text for the picture editor, and leaves every other line and comment as it was.

>>> print(with_space('name = "Moon"\\nlength = 30  # A short one.\\n', 4, {"move": 3}), end="")
name = "Moon"
length = 30  # A short one.
<BLANKLINE>
[[space]]
at = 4
move = 3

The file may have been typed on a phone and so not be strict TOML, which is why no TOML library edits it.
"""

import json
import re
from collections.abc import Mapping

from companion.base import fields
from companion.base.reading import STRING_OR_COMMENT, tidied
from companion.base.typed_files import Part
from companion.boards.board_file import read_parts
from companion.errors import BadInput
from companion.rules.board import GRID, SPIRAL_CELLS, rows_needed, spaces_of

Values = Mapping[str, object]
"""Keys of a board file with their values. In a change, None takes a key away."""

LOOKS = ("name", "picture", "saying", "activity")
_ONE_FOR_EACH_SPACE = ("at", "go_to", "move")


def _line(key: str, value: object) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False, default=str)}"


def _rewritten(text: str, part: Part, changes: Values) -> str:
    """Sets keys in one part of the file. A comment on a line that changes or goes is kept."""
    lines = text.split("\n")
    end = max(part.last_lines.values(), default=part.line or 0)
    lines[end:end] = [_line(k, v) for k, v in changes.items() if v is not None and k not in part.lines]
    for key in sorted(part.lines.keys() & changes.keys(), key=part.lines.__getitem__, reverse=True):
        if changes[key] is None or changes[key] != part.values[key]:
            span = slice(part.lines[key] - 1, part.last_lines[key])
            tokens = re.findall(STRING_OR_COMMENT, "\n".join(lines[span]))
            notes = [token for token in tokens if token[0] == "#" and token not in str(part.values[key])]
            kept = [*([] if changes[key] is None else [_line(key, changes[key])]), *notes]
            lines[span] = ["  ".join(kept)] if kept else []
    return "\n".join(lines)


def _numbers(part: Part) -> list[int]:
    try:
        return spaces_of(part.values, 0, GRID * GRID)
    except BadInput:  # The check names this mistake. Until it is mended, the part is left alone.
        return []


def _listed_for_each(part: Part) -> dict[str, list[object]]:
    count = len(_numbers(part))
    values = {key: part.values.get(key) for key in _ONE_FOR_EACH_SPACE}
    return {key: value for key, value in values.items() if isinstance(value, list) and len(value) == count}


def _with_headings(text: str) -> str:
    """A program may have written all the spaces as one list. Each then gets a [[space]] of its own."""
    file = read_parts(text := tidied(text))
    entries = file.values.get("space")
    if file.parts or not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
        return text
    text = _rewritten(text, file, {"space": None})
    for entry in entries:
        text = _appended(text, entry)
    return text


def _appended(text: str, values: Values) -> str:
    return "\n".join([text.rstrip("\n"), "", "[[space]]", *(_line(*pair) for pair in values.items()), ""])


def described_spaces(text: str) -> dict[int, dict[str, object]]:
    """What the file says of each special space, right or wrong, with its own share of any list."""
    spaces: dict[int, dict[str, object]] = {}
    for part in read_parts(_with_headings(text)).parts:
        for index, number in enumerate(_numbers(part)):
            own = part.values | {key: values[index] for key, values in _listed_for_each(part).items()}
            spaces.setdefault(number, {key: value for key, value in own.items() if key != "at"})
    return spaces


def _without_space(text: str, number: int) -> str:
    while part := next((part for part in read_parts(text).parts if number in _numbers(part)), None):
        index = _numbers(part).index(number)
        if len(_numbers(part)) > 1:
            lists = _listed_for_each(part).items()
            text = _rewritten(text, part, {key: [*all_[:index], *all_[index + 1 :]] for key, all_ in lists})
        else:
            lines = _rewritten(text, part, dict.fromkeys(part.lines)).split("\n")
            heading = (part.line or 1) - 1
            lines[heading : heading + 1] = re.findall("#.*", lines[heading])
            text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines))
    return text


def with_space(text: str, number: int, changes: Values) -> str:
    """Changes one space. If it shares an entry with others, it leaves that for one of its own."""
    text = _with_headings(text)
    old = described_spaces(text).get(number, {})
    new = {key: value for key, value in {**old, **changes}.items() if value is not None}
    parts = [part for part in read_parts(text).parts if number in _numbers(part)]
    if new and [_numbers(part) for part in parts] == [[number]]:
        return _rewritten(text, parts[0], changes)
    text = _without_space(text, number)
    return _appended(text, {"at": number, **new}) if new else text


def with_keys(text: str, changes: Values) -> str:
    """Changes the board's own keys, such as its name. A new `length` takes the finish along with it."""
    text = _with_headings(text)
    before = read_parts(text)
    text = _rewritten(text, before, changes)
    if "length" not in changes or changes["length"] == before.values.get("length"):
        return text
    length, spaces = fields.whole(changes["length"], "'length'", 7, GRID * GRID), described_spaces(text)
    finish = next((values for at, values in spaces.items() if at == before.values.get("length")), {})
    for number in spaces:
        if number >= length or number == before.values.get("length"):
            text = _without_space(text, number)
    text = with_space(text, length, {key: finish[key] for key in LOOKS if key in finish})
    return _rewritten(text, read_parts(text), _room_for(length, before.values))


def _room_for(length: int, keys: Values) -> Values:
    """The changes to the layout without which the base could not hold a board of this length."""
    start, columns = int(keys.get("start") != 0), keys.get("columns")
    changes: dict[str, object] = {}
    if length + 1 - start > SPIRAL_CELLS and "layout" in keys:
        changes["layout"] = "rows"
    if type(columns) is int and columns > 0 and rows_needed(length, start, columns) > GRID:
        changes["columns"] = None
    return changes
