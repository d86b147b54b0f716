"""Questions in a board's file, and from a spreadsheet."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.base.reading import decode
from companion.boards.board_file import MAX_BOARD_CHARACTERS, read_board
from companion.boards.editing import described_questions, with_questions, with_spaces
from companion.boards.sketch import NewQuestions, sketch_of
from companion.boards.spreadsheet import read_spreadsheet
from companion.errors import Mistake
from companion.rules.questions import Question

BOARD = 'name = "Quiz"\nlength = 20\n\n[[space]]\nat = 4\nask = true\n'
ROWS = [
    ["Who says “moo”, loudly?", "Cow", "Cat", "Hen"],
    ['"Olé" is from where?', "Spain", "Peru; or Chile"],
    ["What is 1,5 × 2?", "3,0", "2,5"],
    ["Hop on one leg, and then clap."],
    ["Name a planet", "Mars"],
]
QUESTIONS = [Question(ask, tuple(answers)) for ask, *answers in ROWS]
HEADER = ["Question", "Right answer", "Wrong", "Wrong"]


def saved(rows, delimiter, end="\r\n"):
    """As a spreadsheet writes them: every row as wide as the widest, and quotes only where needed."""
    width, text = max(map(len, rows)), io.StringIO()
    padded = (row + [""] * (width - len(row)) for row in rows)
    csv.writer(text, delimiter=delimiter, lineterminator=end).writerows(padded)
    return text.getvalue()


PROGRAMS = {
    "Excel, CSV UTF-8": lambda rows: saved(rows, ",").encode("utf-8-sig"),
    "Excel in France, CSV": lambda rows: saved(rows, ";").encode("cp1252"),
    "Excel, Unicode text": lambda rows: saved(rows, "\t").encode("utf-16"),
    "Excel, with its note": lambda rows: f"sep=;\r\n{saved(rows, ';')}".encode(),
    "Excel for an old Mac": lambda rows: saved(rows, ",", "\r").encode(),
    "Numbers, with spare cells": lambda rows: saved([*rows, [""] * 7, []], ",").encode(),
    "Sheets, copied": lambda rows: "\n".join("\t".join(row) for row in rows).encode(),
}
LAYOUTS = {
    "bare": ROWS,
    "a header": [HEADER, *ROWS],
    "a title like the header": [["Questions"], HEADER, *ROWS],
    "a title": [["Table 1"], *ROWS],
    "a long title, apart": [["Our big quiz for the end of term!"], [], *ROWS],
    "all of them": [[], ["Quiz"], ["Class 3", "May"], [], HEADER, ROWS[0], [], [], *ROWS[1:]],
    "further right": [["", *row] for row in [["Pregunta", "Respuesta"], *ROWS]],
    "numbered": [[str(number), *row] for number, row in enumerate(ROWS, 1)],
    "numbered, with a header": [["No.", *HEADER], *([str(n), *row] for n, row in enumerate(ROWS, 11))],
}


@pytest.mark.parametrize("program", PROGRAMS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_spreadsheet_reads_the_same_however_it_was_laid_out_and_saved(program, layout):
    sheet = read_spreadsheet(decode(PROGRAMS[program](LAYOUTS[layout])))
    assert (list(sheet.questions.values()), sheet.mistakes) == (QUESTIONS, {})


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("In France, who rules?, A president, A king", [["In France, who rules?", "A president", "A king"]]),
        ("Hop, then clap.\nIn a word, why?\n", [["Hop, then clap."], ["In a word, why?"]]),
        ("Bark like a dog\n\nSing\n\nHop", [["Bark like a dog"], ["Sing"], ["Hop"]]),
        ("7 × 8,56\n1/2 + 1,1.50", [["7 × 8", "56"], ["1/2 + 1", "1.50"]]),
        ("1,one\n2,two", [["1", "one"], ["2", "two"]]),
        (
            "Not left;Right\nHop, then clap\nWhy?;So",
            [["Not left", "Right"], ["Hop, then clap"], ["Why?", "So"]],
        ),
        ("Question,Answer\nIt is no answer,Question", [["It is no answer", "Question"]]),
        ("The sky,It is blue.\nThe sea,It is wet.", [["The sky", "It is blue."], ["The sea", "It is wet."]]),
        ("小明几岁？\t六\t\t七", [["小明几岁？", "六", "七"]]),
        ("\n \n,,,\n", []),
    ],
)
def test_a_list_that_was_typed_is_read_as_it_was_meant(text, rows):
    assert [[ask, *answers] for ask, answers in read_spreadsheet(text).questions.values()] == rows


def test_a_mistake_names_its_row_as_the_spreadsheet_counts_them():
    rows = [["Two\nlines?", "a"], [], ["", "a"], ["Why?", "", "b"], ["Why?", *"abcde"], ["Why?", "a", "a"]]
    sheet = read_spreadsheet(saved([*rows, ["Why?", "a" * 81]], ",") + '"Open, why?,a\nGood?,a')
    assert sheet.questions == {1: Question("Two lines?", ("a",)), 9: Question("Good?", ("a",))}
    causes = ["start with a question", "lacks its right", "more than 4", "twice", "up to 80", "never closed"]
    for row, cause in enumerate(causes, 3):
        assert f"Row {row}" in str(sheet.mistakes[row])
        assert cause in str(sheet.mistakes[row])


def test_a_right_answer_in_a_later_column_is_not_taken_for_a_wrong_one():
    sheet = read_spreadsheet("Question,A,B,Correct\nWho moos?,Cat,Cow,B")
    assert (sheet.questions, list(sheet.mistakes)) == ({}, [1])


def test_the_guesses_can_be_overruled():
    text = "Sing\nHop, then clap"
    assert read_spreadsheet(text).left_out == {1: "Sing"}
    assert list(read_spreadsheet(text, "tab", 1).questions.values()) == [("Sing", ()), ("Hop, then clap", ())]


def test_the_longest_questions_fit_a_board_and_one_more_is_named():
    rows = [[f"{number}?".rjust(200, "é"), *(letter * 80 for letter in "abcd")] for number in range(502)]
    sheet = read_spreadsheet(saved(rows, ","))
    assert list(sheet.mistakes) == [501]
    text = with_questions(BOARD, 0, 0, list(sheet.questions.values()))
    assert len(read_board(text).questions) == 500
    assert len(text) + 144 * 300 < MAX_BOARD_CHARACTERS


@given(st.text('a1?,;\t"\n é', max_size=40))
def test_whatever_is_pasted_can_be_put_in_a_board(text):
    questions = (*read_spreadsheet(text).questions.values(), Question("Why?"))
    assert read_board(with_questions(BOARD, 0, 0, questions)).questions == questions


@pytest.mark.parametrize(
    "typed",
    [
        '[[question]]\nask = "Half of 3?"\nanswers = [1.50, 2]',
        "[Question]\nAsk: Half of 3?\nAnswers: 1.50, 2",
        "[[questions]]\nask = “Half of 3?”\nanswers = [“1.50”, “2”]  # The first is right.",
    ],
)
def test_a_question_reads_the_same_whatever_the_keyboard_did(typed):
    assert read_board(BOARD + typed).questions == (Question("Half of 3?", ("1.50", "2")),)


def test_a_mistake_in_a_question_or_after_one_has_its_line():
    text = BOARD + '[[question]]\nask = "Why?"\n[[question]]\nask = "How?"\nanswers = ["a", "a"]\n'
    with pytest.raises(Mistake, match="line 11: Question 2 has the same answer twice"):
        read_board(text)
    sketch = sketch_of(text)
    assert (sketch.flaws[0].question, sketch.board.spaces[4].ask, len(sketch.questions)) == (1, True, 2)
    with pytest.raises(Mistake, match="line 14: Space 9 jumps to 99"):
        read_board(text + "[[space]]\nat = 9\ngo_to = 99")


WORDS = st.text('a"\\#=“[🦄', max_size=4)
NEW = st.lists(st.builds(Question, WORDS, st.lists(WORDS, max_size=2).map(tuple)), max_size=3)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 2), NEW), max_size=4))
def test_questions_are_changed_like_a_list_and_the_spaces_stay(splices):
    text, expected = BOARD, []
    for space, (first, count, new) in enumerate(splices, 5):
        text = with_spaces(with_questions(text, first, count, new), [space], {"miss": 1})
        expected[first : first + count] = new
    assert described_questions(text) == expected
    assert len(sketch_of(text).spaces) == 1 + len(splices)


def test_questions_that_a_program_wrote_as_one_list_can_be_edited():
    text = 'name = "Quiz"\nlength = 20\nspace = [{at = 4, ask = true}]\nquestion = [{ask = "Why?"}]\n'
    sketch = sketch_of(text, new=NewQuestions(1, 0, [Question("How?")]))
    assert (sketch.questions, sketch.flaws) == ([Question("Why?"), Question("How?")], [])
