"""Makes lines ready on a thread of its own, so that playing them never has to wait for a voice."""

import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence

from companion.base.background.kept import Kept
from companion.base.health import Health
from companion.base.text import Phrase, catalogue
from companion.sound.samples import Samples, silence
from companion.sound.script import Line
from companion.sound.voices import NoVoice, Words

Voice = Callable[[Words], Samples]

LINES_IN_MEMORY = 200
RETRY_SECONDS = 60.0
_QUOTES = str.maketrans("", "", "“”«»")
_DRAWN_OUT = re.compile(r"(?![A-Z]{3})(?i:([aeiou])\1{2,}|([a-z])\2{2,})")


def _pronounceable(text: str) -> str:
    """A voice would spell out a word with a drawn-out letter.

    >>> _pronounceable("“Sssslide”, Henry VIII! Achoooo!")
    'Slide, Henry VIII! Achoo!'
    """
    return _DRAWN_OUT.sub(lambda run: run[2] or 2 * run[1], text.translate(_QUOTES))


def words_of(line: Line, language: str) -> Words:
    """A text has a shorter form for the voice if the catalogue holds its key with `spoken.` in front.

    >>> words_of(Line(Phrase("event.stuck", name="Ana", count=3)), "en").text
    'Stuck in the mud!'
    """
    say, short = line.say, f"spoken.{line.say.key}"
    text = catalogue(language).get(short)
    if text and (language == "en" or text != catalogue("en").get(short)):
        say = Phrase(short, **say.values)
    return Words(_pronounceable(say.say(language)), language, line.within)


class Speech:
    """The first of `voices` that works is the one that speaks. With none, every line is silent."""

    def __init__(
        self, voices: Sequence[Voice], health: Health, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._voices, self._health, self._clock = voices, health, clock
        self._ready: Kept[Samples] = Kept(LINES_IN_MEMORY)
        self._wanted: Sequence[Words] = ()
        self._ahead: Iterator[Words] = iter(())
        self._failed: dict[tuple[int, str], float] = {}
        self.wake: Callable[[], None] = lambda: None

    def ready(self, words: Words) -> "Samples | None":
        """None while the words are still being made."""
        samples = self._ready.get(words)
        return silence() if samples is None and not self._working(words.language) else samples

    def want(self, words: Sequence[Words]) -> None:
        """These are made first, in this order. What was wanted before is forgotten."""
        if words != self._wanted:
            self._wanted = words
            self.wake()

    def foresee(self, words: Iterable[Words]) -> None:
        """These are made when nothing is wanted. They are not even listed until then."""
        self._ahead = iter(words)
        self.wake()

    def step(self) -> float | None:
        """Makes one line, and gives None when there is no more to make."""
        words = next((words for words in self._wanted if self.ready(words) is None), None)
        if (words := words or next(self._ahead, None)) is None:
            return None
        if self.ready(words) is None:
            self._make(words)
        return 0.002  # A press never has to wait long for the interpreter.

    def clear_notices(self, first: int = 0) -> None:
        for index in range(first, len(self._voices)):
            self._health.clear(f"sound:voice:{index}")

    def _working(self, language: str) -> list[int]:
        since = self._clock() - RETRY_SECONDS
        return [n for n in range(len(self._voices)) if self._failed.get((n, language), since) <= since]

    def _make(self, words: Words) -> None:
        for index in self._working(words.language):
            try:
                self._ready.keep(words, self._voices[index](words))
            except NoVoice as error:
                self._failed[index, words.language] = self._clock()
                self._health.fault(f"sound:voice:{index}", error.notice)
            else:
                self.clear_notices(index)
                return
