from collections import Counter

from companion.rules.questions import Question
from companion.table.deck import draw

DECK = [Question(f"Q{number}", ("right", "a", "b", "c")) for number in range(20)]


def test_no_question_comes_twice_until_all_have_come_and_each_game_has_its_own_order():
    first, again, other = (
        [draw(DECK, seed, start + number).ask for number in range(20)]
        for seed, start in (("one", 0), ("one", 20), ("two", 0))
    )
    assert sorted(first) == sorted(again) == sorted(question.ask for question in DECK)
    assert len({tuple(first), tuple(again), tuple(other)}) == 3


def test_the_right_choice_is_as_often_in_one_place_as_in_another():
    places = Counter(draw(DECK, "seed", number).choices.index("right") for number in range(1200))
    assert all(250 < places[place] < 350 for place in range(4))
