"""Follows the playback, and decides what is heard at each instant and what is dropped.

    narrator.follow(shown, now)    # Takes in a roll, a tap or any other change.
    narrator.block(at)             # The next fiftieth of a second of sound.
    narrator.prepare()             # Has the coming lines made.

A step's lines come first, then news such as a knock, and then the offer: whose turn it is, and what the
buttons do.
"""

from collections import deque
from collections.abc import Iterator
from functools import partial

from companion.art.story.timeline import Beat
from companion.base.text import Phrase
from companion.sound import script
from companion.sound.commentary import Commentary
from companion.sound.effects import effect
from companion.sound.instructions import Instructions, instructions_in
from companion.sound.mixer import BLOCK_SECONDS, Mixer
from companion.sound.offer import offer, question, turn_call
from companion.sound.recordings import Recordings
from companion.sound.samples import Samples, seconds_of
from companion.sound.script import BREATH, Effect, Line
from companion.sound.voices import Words
from companion.table.game import Game
from companion.table.playback import Shown
from companion.table.preferences import Preferences

WAIT_FOR_PIPER = 0.3
"""A sentence that need not start on an instant gives Piper this long, before espeak says it."""
LONGEST_TELLING = 45.0
"""No bot waits longer for the voice, so a voice that is stuck cannot stop the game."""
_NEVER = float("-inf")
_NUMBERS = ("sound.face", "sound.count")


def _is_tap(old: Shown, new: Shown) -> bool:
    """Whether the buttons have changed what is chosen. A question's first answer is chosen by nobody."""
    is_stirred = new.stirred != old.stirred and (new.guide.answer is None or old.guide.answer is not None)
    return is_stirred or bool(new.guide.card and new.guide.prompt != old.guide.prompt)


