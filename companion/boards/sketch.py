"""As much of a half-finished board as can be drawn, with each mistake on its space."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from companion.base.text import Phrase
from companion.boards.board_file import read_board, read_parts
from companion.boards.editing import LOOKS, Values, described_spaces, with_keys, with_spaces
from companion.errors import BadInput, Mistake
from companion.rules.board import Board, parse_board


class Flaw(NamedTuple):
    cause: Phrase
    line: int | None
    space: int | None


class Sketch(NamedTuple):
    """`board` is None if even the track is unclear. `spaces` is what the file says, right or wrong."""

    text: str
    board: Board | None
    spaces: dict[int, dict[str, object]]
    flaws: list[Flaw]


def sketch_of(text: str, space: int | None = None, changes: Values | None = None) -> Sketch:
    """The sketch after any `changes`, which are to one `space`, or else to the board's own keys."""
    if changes:
        text = with_keys(text, changes) if space is None else with_spaces(text, [space], changes)
    try:
        return Sketch(text, read_board(text), described_spaces(text), [])
    except Mistake as mistake:
        flaws = [Flaw(mistake.cause, mistake.line, mistake.space)]
    try:
        keys, described = read_parts(text).values, described_spaces(text)
        track = parse_board(keys | {"space": []})
    except BadInput:
        return Sketch(text, None, {}, flaws)
    spaces = dict(track.spaces)
    for number, values in described.items():
        try:
            spaces |= parse_board(keys | {"space": [values | {"at": number}]}).spaces
        except Mistake as mistake:
            if number != flaws[0].space:
                flaws.append(Flaw(mistake.cause, None, number))
            with suppress(BadInput):  # It keeps its picture meanwhile, unless that is the mistake.
                looks = {key: values[key] for key in LOOKS if key in values}
                spaces |= parse_board(keys | {"space": [looks | {"at": number}]}).spaces
    return Sketch(text, replace(track, spaces=spaces), described, flaws)
