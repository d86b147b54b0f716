"""Puts the strong bot's reason for a move into words."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.base.text import Phrase
from companion.games.safe_point.judgement import judge
from companion.games.teams import Judgement
from companion.rules.events import Captured, Escaped, Event, Saved, Stuck
from companion.rules.game import Move
from companion.rules.safe_point import LAB, RING, Blockaded, SafePoint, SafePosition


class _Trial(NamedTuple):
    after: SafePosition
    events: list[Event]
    judgement: Judgement

    def has(self, kind: type[Event]) -> bool:
        return any(isinstance(event, kind) for event in self.events)


def reason(rules: SafePoint, position: SafePosition, move: Move, names: Sequence[str]) -> Phrase:
    """Names the part of the judgement in which `move` gains most on the next best move."""
    player = position.turn
    assert player is not None

    def tried(move: Move) -> _Trial:
        events: list[Event] = []
        after = rules.move(position, move, events)
        return _Trial(after, events, judge(rules, after, player))

    chosen = tried(move)
    if any(
        isinstance(event, Saved) and event.count == len(position.steps[player]) for event in chosen.events
    ):
        return Phrase("hint.last")
    if len(rules.distinct_moves(position)) == 1:
        return Phrase("hint.only")
    others = [other for other in map(tried, position.legal) if other.judgement != chosen.judgement]
    second = max(others, key=lambda other: sum(other.judgement), default=chosen)
    if move == "wait":
        is_shelter = chosen.judgement.safety > second.judgement.safety
        return Phrase("hint.wait_safe" if is_shelter and any(chosen.after.stuck[player]) else "hint.wait")

    now, team = judge(rules, position, player), position.steps[player]
    source, target = team[move], chosen.after.steps[player][move]
    captured = [names[event.rival] for event in chosen.events if isinstance(event, Captured)]
    gains = {part: getattr(chosen.judgement, part) - getattr(second.judgement, part) for part in now._fields}
    for part in sorted((part for part in gains if gains[part] > 1e-9), key=lambda part: -gains[part]):
        # A move may mend something, or only do less harm than the next best.
        mends = getattr(chosen.judgement, part) > getattr(now, part)
        match part:
            case "rivals" | "safety" if captured:
                return Phrase("hint.capture", other=captured[0])
            case "progress" | "safety" if chosen.has(Saved) and mends:
                return Phrase("hint.safe")
            case "progress" | "safety" if source < RING <= target and mends:
                return Phrase("hint.corridor")
            case "progress" if source == LAB:
                return Phrase("hint.leave_lab")
            case "progress":
                is_ahead = source < RING and not any(source < step < RING for step in team)
                return Phrase("hint.leader" if is_ahead else "hint.best_use")
            case "safety" if chosen.has(Blockaded):
                return Phrase("hint.blockade")
            case "safety" if mends:
                return Phrase("hint.hide" if chosen.has(Stuck) else "hint.flee")
            case "safety":
                return Phrase("hint.careful")
            case "chase":
                return Phrase("hint.chase" if mends else "hint.lurk")
            case "freedom" if chosen.has(Escaped):
                return Phrase("hint.escape")
            case "freedom" if second.has(Stuck) and not chosen.has(Stuck):
                return Phrase("hint.avoid_mud")
    return Phrase("hint.best_use")