class Narrator:
    """One thread calls all of this. Its times are those at which a sound will be heard."""

    def __init__(
        self, shown: Shown, preferences: Preferences, commentary: Commentary, recordings: Recordings
    ) -> None:
        self._preferences, self._commentary, self._recordings = preferences, commentary, recordings
        self.mixer = Mixer()
        self._instructions = Instructions()
        self._shown = shown
        self._effects: deque[Effect] = deque()
        self._story: deque[Line] = deque()
        """The lines of the last change that have yet to be said."""
        self._news: list[Phrase] = []
        self._offer: list[Phrase] = []
        self._offered: list[Phrase] = []
        """The part of the offer that has been said."""
        self._saying: Line | None = None
        self._free_at = self._changed_at = _NEVER
        self._awaited: tuple[Words, float] | None = None
        """The words that Piper is being given time for, and since when."""
        self._given_to_piper = 0.0
        """The seconds that this step has waited for Piper. No line is dropped on their account."""
        # What each of the three lists of lines for the voices was last worked out from.
        self._wanted_for: object = None
        self._ahead_for: object = None
        self._fixed_for: object = None
        self._read_offer()

    def is_busy(self, now: float) -> bool:
        """Whether anything is sounding, or is still to come without another change."""
        waiting = self._effects or self._story or self._waiting_phrases(now)
        return bool(waiting) or now < self._shown.ends or not self.mixer.is_silent

    def is_telling(self, now: float) -> bool:
        """Whether there is more to say about the game, which a bot waits for. Any thread may ask."""
        has_words = self._story or self._waiting_phrases(now) or self.mixer.is_speaking
        is_in_time = now < self._shown.ends + LONGEST_TELLING
        return bool(has_words) and is_in_time and self._preferences.speech and not self._shown.guide.card

    def with_time_to_speak(self, game: Game, beats: tuple[Beat, ...]) -> tuple[Beat, ...]:
        """The beats, long enough for their sayings. Any thread may ask."""
        if not self._preferences.speech or self._preferences.pace == "instant":
            return beats

        def seconds_for(say: Phrase) -> float:
            return self._recordings.seconds_for(self._commentary.words(Line(say), ahead=True))

        return script.with_time_to_speak(game, beats, seconds_for)

    def reminder_at(self) -> float | None:
        """When an instruction is given again, if nobody has done anything by then."""
        patience = self._instructions.patience
        return patience and max(self._free_at, self._changed_at, self._shown.ends) + patience

    def follow(self, shown: Shown, now: float) -> bool:
        """Takes in a change. It gives True if the change must be heard at once."""
        old, self._shown = self._shown, shown
        if shown is old:
            if (due := self.reminder_at()) and now >= due and not self.is_busy(now):
                self._instructions.remind()
                self._offered = offer(shown)
                self._read_offer()
            return False
        self._changed_at, offered = now, self._offered
        is_new_change = shown.snapshot.change.id != old.snapshot.change.id
        if is_new_change:
            self._instructions.update([])
        self._read_offer()
        if shown.pace == "instant":
            self._cut()
            self._effects.clear()
            self._news.clear()
            return old.pace != "instant"
        knocked = self._hear_knock(old.asking, shown.asking)
        saying = self._saying if self.mixer.is_speaking else None
        if is_new_change:
            self._begin(saying)
        elif shown.speed != old.speed:
            self._cut()
        elif _is_tap(old, shown):
            if not (saying and saying.say in self._question()):  # A tap does not stop a question.
                self._cut()
            self.mixer.play(effect("click"))
        elif shown.ignored_throws != old.ignored_throws:
            self.mixer.play(effect("shrug"))
        elif saying and saying.say in offered and saying.say not in self._offer:
            self._cut()
        else:
            return knocked
        return True

    def announce(self, say: Phrase, tune: str | None) -> None:
        """Says something that a phone has asked to hear, at any pace, as soon as the move has been told."""
        if not self._story:
            self._cut()
        self._news = [say]
        if tune:
            self.mixer.play(effect(tune))

    def block(self, at: float) -> Samples:
        """The block of sound that will be heard from the time `at`."""
        shown, middle = self._shown, at + BLOCK_SECONDS / 2
        into_step = shown.played + (middle - shown.started) * shown.speed
        while self._effects and self._effects[0].at <= into_step:
            due = self._effects.popleft()
            if due.at >= into_step - script.ON_TIME * shown.speed:
                self.mixer.play(effect(due.name))
        while self._story and self._latest_start(self._story[0]) < into_step:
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
        shown, preferences = self._shown, self._preferences
        lines = [*self._story, *map(Line, self._news), *map(Line, self._offer)] if preferences.speech else []
        if (shown, lines) != self._wanted_for:
            self._wanted_for = (shown, lines)
            self._recordings.want([self._commentary.words(line) for line in lines])
        game, outlook = shown.snapshot.game, (shown.snapshot.version, shown.pace, preferences.language)
        if outlook != self._ahead_for and game and preferences.speech and shown.pace != "instant":
            self._ahead_for = outlook
            self._recordings.make_ahead(self._words_ahead(game, shown.pace))

    def _words_ahead(self, game: Game, pace: str) -> Iterator[Words]:
        """The bare numbers come first. The plain voice's thread runs this, when it has the time."""
        words = partial(self._commentary.words, ahead=True)
        lines = sorted(script.next_lines(game, pace), key=lambda line: line.say.key not in _NUMBERS)
        yield from map(words, lines)
        if self._fixed_for != (game.id, self._preferences.language):
            self._fixed_for = (game.id, self._preferences.language)
            self._recordings.leave_for_piper(map(words, script.fixed_lines(game)))

    def _latest_start(self, line: Line) -> float:
        return line.until if line.within else line.until + self._given_to_piper

    def _question(self) -> list[Phrase]:
        game = self._shown.snapshot.game
        return question(game) if game and not self._shown.guide.card else []

    def _read_offer(self) -> None:
        is_silent = self._shown.pace == "instant"
        self._instructions.update([] if is_silent else instructions_in(self._shown))
        self._offer = [] if is_silent else [*offer(self._shown), *self._instructions.to_say()]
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

    def _begin(self, saying: Line | None) -> None:
        """A new change stops the voice, but a saying goes on to its end over the next roll."""
        _, game, change = self._shown.snapshot
        if not (change.kind == "step" and saying and saying.whole):
            self._cut()
        if game and change.kind == "start":
            self._instructions.new_game(seat.name for seat in game.seats if not seat.bot)
        self._given_to_piper = 0.0
        effects, lines = self._commentary.script_for(self._shown)
        self._effects, self._story, self._offered = deque(effects), deque(lines), []

    def _start(self, line: Line, now: float) -> bool:
        """Starts the line if the voice is free and the line is ready. With speech off it is passed over."""
        if not self._preferences.speech:
            return True
        if not line.within and (self.mixer.is_speaking or now < self._free_at):
            return False
        if line.within and self.mixer.is_speaking and now < self._free_at:
            return False
        words = self._commentary.words(line)
        if (recording := self._recordings.get(words)) is None:
            if words not in self._recordings.wanted:  # They have changed, as when someone has a new name.
                self._wanted_for = None
            self._recordings.wake_plain()
            return False
        is_urgent = line.within or words.text.isdigit()  # Such as the count of a real die.
        if recording.stand_in and not is_urgent and not self._has_waited(words, now):
            return False
        if recording.samples:
            self.mixer.say(recording.samples)
            pause = -2 * BLOCK_SECONDS if line.within else BREATH  # One count may tread on the last.
            self._saying, self._free_at = line, now + seconds_of(recording.samples) + pause
        return True

    def _has_waited(self, words: Words, now: float) -> bool:
        if self._awaited is None or self._awaited[0] != words:
            self._awaited = (words, now)
            self._given_to_piper += WAIT_FOR_PIPER + 2 * BLOCK_SECONDS
        return now >= self._awaited[1] + WAIT_FOR_PIPER

    def _start_waiting(self, phrase: Phrase, now: float) -> None:
        if not self._start(Line(phrase), now):
            return
        if self._news:
            del self._news[0]
            return
        self._offered.append(phrase)
        game = self._shown.snapshot.game
        if game and not game.waits_for_pawns and [phrase] == turn_call(game, self._shown.beats):
            self.mixer.play(effect("turn"))
