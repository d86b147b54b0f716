"""A board's questions as cards to cut out, and their answers on a sheet of their own."""

import hashlib
from collections.abc import Iterator, Sequence

from companion.art import colors as c
from companion.art.drawing import Anchor, Box, Item, Paint, Text, box, disc, group, line
from companion.art.pictures.toys import QUESTION_BADGE
from companion.art.scripts import right_to_left
from companion.base import fields
from companion.base.text import Phrase, board_text, languages
from companion.errors import BadInput
from companion.rules.game import P, Rules
from companion.rules.questions import Question
from companion.sheets.colouring import outlined
from companion.sheets.paper import Page, paper_size
from companion.sheets.pdf import Pdf, to_pdf
from companion.sheets.words import SMALLEST_MM, lines_below

# Every length is in tenths of a millimetre.
_MARGIN, _FOOT = 120, 60
_SMALLEST = SMALLEST_MM * 10
_LEADING = 1.3
_LETTERS = "ABCD"
_ROWS = (4, 3, 2)  # Of cards on a page: the first of these at which every card can be read.
_CARD_TOP, _CARD_EDGE = 140, 55
_LARGEST = 64
_CHOICE_SHARE = 0.78
_ANSWERS_TOP, _ANSWER_SIZE = 300, 32


def _choices(question: Question) -> list[str]:
    """In an order that depends on their words alone, and so tells nothing of which is right."""

    def lot(answer: str) -> bytes:
        return hashlib.sha256(f"{question.ask}\n{answer}".encode()).digest()

    return sorted(question.answers, key=lot) if len(question.answers) > 1 else []


def _card_words(question: Question, room: float, size: float, tint: c.Tint) -> tuple[list[Item], float]:
    """The question with its choices, and how tall they are."""
    asked = lines_below(0, question.ask, 0, room, size, _LEADING, bold=True)
    items: list[Item] = [each._replace(x=room / 2, anchor="middle") for each in asked]
    tall, size = len(asked) * size * _LEADING, max(_SMALLEST, size * _CHOICE_SHARE)
    indent = 1.9 * size
    anchor: Anchor = "start"
    letter_x, choice_x = 0.7 * size, indent
    if right_to_left(question.ask):
        anchor, letter_x, choice_x = "end", room - letter_x, room - choice_x
    for letter, choice in zip(_LETTERS, _choices(question), strict=False):
        tall += 0.4 * size
        lines = lines_below(tall, choice, 0, room - indent, size, _LEADING, bold=False)
        items += [
            disc(letter_x, tall + 0.64 * size, 0.7 * size, c.WHITE, tint.deep, 3),
            Text(letter, letter_x, tall + size, size, tint.deep),
            *(each._replace(x=choice_x, anchor=anchor) for each in lines),
        ]
        tall += len(lines) * size * _LEADING
    return items, tall


def _card(question: Question, number: int, title: str, width: float, height: float) -> list[Item]:
    tint = c.RAINBOW[(number - 1) % len(c.RAINBOW)]
    room, space, size = width - 2 * _CARD_EDGE, height - _CARD_TOP - _CARD_EDGE, float(_LARGEST)
    words, tall = _card_words(question, room, size, tint)
    while tall > space and size > _SMALLEST:
        words, tall = _card_words(question, room, size := max(_SMALLEST, 0.9 * size), tint)
    return [
        Box(0, 0, width, height, 0, Paint(None, c.GREY, 2, (14, 14))),
        box(22, 22, width - 44, height - 44, 36, tint.pale, tint.soft, 6),
        QUESTION_BADGE.at(85, 85, 0.8),
        Text(title, width / 2, 96, 30, tint.deep, room=width - 340),
        Text(str(number), width - _CARD_EDGE, 102, 44, tint.deep, "end"),
        group(words, _CARD_EDGE, _CARD_TOP + (space - tall) / 2),
    ]


def _card_pages(
    questions: Sequence[Question], title: str, width: float, height: float
) -> Iterator[list[Item]]:
    across, down = (width - 2 * _MARGIN) / 2, height - 2 * _MARGIN - _FOOT
    tallest = max(_card_words(each, across - 2 * _CARD_EDGE, _SMALLEST, c.LILAC)[1] for each in questions)
    rows = next((rows for rows in _ROWS if down / rows >= _CARD_TOP + tallest + _CARD_EDGE), 1)
    for first in range(0, len(questions), 2 * rows):
        page: list[Item] = []
        for index, question in enumerate(questions[first : first + 2 * rows]):
            card = _card(question, first + index + 1, title, across, down / rows)
            page.append(group(card, _MARGIN + index % 2 * across, _MARGIN + index // 2 * down / rows))
        yield page


def _answer_row(question: Question, number: int, room: float, language: str) -> tuple[list[Item], float]:
    """The number, the question and its answer side by side, and how tall they are."""
    answer = question.answers[0] if question.answers else Phrase("sheet.answers.judged").say(language)
    choices, size, split = _choices(question), _ANSWER_SIZE, 0.58 * room
    asked = lines_below(0, question.ask, 110, split - 150, size, _LEADING, bold=False)
    answered = lines_below(0, answer, split + 60, room - split - 60, size, _LEADING, bool(question.answers))
    tall = max(len(asked), len(answered)) * size * _LEADING + 24
    items: list[Item] = [Text(str(number), 80, size, size, c.LILAC.deep, "end"), *asked]
    if choices:
        items.append(Text(_LETTERS[choices.index(answer)], split + 15, size, size, c.LILAC.deep))
    return [*items, *answered, line(f"M0 {tall - 12:.0f}H{room:.0f}", c.SILVER, 2)], tall


def _answer_pages(
    questions: Sequence[Question], title: str, width: float, height: float, language: str
) -> Iterator[list[Item]]:
    room = width - 2 * _MARGIN
    heading: list[Item] = [
        Text(Phrase("sheet.answers.title").say(language), width / 2, _MARGIN + 60, 70, c.LILAC.deep),
        Text(title, width / 2, _MARGIN + 125, 40, room=room),
    ]
    page, top = heading.copy(), float(_ANSWERS_TOP)
    for number, question in enumerate(questions, start=1):
        row, tall = _answer_row(question, number, room, language)
        if top + tall > height - _MARGIN - _FOOT:
            yield page
            page, top = heading.copy(), _ANSWERS_TOP
        page.append(group(row, _MARGIN, top))
        top += tall
    yield page


def questions_pdf(
    rules: Rules[P], *, answers: bool = False, paper: str = "a4", language: str = "en", outline: bool = False
) -> Pdf:
    """The cards, which hold no answer that is not one choice among others, or else the sheet of `answers`."""
    if rules.board is None or not (questions := rules.board.questions):
        raise BadInput(Phrase("error.print.no_questions"))
    language = fields.one_of(language, "The language", languages())
    title, (width, height) = board_text(rules.board.name).say(language), paper_size(paper)
    if answers:
        drawn = _answer_pages(questions, title, 10 * width, 10 * height, language)
    else:
        drawn = _card_pages(questions, title, 10 * width, 10 * height)
    note = Phrase("sheet.answers.note" if answers else "sheet.questions.note").say(language)
    foot = Text(note, 5 * width, 10 * height - _MARGIN, 28, bold=False, room=10 * width - 2 * _MARGIN)
    sheets: Iterator[list[Item]] = ([group([*items, foot], scale=0.1)] for items in drawn)
    pages = (Page(width, height, outlined(items) if outline else items) for items in sheets)
    return to_pdf(pages, title, language, outline=outline)
