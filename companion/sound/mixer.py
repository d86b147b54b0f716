"""Adds the voice and the effects together, a block at a time."""

from array import array
from dataclasses import dataclass
from itertools import zip_longest

from companion.sound.samples import LOUDEST, RATE, Samples, silence

BLOCK = RATE // 50
BLOCK_SECONDS = BLOCK / RATE
_UNDER_THE_VOICE = 0.35
"""Effects are this much as loud while there are words to hear."""


@dataclass
class _Playing:
    samples: Samples
    done: int = 0

    @property
    def is_over(self) -> bool:
        return self.done >= len(self.samples)


class Mixer:
    """It plays one line and any number of effects."""

    def __init__(self) -> None:
        self._line = _Playing(silence())
        self._effects: list[_Playing] = []

    @property
    def is_speaking(self) -> bool:
        return not self._line.is_over

    @property
    def is_silent(self) -> bool:
        return not (self.is_speaking or self._effects)

    def say(self, samples: Samples) -> None:
        self._line = _Playing(samples)

    def play(self, samples: Samples) -> None:
        self._effects.append(_Playing(samples))

    def hush(self) -> None:
        self._line, self._effects = _Playing(silence()), []

    def rewind(self, count: int) -> None:
        """Goes back over samples that were mixed, but were thrown away before anyone heard them."""
        for playing in (self._line, *self._effects):
            playing.done = max(0, playing.done - count)

    def block(self, volume: int) -> Samples:
        """The next fiftieth of a second. The volume is squared, so that each step of it sounds as big."""
        gain = (volume / 100) ** 2
        effects_gain = gain * _UNDER_THE_VOICE if self.is_speaking else gain
        mix: list[float] = []  # Only as long as the longest sound, so that silence takes no work.
        for playing in (self._line, *self._effects):
            level = gain if playing is self._line else effects_gain
            part = playing.samples[playing.done : playing.done + BLOCK]
            mix = [total + level * sample for total, sample in zip_longest(mix, part, fillvalue=0)]
            playing.done += BLOCK
        if self._effects and max(map(abs, mix), default=0) > LOUDEST:  # The voice alone is never too loud.
            mix = [max(-LOUDEST, min(LOUDEST, total)) for total in mix]
        self._effects = [effect for effect in self._effects if not effect.is_over]
        return array("h", map(int, mix)) + silence(BLOCK - len(mix))
