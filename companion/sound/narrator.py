"""Follows the playback, and decides what is heard at each instant and what is dropped.

A step's lines come first, then a knock, and then the offer: whose turn it is and what the buttons do.
"""

from collections import deque

from companion.base.text import Phrase
from companion.sound import script
from companion.sound.effects import effect
from companion.sound.mixer import BLOCK_SECONDS, Mixer
from companion.sound.samples import Samples, seconds_of
from companion.sound.script import Effect, Line
from companion.sound.speech import Speech, words_of
from companion.sound.voices import Words
from companion.table.playback import Shown
from companion.table.preferences import Preferences

BREATH = 0.2
"""The pause before a sentence that follows another."""
_NEVER = float("-inf")


class Narrator:
    """One thread calls all of this. Its times are those at which a sound will be heard."""

    def __init__(self, shown: Shown, preferences: Preferences, speech: Speech) -> None:
        self._preferences, self._speech = preferences, speech
        self.mixer = Mixer()
        self._shown = shown
        self._effects: deque[Effect] = deque()
        self._story: deque[Line] = deque()
        self._news: list[Phrase] = []
        self._offer: list[Phrase] = []
        self._offered: list[Phrase] = []
        self._saying: Phrase | None = None
        self._free_at = _NEVER
        self._foreseen: object = None
        self._read_offer()

    def is_busy(self, now: float) -> bool:
        """Whether anything is sounding, or is still to come without another change."""
        waiting = self._effects or self._story or self._waiting_phrases(now)
        return bool(waiting) or now < self._shown.ends or not self.mixer.is_silent

    def follow(self, shown: Shown) -> bool:
        """Takes in a change. It gives True if the change must be heard at once."""
        old, self._shown = self._shown, shown
        if shown is old:
            return False
        self._read_offer()
        if shown.pace == "instant":
            self._cut()
            self._effects.clear()
            self._news.clear()
            return old.pace != "instant"
        knocked = self._hear_knock(old.asking, shown.asking)
        if shown.snapshot.change.id != old.snapshot.change.id:
            self._begin()
        elif shown.speed != old.speed:
            self._cut()
        elif shown.stirred != old.stirred or (shown.guide.card and shown.guide.prompt != old.guide.prompt):
            self._cut()
            self.mixer.play(effect("click"))
        elif shown.ignored_throws != old.ignored_throws:
            self.mixer.play(effect("shrug"))
        elif self._saying and self._saying not in self._offer and self.mixer.is_speaking:
            self._cut()
        else:
            return knocked
        return True

    def test(self) -> None:
        """Plays a tune and a sentence, to show that the speaker works and how loud it is."""
        self._cut()
        self.mixer.play(effect("cheer"))
        self._news = [Phrase("sound.test")]

    def block(self, at: float) -> Samples:
        """The block of sound that will be heard from the time `at`."""
        shown, middle = self._shown, at + BLOCK_SECONDS / 2
        into_step = shown.played + (middle - shown.started) * shown.speed
        while self._effects and self._effects[0].at <= into_step:
            due = self._effects.popleft()
            if due.at >= into_step - script.ON_TIME * shown.speed:
                self.mixer.play(effect(due.name))
        while self._story and self._story[0].until < into_step:
            self._story.popleft()
        if not self._preferences.speech and self.mixer.is_speaking:
            self.mixer.hush()
        if self._story:
            line = self._story[0]
            if line.at <= into_step and self._start(line, middle):
                self._story.popleft()
                if line.within and self.mixer.is_speaking:  # It has that time to itself.
                    ends = line.at + line.within - BLOCK_SECONDS
                    self._story = deque(later for later in self._story if later.at > ends)
        elif phrases := self._waiting_phrases(middle):
            self._start_waiting(phrases[0], middle)
        return self.mixer.block(self._preferences.volume)

    def prepare(self) -> None:
        """Tells the voice what is about to be said, and what may be said after the next press."""
        shown, preferences, language = self._shown, self._preferences, self._preferences.language
        if not preferences.speech:
            self._speech.want([])
            return
        lines = [*self._story, *map(Line, self._news), *map(Line, self._offer)]
        self._speech.want([self._words(line) for line in lines])
        game, outlook = shown.snapshot.game, (shown.snapshot.version, shown.pace, language)
        if outlook != self._foreseen and game and shown.pace != "instant":
            self._foreseen = outlook
            self._speech.foresee(words_of(line, language) for line in script.outlook(game, shown.pace))

    def _words(self, line: Line) -> Words:
        return words_of(line, self._preferences.language)

    def _read_offer(self) -> None:
        self._offer = [] if self._shown.pace == "instant" else script.offer(self._shown)
        self._offered = [phrase for phrase in self._offered if phrase in self._offer]

    def _waiting_phrases(self, now: float) -> list[Phrase]:
        """The offer waits for the step to end, unless a menu covers the game."""
        if now < self._shown.ends and not self._shown.guide.card:
            return self._news
        return [*self._news, *(phrase for phrase in self._offer if phrase not in self._offered)]

    def _hear_knock(self, before: int | None, face: int | None) -> bool:
        if face != before:
            self._news = [Phrase("sound.knock", face=face)] if face else []
            if face:
                self.mixer.play(effect("knock"))
                return True
        return False

    def _cut(self) -> None:
        self.mixer.hush()
        self._story.clear()
        self._saying, self._free_at = None, _NEVER

    def _begin(self) -> None:
        """A person's press stops the voice. A bot does not wait, so a sentence may end over its roll."""
        _, game, change = self._shown.snapshot
        if not (change.kind == "step" and game and game.last and game.last.by_bot):
            self._cut()
        self._offered, self._saying = [], None
        effects: list[Effect] = []
        lines = [Line(change.say)] if change.say else []
        if game and change.kind == "step":
            effects, lines = script.step_script(game, self._shown.beats)
        elif change.kind == "start":
            effects, lines = [Effect(0, "cheer")], [Line(Phrase("ui.story.opening"))]
        elif change.kind == "undo":
            effects = [Effect(0, "back")]
        self._effects, self._story = deque(effects), deque(lines)

    def _start(self, line: Line, now: float) -> bool:
        """Starts the line if the voice is free and the line is ready. With speech off it is passed over."""
        if not self._preferences.speech:
            return True
        if not line.within and (self.mixer.is_speaking or now < self._free_at):
            return False
        if line.within and self.mixer.is_speaking and now < self._free_at:
            return False
        if (samples := self._speech.ready(self._words(line))) is None:
            return False
        if samples:
            self.mixer.say(samples)
            pause = -2 * BLOCK_SECONDS if line.within else BREATH  # One count may tread on the last.
            self._saying, self._free_at = None, now + seconds_of(samples) + pause
        return True

    def _start_waiting(self, phrase: Phrase, now: float) -> None:
        if not self._start(Line(phrase), now):
            return
        if self._news:
            del self._news[0]
            return
        self._offered.append(phrase)
        self._saying = phrase
        game = self._shown.snapshot.game
        if game and [phrase] == script.turn_call(game, self._shown.snapshot.change.events):
            self.mixer.play(effect("turn"))
