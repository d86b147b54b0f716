"""Makes lines ready on two threads of its own, so that playing them never has to wait for a voice.

One thread calls `step`, which gives every line a sound at once: Piper's if it is on the card, or else
espeak's. The other calls `improve`, which has Piper say what espeak had to, however long that takes.
"""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from cachetools import LRUCache

from companion.base.health import Health
from companion.base.refusals import Busy
from companion.sound.piper import Piper
from companion.sound.samples import Samples, seconds_of, silence
from companion.sound.voices import NoVoice, Words, letters_in

SAMPLES_IN_MEMORY = 4_000_000
"""That is 8 MB, or three minutes."""
MOST_TO_IMPROVE = 400
RETRY_SECONDS = 60.0
SECONDS_A_LETTER = 0.065


class Made(NamedTuple):
    """It is a `stand_in` while Piper has yet to say it."""

    samples: Samples
    stand_in: bool


class Speech:
    """With no `plain` voice and no `natural` one, every line is silent."""

    def __init__(
        self,
        plain: Callable[[Words], Samples] | None,
        natural: Piper | None,
        health: Health,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._plain, self._natural, self._health, self._clock = plain, natural, health, clock
        self._lock = threading.Lock()
        self._made: LRUCache[Words, Made] = LRUCache(SAMPLES_IN_MEMORY, lambda made: len(made.samples) + 1000)
        self._wanted: Sequence[Words] = ()
        self._ahead: Iterator[Words] = iter(())
        self._to_improve: Counter[Words] = Counter()
        """How often each line that Piper has not said was asked for."""
        self._plain_failed = False
        self._natural_rests_until: dict[str, float] = {}
        self.wake: Callable[[], None] = lambda: None
        self.wake_natural: Callable[[], None] = lambda: None

    def made(self, words: Words) -> Made | None:
        with self._lock:
            return self._made.get(words)

    def seconds_for(self, words: Words) -> float:
        """How long the words take, or a guess if they have not been made."""
        made = self.made(words)
        return seconds_of(made.samples) if made else SECONDS_A_LETTER * letters_in(words.text)

    def want(self, words: Sequence[Words]) -> None:
        """These are made first, in this order. What was wanted before is forgotten."""
        self._wanted = words
        self.wake()
        self.wake_natural()

    def foresee(self, words: Iterable[Words]) -> None:
        """These are made when nothing is wanted. They are not even listed until then."""
        self._ahead = iter(words)
        self.wake()

    def rehearse(self, words: Iterable[Words]) -> None:
        """Piper says these when it has nothing else to do."""
        for each in words:
            if self._natural and self._natural.speaks(each.language):
                self._ask_natural(each, 0)

    def step(self) -> float | None:
        """Makes one line, and gives None when there is no more to make."""
        words = next((words for words in self._wanted if not self.made(words)), None)
        if (words := words or next(self._ahead, None)) is None:
            return None
        if (self.made(words) or self._make(words)).stand_in:
            self._ask_natural(words, 1)
        return 0.002  # A press never has to wait long for the interpreter.

    def improve(self) -> float | None:
        """Has Piper say one line: the next that is wanted, or else the one that was asked for most."""
        with self._lock:
            wanted = (words for words in self._wanted if words in self._to_improve)
            words = next(wanted, None) or max(
                self._to_improve, key=self._to_improve.__getitem__, default=None
            )
        if not (words and self._natural):
            return None
        try:
            if self._natural_works(words.language):
                self._natural.make(words)
                self._health.clear("sound:piper")
        except Busy:  # A PDF needs the memory, or the table is stopping.
            return 1.0
        except NoVoice as error:
            self._natural_rests_until[words.language] = self._clock() + RETRY_SECONDS
            self._health.fault("sound:piper", error.phrase)
        with self._lock:
            del self._to_improve[words]
        if stand_in := self.made(words):  # Piper gives nothing for words that it cannot say in their time.
            self._keep(words, Made(self._natural.kept(words) or stand_in.samples, stand_in=False))
        return 0.002

    def clear_notices(self) -> None:
        self._health.clear("sound:piper")
        self._health.clear("sound:espeak")

    def _natural_works(self, language: str) -> bool:
        rests_until = self._natural_rests_until.get(language, float("-inf"))
        return bool(self._natural and self._natural.speaks(language)) and self._clock() >= rests_until

    def _make(self, words: Words) -> Made:
        natural = self._natural if self._natural and self._natural.speaks(words.language) else None
        kept = natural.kept(words) if natural else None
        stand_in = kept is None and self._natural_works(words.language)
        return self._keep(words, Made(kept or self._plainly(words), stand_in))

    def _plainly(self, words: Words) -> Samples:
        try:
            samples = self._plain(words) if self._plain else silence()
        except NoVoice as error:
            self._plain_failed = True
            self._health.fault("sound:espeak", error.phrase)
            return silence()
        if self._plain_failed:  # The lines that it left silent get another chance.
            self._plain_failed = False
            self._health.clear("sound:espeak")
            with self._lock:
                self._made.clear()
        return samples

    def _keep(self, words: Words, made: Made) -> Made:
        with self._lock:
            self._made[words] = made
        return made

    def _ask_natural(self, words: Words, times: int) -> None:
        with self._lock:
            self._to_improve[words] += times
            if len(self._to_improve) > 2 * MOST_TO_IMPROVE:
                self._to_improve = Counter(dict(self._to_improve.most_common(MOST_TO_IMPROVE)))
        self.wake_natural()
