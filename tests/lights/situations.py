"""For each kind of event, a short game whose last step has it."""

import random
from functools import cache

from companion.boards.files import built_in_boards
from companion.games.registry import kind_of
from companion.rules import events
from companion.rules.game import Answer, Choice, Roll
from companion.rules.record import make_rules
from companion.rules.safe_point import Blockaded, Waited, ZombiesAdvanced

RACE, TEAMS, QUIZ = "stay-at-home", "safe-point", "times-tables"
QUICK = {"quick_start": True}


def search(game, options, wanted, players=2):
    """The actions of a seeded random game, up to the first step that has a `wanted` event."""
    rules = make_rules(game, players, options, built_in_boards())
    for seed in range(200):
        dice, position, actions = random.Random(seed), rules.start(), []
        while position.turn is not None:
            if rules.asks(position):
                actions.append(Answer(dice.random() < 0.5))
                position, happened = rules.apply(position, actions[-1])
            elif position.legal:
                actions.append([dice.choice(position.legal)])
                position, happened = rules.apply(position, Choice(actions[-1][0]))
            else:
                actions.append(dice.choice(rules.throws))
                position, happened = rules.apply(position, Roll(actions[-1]))
                if len(moves := rules.distinct_moves(position)) == 1:
                    position, more = rules.apply(position, Choice(moves[0]))
                    happened += more
            if any(map(wanted, happened)):
                return actions
    raise AssertionError("No game had the event.")


def _kind(event_type, **values):
    return lambda event: (
        isinstance(event, event_type) and all(getattr(event, k) == v for k, v in values.items())
    )


SITUATIONS = {
    "rolled": (RACE, {}, _kind(events.Rolled, face=5)),
    "moved": (RACE, {}, lambda event: isinstance(event, events.Moved) and len(event.path) == 7),
    "bounced": (RACE, {}, lambda event: isinstance(event, events.Bounced) and len(event.path) > 3),
    "visited": (RACE, {}, _kind(events.Visited, space=42)),
    "jumped on": (RACE, {}, _kind(events.Jumped, source=26)),
    "jumped back": (RACE, {}, _kind(events.Jumped, source=58)),
    "swapped": (RACE, {}, lambda event: isinstance(event, events.Swapped) and event.target > 25),
    "delayed": (RACE, {}, _kind(events.Delayed, turns=3)),
    "missed": (RACE, {}, _kind(events.Missed, left=2)),
    "rolls again": (RACE, {}, _kind(events.RollsAgain)),
    "won": (RACE, {}, _kind(events.Won)),
    "placed": (RACE, {"play_on": True}, _kind(events.Placed)),
    "overshot": ("snakes-and-ladders", {}, _kind(events.CannotMove)),
    "in the lab": (TEAMS, {}, _kind(events.CannotMove, obstacle="lab")),
    "in the mud": (TEAMS, QUICK, _kind(events.CannotMove, obstacle="mud")),
    "blocked": (TEAMS, QUICK, _kind(events.CannotMove, obstacle="blockade")),
    "captured": (TEAMS, QUICK, _kind(events.Captured)),
    "blockaded": (TEAMS, QUICK, _kind(Blockaded)),
    "stuck": (TEAMS, QUICK, _kind(events.Stuck)),
    "escaped": (TEAMS, QUICK, _kind(events.Escaped)),
    "waited": (TEAMS, QUICK, _kind(Waited)),
    "saved": (TEAMS, QUICK, _kind(events.Saved)),
    "zombies near": (TEAMS, {"zombie_rounds": 6}, _kind(ZombiesAdvanced, rounds_left=2)),
    "zombies in": (TEAMS, {"zombie_rounds": 6}, _kind(ZombiesAdvanced, rounds_left=0)),
    "two dice": ("goose", {}, _kind(events.Rolled, faces=(2, 5))),
    "space taken": ("goose", {}, _kind(events.CannotMove, obstacle="taken")),
    "held": ("goose", {}, _kind(events.CannotMove, obstacle="held")),
    "drawn": ("goose", {}, _kind(events.Drawn)),
    "came home": ("ludo", {}, _kind(events.Saved)),
    "asked": (QUIZ, {}, _kind(events.Asked)),
    "right": (QUIZ, {}, _kind(events.Answered, right=True)),
    "wrong": (QUIZ, {}, _kind(events.Answered, right=False)),
    "team won": (TEAMS, QUICK, _kind(events.Won)),
}


def stage_situation(bench, name):
    """Plays up to the situation at once, starts its last step at the bench's pace, and gives the beat."""
    game, options, wanted = SITUATIONS[name]
    *lead_up, last = actions_for(name)
    pace = bench.preferences.pace
    bench.preferences.change({"pace": "instant"})
    bench.start(game, 2, options).play(*lead_up)
    bench.preferences.change({"pace": pace})
    bench.wait(1.5)
    bench.frames[:-1] = []
    bench.play(last)
    return next(
        beat
        for beat in kind_of(bench.game.rules).beats(bench.table.snapshot.change.events, pace)
        if wanted(beat.event)
    )


@cache
def actions_for(name):
    return search(*SITUATIONS[name])
