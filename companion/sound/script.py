"""What there is to hear in a move, and when. It knows a game only by its cues and its sentences.

A roll of 3 that ends on a ladder goes like this at the normal pace:

    0.00  the die rattles   "Ana rolls…
    0.66  it lands          …3."
    1.20  a hop each step   "1", "2", "3"
    2.16  a sparkle         "Ladder: Up you climb!"
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from companion.art.story.timeline import TUMBLE_SHARE, Beat, Cue, timeline
from companion.base.text import Phrase, catalogue
from companion.rules.game import Choice
from companion.sound.offer import describe, pawn_moves, whats_due
from companion.table.game import Game

SHORTEST_WORD = 0.25
"""No number can be said clearly in less time, so quicker steps only hop."""
ON_TIME = 0.1
"""A word that belongs to one instant, such as a step, is dropped if it cannot start within this time."""
ROLL_SENTENCE = 1.2
"""The seconds for "Ana rolls 3". It ends with its beat, so the number is not given away too soon."""
PATIENCE = 3.0
"""A sentence may wait this long after its beat for the one before it to end."""
BREATH = 0.2
"""The pause before a sentence that follows another."""
ROUNDS_BETWEEN_WARNINGS, LAST_ROUNDS = 5, 3
"""A countdown is told at every fifth round, and at each of the last three."""

_BARE_JUMPS = ("event.jumped", "event.sent_back")
_HEARD_WHOLE = (Cue.NOTICE, Cue.WRONG)
"""A space's saying, and the right answer after a wrong one."""
_FLIGHTS = (Cue.LEAP, Cue.FALL)
_EFFECTS = {
    Cue.LEAP: "up",
    Cue.FALL: "down",
    Cue.CAPTURE: "capture",
    Cue.NOTICE: "sparkle",
    Cue.GAIN: "cheer",
    Cue.SETBACK: "groan",
    Cue.STAY: "shrug",
    Cue.THREAT: "growl",
    Cue.ASK: "ask",
    Cue.RIGHT: "right",
    Cue.WRONG: "wrong",
    Cue.WIN: "fanfare",
    Cue.END: "growl",
}


class Effect(NamedTuple):
    at: float
    name: str


class Line(NamedTuple):
    """Words that start between the seconds `at` and `until` of a step, or not at all.

    Words that must be over before the next thing happens have `within` seconds to be said in.
    Those that are `whole` go on over the next roll.
    """

    say: Phrase
    at: float = 0.0
    until: float = PATIENCE
    within: float | None = None
    whole: bool = False


def step_script(game: Game, beats: Sequence[Beat]) -> tuple[list[Effect], list[Line]]:
    """The effects and the lines of one step, each in the order of their times."""
    effects: list[Effect] = []
    lines: list[Line] = []
    counted = 0

    def on_time(say: Phrase, at: float, within: float) -> None:
        if within >= SHORTEST_WORD:
            lines.append(Line(say, at, at + ON_TIME, round(within, 2)))

    for beat in beats:
        cue, at, lasts = beat.cue, beat.at, beat.lasts
        if cue == Cue.ROLL:
            tumble, dots, said_in = lasts * TUMBLE_SHARE, sum(beat.faces), min(lasts, ROLL_SENTENCE)
            effects += [Effect(at, "tumble"), Effect(at + tumble, "landed")]
            rolls = Phrase("sound.rolls", name=game.names[beat.player or 0], face=dots)
            on_time(rolls, at + lasts - said_in, said_in)
            # The number alone is heard if the sentence came too late, or could not fit.
            on_time(Phrase("sound.face", face=dots), at + tumble, lasts - tumble)
        elif cue == Cue.WALK:
            steps = len(beat.motions[0].path) - 1
            for step in range(steps):  # The count goes on through a bounce, as a child's does.
                counted += 1
                effects.append(Effect(at + step * lasts / steps, "hop"))
                on_time(Phrase("sound.count", number=counted), effects[-1].at, lasts / steps)
        elif cue != Cue.AGAIN:  # The call of the next turn says so.
            effects.append(Effect(at, "swap" if len(beat.motions) > 1 else _EFFECTS[cue]))
            # A piece's flight is told only as it starts, and if the voice is free. The lights show it well.
            until = at + 2 * BREATH if cue in _FLIGHTS else at + lasts + PATIENCE
            if say := _sentence(game, beat, beats):
                lines.append(Line(say, at, until, whole=cue in _HEARD_WHOLE))
    return effects, lines


def _sentence(game: Game, beat: Beat, beats: Sequence[Beat]) -> Phrase | None:
    """None for a countdown at every round, and for what a question or a pawn's move is about to say."""
    if beat.cue == Cue.THREAT and (countdown := game.kind.countdown(game.position)):
        left = countdown.limit - countdown.played
        if left > LAST_ROUNDS and left % ROUNDS_BETWEEN_WARNINGS:
            return None
    say = game.kind.sentence(game.names, beat.event)
    leads_to_question = beat.cue == Cue.ASK or (say.key == "event.visited" and beats[-1].cue == Cue.ASK)
    return None if leads_to_question or (game.pawns and say.key in _BARE_JUMPS) else say


def with_time_to_speak(
    game: Game, beats: Sequence[Beat], seconds_for: Callable[[Phrase], float]
) -> tuple[Beat, ...]:
    """A beat lasts until its saying is over, but for the flight that may follow, which the saying covers."""
    stretched = list(beats)
    for index, beat in enumerate(beats):
        if beat.cue in _HEARD_WHOLE and (say := _sentence(game, beat, beats)):
            flight = sum(later.lasts for later in beats[index + 1 : index + 2] if later.cue in _FLIGHTS)
            needed = seconds_for(say) + BREATH - flight
            stretched[index] = beat._replace(lasts=max(beat.lasts, needed))
    return timeline(stretched, "normal")  # They are at their pace already.


def next_lines(game: Game, pace: str) -> Iterator[Line]:
    """All that the next step may say, whatever the player does, so that it can be made ready."""
    if game.is_over:
        return
    for action in game.rules.actions(game.position):
        later, events = game.after([action])
        beats = game.kind.beats(events, pace)
        yield from step_script(later, beats)[1]
        yield from map(Line, whats_due(later, beats))
        for move in later.position.legal:  # The table plays a forced move in the same step.
            yield Line(describe(later, move))
            moved, events = game.after([action, Choice(move)])
            yield from step_script(moved, game.kind.beats(events[1:], pace))[1]
            yield from map(Line, pawn_moves(moved))


def fixed_lines(game: Game) -> Iterator[Line]:
    """What is sure to be said some time: the board's sayings, and the prompts that name nothing."""
    explanations = map(game.kind.explain, game.kind.layout.spaces)
    yield from (Line(about.announcement()) for about in explanations if about.saying)
    for key, text in catalogue("en").items():
        if key.startswith(("prompt.", "brief.")) and "{" not in str(text):
            yield Line(Phrase(key))
