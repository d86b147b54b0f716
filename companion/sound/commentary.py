"""Chooses the sound effects and the sentences for each thing that happens at the table.

    effects, lines = commentary.script_for(shown)    # After a roll: the die's rattle, and what was rolled.
    commentary.words(lines[0])                       # That sentence, as the voice will read it out.

It counts how often each sentence has come up, so that the wording varies and a rule is explained only the
first few times. Now and then it adds a remark on how the game is going. It plays nothing itself.
"""

from collections import Counter
from collections.abc import Iterable

from companion.art.story.timeline import Beat, Cue
from companion.base.text import Phrase
from companion.sound import remarks, script
from companion.sound.instructions import TIMES_TO_LEARN
from companion.sound.offer import offer
from companion.sound.pronouncing import with_spoken_names
from companion.sound.script import PATIENCE, Effect, Line
from companion.sound.voices import Words
from companion.sound.wording import worded
from companion.store.past_games import PastGames
from companion.table.game import Game
from companion.table.playback import Shown
from companion.table.preferences import Preferences
from companion.table.table import Table

ROUNDS_BETWEEN_REMARKS = 3
MOST_OF_ONE_REMARK = 3
"""In one game."""


class Commentary:
    """One thread calls `script_for`. Any thread may ask for `words`."""

    def __init__(self, table: Table, past: PastGames, preferences: Preferences) -> None:
        self._table, self._past, self._preferences = table, past, preferences
        self._said: Counter[str] = Counter()
        """How many changes before this one had each key among their lines."""
        self._said_by_next: Counter[str] = Counter()
        self._steps_since_remark = 0
        self._remarks: Counter[str] = Counter()

    def script_for(self, shown: Shown) -> tuple[list[Effect], list[Line]]:
        """The effects and the lines for a change that has just been made."""
        _, game, change = shown.snapshot
        self._said = self._said_by_next
        effects: list[Effect] = []
        lines = [Line(change.say)] if change.say else []
        if game and change.kind == "step":
            effects, lines = script.step_script(game, shown.beats)
            afterwards = filter(None, [self._why_forced(game), self._remark(game, shown.beats)])
            at = next((beat.at for beat in shown.beats if beat.cue == Cue.WIN), shown.seconds)
            lines += [Line(say, at, shown.seconds + 2 * PATIENCE) for say in afterwards]
        elif change.kind == "start":
            self._remarks.clear()
            effects, lines = [Effect(0, "cheer")], [Line(Phrase("ui.story.opening"))]
        elif change.kind == "undo":
            effects = [Effect(0, "back")]
        keys = {line.say.key for line in lines} | {phrase.key for phrase in offer(shown)}
        self._said_by_next = self._said + Counter(keys)
        return effects, lines

    def words(self, line: Line, *, ahead: bool = False) -> Words:
        """With `ahead`, the words that the line would have at the next change."""
        game, language = self._table.snapshot.game, self._preferences.language
        say = with_spoken_names(line.say, game.seats if game else (), self._table.people)
        said = self._said_by_next if ahead else self._said
        return Words(worded(say, language, said[say.key]), language, line.within)

    def _why_forced(self, game: Game) -> Phrase | None:
        """A person who had no choice is told why, until the family knows that rule."""
        why = None if game.is_over or (game.last and game.last.by_bot) else game.why_forced()
        return why if why and self._said[why.key] < TIMES_TO_LEARN else None

    def _remark(self, game: Game, beats: Iterable[Beat]) -> Phrase | None:
        if any(beat.cue == Cue.WIN for beat in beats):
            return remarks.on_the_record(game, self._past, self._table.people)
        self._steps_since_remark += 1
        if self._steps_since_remark < ROUNDS_BETWEEN_REMARKS * len(game.seats):
            return None
        remark = remarks.on_the_step(game)
        if remark is None or self._remarks[remark.key] >= MOST_OF_ONE_REMARK:
            return None
        self._remarks[remark.key] += 1
        self._steps_since_remark = 0
        return remark
