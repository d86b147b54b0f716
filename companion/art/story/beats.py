"""The beat for each event that games share. A game gives its own events theirs in its `GameKind`."""

from collections.abc import Callable, Sequence

from companion.art.story.timeline import SECONDS_A_SPACE, Beat, Cue, Motion
from companion.rules import events as happened
from companion.rules.game import AT_HOME

BRIEF = 0.6
"""The seconds for something that happens in many turns, and so must not drag."""


def beat(event: happened.Event, space_name: Callable[[int, int, int], str], teams: Sequence[int]) -> Beat:
    """At the normal pace. `teams` has each player's number of pieces."""

    def along(player: int, piece: int, places: Sequence[int]) -> Motion:
        return Motion(player, piece, tuple(space_name(player, piece, place) for place in places))

    def walk(player: int, piece: int, path: Sequence[int]) -> Beat:
        cue = Cue.LEAP if path[0] == AT_HOME else Cue.WALK
        seconds = max(BRIEF, SECONDS_A_SPACE * (len(path) - 1))
        return Beat(event, cue, seconds, player, (along(player, piece, path),))

    def whole_team(cue: Cue, seconds: float, player: int) -> Beat:
        return Beat(event, cue, seconds, player, pieces=tuple((player, n) for n in range(teams[player])))

    match event:
        case happened.Rolled(player, faces):
            return Beat(event, Cue.ROLL, 1.2, player, faces=faces)
        case happened.Moved(player, piece, path):
            return walk(player, piece, path)
        case happened.Bounced(player, path):
            return walk(player, 0, path)
        case happened.Visited(player):
            return whole_team(Cue.NOTICE, 0.7, player)
        case happened.Jumped(player, source, target):
            cue = Cue.LEAP if target > source else Cue.FALL
            return Beat(event, cue, 1.1, player, (along(player, 0, (source, target)),))
        case happened.Swapped(player, other, source, target):
            motions = along(player, 0, (source, target)), along(other, 0, (target, source))
            return Beat(event, Cue.LEAP, 1.4, player, motions)
        case happened.Captured(player, rival, piece, step):
            return Beat(event, Cue.CAPTURE, 1.6, player, (along(rival, piece, (step, AT_HOME)),))
        case happened.Delayed(player, turns):
            return whole_team(Cue.SETBACK, 1.4, player)._replace(holds=turns)
        case happened.Missed(player, left):
            return whole_team(Cue.STAY, 1.2, player)._replace(holds=left or None, frees=not left)
        case happened.RollsAgain(player):
            return whole_team(Cue.AGAIN, 0.3, player)
        case happened.CannotMove(player, blocks=blocks):
            return whole_team(Cue.STAY, 1.3, player)._replace(spaces=tuple(map(str, blocks)))
        case happened.Stuck(player, piece, turns):
            return Beat(event, Cue.SETBACK, 1.4, player, pieces=((player, piece),), holds=turns)
        case happened.Escaped(player, piece):
            return Beat(event, Cue.GAIN, BRIEF, player, pieces=((player, piece),), frees=True)
        case happened.Saved(player, piece):
            return Beat(event, Cue.GAIN, 1.2, player, pieces=((player, piece),))
        case happened.Asked(player):
            return whole_team(Cue.ASK, BRIEF, player)
        case happened.Answered(player, right):
            return whole_team(Cue.RIGHT if right else Cue.WRONG, 1.4, player)
        case happened.Won(player):
            return whole_team(Cue.WIN, 4.0, player)
        case happened.Placed(player):
            return whole_team(Cue.GAIN, 0.8, player)
        case happened.Drawn():
            return Beat(event, Cue.END, 3.0)
    raise NotImplementedError(f"The game gives no beat for {event}.")
