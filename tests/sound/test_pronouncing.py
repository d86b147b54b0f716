import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.sound.piper import LONGEST_CLAUSE, clauses
from companion.sound.pronouncing import pronounceable, spoken_name
from companion.sound.voices import letters_in


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("TOM", "Tom"),
        ("ÉLODIE", "Élodie"),
        ("MARY-JO", "Mary-Jo"),
        ("AJ", "AJ"),
        ("McKenna", "McKenna"),
        ("Zoe\u0308", "Zoë"),
        ("👩🏽‍🚀 Ana ❤️", "Ana"),
        ("🇫🇷Léo", "Léo"),
        ("Łucja", "Lucja"),
        ("Νίκος", "Nikos"),
        ("さくら", "Sakura"),
        ("민준", "Minjun"),
        ("Ali علي", "Ali"),
        ("שרה", None),
        ("???", None),
    ],
)
def test_a_name_is_something_close_to_it_or_nothing(name, said):
    assert spoken_name(name) == said


@pytest.mark.usefixtures("has_espeak")
@pytest.mark.parametrize("name", ["Thảo", "小明", "MUM", "TOM", "Ana 🦄", "Саша", "प्रिया"])
def test_espeak_says_a_name_as_one_word(name):
    def sounds(text):
        command = ["espeak-ng", "-q", "-x", "-v", "en-us", "-b1"]
        return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout.decode()

    said = sounds(spoken_name(name))
    assert len(said.split()) == 1
    assert said.count("'") == 1, "A word that is spelt has several stresses."


@pytest.mark.parametrize(
    ("typed", "language", "said"),
    [
        ("7 × 8 = ?", "en", "7 times 8 equals what?"),
        ("7×8=?", "fr", "7 fois 8 égale combien?"),
        ("¿Cuánto es 7 x 8?", "es", "¿Cuánto es 7 por 8?"),
        ("3 + ? = 7", "en", "3 plus what equals 7"),
        ("3 + __ = 7", "en", "3 plus what equals 7"),
        (
            "What is 12 ÷ 4, or 12 / 4, or 12 : 4?",
            "en",
            "What is 12 divided by 4, or 12 divided by 4, or 12 divided by 4?",
        ),
        ("9-4, 2 − 5 and 2*3", "en", "9 minus 4, 2 minus 5 and 2 times 3"),
        ("True or false: 3/4 > 1/2", "en", "True or false: 3 over 4 is more than 1 over 2"),
        ("Who fought in 1914-1918, at 7:30?", "en", "Who fought in 1914-1918, at 7:30?"),
        ("What is 2^3?", "en", "What is 2 to the power of 3?"),
        ("Hop like a frog 🐸!", "en", "Hop like a frog!"),
        ("🐸", "en", "🐸"),
        ("[[Ana]] at 20°", "en", "Ana at 20°"),
    ],
)
def test_typed_text_is_said_as_people_would(typed, language, said):
    assert pronounceable(typed, language) == said


@given(st.text(max_size=300))
def test_any_text_is_cut_into_short_clauses_and_loses_nothing(text):
    said = pronounceable(text, "en")
    parts = clauses(said)
    assert all(letters_in(part) <= LONGEST_CLAUSE for part in parts)
    assert "".join("".join(parts).split()) == "".join(said.split())
