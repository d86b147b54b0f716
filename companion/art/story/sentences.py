"""A plain sentence for each event. A game that has better words for one gives them in its `GameKind`."""

from collections.abc import Sequence
from typing import assert_never

from companion.base.text import Phrase
from companion.rules import events as happened
from companion.rules.game import TWO_DICE, Rules


def sentence(names: Sequence[str], event: happened.Event) -> Phrase:
    if isinstance(event, happened.ZombiesAdvanced):
        left = event.rounds_left
        return Phrase("event.zombies", count=left) if left else Phrase("event.overrun")
    if isinstance(event, happened.Drawn):
        return Phrase("event.drawn")
    name = names[event.player]
    match event:
        case happened.Rolled(face=face) if face in TWO_DICE:
            first, second = Rules.faces_of(face)
            return Phrase("event.rolled_two", name=name, first=first, second=second, sum=first + second)
        case happened.Rolled(face=face):
            return Phrase("event.rolled", name=name, face=face)
        case happened.Moved(path=path):
            return Phrase("event.walked", name=name, target=path[-1])
        case happened.Bounced(path=path):
            return Phrase("event.bounced", name=name, source=path[0], target=path[-1])
        case happened.Visited(space=space):
            return Phrase("event.visited", title=Phrase("space.number", number=space))
        case happened.Jumped(source=source, target=target):
            return Phrase("event.jumped" if target > source else "event.sent_back", name=name, target=target)
        case happened.Swapped(other=other, target=target):
            return Phrase("event.swapped", name=name, other=names[other], target=target)
        case happened.Delayed(turns=turns):
            return Phrase("event.delayed", name=name, count=turns)
        case happened.Missed(left=left):
            return (
                Phrase("event.missed", name=name, count=left)
                if left
                else Phrase("event.missed_last", name=name)
            )
        case happened.RollsAgain():
            return Phrase("event.again", name=name)
        case happened.CannotMove(obstacle=obstacle):
            return Phrase(f"event.cannot_move.{obstacle}", name=name)
        case happened.Captured(rival=rival):
            return Phrase("event.captured", name=name, other=names[rival])
        case happened.Blockaded():
            return Phrase("event.blockaded", name=name)
        case happened.Stuck(turns=turns):
            return Phrase("event.stuck", name=name, count=turns)
        case happened.Escaped():
            return Phrase("event.escaped", name=name)
        case happened.Waited():
            return Phrase("event.waited", name=name)
        case happened.Saved(count=count, total=total):
            return Phrase("event.saved", name=name, count=count, total=total)
        case happened.Won():
            return Phrase("event.won", name=name)
        case happened.Placed(place=place):
            return Phrase("event.placed", name=name, place=Phrase(f"place.{place}"))
    assert_never(event)
