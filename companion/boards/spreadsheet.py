"""Reads questions from a spreadsheet, pasted or saved as CSV: on each row a question, and then its answers.

>>> read_spreadsheet("Animals;;\\n\\nQuestion;Right;Wrong\\nWho moos?;Cow;Cat\\nHop like a frog.;;").questions
{4: Question(ask='Who moos?', answers=('Cow', 'Cat')), 5: Question(ask='Hop like a frog.', answers=())}

What parts the columns and where the questions start are guesses, which the page shows and can overrule.
"""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from companion.base.reading import tidied
from companion.base.text import Phrase
from companion.boards.board_file import MAX_BOARD_CHARACTERS
from companion.errors import BadInput
from companion.rules.questions import MAX_QUESTIONS, BadQuestion, Question, parse_question

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ","}
_MOST_ABOVE = 6  # The rows of a title and a header.
_MOST_LINES_IN_A_ROW = 20
_QUESTION_MARKS = ("?", "？", "؟")
_SENTENCE_ENDS = (*_QUESTION_MARKS, ".", "!", "。")
_QUESTION_HEADER = re.compile(r"(?i)(questions?( text)?|ask|q|preguntas?|frage|domanda|pergunta|vraag) ?:?")
_RIGHT_HEADER = re.compile(
    r"(?i)((right|correct)( answer)?|answers?|respuestas?( correcta)?|correcta|(bonne )?réponses?) ?:?"
)


class _Row(NamedTuple):
    """`number` is the spreadsheet's own, which counts empty rows too."""

    number: int
    cells: list[str]
    has_open_quote: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Spreadsheet(NamedTuple):
    """What was understood, by the number of each row. Whatever stands above `first_row` is `left_out`."""

    separator: str
    first_row: int
    left_out: dict[int, str]
    questions: dict[int, Question]
    mistakes: dict[int, Phrase]


