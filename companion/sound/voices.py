"""What both voices have in common, and the plain one, espeak-ng."""

import subprocess
from array import array
from collections.abc import Callable
from typing import NamedTuple

from companion.base.text import Phrase
from companion.errors import CompanionError
from companion.sound.samples import RATE, Samples, faded, seconds_of, silence, trimmed

WORDS_A_MINUTE = 160
FASTEST = 2.0
"""A line that has little time is said faster, by up to this much."""

_ESPEAK_VOICES = {"en": "en-us+klatt"}  # A recogniser understood this one best.
_WAV_HEADER_BYTES = 44
_LAST_BREATH = 0.08


class Words(NamedTuple):
    """Something to say, in a language such as `fr`, and perhaps `within` a number of seconds."""

    text: str
    language: str
    within: float | None = None


class NoVoice(CompanionError):
    """A voice cannot speak."""


class Offline(CompanionError):
    """The makers of the natural voice cannot be reached just now."""


def letters_in(text: str) -> int:
    """How long a text is to say. A digit or a sign counts as the word that it stands for.

    >>> letters_in("Go to 5!"), letters_in("Go to five!")
    (14, 11)
    """
    return sum(1 if each.isalpha() or each in " .,;:!?¡¿'’-" else 7 for each in text)


def fitted(say: Callable[[float], Samples], within: float | None) -> Samples:
    """Has the words said at the lowest speed at which they fit. Words that cannot fit give silence."""
    speed, samples = 1.0, trimmed(say(1.0))
    while within and seconds_of(samples) > within and speed < FASTEST:
        speed = min(FASTEST, 1.08 * speed * seconds_of(samples) / within)
        samples = trimmed(say(speed))
    if not within or seconds_of(samples) <= within:
        return samples
    # A word can lose its last breath, but not a syllable.
    return faded(samples[: int(within * RATE)]) if seconds_of(samples) < within + _LAST_BREATH else silence()


def espeak(words: Words) -> Samples:
    voice = _ESPEAK_VOICES.get(words.language, words.language)
    text = words.text.encode(errors="replace")

    def say(speed: float) -> Samples:
        command = ["espeak-ng", "--stdout", "-b1", "-v", voice, "-s", str(round(WORDS_A_MINUTE * speed))]
        try:
            done = subprocess.run(command, input=text, capture_output=True, timeout=10, check=True)
        except FileNotFoundError:
            raise NoVoice(Phrase("sound.espeak.missing")) from None
        except (OSError, subprocess.SubprocessError):
            raise NoVoice(Phrase("sound.espeak.failed", language=voice)) from None
        return array("h", done.stdout[_WAV_HEADER_BYTES:])

    return fitted(say, words.within)
