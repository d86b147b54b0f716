"""`companion odds`: each player's chance of winning a game from its start."""

import argparse
import json
from typing import Any

from companion import fields
from companion.cli.game_flags import add_game_arguments, chosen_rules
from companion.cli.progress import game_numbers
from companion.games.race.solo import rolls_left, routes
from companion.odds.duel import solve
from companion.odds.sampling import margin, random_match
from companion.odds.work import finish
from companion.rules.game import Rules
from companion.rules.race import Race

USUAL_GAMES = 40_000
USUAL_ROLLS = 3_000_000
"""Unless told how many games to play, it stops at whichever of these comes first."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--players", metavar="N", type=int, default=2, help="default 2; a race also takes 1")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.add_argument("--games", metavar="N", type=int, help="how many to play, if it must be simulated")
    parser.add_argument("--seed", metavar="S", type=int, default=0, help="of the simulated die; default 0")
    add_game_arguments(parser)


def _exact(rules: Rules[Any]) -> dict[str, Any] | None:
    if isinstance(rules, Race) and rules.players == 1:
        win, rolls = [1.0], rolls_left(routes(rules))[rules.board.start]
    elif isinstance(rules, Race) and rules.players == 2 and (duel := finish(solve(rules))):
        win, rolls = duel.win(rules.start()), duel.mean_rolls
    else:
        return None
    return {"win": win, "mean_rolls": rolls, "exact": True, "margin": 0.0}


def _simulated(rules: Rules[Any], games: int | None, seed: int) -> dict[str, Any]:
    if games is None:
        trial = random_match(rules, "trial")
        for _ in range(20):
            trial.play(rules.start())
        games = max(100, min(USUAL_GAMES, round(USUAL_ROLLS * 20 // trial.rolls, -2)))
    match, wins = random_match(rules, seed), [0] * rules.players
    with game_numbers(games) as numbers:
        for _ in numbers:
            wins[match.play(rules.start()).ranking[0]] += 1
    win = [count / games for count in wins]
    return {
        "win": win,
        "mean_rolls": match.rolls / games,
        "exact": False,
        "margin": margin(wins),
        "games": games,
    }


def run(arguments: argparse.Namespace) -> int:
    rules = chosen_rules(arguments, arguments.players)
    if arguments.games is not None:
        fields.whole(arguments.games, "--games", 1, 10**9)
    odds = _exact(rules) or _simulated(rules, arguments.games, arguments.seed)
    if arguments.json:
        print(json.dumps(odds))
        return 0
    decimals = 7 if odds["exact"] else 1
    if rules.players == 1:
        decimals = 10  # Solved directly, so it has more good digits than a duel.
    else:
        for number, chance in enumerate(odds["win"], start=1):
            print(f"Player {number} wins {100 * chance:.{decimals}f} % of games.")
    print(f"A game takes {odds['mean_rolls']:.{decimals}f} rolls on average.")
    if odds["exact"]:
        print("This figure is exact." if rules.players == 1 else "These figures are exact.")
    else:
        play = "" if isinstance(rules, Race) else " of random play"
        within = f"each chance is within {100 * odds['margin']:.1f} points (95 % sure)"
        print(f"From {odds['games']:,} simulated games{play}: {within}.")
    return 0
