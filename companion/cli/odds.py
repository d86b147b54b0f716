"""`companion odds`: each player's chance of winning a game from its start."""

import argparse
import json

from companion.base import fields
from companion.bots.games import people_match
from companion.bots.odds.answers import StartingChances
from companion.bots.odds.duel import explore, is_duel
from companion.bots.odds.sampling import Tally
from companion.bots.odds.work import finish
from companion.cli.game_flags import add_game_arguments, chosen_rules
from companion.cli.progress import game_numbers
from companion.games.registry import kind_of
from companion.rules.game import P, Rules

USUAL_GAMES = 40_000
USUAL_ROLLS = 3_000_000
"""Unless told how many games to play, it stops at whichever of these comes first."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--players", metavar="N", type=int, default=2, help="default 2; a race also takes 1")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.add_argument("--games", metavar="N", type=int, help="how many to play, if it must be simulated")
    parser.add_argument("--seed", metavar="S", type=int, default=0, help="of the simulated die; default 0")
    add_game_arguments(parser)


def _exact(rules: Rules[P]) -> StartingChances | None:
    if rules.players == 1 and (rolls := kind_of(rules).rolls_alone()):
        return StartingChances(win=[1.0], draw=0.0, exact=True, margin=0.0, mean_rolls=rolls)
    equations = finish(explore(rules)) if is_duel(rules) else None
    duel = finish(equations.solve()) if equations else None
    rolls = finish(equations.mean_rolls()) if equations and duel else None
    if duel is None or rolls is None:
        return None
    start = duel.chances(rules.start())
    return StartingChances(win=start["win"], draw=start["draw"], exact=True, margin=0.0, mean_rolls=rolls)


def _simulated(rules: Rules[P], games: int | None, seed: int) -> StartingChances:
    if games is None:
        trial = people_match(rules, "trial")
        for _ in range(20):
            trial.play(rules.start())
        games = max(100, min(USUAL_GAMES, round(USUAL_ROLLS * 20 // trial.rolls, -2)))
    match, tally = people_match(rules, seed), Tally(rules.players)
    with game_numbers(games) as numbers:
        for _ in numbers:
            tally.count(match.play(rules.start()))
    return StartingChances(**tally.chances(), mean_rolls=match.rolls / games, games=games)


def _percent(chance: float, decimals: int) -> str:
    """A chance that is not quite none, or not quite certain, is never rounded to 0 % or 100 %.

    >>> _percent(0.5046, 1), _percent(0.0002, 1), _percent(0.9998, 1)
    ('50.5 %', 'under 0.1 %', 'over 99.9 %')
    """
    least = 10**-decimals
    shown = min(100 - least, max(least, 100 * chance))
    word = "under " if shown > 100 * chance else "over " if shown < 100 * chance else ""
    return f"{word}{shown:.{decimals}f} %"


def run(arguments: argparse.Namespace) -> int:
    rules = chosen_rules(arguments, arguments.players)
    if arguments.games is not None:
        fields.whole(arguments.games, "--games", 1, 10**9)
    odds = _exact(rules) or _simulated(rules, arguments.games, arguments.seed)
    if arguments.json:
        print(json.dumps(odds))
        return 0
    decimals = 7 if odds["exact"] else 1
    if rules.players > 1:
        for number, chance in enumerate(odds["win"], start=1):
            print(f"Player {number} wins {_percent(chance, decimals)} of games.")
    elif odds["exact"]:
        decimals = 10  # Solved directly, so it has more good digits than a duel.
    if odds["draw"]:
        print(f"Nobody wins {_percent(odds['draw'], decimals)} of games.")
    print(f"A game takes {odds['mean_rolls']:.{decimals}f} rolls on average.")
    if odds["exact"]:
        print("This figure is exact." if rules.players == 1 else "These figures are exact.")
    else:
        play = ", played as people usually choose" if kind_of(rules).has_choices else ""
        within = f"each chance is within {100 * odds['margin']:.1f} points (95 % sure)"
        print(f"From {odds['games']:,} simulated games{play}: {within}.")
    return 0
