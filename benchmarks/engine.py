"""Rolls a second in random four-player games, beside two other engines for games of the Ludo family.

OpenSpiel's `maedn` has the same rules as our Ludo, so the two are first checked against each other, move by
move. The others come with `pip install '.[bench]'`. Each engine is driven from Python in its quickest plain
way, and they take turns, so that a busy computer slows them alike. Time is CPU time on one core.
"""

import random
import statistics
import sys
import time
from collections.abc import Callable
from importlib.metadata import version

from companion.boards.files import find_rules
from companion.bots.games import Match, throws
from companion.rules.game import ONE_DIE, Choice, Roll
from companion.rules.ludo import YARD, Ludo

ROUNDS = 7
SECONDS_A_ROUND = 0.7
GAMES_TO_COMPARE = 300
GOALS = (("safe-point", "ludopy", 4.0), ("ludo", "open_spiel", 0.8))
"""Our game, the other engine, and how many times as fast ours should be."""

PlayGame = Callable[[], int]
"""Plays one game, and returns how many rolls it took."""


def companion(game: str) -> PlayGame:
    """The loop of `companion simulate`."""
    rules = find_rules(game, 4)
    match = Match(rules, ["random"] * 4, seed=1)

    def play() -> int:
        before = match.rolls
        match.play(rules.start())
        return match.rolls - before

    return play


def ludopy() -> PlayGame:
    import ludopy

    chance = random.Random(1).random

    def play() -> int:
        game, rolls, won = ludopy.Game(), 0, False
        while not won:
            (_, movable, *_), _ = game.get_observation()
            piece = movable[int(chance() * len(movable))] if len(movable) else -1
            won = game.answer_observation(piece)[-1]
            rolls += 1
        return rolls

    return play


def open_spiel() -> PlayGame:
    import pyspiel

    game = pyspiel.load_game("maedn", {"players": 4})
    rng = random.Random(1)
    chance, die = rng.random, throws(rng, ONE_DIE)

    def play() -> int:
        state, rolls = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(next(die)[0] - 1)
                rolls += 1
            else:
                legal = state.legal_actions()
                state.apply_action(legal[int(chance() * len(legal))])
        return rolls

    return play


def rolls_a_second(play: PlayGame) -> float:
    rolls, started = 0, time.process_time()
    while (spent := time.process_time() - started) < SECONDS_A_ROUND:
        rolls += play()
    return rolls / spent


def compare_with_open_spiel(players: int) -> int:
    """Plays the same random games in both engines, and gives the number of rolls. It raises if they differ.

    OpenSpiel's action 0 passes, 1 brings a piece in, and 2 + N moves the piece on step N.
    """
    import pyspiel

    theirs, ours, rng = (
        pyspiel.load_game("maedn", {"players": players}),
        Ludo(players),
        random.Random(players),
    )
    rolls = 0
    for game in range(GAMES_TO_COMPARE):
        state, position = theirs.new_initial_state(), ours.start()
        while (player := position.turn) is not None:
            face, rolls = rng.randint(1, 6), rolls + 1
            state.apply_action(face - 1)
            team, position = position.steps[player], ours.apply(position, Roll(face))[0]
            actions = {move: 1 if team[move] == YARD else 2 + team[move] for move in position.legal}
            if (state.current_player(), state.legal_actions()) != (
                player,
                sorted({*actions.values()}) or [0],
            ):
                raise AssertionError(f"In game {game} the engines offer different moves at {position}.")
            move = rng.choice(position.legal) if position.legal else None
            state.apply_action(actions.get(move, 0))
            position = position if move is None else ours.apply(position, Choice(move))[0]
            if state.is_terminal() != (position.turn is None):
                raise AssertionError(f"In game {game} only one engine has ended, at {position}.")
        if state.returns()[position.ranking[0]] != max(state.returns()):
            raise AssertionError(f"In game {game} the engines name different winners.")
    return rolls


def main() -> int:
    try:
        engines = {rival.__name__: rival() for rival in (ludopy, open_spiel)}
    except ImportError:
        print("The other engines are missing: pip install '.[bench]' brings them.")
        return 1
    rolls = sum(compare_with_open_spiel(players) for players in (2, 3, 4))
    print(f"Ludo agrees with OpenSpiel on all {rolls:,} rolls of {3 * GAMES_TO_COMPARE} games.")
    engines |= {game: companion(game) for game, _, _ in GOALS}
    rounds = [{name: rolls_a_second(play) for name, play in engines.items()} for _ in range(ROUNDS)]
    print(f"Random four-player games, rolls a CPU second (median of {ROUNDS} rounds):")
    met = True
    for game, rival, goal in GOALS:
        ours, theirs = (statistics.median(speeds[name] for speeds in rounds) for name in (game, rival))
        ratio = statistics.median(speeds[game] / speeds[rival] for speeds in rounds)
        print(f"  {game} {ours:,.0f}, {rival} {version(rival)} {theirs:,.0f}: {ratio:.2f}× (goal: {goal:g}×)")
        met = met and ratio >= goal
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
