import pytest

from companion.sound.effects import effect
from tests.sound.listening import seconds_to_say

BOARD = """
name = "Quiz"
length = 20

[[space]]
at = [3, 5]
ask = true
move = 2

[[question]]
ask = "What is 7 × 8?"
"""


@pytest.fixture
def ask(ear, table):
    def ask(answers='answers = ["56", "54", "64"]'):
        table.parts.library.add(BOARD + answers)
        ear.begin("quiz")
        return ear.roll(2)["question"]["choices"]

    return ask


def test_a_question_and_its_choices_are_read_to_their_end_even_if_someone_taps(ear, ask):
    first, second, third = ask()
    ear.wait(ear.playback.shown.seconds)
    ear.guide(answer=0)
    ear.wait(1.5)
    ear.guide(answer=1)
    lines = ear.lines()[3:]
    assert [line.text for line in lines] == [
        "A question for Ana!",
        "What is 7 times 8?",
        f"Is it {first}?",
        f"{second}?",
        f"Or {third}?",
    ]
    assert [line.until - line.at for line in lines] == pytest.approx(
        [seconds_to_say(line.text) for line in lines], abs=0.01
    )


def test_a_wrong_answer_is_followed_by_the_right_one_before_play_goes_on(ear, ask):
    choices = ask()
    ear.heard()
    ear.client.post("/api/answer", choice=choices.index("54"))
    told, turn = ear.lines()
    assert (told.text, turn.text) == ("Good try, Ana! The answer is 56.", "Your turn, Bo!")
    assert told.until < ear.playback.shown.seconds


def test_an_answer_that_is_only_a_picture_or_a_sign_is_heard(ear, ask):
    said = {"🐶": "🐶", "<": "is less than", "+": "plus"}
    choices = ask('answers = ["🐶", "<", "+"]')
    first, second, third = map(said.get, choices)
    assert ear.words()[-3:] == [f"Is it {first}?", f"{second}?", f"Or {third}?"]
    ear.client.post("/api/answer", choice=choices.index("+"))
    assert ear.words()[0] == "Good try, Ana! The answer is 🐶."


def test_an_open_questions_answer_is_said_only_once_it_is_shown(ear, ask):
    ask('answers = ["56"]')
    assert ear.words()[-1] == "What is 7 times 8?"
    ear.client.post("/api/reveal")
    assert ear.words() == ["The answer is 56."]


@pytest.mark.parametrize(("right", "tune"), [(True, "right"), (False, "wrong")])
def test_right_and_wrong_each_have_their_sound(ear, ask, monkeypatch, right, tune):
    ask("")
    ear.client.post("/api/settings", speech=False)
    ear.heard()
    monkeypatch.setattr("companion.sound.narrator.effect", effect)
    ear.client.post("/api/answer", right=right)
    assert ear.heard()[: len(effect(tune))] == effect(tune)
