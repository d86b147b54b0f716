"""A plain sentence for each event that reads the same in any game. A `GameKind` gives the others."""

from collections.abc import Sequence

from companion.base.text import Phrase
from companion.rules import events as happened


def sentence(names: Sequence[str], event: happened.Event) -> Phrase:
    match event:
        case happened.Rolled(player, (first, second)):
            return Phrase("event.rolled_two", name=names[player], first=first, second=second, sum=event.face)
        case happened.Rolled(player):
            return Phrase("event.rolled", name=names[player], face=event.face)
        case happened.Moved(player, path=path):
            return Phrase("event.walked", name=names[player], target=path[-1])
        case happened.Bounced(player, path):
            return Phrase("event.bounced", name=names[player], source=path[0], target=path[-1])
        case happened.Jumped(player, source, target):
            key = "event.jumped" if target > source else "event.sent_back"
            return Phrase(key, name=names[player], target=target)
        case happened.Swapped(player, other, target=target):
            return Phrase("event.swapped", name=names[player], other=names[other], target=target)
        case happened.Delayed(player, turns):
            return Phrase("event.delayed", name=names[player], count=turns)
        case happened.Missed(player, left=0):
            return Phrase("event.missed_last", name=names[player])
        case happened.Missed(player, left):
            return Phrase("event.missed", name=names[player], count=left)
        case happened.RollsAgain(player):
            return Phrase("event.again", name=names[player])
        case happened.CannotMove(player, obstacle):
            return Phrase(f"event.cannot_move.{obstacle}", name=names[player])
        case happened.Asked(player):
            return Phrase("event.to_answer", name=names[player])
        case happened.Answered(player, right=True):
            return Phrase("event.right", name=names[player])
        case happened.Answered(player, solution=str(solution)):
            return Phrase("event.wrong_with_answer", name=names[player], answer=solution)
        case happened.Answered(player):
            return Phrase("event.wrong", name=names[player])
        case happened.Won(player):
            return Phrase("event.won", name=names[player])
        case happened.Placed(player, place):
            return Phrase("event.placed", name=names[player], place=Phrase(f"place.{place}"))
        case happened.Drawn():
            return Phrase("event.drawn")
    raise NotImplementedError(f"The game gives no sentence for {event}.")
