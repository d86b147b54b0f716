"""How often each Safe Point and Ludo bot comes first in a game of four, and how fast it plays."""

import sys
import time

from companion.bots.games import Match
from companion.bots.odds.sampling import Z_95, standard_error
from companion.rules.game import P, Rules
from companion.rules.record import rules_for
from companion.rules.safe_point import SHORT_GAME, SafePoint

GAMES = 10_000
GOALS = {"safe-point": 0.67, "ludo": 0.60}
GOAL_SPEED = 20


def measure(rules: Rules[P], level: str, against: str, games: int, goal: float = 0.0) -> bool:
    """Whether the bot meets the goals. It takes each seat in turn, and games run to the last place."""
    wins, started = 0, time.process_time()
    for seat in range(4):
        match = Match(rules, [level if other == seat else against for other in range(4)], f"benchmark {seat}")
        wins += sum(match.play(rules.start()).ranking[0] == seat for _ in range(games // 4))
    speed = games / (time.process_time() - started)
    share = f"{100 * wins / games:.1f} ± {100 * Z_95 * standard_error(wins, games):.1f} %"
    game = "short game, " if rules.options else ""
    print(
        f"  {game}{level} against three {against}: wins {share} of {games:,} games, {speed:.0f} a CPU second"
    )
    return wins / games >= goal and speed >= GOAL_SPEED


def main() -> int:
    met = True
    for name, goal in GOALS.items():
        rules = rules_for(name, None, 4)
        print(f"{rules.title} (chance: 25%; goals for strong: {goal:.0%}, {GOAL_SPEED} games a second)")
        met &= measure(rules, "strong", "random", GAMES, goal)
        measure(rules, "friendly", "random", GAMES // 5)
        measure(rules, "strong", "friendly", GAMES // 5)
        if isinstance(rules, SafePoint):
            measure(SafePoint(4, SHORT_GAME), "strong", "random", GAMES // 5)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
