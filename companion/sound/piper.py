"""The natural voice. Piper is slow and large, so it says short clauses in a child process, and they are kept.

Its memory grows with the length of what it says in one go: about 20 MB for each second.
"""

import ctypes
import hashlib
import json
import os
import re
import sys
from array import array
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.base.background.child import JobFailed
from companion.base.background.jobs import Background
from companion.base.text import Phrase
from companion.base.writing import write_whole
from companion.errors import CompanionError, cause_of
from companion.sound.samples import RATE, Samples, resampled, silence
from companion.sound.voices import NoVoice, Words, fitted, letters_in

if TYPE_CHECKING:
    from piper import PiperVoice

LONGEST_CLAUSE = 40
"""In letters, which is about two and a half seconds."""
MOST_KEPT_BYTES = 100_000_000
"""The clauses on the card. That is more than half an hour of speech."""

# Where a text is cut, the best places first: after a sentence, after a comma, at a space, and anywhere.
_CUTS = (r"(?<=[.!?…])\s+", r"(?<=[,;:])\s+", r"\s+", r"(?<=.)(?=.)")
_PAUSES = dict.fromkeys(".!?…", 0.25) | dict.fromkeys(",;:", 0.12)


def clauses(text: str) -> list[str]:
    """Each sentence by itself, and a long one in parts.

    >>> clauses("Achoo! Hold the button to start, or tap to change the players.")
    ['Achoo!', 'Hold the button to start,', 'or tap to change the players.']
    """
    return [clause for sentence in re.split(_CUTS[0], text) for clause in _shortened(sentence)]


def _shortened(text: str) -> Iterator[str]:
    if letters_in(text) <= LONGEST_CLAUSE:
        yield text
        return
    cuts = next(found for pattern in _CUTS if (found := list(re.finditer(pattern, text))))
    middle = min(cuts, key=lambda place: abs(place.start() - len(text) / 2))
    yield from _shortened(text[: middle.start()])
    yield from _shortened(text[middle.end() :])


class Piper:
    """`models` has a voice's file for each language. Piper is looked for in `libraries` first."""

    def __init__(
        self, models: Mapping[str, Path], libraries: Path | None, folder: Path, background: Background
    ) -> None:
        self._models, self._libraries, self._folder, self._background = models, libraries, folder, background

    def speaks(self, language: str) -> bool:
        return language in self._models

    def kept(self, words: Words) -> "Samples | None":
        """The words, if all their clauses are on the card. This never waits for Piper."""
        if not self.speaks(words.language):
            return None
        samples, pause = silence(), 0.0
        try:
            for clause in _clauses_of(words):
                samples += silence(int(pause * RATE)) + array("h", self._file_for(clause).read_bytes())
                pause = _PAUSES.get(clause.text[-1:], 0.03)
        except (OSError, ValueError):
            return None
        return samples

    def make(self, words: Words) -> None:
        """Has Piper say the clauses that are not kept yet."""
        model = self._models[words.language]
        try:
            spoken = json.loads(Path(f"{model}.json").read_bytes())["espeak"]["voice"].split("-")[0]
            missing = [clause for clause in _clauses_of(words) if not self._file_for(clause).exists()]
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            raise NoVoice(Phrase("sound.piper.missing", path=str(model))) from None
        if spoken != words.language:
            raise NoVoice(Phrase("sound.piper.language", path=str(model)))
        try:
            for clause in missing:
                self._say(clause)
        except JobFailed as error:
            cause = str(error).strip().splitlines()[-1]
            raise NoVoice(Phrase("sound.piper.failed", path=str(model), cause=cause)) from None

    def try_out(self, words: Words) -> None:
        """Has Piper say the words even if they are kept, and raises `JobFailed` if it cannot."""
        for clause in _clauses_of(words):
            self._say(clause)

    def _say(self, clause: Words) -> None:
        samples = self._background.run(_piper_clause, self._libraries, self._models[clause.language], clause)
        try:
            self._make_room()
            write_whole(self._file_for(clause), samples.tobytes())
        except (OSError, CompanionError) as error:
            raise NoVoice(Phrase("sound.piper.unkept", cause=cause_of(error))) from None

    def _file_for(self, clause: Words) -> Path:
        model = self._models[clause.language]
        name = hashlib.sha256(ascii((model.name, model.stat().st_size, *clause)).encode()).hexdigest()[:24]
        return self._folder / f"{name}.pcm"

    def _make_room(self) -> None:
        """The oldest clauses go."""
        room = MOST_KEPT_BYTES
        with suppress(FileNotFoundError):
            for entry in sorted(os.scandir(self._folder), key=lambda entry: -entry.stat().st_mtime):
                if (room := room - entry.stat().st_size) < 0:
                    os.unlink(entry)


def _clauses_of(words: Words) -> list[Words]:
    """Words with little time are said in one go. If they are too long for that, they could never fit."""
    if words.within:
        return [words] if letters_in(words.text) <= LONGEST_CLAUSE else []
    return [words._replace(text=clause) for clause in clauses(words.text)]


# What follows runs in the child process.

_M_MMAP_THRESHOLD = -3  # From glibc's malloc.h.
_loaded: dict[Path, "PiperVoice"] = {}


@cache
def _prepare(libraries: Path | None) -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Or ONNX Runtime, which Piper runs on, reports to Microsoft.
    if sys.platform == "linux":  # Large blocks go back to the system once freed, which saves 50 MB.
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2**16)
    if libraries:
        sys.path.insert(0, str(libraries))


def _load(model: Path) -> "PiperVoice":
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # Memory goes back after each clause.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # It loads sooner.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # Waiting threads use no CPU.
    return PiperVoice(
        session=onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"]),
        config=PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())),
    )


def _piper_say(voice: "PiperVoice", text: str, speed: float) -> Samples:
    from piper import SynthesisConfig

    samples = silence()
    config = SynthesisConfig(length_scale=voice.config.length_scale / speed, volume=0.7)
    for sentence in voice.synthesize(text, config):
        samples += resampled(array("h", sentence.audio_int16_bytes), sentence.sample_rate)
    return samples


def _piper_clause(libraries: Path | None, model: Path, clause: Words) -> Samples:
    _prepare(libraries)
    if model not in _loaded:
        _loaded.clear()  # There is room for one voice.
        _loaded[model] = _load(model)
    return fitted(partial(_piper_say, _loaded[model], clause.text), clause.within)
