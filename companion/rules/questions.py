"""The questions of a board. The rules never read them: they are told only whether an answer was right."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.base import fields
from companion.base.text import Phrase
from companion.errors import BadInput, Mistake

MAX_QUESTIONS = 500
MAX_ANSWERS = 4
LONGEST_QUESTION = 200
LONGEST_ANSWER = 80
QUESTION_KEYS = ("ask", "answers")


class Question(NamedTuple):
    """The first of the `answers` is right. With one answer or none, the people at the table judge."""

    ask: str
    answers: tuple[str, ...] = ()

    def to_json(self) -> dict[str, object]:
        return {"ask": self.ask, "answers": list(self.answers)} if self.answers else {"ask": self.ask}


class BadQuestion(Mistake):
    """`entry` counts the questions from 0. The sentence quotes no answer, since any player may see it."""


def _line(value: object, longest: int, mistake: BadQuestion) -> str:
    if type(value) in (int, float):  # The answer to a sum is often typed without quotes.
        value = str(value)
    try:
        return fields.visible(fields.line(value, "A question", longest), "A question")
    except BadInput:
        raise mistake from None


def parse_question(entry: object, number: int) -> Question:
    """One [[question]] entry. Its `number` counts from 1.

    >>> parse_question({"ask": "7 × 8 = ?", "answers": [56, "54"]}, 1)
    Question(ask='7 × 8 = ?', answers=('56', '54'))
    """

    def mistake(cause: str, key: str, limit: int = 0) -> BadQuestion:
        return BadQuestion(
            Phrase(f"error.question.{cause}", number=number, limit=limit), key, entry=number - 1
        )

    try:
        values = fields.keyed(entry, "A question", QUESTION_KEYS)
    except BadInput as error:
        raise mistake("keys", getattr(error, "key", None) or "ask") from None
    ask = _line(values.get("ask"), LONGEST_QUESTION, mistake("ask", "ask", LONGEST_QUESTION))
    given = values.get("answers", [])
    listed = given if isinstance(given, list | tuple) else [given]
    if len(listed) > MAX_ANSWERS:
        raise mistake("many_answers", "answers", MAX_ANSWERS)
    answers = tuple(
        _line(each, LONGEST_ANSWER, mistake("answer", "answers", LONGEST_ANSWER)) for each in listed
    )
    if len(set(answers)) < len(answers):
        raise mistake("same_answers", "answers")
    return Question(ask, answers)


def parse_questions(entries: object) -> tuple[Question, ...]:
    if not isinstance(entries, Sequence) or isinstance(entries, str):
        raise Mistake(Phrase("error.question.start"), "question")
    if len(entries) > MAX_QUESTIONS:
        raise BadQuestion(Phrase("error.question.many", limit=MAX_QUESTIONS), "ask", entry=MAX_QUESTIONS)
    return tuple(parse_question(entry, number) for number, entry in enumerate(entries, start=1))
