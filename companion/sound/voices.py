"""The two voices, espeak-ng and Piper. Each turns words into samples, and neither runs in this process."""

import hashlib
import json
import subprocess
from array import array
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion.base.background.child import JobFailed
from companion.base.background.jobs import Background
from companion.base.reading import write_whole
from companion.base.refusals import Busy
from companion.base.text import Phrase
from companion.errors import CompanionError
from companion.sound.samples import RATE, Samples, faded, resampled, seconds_of, silence, trimmed

if TYPE_CHECKING:
    from piper import PiperVoice

WORDS_A_MINUTE = 160
FASTEST = 2.0
"""A line that has little time is said faster, by up to this much."""
MOST_KEPT_BYTES = 100_000_000
"""Piper's lines on the card. That is more than half an hour of speech."""

_ESPEAK_VOICES = {"en": "en-us+klatt"}  # A recogniser understood this one best.
_WAV_HEADER_BYTES = 44
_LAST_BREATH = 0.08


class Words(NamedTuple):
    """Something to say, in a language such as `fr`, and perhaps `within` a number of seconds."""

    text: str
    language: str
    within: float | None = None


class NoVoice(Exception):
    """A voice cannot speak. `notice` tells the family why."""

    def __init__(self, notice: Phrase) -> None:
        super().__init__(str(notice))
        self.notice = notice


def fitted(say: Callable[[float], Samples], within: float | None) -> Samples:
    """Has the words said at the lowest speed at which they fit. Words that cannot fit give silence."""
    speed, samples = 1.0, trimmed(say(1.0))
    while within and seconds_of(samples) > within and speed < FASTEST:
        speed = min(FASTEST, 1.08 * speed * seconds_of(samples) / within)
        samples = trimmed(say(speed))
    if within and seconds_of(samples) > within:  # A word can lose its last breath, but not a syllable.
        return (
            faded(samples[: int(within * RATE)]) if seconds_of(samples) < within + _LAST_BREATH else silence()
        )
    return samples


def espeak(words: Words) -> Samples:
    voice = _ESPEAK_VOICES.get(words.language, words.language)
    # Text between double brackets would be taken for phonemes.
    text = words.text.replace("[", " ").replace("]", " ").encode(errors="replace")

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


class Piper:
    """Piper is slow on a small Pi, so it runs in a child process and its lines are kept in `folder`."""

    def __init__(self, model: Path, folder: Path, background: Background) -> None:
        self._model, self._folder, self._background = model, folder, background

    def __call__(self, words: Words) -> Samples:
        file = self._file_for(words)
        with suppress(OSError, ValueError):
            return array("h", file.read_bytes())
        try:
            samples = self._background.run(_piper_line, self._model, words)
        except Busy:  # The table is stopping.
            return silence()
        except JobFailed as error:
            cause = str(error).strip().splitlines()[-1]
            raise NoVoice(Phrase("sound.piper.failed", path=str(self._model), cause=cause)) from None
        with suppress(OSError, CompanionError):  # With a full card, the line is made again next time.
            self._keep(file, samples)
        return samples

    def _file_for(self, words: Words) -> Path:
        path = str(self._model)
        if find_spec("piper") is None:
            raise NoVoice(Phrase("sound.piper.not_installed"))
        try:
            size = self._model.stat().st_size
            language = json.loads(Path(f"{path}.json").read_bytes())["espeak"]["voice"].split("-")[0]
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            raise NoVoice(Phrase("sound.piper.missing", path=path)) from None
        if language != words.language:
            raise NoVoice(Phrase("sound.piper.language", path=path))
        name = hashlib.sha256(ascii((self._model.name, size, *words)).encode()).hexdigest()[:24]
        return self._folder / f"{name}.pcm"

    def _keep(self, file: Path, samples: Samples) -> None:
        """The oldest lines make room."""
        self._folder.mkdir(exist_ok=True)
        kept = sorted(
            (entry.stat().st_mtime, entry.stat().st_size, entry) for entry in self._folder.iterdir()
        )
        room = MOST_KEPT_BYTES
        for _, size, entry in reversed(kept):
            if (room := room - size) < 0:
                entry.unlink()
        write_whole(file, samples.tobytes())


# What follows runs in the child process.


@cache
def _piper_voice(model: Path) -> "PiperVoice":
    from piper import PiperVoice

    return PiperVoice.load(model)


def _piper_say(model: Path, text: str, speed: float) -> Samples:
    from piper import SynthesisConfig

    voice, samples = _piper_voice(model), silence()
    config = SynthesisConfig(length_scale=voice.config.length_scale / speed, volume=0.7)
    for sentence in voice.synthesize(text, config):
        samples += resampled(array("h", sentence.audio_int16_bytes), sentence.sample_rate)
    return samples


def _piper_line(model: Path, words: Words) -> Samples:
    return fitted(partial(_piper_say, model, words.text), words.within)
