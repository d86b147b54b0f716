"""Turns sentences into sound before they are needed, so that playing one never waits for a voice.

    recordings.want([words])    # A moment later, on another thread, they have been made...
    recordings.get(words)       # ...and this gives their samples.

There are two voices. The plain one, espeak, is quick, and Piper is natural but slow. One thread calls
`make_next`, which takes Piper's recording if there is one on the disk, and otherwise asks espeak. Another
calls `improve_next`, which has Piper record what espeak has said, however long that takes.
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
_BETWEEN_LINES = 0.002  # Lets go of Python's global lock, so that a press does not wait for it.


class Recording(NamedTuple):
    """It is a `stand_in` while Piper has yet to say it."""

    samples: Samples
    stand_in: bool


class Recordings:
    def __init__(
        self,
        plain: Callable[[Words], Samples],
        piper: Piper,
        health: Health,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._plain, self._piper, self._health, self._clock = plain, piper, health, clock
        self._lock = threading.Lock()
        self._made = LRUCache[Words, Recording](SAMPLES_IN_MEMORY, lambda each: len(each.samples) + 1000)
        self.wanted: Sequence[Words] = ()
        self._ahead: Iterator[Words] = iter(())
        self._to_improve: Counter[Words] = Counter()
        """How often each line that Piper has not said was asked for."""
        self._piper_rests_until: dict[str, float] = {}
        self.wake_plain: Callable[[], None] = lambda: None
        self.wake_piper: Callable[[], None] = lambda: None

    def get(self, words: Words) -> Recording | None:
        with self._lock:
            return self._made.get(words)

    def seconds_for(self, words: Words) -> float:
        """How long the words take, or a guess if they have not been made."""
        recording = self.get(words)
        return seconds_of(recording.samples) if recording else SECONDS_A_LETTER * letters_in(words.text)

    def want(self, words: Sequence[Words]) -> None:
        """These are made first, in this order. What was wanted before is forgotten."""
        self.wanted = words
        self.wake_plain()
        self.wake_piper()

    def make_ahead(self, words: Iterator[Words]) -> None:
        """These are made when nothing is wanted. They are not even listed until then."""
        self._ahead = words
        self.wake_plain()

    def leave_for_piper(self, words: Iterable[Words], times: int = 0) -> None:
        """Piper says first what has been asked for the most `times`."""
        for each in words:
            if self._piper.speaks(each.language):
                with self._lock:
                    self._to_improve[each] += times
                    if len(self._to_improve) > 2 * MOST_TO_IMPROVE:
                        self._to_improve = Counter(dict(self._to_improve.most_common(MOST_TO_IMPROVE)))
                self.wake_piper()

    def make_next(self) -> float | None:
        """Makes one line, and gives None when there is no more to make."""
        words = next((words for words in self.wanted if not self.get(words)), None)
        if (words := words or next(self._ahead, None)) is None:
            return None
        if (recording := self.get(words)) is None:
            kept = self._piper.kept(words)
            stand_in = kept is None and self._piper_works(words.language)
            recording = Recording(kept or self._said_plainly(words), stand_in)
            self._keep(words, recording)
        if recording.stand_in:
            self.leave_for_piper([words], times=1)
        return _BETWEEN_LINES

    def improve_next(self) -> float | None:
        """Has Piper say one line: the next that is wanted, or else the one that was asked for most."""
        with self._lock:
            if not self._to_improve:
                return None
            most_asked, _ = self._to_improve.most_common(1)[0]
            words = next((words for words in self.wanted if words in self._to_improve), most_asked)
        try:
            if self._piper_works(words.language):
                self._piper.make(words)
                self._health.clear("sound:piper")
        except Busy:  # A PDF needs the memory, or the table is stopping.
            return 1.0
        except NoVoice as error:
            self._piper_rests_until[words.language] = self._clock() + RETRY_SECONDS
            self._health.fault("sound:piper", error.phrase)
        with self._lock:
            del self._to_improve[words]
        if stand_in := self.get(words):  # Piper gives nothing for words that it cannot say in their time.
            self._keep(words, Recording(self._piper.kept(words) or stand_in.samples, stand_in=False))
        return _BETWEEN_LINES

    def clear_notices(self) -> None:
        self._health.clear("sound:piper")
        self._health.clear("sound:espeak")

    def _piper_works(self, language: str) -> bool:
        return self._piper.speaks(language) and self._clock() >= self._piper_rests_until.get(language, 0)

    def _said_plainly(self, words: Words) -> Samples:
        try:
            samples = self._plain(words)
        except NoVoice as error:
            self._health.fault("sound:espeak", error.phrase)
            return silence()
        if "sound:espeak" in self._health.faults():  # The lines that it left silent get another chance.
            self._health.clear("sound:espeak")
            with self._lock:
                self._made.clear()
        return samples

    def _keep(self, words: Words, recording: Recording) -> None:
        with self._lock:
            self._made[words] = recording
