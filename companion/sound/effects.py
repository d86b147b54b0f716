"""The short sounds. Each is worked out from a few notes, so there are no sound files."""

import math
from array import array
from functools import cache
from typing import NamedTuple

from companion.sound.samples import LOUDEST, RATE, Samples

_MIDDLE_C = 261.6
_LEVEL = 0.4 * LOUDEST
_ATTACK = RATE // 500

# A tone is the strength of each harmonic, from the lowest. A small speaker plays only the higher ones.
_FLUTE = (0.85, 0.15)
_CHIME = (0.6, 0.25, 0.0, 0.15)
_REED = (0.4, 0.25, 0.2, 0.15)
_WOOD = (0.4, 0.0, 0.3, 0.0, 0.2, 0.0, 0.1)


class Tune(NamedTuple):
    """`notes` are semitones above middle C, `gap` seconds apart. Each dies away in `ring` seconds."""

    tone: tuple[float, ...]
    gap: float
    ring: float
    notes: tuple[int, ...]


TUNES = {
    "tumble": Tune(_WOOD, 0.05, 0.03, (2, 9, -1, 7)),
    "landed": Tune(_CHIME, 0.06, 0.06, (19,)),
    "hop": Tune(_FLUTE, 0.06, 0.06, (12,)),
    "turn": Tune(_CHIME, 0.08, 0.12, (12, 19)),
    "sparkle": Tune(_CHIME, 0.05, 0.08, (24, 28)),
    "up": Tune(_FLUTE, 0.07, 0.12, (0, 4, 7, 12, 16, 19)),
    "down": Tune(_FLUTE, 0.09, 0.14, (16, 12, 9, 5, 2, -3)),
    "swap": Tune(_FLUTE, 0.1, 0.14, (4, 12, 4, 12)),
    "groan": Tune(_REED, 0.22, 0.3, (-2, -3, -5)),
    "shrug": Tune(_FLUTE, 0.1, 0.14, (4, 0)),
    "capture": Tune(_REED, 0.07, 0.1, (19, 14, 7, 0, -7)),
    "ask": Tune(_FLUTE, 0.12, 0.16, (7, 9, 14)),
    "right": Tune(_CHIME, 0.09, 0.3, (16, 19, 24, 28)),
    "wrong": Tune(_FLUTE, 0.2, 0.3, (9, 5)),
    "cheer": Tune(_CHIME, 0.1, 0.2, (7, 12, 16, 19)),
    "growl": Tune(_REED, 0.25, 0.35, (-14, -15)),
    "fanfare": Tune(_CHIME, 0.15, 0.4, (0, 4, 7, 12, 12, 7, 12, 16, 16, 19, 24)),
    "knock": Tune(_WOOD, 0.16, 0.06, (-3, -3, -3)),
    "click": Tune(_WOOD, 0.03, 0.03, (14,)),
    "back": Tune(_FLUTE, 0.06, 0.08, (12, 7)),
}


@cache
def _one_wave(tone: tuple[float, ...]) -> list[float]:
    """One wave of a tone in 256 steps. Looking a sample up is much quicker than adding sines."""
    return [
        sum(part * math.sin(math.tau * harmonic * step / 256) for harmonic, part in enumerate(tone, start=1))
        for step in range(256)
    ]


@cache
def effect(name: str) -> Samples:
    tone, gap, ring, notes = TUNES[name]
    wave, length = _one_wave(tone), int(ring * RATE)
    swell = [_LEVEL * min(n / _ATTACK, (1 - n / length) ** 2) for n in range(length)]
    mix = [0.0] * (int((len(notes) - 1) * gap * RATE) + length)
    for index, note in enumerate(notes):
        start, stride = int(index * gap * RATE), 256 * _MIDDLE_C * 2 ** (note / 12) / RATE
        for n, level in enumerate(swell):
            mix[start + n] += level * wave[int(n * stride) & 255]
    return array("h", map(int, mix))
