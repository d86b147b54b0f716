"""A family that plays by the button alone, on a clock that the test turns, and all that it hears."""

import random
from typing import NamedTuple

from companion.base.text import Phrase
from companion.sound.commentary import Commentary
from companion.sound.narrator import Narrator
from companion.sound.recordings import Recording
from companion.sound.samples import RATE
from companion.table.bot_turns import BotTurns
from companion.table.game import Game
from tests.lights.bench import Bench
from tests.sound.listening import seconds_to_say

TICK = 0.08


class Heard(NamedTuple):
    say: Phrase
    text: str
    at: float
    game: Game | None


class InstantRecordings:
    """Its sounds have only a length."""

    def get(self, words):
        return Recording(range(int(self.seconds_for(words) * RATE)), stand_in=False)

    def seconds_for(self, words):
        return min(words.within or 1000, seconds_to_say(words.text))


class SilentMixer:
    def __init__(self, on_line):
        self._on_line, self.left, self.cut_lines = on_line, 0.0, 0

    is_speaking = property(lambda self: self.left > 0)
    is_silent = property(lambda self: self.left <= 0)

    def say(self, samples):
        self.left = len(samples) / RATE
        self._on_line()

    def hush(self):
        self.cut_lines += self.is_speaking
        self.left = 0.0

    def play(self, _):
        pass

    def block(self, _):
        self.left -= TICK


class Evening(Bench):
    def __init__(self, folder, seed, **options):
        super().__init__(folder, **options)
        self.chance, self.heard = random.Random(seed), []
        commentary = Commentary(self.table, self.store.past, self.preferences)
        self.narrator = Narrator(self.playback.shown, self.preferences, commentary, InstantRecordings())
        self.playback.retime = self.narrator.with_time_to_speak
        self.narrator.mixer = SilentMixer(lambda: self.heard.append(self._last_line))
        words = commentary.words

        def noted(line, **more):
            self._last_line = Heard(line.say, (said := words(line, **more)).text, self.now, self.game)
            return said

        commentary.words = noted
        self._bots = BotTurns(
            self.table, self.preferences, self._time_left, clock=lambda: self.now, chance=self.chance
        )

    def _die(self):
        return self.chance.randint(1, 6)

    def _time_left(self):
        return self.playback.seconds_left() or self.narrator.is_telling(self.now)

    def wait(self, seconds=0.0):
        """The lights are left out."""
        end = self.now + seconds
        while True:
            self._bots.step()
            self.controls.step()
            self.narrator.follow(self.playback.shown, self.now)
            if self.now >= end:
                return
            self.narrator.block(self.now)
            self.now += TICK

    def listen(self):
        """Waits for the last word. One time in twelve, somebody then hesitates for a while."""
        self.wait(TICK)
        while self.narrator.is_busy(self.now):
            self.wait(TICK)
        self.wait(20 if self.chance.random() < 1 / 12 else 0.5)
        while self.narrator.is_busy(self.now):
            self.wait(TICK)

    def choose(self, key, title=None):
        """Taps until the button offers this, and holds."""
        for _ in range(40):
            self.listen()
            prompt = self.playback.shown.guide.prompt
            if prompt.key == f"prompt.{key}" and title in (None, str(prompt.values.get("title"))):
                return self.hold()
            self.press()
        raise AssertionError(f"The button never offers {key}.")

    def play_to_the_end(self):
        """Gives what was heard since the end of the game before."""
        while self.listen() or not self.game.is_over:
            game = self.game
            if game.seats[game.mover].bot and not game.waits_for_pawns:
                continue
            if game.seats[game.mover].bot or not (game.position.legal or game.question):
                self.press()
                continue
            if self.chance.random() < 0.3:
                self.press()
                self.listen()
            self.hold()
        heard, self.heard[:] = self.heard[:], []
        return heard
