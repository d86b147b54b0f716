"""Sound as the table holds it: 16-bit samples on one channel, at one rate."""

from array import array
from typing import TypeAlias

RATE = 22_050
"""Samples a second. It is the rate of espeak-ng and of most Piper voices."""
LOUDEST = 32_767
Samples: TypeAlias = "array[int]"

_AUDIBLE = 300
_FADE = RATE // 100


def silence(count: int = 0) -> Samples:
    return array("h", bytes(2 * count))


def seconds_of(samples: Samples) -> float:
    return len(samples) / RATE


def trimmed(samples: Samples) -> Samples:
    """Takes the silence off both ends, so that a word starts when it is told to.

    >>> trimmed(array("h", [0, 5, 900, 0, -900, 0])).tolist()
    [900, 0, -900]
    """
    places = range(len(samples))
    first = next((n for n in places if abs(samples[n]) > _AUDIBLE), 0)
    last = next((n for n in reversed(places) if abs(samples[n]) > _AUDIBLE), -1)
    return samples[first : last + 1]


def resampled(samples: Samples, rate: int) -> Samples:
    """Brings sound from another rate to ours, along straight lines between its samples.

    >>> resampled(array("h", [0, 100, 200]), RATE // 2).tolist()
    [0, 50, 100, 150]
    """
    if rate == RATE:
        return samples
    places = (divmod(n * rate, RATE) for n in range((len(samples) - 1) * RATE // rate))
    return array("h", [samples[n] + (samples[n + 1] - samples[n]) * part // RATE for n, part in places])


def faded(samples: Samples) -> Samples:
    """Lets the last hundredth of a second die away, since a sound that stops dead clicks."""
    tail = samples[-_FADE:]
    return samples[:-_FADE] + array("h", [s * (len(tail) - n) // _FADE for n, s in enumerate(tail)])
