import pytest

from companion.bots.games import people_match
from companion.bots.odds.duel import explore
from companion.bots.odds.work import finish
from companion.errors import IllegalAction, Mistake
from companion.games.race.check import check_playable
from companion.rules.board import parse_board
from companion.rules.game import Answer, Roll, usual_answer
from companion.rules.race import Race
from companion.rules.record import Record, parse_record

SUM = {"ask": "7 × 8 = ?", "answers": ["56", "54"]}


def board(*spaces, questions=(SUM,), length=20):
    return parse_board({"name": "Quiz", "length": length, "space": list(spaces), "question": list(questions)})


def after(space, *actions):
    rules = Race("quiz", board(space, {"at": 2, "go_to": 4}), 2)
    return rules.describe(Record(rules, "ab", actions).position())


@pytest.mark.parametrize(
    ("reward", "right", "space", "turn"),
    [
        ({"move": 2}, True, 6, 1),
        ({"go_to": 9, "roll_again": True}, True, 9, 0),
        ({}, True, 4, 0),
        ({"go_to": 20}, True, 20, None),
        ({"move": 2, "roll_again": True}, False, 4, 1),
        ({}, False, 4, 1),
    ],
)
def test_only_a_right_answer_earns_the_reward(reward, right, space, turn):
    waiting = after({"at": 4, "ask": True} | reward, Roll(3))
    assert (waiting["pieces"][0], waiting["turn"], waiting["asking"]) == ([4], 0, True)
    answered = after({"at": 4, "ask": True} | reward, Roll(3), Answer(right))
    assert (answered["pieces"][0], answered["turn"], "asking" in answered) == ([space], turn, False)


def test_a_space_that_a_piece_is_sent_to_does_not_ask():
    assert after({"at": 4, "ask": True}, Roll(1)) == after({"at": 4}, Roll(1))


def test_an_answer_comes_when_it_is_due_and_only_then():
    rules = Race("quiz", board({"at": 4, "ask": True}), 2)
    with pytest.raises(IllegalAction, match="No question"):
        rules.apply(rules.start(), Answer(True))
    with pytest.raises(IllegalAction, match="answered first"):
        rules.apply(rules.roll(rules.start(), (3,)), Roll(1))


def test_a_record_replays_without_the_questions():
    record = Record(Race("quiz", board({"at": 4, "ask": True, "move": 2}), 2), "ab", [Roll(3), Answer(True)])
    saved = record.to_json({}, questions=False)
    assert (saved["actions"], "56" in str(saved)) == ([{"roll": 3}, {"answer": True}], False)
    assert parse_record(saved, {}).position() == record.position()
    assert parse_record(record.to_json({}), {}).rules.board == record.rules.board


@pytest.mark.parametrize(
    ("space", "questions", "cause"),
    [
        ({"at": 20}, [SUM], "finish"),
        ({"at": 4}, [], "no questions"),
        ({"at": 4, "miss": 1}, [SUM], "cannot also"),
        ({"at": 4, "swap": True}, [SUM], "cannot also"),
        ({"at": 4, "move": -1}, [SUM], "must go forward"),
        ({"at": 4}, [SUM] * 501, "up to 500"),
        ({"at": 4}, [SUM, {"ask": " "}], "Question 2 needs its words"),
        ({"at": 4}, [{"ask": "?", "answers": ["secret", "secret"]}], "same answer twice"),
        ({"at": 4}, [{"ask": "?", "answers": ["secret" * 20]}], "1 to 80"),
        ({"at": 4}, [{"ask": "?", "answers": list("abcde")}], "more than 4"),
    ],
)
def test_a_mistake_is_named_and_gives_no_answer_away(space, questions, cause):
    with pytest.raises(Mistake, match=cause) as caught:
        board(space | {"ask": True}, questions=questions)
    assert "secret" not in str(caught.value)


def test_a_player_who_is_always_wrong_or_always_right_must_be_able_to_finish():
    wall = {"at": [10, 11, 12, 13, 14, 15], "go_to": 1}
    with pytest.raises(Mistake, match="always wrong"):
        check_playable(board(wall, {"at": 5, "ask": True, "go_to": 16}))
    # Only a piece that stays on 9 can leap the wall, and nothing sends one there.
    low_wall = {"at": [10, 11, 12, 13, 14], "go_to": 1}
    detour = [{"at": 9, "ask": True, "go_to": 16}, {"at": [17, 18, 19, 20, 21, 22], "go_to": 1}]
    with pytest.raises(Mistake, match="always right"):
        check_playable(board(low_wall, *detour, {"at": 15, "go_to": 23}, length=30))


@pytest.mark.slow
def test_the_exact_odds_agree_with_games_in_which_two_answers_in_three_are_right():
    rules = Race("quiz", board({"at": [3, 5, 8, 12], "ask": True, "move": 6}, {"at": 4, "ask": True}), 2)
    match, actions = people_match(rules, 1), []
    wins = sum(match.play(rules.start(), actions=actions).ranking[0] == 0 for _ in range(4000))
    answers = [action.right for action in actions if isinstance(action, Answer)]
    assert sum(answers) / len(answers) == pytest.approx(2 / 3, abs=0.02)
    equations = finish(explore(rules))
    assert finish(equations.solve()).chances(rules.start())["win"][0] == pytest.approx(wins / 4000, abs=0.025)
    assert finish(equations.mean_rolls()) == pytest.approx(match.rolls / 4000, rel=0.04)


def test_a_bot_is_right_on_four_faces_of_six():
    assert [usual_answer(face).right for face in range(1, 7)] == [True] * 4 + [False] * 2
