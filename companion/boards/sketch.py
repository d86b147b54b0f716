"""As much of a half-finished board as can be drawn, with each mistake on its space or its question."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from companion.base.text import Phrase
from companion.boards.board_file import read_board, read_parts
from companion.boards.editing import (
    Values,
    described_questions,
    described_spaces,
    looks_of,
    with_keys,
    with_questions,
    with_spaces,
)
from companion.errors import BadInput, Mistake
from companion.rules.board import Board, parse_board
from companion.rules.questions import BadQuestion, Question


class Flaw(NamedTuple):
    cause: Phrase
    line: int | None
    space: int | None
    question: int | None = None


class Sketch(NamedTuple):
    """`board` is only for drawing, and is None if even the track is unclear.

    `spaces` and `questions` are what the file says, right or wrong.
    """

    text: str
    board: Board | None
    spaces: dict[int, dict[str, object]]
    questions: list[Question]
    flaws: list[Flaw]


class NewQuestions(NamedTuple):
    """The questions to `add`, in the place of those to `remove`, from the index `first` on."""

    first: int
    remove: int
    add: Sequence[Question]


def sketch_of(
    text: str, spaces: Sequence[int] = (), changes: Values | None = None, new: NewQuestions | None = None
) -> Sketch:
    """The sketch after any `new` questions, and any `changes` to these `spaces` or else to the board."""
    if changes:
        text = with_spaces(text, spaces, changes) if spaces else with_keys(text, changes)
    if new:
        text = with_questions(text, *new)
    try:
        board = replace(read_board(text), questions=())
        return Sketch(text, board, described_spaces(text), described_questions(text), [])
    except Mistake as mistake:
        question = mistake.entry if isinstance(mistake, BadQuestion) else None
        flaws = [Flaw(mistake.cause, mistake.line, mistake.space, question)]

    def with_only(*entries: Values) -> Board:
        return parse_board(keys | {"space": entries, "question": []}, needs_questions=False)

    try:
        keys, described = read_parts(text).values, described_spaces(text)
        track = with_only()
    except BadInput:
        return Sketch(text, None, {}, [], flaws)
    drawn = dict(track.spaces)
    for number, values in described.items():
        try:
            drawn |= with_only(values | {"at": number}).spaces
        except Mistake as mistake:
            if number != flaws[0].space:
                flaws.append(Flaw(mistake.cause, None, number))
            with suppress(BadInput):  # It keeps its picture meanwhile, unless that is the mistake.
                drawn |= with_only({**looks_of(values), "at": number}).spaces
    return Sketch(text, replace(track, spaces=drawn), described, described_questions(text), flaws)
