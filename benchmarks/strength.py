"""How often each Safe Point bot comes first against three random players, and how fast it plays."""

import sys
import time
from collections.abc import Mapping

from companion.bots.games import Match
from companion.odds.sampling import Z_95, standard_error
from companion.rules.safe_point import SHORT_GAME, SafePoint

GAMES = 10_000
GOAL_SHARE = 0.67
GOAL_SPEED = 20


def measure(level: str, against: str, games: int, options: Mapping[str, object] | None = None) -> bool:
    """Whether the bot meets the goals. It takes each seat in turn, and games run to the last place."""
    rules = SafePoint(4, options)
    wins, started = 0, time.process_time()
    for seat in range(4):
        match = Match(rules, [level if other == seat else against for other in range(4)], f"benchmark {seat}")
        wins += sum(match.play(rules.start()).ranking[0] == seat for _ in range(games // 4))
    speed = games / (time.process_time() - started)
    share = f"{100 * wins / games:.1f} ± {100 * Z_95 * standard_error(wins, games):.1f} %"
    game = "short game, " if options else ""
    print(
        f"  {game}{level} against three {against}: wins {share} of {games:,} games, {speed:.0f} a CPU second"
    )
    return wins / games >= GOAL_SHARE and speed >= GOAL_SPEED


def main() -> int:
    print(f"Safe Point (chance: 25%; goals for strong: {GOAL_SHARE:.0%}, {GOAL_SPEED} games a second)")
    met = measure("strong", "random", GAMES)
    measure("friendly", "random", GAMES // 5)
    measure("strong", "friendly", GAMES // 5)
    measure("strong", "random", GAMES // 5, SHORT_GAME)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
