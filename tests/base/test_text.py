import json
import re
from pathlib import Path

import pytest

import companion
from companion.base.text import Phrase, board_text, catalogue, languages
from companion.boards.files import built_in_boards, find_rules
from companion.games.registry import kind_of

PACKAGE = Path(companion.__file__).parent


def own_texts(language):
    return json.loads((PACKAGE / "locales" / f"{language}.json").read_text(encoding="utf-8"))


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", " ".join(text.values()) if isinstance(text, dict) else str(text)))


@pytest.mark.parametrize("language", ["es", "fr"])
def test_a_shipped_language_has_every_text_with_the_same_blanks(language):
    english, texts = own_texts("en"), own_texts(language)
    assert texts.keys() == english.keys()
    assert [key for key in english if placeholders(texts[key]) != placeholders(english[key])] == []


def test_every_key_in_the_source_is_in_the_catalogue():
    source = "\n".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    keys = set(re.findall(r'Phrase\(\s*"([\w.-]+)"', source))
    keys |= {
        f"refusal.{key}"
        for key in re.findall(
            r'(?:Refusal|WrongValue|NotIdentified|NotAllowed|Missing|Busy)\("(\w+)"', source
        )
    }
    assert len(keys) > 100
    assert keys - catalogue("en").keys() == set()


def test_a_new_language_is_one_file_and_falls_back_to_english(tmp_path, monkeypatch):
    (tmp_path / "en.json").write_text(json.dumps(own_texts("en")))
    (tmp_path / "nl.json").write_text('{"event.won": "{name} wint!"}')
    monkeypatch.setattr("companion.base.text._LOCALES", tmp_path)
    assert languages.__wrapped__() == ("en", "nl")
    dutch = catalogue.__wrapped__("nl")
    assert (dutch["event.won"], dutch["event.again"]) == ("{name} wint!", "{name} rolls again.")


def test_plurals_follow_the_language_and_a_name_is_never_a_template():
    assert [Phrase("space.miss", count=0).say(code) for code in ("en", "fr")] == [
        "Miss 0 turns.",
        "Passe 0 tour.",
    ]
    assert str(Phrase("event.rolled", name="{face}", face=2)) == "{face} rolls a 2."


def test_the_shipped_boards_are_translated_and_a_familys_words_stay_as_written():
    for board in built_in_boards().values():
        words = {
            board.name,
            *(text for space in board.spaces.values() for text in (space.name, space.saying)),
        }
        assert "plain" not in {board_text(text).key for text in words if text}
    assert board_text("Grandma’s {garden}").say("es") == "Grandma’s {garden}"


@pytest.mark.parametrize("game", ["stay-at-home", "safe-point", "snakes-and-ladders"])
def test_every_space_can_be_explained(game):
    rules = find_rules(game, 2)
    for name in kind_of(rules).layout.spaces:
        title, effects, *_ = kind_of(rules).explain(name)
        assert all(phrase.say(language) for phrase in (title, effects[0]) for language in languages())


def test_french_drops_a_vowel_before_a_name_that_starts_with_one():
    said = [Phrase("undo.move", name=name).say("fr") for name in ("Ana", "Émile", "Bo")]
    assert said == ["le coup d’Ana", "le coup d’Émile", "le coup de Bo"]
    assert Phrase("hint.capture", other="Ana").say("es").endswith("de Ana.")


def test_the_sayings_in_games_stored_with_version_1_of_the_board_are_still_translated():
    assert board_text("Caught sneaking out!").say("es") == "¡Te han pillado escapándote!"
