"""The real narrator and feeder on a clock that the test turns, with a WAV file for a speaker."""

import itertools
import wave
from array import array
from typing import NamedTuple

from companion.sound.commentary import Commentary
from companion.sound.feeder import Feeder
from companion.sound.narrator import Narrator
from companion.sound.outputs import WavOutput
from companion.sound.piper import Piper
from companion.sound.recordings import Recordings
from companion.sound.samples import RATE
from companion.sound.voices import fitted
from companion.table.playback import Guide, Playback
from tests.support import Clock

AUDIBLE = 1000
QUIET = 3.5  # A feeder that sleeps this long is only waiting for someone to hesitate.
SECONDS_A_LETTER = 0.06  # About as fast as both real voices speak.


def samples_of(path):
    with wave.open(str(path)) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, RATE)
        return array("h", file.readframes(file.getnframes()))


def seconds_to_say(text):
    return SECONDS_A_LETTER * (3 + len(text))


class Said(NamedTuple):
    text: str
    at: float
    until: float


class Listener:
    """Its voice hums a level of its own for each text, so the file shows what was said and when."""

    def __init__(self, table, path, connect=None, natural=None):
        self.client, self.die, self.path, self.health = table.client, table.die, path, table.parts.health
        self.clock, self.texts, self.voice_is_stuck = Clock(), [""], False
        self.client.post("/api/settings", pace="normal", volume=100)
        self.playback = Playback(table.parts.table, table.parts.preferences, self.clock)
        self.recordings = Recordings(
            self.hum, natural or Piper({}, None, path.parent, None), self.health, self.clock
        )
        commentary = Commentary(table.parts.table, table.parts.store.past, table.parts.preferences)
        self.narrator = narrator = Narrator(
            self.playback.shown, table.parts.preferences, commentary, self.recordings
        )
        self.playback.retime = narrator.with_time_to_speak
        self.feeder = Feeder(
            self.playback, narrator, self.health, "test", connect or (lambda: WavOutput(path))
        )
        self._mark = 0

    def hum(self, words):
        self.texts.append(words.text)
        length = seconds_to_say(words.text) * RATE
        samples = array("h", [AUDIBLE + len(self.texts) - 1])
        return fitted(lambda speed: samples * int(length / speed), words.within)

    def wait(self, seconds=60):
        """Lets time pass, but no longer than until all is quiet."""
        until = self.clock.now + seconds
        while (pause := self.feeder.step()) is not None and pause < QUIET and self.clock.now < until:
            while not self.voice_is_stuck and self.recordings.make_next() is not None:
                pass
            self.clock.now += min(pause, until - self.clock.now)

    def idle(self, seconds):
        """Lets all this time pass, whether or not anything is heard."""
        until = self.clock.now + seconds
        while self.clock.now < until:
            self.wait(until - self.clock.now)
            self.clock.now = min(until, self.clock.now + (self.feeder.step() or seconds))

    def begin(self, *game, **more):
        """Starts a game, and forgets all that is heard up to its first roll."""
        self.client.start(*game, **more)
        self.heard()

    def roll(self, face):
        self.die.load(face)
        return self.client.post("/api/roll")

    def guide(self, **offer):
        self.playback.show_guide(Guide(self.playback.shown.snapshot.change.id, **offer))

    def heard(self):
        """Waits for quiet, and gives the samples since the last call."""
        self.wait()
        samples = samples_of(self.path)
        fresh, self._mark = samples[self._mark :], len(samples)
        return fresh

    def lines(self):
        lines, at = [], 0
        for level, run in itertools.groupby(self.heard()):
            until = at + len(list(run)) / RATE
            lines += [Said(self.texts[level - AUDIBLE], at, until)] if level else []
            at = until
        return lines

    def words(self):
        return [line.text for line in self.lines()]
