"""What there is to hear, and when. It makes no sound itself, and takes its words from the game's kind.

A roll of 3 that ends on a ladder goes like this at the normal pace:

    0.00  the die rattles   "Ana rolls…
    0.66  it lands          …3."
    1.20  a hop each step   "1", "2", "3"
    2.16  a sparkle         "Ladder: Up you climb!"
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.art.story.timeline import TUMBLE_SHARE, Beat, Cue
from companion.base.text import Phrase
from companion.rules import events as happened
from companion.rules.game import AT_HOME, Choice, Move
from companion.table.game import Game
from companion.table.playback import Shown

SHORTEST_WORD = 0.25
"""No number can be said clearly in less time, so quicker steps only hop."""
ON_TIME = 0.1
"""A word that belongs to one instant, such as a step, is dropped if it cannot start within this time."""
ROLL_SENTENCE = 1.2
"""The seconds for "Ana rolls 3". It ends with its beat, so the number is not given away too soon."""
PATIENCE = 3.0
"""A sentence may wait this long after its beat for the one before it to end."""

_NUMBERS = ("sound.face", "sound.count")
_EFFECTS = {
    Cue.NOTICE: "sparkle",
    Cue.LEAP: "swap",
    Cue.SETBACK: "groan",
    Cue.STAY: "shrug",
    Cue.CAPTURE: "capture",
    Cue.GAIN: "cheer",
    Cue.THREAT: "growl",
    Cue.END: "growl",
    Cue.WIN: "fanfare",
}


class Effect(NamedTuple):
    at: float
    name: str


class Line(NamedTuple):
    """Words that start between the seconds `at` and `until` of a step, or not at all.

    Words that must be over before the next thing happens have `within` seconds to be said in.
    """

    say: Phrase
    at: float = 0.0
    until: float = PATIENCE
    within: float | None = None


def step_script(game: Game, beats: Sequence[Beat]) -> tuple[list[Effect], list[Line]]:
    """The effects and the lines of one step, each in the order of their times."""
    effects: list[Effect] = []
    lines: list[Line] = []
    counted = 0

    def on_time(say: Phrase, at: float, within: float) -> None:
        if within >= SHORTEST_WORD:
            lines.append(Line(say, at, at + ON_TIME, round(within, 2)))

    for beat in beats:
        event, at, lasts = beat.event, beat.at, beat.lasts
        effect: str | None = _EFFECTS.get(beat.cue, "click")
        until: float | None = at + lasts + PATIENCE
        match event:
            case happened.Rolled(player=player, face=dots):
                tumble = lasts * TUMBLE_SHARE
                effects += [Effect(at, "tumble"), Effect(at + tumble, "landed")]
                said_in = min(lasts, ROLL_SENTENCE)
                on_time(
                    Phrase("sound.rolls", name=game.names[player], face=dots), at + lasts - said_in, said_in
                )
                # The number alone is heard if the sentence came too late, or could not fit.
                on_time(Phrase("sound.face", face=dots), at + tumble, lasts - tumble)
                effect = until = None
            case happened.Moved(path=path) if path[0] == AT_HOME:
                effect = "up"
            case happened.Moved(path=path) | happened.Bounced(path=path):
                steps = len(path) - 1
                for step in range(steps):  # The count goes on through a bounce, as a child's does.
                    counted += 1
                    effects.append(Effect(at + step * lasts / steps, "hop"))
                    on_time(Phrase("sound.count", number=counted), effects[-1].at, lasts / steps)
                effect = until = None
            case happened.Jumped(source=source, target=target):
                effect, until = "up" if target > source else "down", at + lasts  # The lights show it well.
            case happened.RollsAgain():
                effect = until = None  # The call of the next turn says so.
        if effect:
            effects.append(Effect(at, effect))
        if until is not None:
            lines.append(Line(game.kind.sentence(game.names, event), at, until))
    return effects, lines


def turn_call(game: Game, events: Sequence[happened.Event]) -> list[Phrase]:
    """Who is to act, after a step with these events. After the last step, what decided the game."""
    if game.is_over:
        verdict = game.kind.verdict(game.names, game.position)
        return [verdict] if verdict else []
    if game.paused:
        return [Phrase("ui.turn.paused")]
    seat = game.seats[game.mover]
    if seat.bot:
        return []  # "Robot rolls" follows at once.
    if game.position.legal:
        return [Phrase("ui.turn.choose", name=seat.name)]
    again = any(isinstance(event, happened.RollsAgain) for event in events)
    return [Phrase("sound.again" if again else "ui.turn.yours", name=seat.name)]


def describe(game: Game, move: Move) -> Phrase:
    """What a move would do. It has a number, so that a child can count the taps to it."""
    rules, position = game.rules, game.position
    does, *more = game.kind.consequences(game.names, position, move)
    for phrase in more:
        does = Phrase("sound.and", first=does, second=phrase)
    number = rules.distinct_moves(position).index(rules.same_as(position)[move]) + 1
    return Phrase("sound.move", number=number, does=does)


def offer(shown: Shown) -> list[Phrase]:
    """What the table says while it waits.

    That is why a person had no choice, whose turn it is, the chosen move, and what the buttons do.
    """
    game, guide = shown.snapshot.game, shown.guide
    prompt = [guide.prompt] if guide.prompt else []
    if game is None or guide.card:
        return prompt
    move = None if game.paused else shown.highlight
    chosen = [] if move is None else [describe(game, move)]
    change = shown.snapshot.change
    is_persons_step = change.kind == "step" and game.last and not game.last.by_bot and not game.is_over
    why = game.why_forced() if is_persons_step else None
    return [*([why] if why else []), *turn_call(game, change.events), *chosen, *prompt]


def next_lines(game: Game, pace: str) -> Iterator[Line]:
    """All that the next step may say, whatever is rolled or chosen, so that it can be made ready."""
    if game.is_over:
        return
    for action in game.rules.actions(game.position):
        later, events = game.after([action])
        yield from step_script(game, game.kind.beats(events, pace))[1]
        yield from map(Line, turn_call(later, events))
        is_forced = len(game.rules.distinct_moves(later.position)) == 1
        if is_forced and (why := game.kind.why_forced(game.names, later.position)):
            yield Line(why)
        for move in later.position.legal:  # The table plays a forced move in the same step.
            yield Line(describe(later, move))
            moved = later.rules.apply(later.position, Choice(move))[1]
            yield from step_script(game, game.kind.beats(moved, pace))[1]


def outlook(game: Game, pace: str) -> Iterator[Line]:
    """The lines to make ahead, the most useful first: bare numbers, the next step, and every saying."""
    yield from sorted(next_lines(game, pace), key=lambda line: line.say.key not in _NUMBERS)
    explanations = map(game.kind.explain, game.kind.layout.spaces)
    yield from (Line(about.announcement()) for about in explanations if about.saying)
