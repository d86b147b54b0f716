"""Sends the mixed sound to the speaker just before it is due, and reopens a speaker that was unplugged."""

from collections import deque
from collections.abc import Callable

from companion.base.health import Health
from companion.base.text import Phrase
from companion.errors import cause_of
from companion.sound.mixer import BLOCK_SECONDS
from companion.sound.narrator import Narrator
from companion.sound.outputs import Output
from companion.sound.samples import RATE, silence
from companion.table.playback import Playback

LEAD = 0.08
"""Sound is mixed this far ahead, so that a busy moment does not leave a hole in it."""
TAIL = 0.3
"""This much silence follows the last sound. Then the feeder sleeps."""
RETRY_SECONDS = 3.0


class Feeder:
    """One thread calls `step` in a loop. `name` is what the dashboard calls the speaker."""

    def __init__(
        self, playback: Playback, narrator: Narrator, health: Health, name: str, connect: Callable[[], Output]
    ) -> None:
        self._playback, self._narrator, self._health = playback, narrator, health
        self._name, self._connect = name, connect
        self._output: Output | None = None
        self._retry_at = self._ends = float("-inf")
        self._mixed_until: float | None = None
        self.to_announce: deque[tuple[Phrase, str | None]] = deque(maxlen=1)
        """What a phone has asked to hear, with a tune to go before it. Any thread may add to it."""

    @property
    def works(self) -> bool:
        return self._output is not None

    def step(self) -> float | None:
        """Plays what is due, and gives the seconds until more is, or None to sleep until woken."""
        narrator = self._narrator
        at_once = narrator.follow(self._playback.shown, self._playback.clock())
        if self.to_announce:
            narrator.announce(*self.to_announce.pop())
        try:
            if output := self._output or self._reconnect():
                pause = self._feed(output, at_once)
                narrator.prepare()
                return pause
        except OSError as error:
            self.close()
            self._retry_at = self._playback.clock() + RETRY_SECONDS
            self._health.fault("sound", Phrase("sound.failed", name=self._name, cause=cause_of(error)))
        narrator.mixer.hush()  # Or it would all come out together when the speaker is back.
        return max(0.0, self._retry_at - self._playback.clock())

    def close(self) -> None:
        output, self._output, self._mixed_until = self._output, None, None
        if output:
            output.close()

    def _reconnect(self) -> Output | None:
        if self._playback.clock() >= self._retry_at:
            self._output = self._connect()
            self._health.ok("sound", Phrase("sound.ok", name=self._name))
        return self._output

    def _feed(self, output: Output, at_once: bool) -> float | None:
        narrator, now, until = self._narrator, self._playback.clock(), self._mixed_until
        if narrator.is_busy(max(now, until or now)):
            self._ends = now + LEAD + TAIL
        elif now >= self._ends:
            self._mixed_until, reminder_at = None, narrator.reminder_at()
            return reminder_at and max(0.001, reminder_at - now)
        if until is None or until < now or at_once:
            gap = 0 if until is None else round((now - until) * RATE)
            output.restart(gap)
            narrator.mixer.rewind(max(0, -gap))
            until = now
        samples = silence()
        while until < now + LEAD:
            samples += narrator.block(until)
            until += BLOCK_SECONDS
        self._mixed_until = until
        if samples:
            output.write(samples)
        return max(0.001, until - LEAD - self._playback.clock())
