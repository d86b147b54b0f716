"""Questions print as cards that give nothing away, and only a host gets them or their answers."""

from collections import Counter

import pytest

from companion.cli import main
from companion.sheets import questions
from companion.sheets.questions import questions_pdf
from companion.sheets.words import SMALLEST_MM, words_in
from tests.art.boards import race
from tests.art.drawings import pdf_texts
from tests.support import CODE, Client, running_table


def asking(*entries):
    return race({"at": 3, "ask": True}, question=list(entries))


def test_the_cards_are_the_same_whichever_choice_is_right_and_lack_an_open_questions_answer():
    def cards(choices, open_answer):
        entries = ({"ask": "Who moos?", "answers": choices}, {"ask": "Who barks?", "answers": [open_answer]})
        return questions_pdf(asking(*entries, {"ask": "Hop!"}))

    assert cards(["Cow", "Cat", "Hen"], "Dog") == cards(["Hen", "Cow", "Cat"], "Seal")
    assert {"moos?", "Cow", "Cat", "Hen", "barks?", "Hop!"} <= set(
        pdf_texts(cards(["Cow", "Cat", "Hen"], "Dog"))[0].split()
    )


def test_the_sheet_of_answers_has_each_cards_number_and_right_letter():
    board = asking(*({"ask": f"q{n}", "answers": [f"right{n}", "x", "y", "z"]} for n in range(1, 101)))
    cards, answers = (
        " ".join(pdf_texts(questions_pdf(board, answers=each))).split() for each in (False, True)
    )
    letters = Counter()
    for n in range(1, 101):
        letter = cards[cards.index(f"right{n}") - 1]
        at = answers.index(f"q{n}")
        assert (cards[cards.index(f"q{n}") - 1], answers[at - 1 : at + 3]) == (
            str(n),
            [str(n), f"q{n}", letter, f"right{n}"],
        )
        letters[letter] += 1
    assert sorted(letters) == list("ABCD")


@pytest.mark.parametrize("word", ["Who ", "W", "字", "🦄", "سلام "])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_longest_question_fits_its_card_and_can_be_read(monkeypatch, word, paper):
    longest = {"ask": (word * 200)[:200], "answers": [str(n) + (word * 80)[:79] for n in range(4)]}
    monkeypatch.setattr(questions, "to_pdf", lambda pages, *_, **__: list(pages))
    (page,) = questions_pdf(asking(longest), paper=paper)
    card = page.items[0].figure.items[0]
    edge, words = card.figure.items[0], list(words_in(card.figure.items))
    assert len("".join(each.text.text for each in words).replace(" ", "")) > 400
    for each in words:
        assert each.size >= 10 * SMALLEST_MM
        assert 0 < each.origin.imag + each.text.y < edge.height - 30


def test_only_a_host_gets_either_and_a_game_without_questions_says_so(tmp_path):
    with running_table(tmp_path, loopback_is_host=False) as table:
        guest, host = Client(table.url), Client(table.url, CODE)
        guest.post("/api/join", code=table.parts.doorman.invitation)
        for sheet, words in (("questions", "Cut along"), ("answers", "Answers")):
            assert guest.request("GET", f"/api/{sheet}.pdf?game=times-tables").status == 403
            assert words in pdf_texts(host.request("GET", f"/api/{sheet}.pdf?game=times-tables").body)[0]
        assert "no questions" in host.request("GET", "/api/answers.pdf?game=ludo").json["error"]


def test_the_command_prints_both(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for sheet, words in (("questions", "Recorta"), ("answers", "Respuestas")):
        assert main(["print", "times-tables", f"--{sheet}", "--language", "es", "--data", "data"]) == 0
        assert words in pdf_texts((tmp_path / f"times-tables-{sheet}.pdf").read_bytes())[0]
