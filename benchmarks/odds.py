"""Whether a simulated chart keeps within the margin that it states.

It charts whole four-player games as the table does, and then plays some of their positions out thousands of
times. Give a number, as in `python -m benchmarks.odds 3`, to chart that many games of each kind.
"""

import math
import random
import sys
import time

from companion.bots.games import people_match
from companion.bots.odds.course import positions_of, sampled_course
from companion.bots.odds.sampling import Tally
from companion.bots.odds.work import finish
from companion.rules.game import Action, P, Rules
from companion.rules.record import Record, rules_for
from companion.rules.safe_point import SHORT_GAME

GAMES = {"Safe Point": ("safe-point", {}), "the short game": ("safe-point", SHORT_GAME), "Ludo": ("ludo", {})}
POSITIONS_A_CHART = 10
GAMES_A_POSITION = 1500
GOAL_MARGIN = 0.06
GOAL_WITHIN = 0.95


def errors_of_a_chart(rules: Rules[P], seed: int) -> tuple[float, list[float]]:
    """The chart's stated margin, and how far its chances are from those of the long simulations."""
    match = people_match(rules, f"benchmark {seed}")
    actions: list[Action] = []
    match.play(rules.start(), to_end=False, actions=actions)
    positions = finish(positions_of(Record(rules, [""] * rules.players, actions)))
    chart = finish(sampled_course(rules, positions, time.process_time, seed))
    errors = []
    for index in random.Random(seed).sample(range(len(positions) - 1), POSITIONS_A_CHART):
        tally = Tally(rules.players)
        for _ in range(GAMES_A_POSITION):
            tally.count(match.play(positions[index], to_end=False))
        pairs = zip(chart["win"][index] or [], tally.chances()["win"], strict=True)
        errors += [abs(charted - found) for charted, found in pairs]
    return chart["margin"], errors


def main(charts: int = 2) -> int:
    print(f"Charts (goals: ±{100 * GOAL_MARGIN:.0f} points, and {GOAL_WITHIN:.0%} of chances inside)")
    met = True
    for title, (name, options) in GAMES.items():
        results = [errors_of_a_chart(rules_for(name, None, 4, options), seed) for seed in range(charts)]
        widest = max(margin for margin, _ in results)
        inside = [error <= margin for margin, errors in results for error in errors]
        errors = [error for _, errors in results for error in errors]
        usual = math.hypot(*errors) / math.sqrt(len(errors))
        print(
            f"  {title}: margin {100 * widest:.1f}, {sum(inside)} of {len(inside)} chances inside it, "
            f"root mean square error {100 * usual:.1f}, worst {100 * max(errors):.1f}",
            flush=True,
        )
        met &= widest <= GOAL_MARGIN and sum(inside) >= GOAL_WITHIN * len(inside)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:2])))