def _rows(lines: list[str], separator: str) -> Iterator[_Row]:
    """The rows that are not empty. A cell between quotes may go on over several lines."""
    at = 0
    for number in range(1, len(lines) + 1):
        if at == len(lines):
            return
        line, at, has_open_quote = lines[at], at + 1, False
        if not line.strip(" \t,;\n"):
            continue
        some = lines[at - 1 : at + _MOST_LINES_IN_A_ROW]
        reader = csv.reader(some, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
            at += reader.line_num - 1
        except csv.Error:  # Google Sheets copies the quotes in a cell as they are, and people type them so.
            cells, has_open_quote = line.split(separator), separator != "\t" and line.count('"') % 2 == 1
        cells = [" ".join(cell.split()) for cell in cells]
        if any(cells):
            yield _Row(number, _rejoined(cells, line) if separator == "," else cells, has_open_quote)


def _rejoined(cells: list[str], line: str) -> list[str]:
    """Someone who types a list puts no quotes round a question that has a comma in it.

    >>> _rejoined(["In France", "who rules?", "A president"], "In France, who rules?, A president")
    ['In France, who rules?', 'A president']
    """
    end = next((index + 1 for index, cell in enumerate(cells) if cell.endswith(_QUESTION_MARKS)), 1)
    question = ", ".join(cells[:end])
    return [question, *cells[end:]] if line.lstrip().startswith(question) else cells


def _is_one_sentence(cells: list[str]) -> bool:
    """As in: Hop, then clap."""
    goes_on = len(cells) > 1 and cells[1][0].islower() and not cells[0].endswith(_SENTENCE_ENDS)
    return goes_on and cells[-1].endswith(_SENTENCE_ENDS)


def _likely_separator(lines: list[str]) -> str:
    """A single column has no separator, and counts as parted by tabs."""
    if any("\t" in line.strip() for line in lines):
        return "tab"

    def evidence(name: str) -> tuple[int, float]:
        """How many rows it parts just after a question mark, and what share it parts at all."""
        rows = list(islice(_rows(lines, SEPARATORS[name]), 50))
        parted = [row.filled for row in rows if len(row.cells) > 1]
        after_a_question = sum(any(cell.endswith(_QUESTION_MARKS) for cell in cells[:-1]) for cells in parted)
        cut = sum(map(_is_one_sentence, parted))
        return after_a_question, (len(parted) - cut) / max(len(rows), 1)

    best = max(("semicolon", "comma"), key=evidence)
    return best if evidence(best) >= (0, 0.5) else "tab"


def _is_header(row: _Row) -> bool:
    """A question may well have the answer "Right", so that word alone makes no header."""
    has_word = any(_QUESTION_HEADER.fullmatch(cell) for cell in row.filled[:2]) or any(
        cell.lower() in ("answer", "answers", "right answer", "correct answer") for cell in row.filled[1:]
    )
    return has_word and not any(cell.endswith(_QUESTION_MARKS) for cell in row.cells)


def _has_title(rows: list[_Row]) -> bool:
    """A row of one cell may also be a dare. A title stands apart, or is short, or is the only such row."""
    if len(rows) < 2 or len(rows[0].filled) > 1 or rows[0].filled[0].endswith((*_QUESTION_MARKS, ".")):
        return False
    has_answers = [len(row.filled) > 1 for row in rows[1:]]
    stands_apart = (
        rows[1].number > rows[0].number + 1 and rows[-1].number - rows[1].number < 2 * len(rows) - 4
    )
    return stands_apart or all(has_answers) or (any(has_answers) and len(rows[0].filled[0].split()) <= 3)


def _rows_above(rows: list[_Row]) -> int:
    """A title may be the very word that heads the first column, so a header with more cells comes first."""
    headers = [index for index, row in enumerate(rows[:_MOST_ABOVE]) if _is_header(row)]
    return (
        1 + min(headers, key=lambda index: len(rows[index].filled) == 1) if headers else int(_has_title(rows))
    )


def _question_column(header: list[str], rows: list[_Row]) -> int:
    """The questions may start further right, or after a column that numbers them."""
    for index, cell in enumerate(header):
        if _QUESTION_HEADER.fullmatch(cell) and not any(
            map(_QUESTION_HEADER.fullmatch, header[index + 1 :][:1])
        ):
            return index
    first = min((row.cells.index(row.filled[0]) for row in rows), default=0)
    counts = all(row.filled[0].rstrip(".)") == str(number) for number, row in enumerate(rows, 1))
    return first + (counts and any(" " in "".join(row.filled[1:2]) for row in rows))


def _question(row: _Row, column: int) -> Question:
    if row.has_open_quote:
        raise BadInput(Phrase("error.row.open_quote", row=row.number))
    ask, right, *wrong = [*row.cells[column:], "", ""]
    wrong = [cell for cell in wrong if cell]
    if wrong and not right:
        raise BadInput(Phrase("error.row.no_right_answer", row=row.number))
    try:
        return parse_question({"ask": ask, "answers": [right, *wrong] if right else []}, row.number)
    except BadQuestion as mistake:
        key = mistake.cause.key.replace("error.question.", "error.row.")
        raise BadInput(Phrase(key, row=row.number, limit=mistake.cause.values["limit"])) from None


def read_spreadsheet(text: str, separator: str | None = None, first_row: int | None = None) -> Spreadsheet:
    if len(text) > MAX_BOARD_CHARACTERS:
        raise BadInput(Phrase("error.board.too_large"))
    if note := re.match(
        r'"?sep=(.)"?\n', text := tidied(text)
    ):  # Excel obeys this line, and shows no row for it.
        separator = separator or next((name for name, mark in SEPARATORS.items() if mark == note[1]), None)
        text = text[note.end() :]
    lines = [f"{line}\n" for line in text.split("\n")]
    separator = separator or _likely_separator(lines)
    rows = list(islice(_rows(lines, SEPARATORS[separator]), _MOST_ABOVE + MAX_QUESTIONS + 1))
    skipped = _rows_above(rows) if first_row is None else sum(row.number < first_row for row in rows)
    above, rows = rows[:skipped], rows[skipped:]
    left_out = {row.number: " · ".join(row.filled)[:200] for row in above}
    sheet = Spreadsheet(separator, rows[0].number if rows else first_row or 1, left_out, {}, {})
    header = above[-1].cells if above and _is_header(above[-1]) else []
    column = _question_column(header, rows)
    says_right = [bool(_RIGHT_HEADER.fullmatch(cell)) for cell in header[column + 1 :]]
    if any(says_right) and not says_right[0]:
        sheet.mistakes[above[-1].number] = Phrase("error.row.right_column", row=above[-1].number)
        return sheet
    for row in rows[:MAX_QUESTIONS]:
        try:
            sheet.questions[row.number] = _question(row, column)
        except BadInput as mistake:
            sheet.mistakes[row.number] = mistake.phrase
    for row in rows[MAX_QUESTIONS:][:1]:
        sheet.mistakes[row.number] = Phrase("error.row.too_many", row=row.number, limit=MAX_QUESTIONS)
    return sheet
