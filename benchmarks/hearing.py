"""How well each voice is understood: its word error rate, as heard by the recogniser whisper-base.

    python -m benchmarks.hearing en_US-ljspeech-medium.onnx

It needs a venv with the `piper` and `hearing` extras, and downloads the recogniser from Hugging Face.
"""

import random
import re
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy
from num2words import num2words

from benchmarks.harness import report
from companion.base.background.jobs import Background
from companion.base.health import Health
from companion.base.text import Phrase, catalogue
from companion.boards.library import BoardLibrary
from companion.games.registry import on_offer
from companion.sound import script
from companion.sound.piper import Piper
from companion.sound.samples import RATE, Samples
from companion.sound.voices import Words, espeak
from companion.sound.wording import worded
from companion.table.game import Game, Seat

LINES = 60
STEPS_A_GAME = 400
SEATS = (Seat("Tom", "red"), Seat("Lucy", "green"))
WHISPER_RATE = 16_000


def played_lines(folder: Path, chance: random.Random) -> Iterator[script.Line]:
    """What the table says in random games of every kind, and the buttons' fixed prompts."""
    for kind in on_offer(BoardLibrary(folder, Health()).boards()):
        start = game = Game(0, kind.rules, SEATS, "table", None)
        for _ in range(STEPS_A_GAME):
            yield from script.next_lines(game, "normal")
            game, _ = game.after([chance.choice(kind.rules.actions(game.position))])
            game = start if game.is_over else game
    for key, text in catalogue("en").items():
        if key.startswith("prompt.") and "{" not in str(text):
            yield script.Line(Phrase(key))


def sentences(folder: Path) -> list[Words]:
    """A fixed sample of whole sentences. No wording comes twice with only other names or numbers."""
    chance, wordings = random.Random(1), {}
    for line in played_lines(folder, chance):
        if not line.within:
            words = Words(worded(line.say, "en", chance.randrange(10)), "en")
            wordings.setdefault(re.sub(r"\d+|Tom|Lucy", "", words.text), words)
    return chance.sample(list(wordings.values()), min(LINES, len(wordings)))


@cache
def _whisper():
    from transformers import pipeline

    return pipeline("automatic-speech-recognition", "openai/whisper-base")


def heard(samples: Samples) -> str:
    padded = numpy.pad(numpy.array(samples) / 32768, RATE // 4)
    count = len(padded) * WHISPER_RATE // RATE
    wave = numpy.fft.irfft(numpy.fft.rfft(padded), count) * count / len(padded)
    wishes = {"language": "en", "num_beams": 1, "max_new_tokens": 20 + 6 * len(samples) // RATE}
    return _whisper()(wave.astype("float32"), generate_kwargs=wishes)["text"].strip()


def plain(text: str) -> list[str]:
    """The words without capitals or punctuation, and with numbers spelt out."""
    spelt = re.sub(r"\d+", lambda number: f" {num2words(number[0])} ", text.lower())
    return re.findall(r"[a-z]+", re.sub("['’]", "", spelt))


def errors(said: list[str], understood: list[str]) -> int:
    """The fewest words to change, add or take out to make the two alike."""
    row = list(range(len(understood) + 1))
    for done, word in enumerate(said, start=1):
        above, row = row, [done]
        for place, other in enumerate(understood):
            row.append(min(above[place] + (word != other), above[place + 1] + 1, row[place] + 1))
    return row[-1]


def main(model: str) -> None:
    background = Background(Health())
    with tempfile.TemporaryDirectory() as folder:
        lines = sentences(Path(folder))
        total = sum(len(plain(words.text)) for words in lines)
        piper = Piper({"en": Path(model)}, None, Path(folder) / "speech", background)
        for words in lines:
            piper.make(words)
        for name, voice in (("espeak-ng", espeak), ("Piper", piper.kept)):
            wrong = 0
            for words, samples in [(words, voice(words)) for words in lines]:
                understood = heard(samples)
                if count := errors(plain(words.text), plain(understood)):
                    print(f"    {words.text}  →  {understood}", flush=True)
                wrong += count
            note = f"{wrong} of {total} words, in {len(lines)} lines"
            report(f"word error rate, {name}", 100 * wrong / total, " %", note=note)
    background.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
