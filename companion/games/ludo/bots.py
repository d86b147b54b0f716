"""How good a Ludo position is for one team, what people usually play, and why a hint is the best move."""

from collections.abc import Sequence

from companion.base.text import Phrase
from companion.games.teams import Judgement
from companion.rules.game import Move
from companion.rules.ludo import RING, YARD, Ludo, LudoPosition

WORTH = (*(12 + step + 0.03 * step**2 for step in range(RING)), 112.0, 114.0, 116.0, 118.0, 0.0)
"""A piece's worth on each step. The yard comes last, so that YARD indexes it."""
RISK = (0.0, *(0.16,) * 6, *(0.035,) * 6, *(0.0,) * (RING - 13))
"""The share of its worth that a piece stands to lose to a rival this many fields behind."""
START_RISK = 0.25
"""The same, for standing on the start of a rival who has a piece to bring in."""
CHASE = 0.03
RIVAL = 0.8


def judge(rules: Ludo, position: LudoPosition, player: int) -> Judgement:
    teams = position.steps
    safety = chase = 0.0
    for step in teams[player]:
        # `here` is the same field, counted from the rival's start.
        for rival, here in rules.meetings[player][step] if YARD < step < RING else ():
            if here == 0 and YARD in teams[rival]:
                safety -= START_RISK * WORTH[step]
            for other in teams[rival]:
                if YARD < other < here:
                    safety -= RISK[here - other] * WORTH[step]
                elif here < other < RING and other - here <= 6 and step + other - here < RING:
                    chase += CHASE * WORTH[other]
    worths = [sum([WORTH[step] for step in team]) for team in teams]
    rivals = -RIVAL * (sum(worths) - worths[player]) / (rules.players - 1)
    return Judgement(worths[player], rivals, safety, chase)


def usual_move(rules: Ludo, position: LudoPosition) -> Move:
    """A person's rule of thumb: capture, come home, or else run with the front one.

    The odds call it millions of times, so it tries no move out.
    """
    player, steps, _, face, legal = position
    assert player is not None
    team, meetings = steps[player], rules.meetings[player]
    best, most = legal[0], YARD
    for move in legal:
        appeal = source = team[int(move)]
        if source >= RING:
            appeal = 0  # It is out of danger already.
        elif source != YARD and source + face < RING:
            for rival, step in meetings[source + face]:
                if step in steps[rival]:
                    appeal += RING
        if appeal > most:
            best, most = move, appeal
    return best


def reason(rules: Ludo, position: LudoPosition, move: Move, names: Sequence[str]) -> Phrase:
    """Names what the move achieves, or else the part of the judgement in which it beats the next best."""
    player, after = position.turn or 0, rules.move(position, move)
    source, target = position.steps[player][int(move)], after.steps[player][int(move)]
    other_moves = (other for other in rules.distinct_moves(position) if other != move)
    others = [judge(rules, rules.move(position, other), player) for other in other_moves]
    if after.ranking:
        return Phrase("ludo.hint.last")
    if not others:
        return Phrase("hint.only")
    for rival, name in enumerate(names):
        if rival != player and after.steps[rival] != position.steps[rival]:
            return Phrase("ludo.hint.capture", other=name)
    if target >= RING:
        return Phrase("ludo.hint.home" if source < RING else "ludo.hint.room")
    now, chosen, second = judge(rules, position, player), judge(rules, after, player), max(others, key=sum)
    safer, closer = chosen.safety - second.safety, chosen.chase - second.chase
    if safer > max(0.0, closer, chosen.progress - second.progress):
        return Phrase("hint.flee" if chosen.safety > now.safety else "hint.careful")
    if closer > max(0.0, chosen.progress - second.progress):
        return Phrase("hint.chase" if chosen.chase > now.chase else "hint.lurk")
    is_ahead = not any(source < step < RING for step in position.steps[player])
    return Phrase("ludo.hint.leader" if is_ahead else "hint.best_use")
