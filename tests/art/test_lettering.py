import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.art.lettering import LEADING, fit, text_width, wrap
from companion.art.scripts import right_to_left


@given(st.text(min_size=1, max_size=160).filter(str.strip))
def test_any_text_fits_and_loses_only_spaces(text):
    lines, size = fit(text, 82, 38, 13)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert max(text_width(line, size) for line in lines) <= 82
    assert len(lines) * size * LEADING <= 38


def test_french_punctuation_stays_with_its_word():
    assert wrap("Au refuge !", 10, 40) == ["Au", "refuge !"]


def test_japanese_breaks_between_characters_but_not_before_a_full_stop():
    assert wrap("お茶を。飲む", 10, 36) == ["お茶", "を。飲", "む"]


def test_a_joined_emoji_is_not_split():
    family = "👨\u200d👩\u200d👧"
    assert wrap(f"Hi {family}", 10, 20) == ["Hi", family]


@pytest.mark.parametrize(
    ("text", "expected"), [("3 שלום", True), ("«مرحبا»", True), ("Hi שלום", False), ("12", False)]
)
def test_the_first_letter_gives_the_direction(text, expected):
    assert right_to_left(text) is expected
