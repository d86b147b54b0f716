"""One piece alone on a race board: where it can go, and exactly how many rolls it needs."""

from collections.abc import Mapping, Sequence

from companion.rules.game import USUAL_ANSWERS
from companion.rules.race import Race, RacePosition

Routes = Mapping[int, tuple[int | None, ...]]
"""For each space that a piece can rest on, the equally likely ends of one roll. None is the win."""


def routes(rules: Race, answers: Sequence[bool] = USUAL_ANSWERS) -> Routes:
    """`answers` are the equally likely answers to any question."""
    alone = Race(rules.name, rules.board, 1, {"last_roll_wins": rules.last_roll_wins})
    found: dict[int, tuple[int | None, ...]] = {}
    waiting = [rules.board.start]
    while waiting:
        space = waiting.pop()
        if space not in found:
            stops = [alone.roll(RacePosition(0, (space,), (0,)), faces) for faces in alone.throws]
            ends = [alone.answer(stop, right) if stop.asking else stop for stop in stops for right in answers]
            found[space] = tuple(None if end.ranking else end.spaces[0] for end in ends)
            waiting += {target for target in found[space] if target is not None}
    return found


def rolls_left(ways: Routes) -> dict[int, float]:
    """The mean number of rolls from each space. The finish must be within reach of them all.

    Spaces are taken out of the chain one by one, and their exits given to the spaces that lead to them.
    Nothing is ever subtracted, so even a board that takes a billion rolls keeps its digits.
    """
    exits: dict[int, dict[int | None, float]] = {
        space: {target: targets.count(target) / len(targets) for target in targets}
        for space, targets in ways.items()
    }
    rolls = dict.fromkeys(ways, 1.0)
    order = sorted(ways, reverse=True)
    for done, space in enumerate(order, start=1):
        exits[space].pop(space, None)
        leaves = sum(exits[space].values())
        rolls[space] /= leaves
        exits[space] = {target: chance / leaves for target, chance in exits[space].items()}
        for source in order[done:]:
            if share := exits[source].pop(space, 0.0):
                rolls[source] += share * rolls[space]
                for target, chance in exits[space].items():
                    exits[source][target] = exits[source].get(target, 0.0) + share * chance
    for space in reversed(order):
        rolls[space] += sum(chance * rolls[to] for to, chance in exits[space].items() if to is not None)
    return rolls
