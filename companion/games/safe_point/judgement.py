"""How good a Safe Point position is for one team. The bots try each legal move, and judge what it leaves.

The weights were fitted by policy gradient, over games against random players and against the bot itself.
`python -m benchmarks.strength` measures what a change to them does.
"""

from companion.games.teams import Judgement
from companion.rules.game import FACES, Move
from companion.rules.safe_point import FULL_TEAM, LAB, MUD_BLOCKS, RING, SAFE, SafePoint, SafePosition

WORTH = (*(34 + step + 0.022 * step**2 for step in range(RING)), 120.6, 120.7, 120.8, 120.9, 121.5, 0.0)
"""A scientist's worth on each step. The lab comes last, so that LAB indexes it."""
RISK = (0.0, *(0.13,) * 6, *(0.02,) * 6, *(0.0,) * (RING - 13))
"""The share of its worth that a scientist stands to lose to a rival this many blocks behind."""
DOOR_RISK = 0.12
CHASE = 0.043
MUD = 1.5
RIVAL = 0.64
LEADING_RIVAL = 0.00117
ZOMBIE_HASTE = 150.0


def judge(rules: SafePoint, position: SafePosition, player: int) -> Judgement:
    team, held = position.steps[player], position.stuck[player]
    on_ring = [step for step in team if LAB < step < RING]
    free = [step for step, stuck in zip(team, held, strict=True) if LAB < step < RING and not stuck]
    exposed = [step for step in free if team.count(step) == 1]
    rivals = safety = chase = 0.0
    for rival, others in enumerate(position.steps):
        if rival == player:
            continue
        door = (rules.doors[rival] - rules.doors[player]) % RING
        worth = WORTH[SAFE] * (FULL_TEAM - len(others))  # A smaller team is as if the rest were safe.
        for other in others:
            worth += WORTH[other]
            if LAB < other < RING:
                place = (door + other) % RING
                for step in exposed:
                    gap = (step - place) % RING
                    if other + gap < RING:  # Otherwise the rival turns into its corridor first.
                        safety -= RISK[gap] * WORTH[step]
                for step in on_ring:
                    if 0 < place - step <= 6:
                        chase += CHASE * WORTH[other]
        rivals -= worth * (RIVAL + LEADING_RIVAL * worth) / (rules.players - 1)
        if door in exposed and LAB in others:
            safety -= DOOR_RISK * WORTH[door]
    progress = sum(WORTH[step] for step in team)
    if rules.zombie_rounds:  # When the time runs out, only those inside count.
        progress += ZOMBIE_HASTE * team.count(SAFE) / (1 + rules.zombie_rounds - position.rounds)
    freedom = -MUD * sum(held) * (1 if free else 2)  # With nobody else to move, rolls are wasted as well.
    return Judgement(progress, rivals, safety, chase, freedom)


def _appeal(source: int, face: int) -> int:
    """How much a person likes a move that captures nobody."""
    if source == LAB:
        return 100
    if source >= RING:
        return 10 if source + face >= SAFE else -10  # It is out of danger already.
    if source + face >= RING:
        return 150
    return source - (50 if source + face in MUD_BLOCKS else 0)


_APPEALS = {face: tuple(_appeal(source, face) for source in (*range(SAFE + 1), LAB)) for face in FACES}
_CAPTURE_APPEAL = 300


def usual_move(rules: SafePoint, position: SafePosition) -> Move:
    """A person's rule of thumb: capture, get to safety, leave the lab, or else run with the front one.

    The odds call it millions of times, so it looks each move up and tries none of them out.
    """
    player, steps, stuck, _, _, _, face, legal, _ = position
    assert player is not None
    team, appeals, rivals = steps[player], _APPEALS[face], rules.rivals[player]
    best, most = legal[0], -100
    for move in legal:
        if isinstance(move, int):
            source = team[move]
            appeal, target = appeals[source], 0 if source == LAB else source + face
            for rival, door in rivals if target < RING else ():
                if (step := (target - door) % RING) in steps[rival]:
                    appeal += 0 if stuck[rival][steps[rival].index(step)] else _CAPTURE_APPEAL
            if appeal > most:
                best, most = move, appeal
    return best
