import pytest

from companion.rules.board import parse_board
from tests.controls.hands import play_out, said, take


def asked(bench, *answers, pawns=False):
    """The first player lands on a question with these answers."""
    questions = [{"ask": "Well?", "answers": list(answers)}]
    board = {"name": "Quiz", "length": 20, "space": [{"at": 3, "ask": True}], "question": questions}
    bench.boards["quiz"] = parse_board(board)
    bench.table.start("quiz", bench.players(2, bots=()), pawns=pawns)
    return bench.play(2)


@pytest.mark.parametrize(("choice", "right"), [("56", True), ("54", False), ("64", False)])
def test_taps_go_round_the_choices_and_a_hold_answers(wired, choice, right):
    bench = asked(wired("instant"), "56", "54", "64")
    for index in (0, 1, 2, 0):
        assert bench.playback.shown.guide.answer == index
        bench.press()
    take(bench, choice)
    assert bench.actions == [{"roll": 2}, {"answer": right}]


@pytest.mark.parametrize("answers", [(), ("Paris",)], ids=["a dare", "an open question"])
@pytest.mark.parametrize(("taps", "right"), [(0, True), (1, False), (2, True)])
def test_a_tap_switches_between_right_and_wrong(wired, answers, taps, right):
    bench = asked(wired("instant"), *answers)
    for _ in range(taps):
        bench.press()
    assert bench.playback.shown.guide.answer is right
    assert bench.game.revealed == bool(answers and taps)
    bench.hold()
    assert bench.actions[-1] == {"answer": right}


def test_a_run_of_taps_does_not_give_the_answer_away(wired):
    bench = asked(wired(), "Paris")
    for _ in range(60):
        bench.press()
    assert (bench.game.revealed, bench.prompt) == (False, "judge.unseen")


def test_the_tap_that_says_the_pawn_is_moved_does_not_give_the_answer_away(wired):
    bench = asked(wired("instant"), "Paris", pawns=True)
    bench.press()
    assert (bench.game.pawn_moves, bench.game.revealed, bench.prompt) == ((), False, "judge.unseen")
    bench.press()
    assert bench.game.revealed


def test_a_whole_game_of_questions_by_the_button_alone(wired):
    bench = wired("instant")
    take(bench, "Times Tables")
    take(bench, "Red and Robot")
    play_out(bench)
    assert all(score.right + score.wrong for score in bench.game.scores)
    assert "“Times Tables” again" in said(bench)
