import pytest

from companion.boards.files import find_rules
from companion.games.registry import kind_of
from companion.rules.game import Roll


@pytest.mark.parametrize(("language", "word"), [("en", "question"), ("es", "pregunta"), ("fr", "question")])
def test_the_story_announces_a_question_only_once(language, word):
    rules = find_rules("times-tables", 2)
    position, events = rules.apply(rules.start(), Roll(3 - rules.board.start))
    story = " ".join(kind_of(rules).sentence(["Ana", "Bo"], event).say(language) for event in events)
    assert rules.asks(position)
    assert story.lower().count(word) == 1
