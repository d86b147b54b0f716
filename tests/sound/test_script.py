"""Every game in the registry can be spoken, in every language, with no word of its own in the sound."""

import random
import re

import pytest

from companion.base.health import Health
from companion.base.text import catalogue, languages
from companion.boards.library import BoardLibrary
from companion.games.registry import on_offer
from companion.sound import script
from companion.sound.effects import TUNES, effect
from companion.sound.wording import worded, wordings
from companion.table.game import Game, Seat


@pytest.mark.slow
def test_every_game_speaks_and_each_steps_lines_were_foreseen(tmp_path):
    chance = random.Random(1)
    for kind in on_offer(BoardLibrary(tmp_path, Health()).boards()):
        game = Game(0, kind.rules, (Seat("Ana", "red"), Seat("Bo", "green")), "table", None)
        for _ in range(120):
            if game.is_over:
                break
            foreseen = list(script.next_lines(game, "normal"))
            game, events = game.after([chance.choice(kind.rules.actions(game.position))])
            effects, lines = script.step_script(game, kind.beats(events, "normal"))
            assert {name for _, name in effects} <= TUNES.keys()
            assert all(line in foreseen for line in lines)
            assert all(
                worded(line.say, language, chance.randrange(20)) for line in lines for language in languages()
            )


def test_each_form_for_the_voice_belongs_to_a_text_and_has_no_blank_of_its_own():
    texts = catalogue("en")
    forms = {
        key: re.sub(r"^(spoken|brief)\.|\.\d+$", "", key)
        for key in texts
        if key.startswith(("spoken.", "brief."))
    }
    assert forms
    for key, text_key in forms.items():
        own, full = (set(re.findall(r"\{\w+\}", str(texts[each]))) for each in (key, text_key))
        assert own <= full, key
        assert key.startswith("brief.") or all(
            key in wordings(text_key, language) for language in languages()
        ), key


@pytest.mark.parametrize("name", TUNES)
def test_an_effect_is_audible_and_neither_starts_nor_ends_with_a_click(name):
    samples = effect(name)
    assert max(samples) > 5000
    assert abs(samples[0]) + abs(samples[-1]) < 50
