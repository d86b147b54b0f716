"""Turns what people have typed into words that a voice says well: names, emoji, other scripts and sums."""

import re
import unicodedata
from collections.abc import Sequence

from anyascii import anyascii

from companion.base.text import Phrase
from companion.table.game import Seat
from companion.table.people import People

_VOWELS = re.compile(r"(?i)[aeiouy]")
_NUMERAL = re.compile(r"[IVX]+")
_DRAWN_OUT = re.compile(r"(?![A-Z]{3})(?i:([aeiou])\1{2,}|([a-z])\2{2,})")
# Text between double brackets would be taken for phonemes, and a voice reads out the other signs.
_UNSAID = re.compile(r"[“”«»\[\]*_]")
_BLANK = re.compile(r"(?:(?<=[-+−×÷=] )|(?<=[+×÷=]))[?…]|[?…](?= ?[-+−×÷=] )")  # As in "3 + ? = 7".
_UNKNOWN = re.compile(r"(?<![^\W_])_+(?![^\W_])")
_SIGN = re.compile(r"(\d+|[)_])(\s*)([-+−–×xX*·÷/:=<>^])(\s*)(?=(\d+|[(_]))")
_SIGN_NAMES = {"plus": "+", "minus": "-−–", "times": "×xX*·", "divided": "÷/:", "equals": "="}
_SIGN_NAMES |= {"less": "<", "more": ">", "power": "^"}
_NAME_OF_SIGN = {sign: name for name, signs in _SIGN_NAMES.items() for sign in signs}
_BOARDS_WORDS = ("text", "answer")  # The values of a phrase that hold a board's own words.


def _is_picture(character: str) -> bool:
    """An emoji, or one of the marks that join and colour them."""
    kind = unicodedata.category(character)
    is_mark = kind in ("Sk", "Me", "Cf", "Cn", "Co", "Cs") or character in "\ufe0e\ufe0f"
    return is_mark or (kind == "So" and character != "°")


def _without_pictures(text: str) -> str:
    plain = "".join(each for each in unicodedata.normalize("NFC", text) if not _is_picture(each))
    return re.sub(r" (?=[.,!?])", "", " ".join(plain.split()))


def _is_readable(character: str) -> bool:
    """A voice knows the letters of western Europe. It spells out any other, or names its script."""
    return ord(character) < 256 or character in "œŒ" or unicodedata.category(character)[0] not in "LM"


def _in_latin_letters(text: str) -> str:
    """
    >>> _in_latin_letters("Thảo, Zoë, Саша, 小明")
    'Thao, Zoë, Sasha, ShiaoMing'
    """

    def latin(character: str) -> str:
        letters = anyascii(character)
        if unicodedata.name(character, "").startswith("CJK"):  # Pinyin's x and q would be misread.
            return letters.replace("X", "Sh").replace("Q", "Ch")
        return letters

    return "".join(each if _is_readable(each) else latin(each) for each in text)


def spoken_name(name: str) -> str | None:
    """Something close to the name, or None if a voice could only spell it.

    >>> [spoken_name(name) for name in ("MUM", "Ana 🦄", "Thảo", "小明", "TJ", "HENRY VIII", "🦄", "محمد")]
    ['Mum', 'Ana', 'Thao', 'Shiaoming', 'TJ', 'Henry VIII', None, None]
    """
    # Arabic and Hebrew are written without most of their vowels, so their letters do not give the sound.
    typed = [word for word in _without_pictures(name).split() if not _is_right_to_left(word)]
    words = []
    for word in typed:
        latin = _in_latin_letters(word)
        has_vowel = _VOWELS.search(anyascii(latin))
        if latin != word:
            words += [latin.capitalize()] if has_vowel else []
        else:
            is_spelt = not has_vowel or re.fullmatch(".J", word) or (words and _NUMERAL.fullmatch(word))
            words.append(word.title() if word.isupper() and not is_spelt else word)
    return " ".join(words) if any(map(str.isalnum, "".join(words))) else None


def _is_right_to_left(word: str) -> bool:
    return any(unicodedata.bidirectional(each) in ("R", "AL") for each in word)


def with_spoken_names(say: Phrase, seats: Sequence[Seat], people: People) -> Phrase:
    """Each name becomes what its owner typed for its sound, or something close to it, or their colour."""

    def spoken(key: str, value: str | int | Phrase) -> str | int | Phrase:
        if isinstance(value, Phrase):
            return with_spoken_names(value, seats, people)
        if isinstance(value, int) or key in _BOARDS_WORDS:
            return value
        seat = next((seat for seat in seats if seat.name == value), None)
        person = people.get(seat.person) if seat else people.named(value)
        if (owner := seat or person) is None:
            return value
        return spoken_name((person and person.sounds_like) or value) or Phrase(f"color.{owner.color}")

    return Phrase(say.key, **{key: spoken(key, value) for key, value in say.values.items()})


def _sums_in_words(text: str, language: str) -> str:
    def in_words(found: re.Match[str]) -> str:
        left, before, sign, after, right = found.groups()
        name = _NAME_OF_SIGN[sign]
        if not (before and after):
            is_span = sign in "-–" and left.isdigit() and right.isdigit() and float(left) < float(right)
            if is_span or sign == ":":  # As in 1914-1918, and 7:30.
                return found[0]
            name = "over" if sign == "/" else name
        return f"{left} {Phrase(f'sound.sign.{name}').say(language)} "

    said = _UNKNOWN.sub(
        Phrase("sound.sign.unknown").say(language), _SIGN.sub(in_words, _BLANK.sub("_", text))
    )
    return f"{said}?" if text.endswith("?") and not said.endswith("?") else said


def pronounceable(text: str, language: str, *, keep_pictures: bool = False) -> str:
    """A text that is nothing but emoji keeps them, and the voice says what they show.

    >>> pronounceable("“Sssslide” 🐍, Henry VIII! Achoooo!", "en")
    'Slide, Henry VIII! Achoo!'
    >>> pronounceable("What is 7 × 8?", "en")
    'What is 7 times 8?'
    """
    text = _UNSAID.sub("", _sums_in_words(text, language))
    if not keep_pictures and any(map(str.isalnum, plain := _without_pictures(text))):
        text = _in_latin_letters(plain)
    return _DRAWN_OUT.sub(lambda run: run[2] or 2 * run[1], text).strip()


def read_out(say: Phrase, language: str) -> str:
    """An answer that is only a picture or a sign is named, although the sentence round it has words."""
    own = {key: str(say.values[key]) for key in _BOARDS_WORDS if key in say.values}
    wordless = {key: text for key, text in own.items() if not any(map(str.isalnum, text))}
    signs = {
        key: Phrase(f"sound.sign.{_NAME_OF_SIGN[text]}")
        for key, text in wordless.items()
        if text in _NAME_OF_SIGN
    }
    text = Phrase(say.key, **(say.values | signs)).say(language)
    return pronounceable(text, language, keep_pictures=bool(wordless))
