"""The Game of the Goose, by the Dutch rules: one piece each, two dice, and 63 spaces.

- A first nine is special: from 0, a 4 and a 5 lead to 53, and a 3 and a 6 to 26.
- A goose carries a piece on by the same sum, in the direction that it was going.
- A move that would end on another piece is undone, except in the well and the prison.
- A piece that is alone in the well or the prison is held. If every piece is held, the game is a draw.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from companion.rules import events as happened
from companion.rules.events import Event
from companion.rules.game import TWO_DICE, Faces, PositionJson, Rules
from companion.rules.race import RacePosition, describe_race

FINISH = 63
GEESE = (5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59)
BRIDGE, INN, WELL, MAZE, PRISON, DEATH = 6, 19, 31, 42, 52, 58
JUMPS = {BRIDGE: 12, MAZE: 30, DEATH: 0}
TRAPS = (WELL, PRISON)
FIRST_NINES: Mapping[Faces, int] = {(4, 5): 53, (5, 4): 53, (3, 6): 26, (6, 3): 26}


class _Journey(NamedTuple):
    """Where a throw takes a piece if nobody is in its way, and what happens on the way there."""

    end: int
    events: tuple[Event, ...]


@cache
def _journey(player: int, source: int, throw: Faces) -> _Journey:
    if source == 0 and throw in FIRST_NINES:
        return _Journey(FIRST_NINES[throw], (happened.Jumped(player, 0, FIRST_NINES[throw]),))
    stride = sum(throw)
    here = min(source + stride, FINISH)
    events: list[Event] = [happened.Moved(player, 0, tuple(range(source, here + 1)))]
    beyond = source + stride - FINISH
    while True:
        if beyond > 0:
            here, stride = FINISH - beyond, -stride
            events.append(happened.Bounced(player, tuple(range(FINISH, here - 1, -1))))
        if here not in GEESE:
            break
        goose, here, beyond = here, min(here + stride, FINISH), here + stride - FINISH
        events += [happened.Visited(player, goose), happened.Jumped(player, goose, here)]
    if here in JUMPS:
        events += [happened.Visited(player, here), happened.Jumped(player, here, JUMPS[here])]
    return _Journey(JUMPS.get(here, here), tuple(events))


def held_players(spaces: tuple[int, ...]) -> list[int]:
    """
    >>> held_players((WELL, PRISON, PRISON, 7))
    [0]
    """
    return [player for player, space in enumerate(spaces) if space in TRAPS and spaces.count(space) == 1]


class Goose(Rules[RacePosition]):
    """A roll is both dice, as in `Roll((4, 5))`."""

    name = "goose"
    title = "The Game of the Goose"
    most_players = 8
    dice = 2
    throws = TWO_DICE

    def start(self) -> RacePosition:
        return RacePosition(0, (0,) * self.players, (0,) * self.players)

    def describe(self, position: RacePosition) -> PositionJson:
        return describe_race(position)

    def roll(self, position: RacePosition, faces: Faces, events: list[Event] | None = None) -> RacePosition:
        player, spaces, misses = position.turn, position.spaces, [*position.misses]
        assert player is not None
        story: list[Event] = [] if events is None else events
        source = spaces[player]
        end, on_the_way = _journey(player, source, faces)
        story += (happened.Rolled(player, faces), *on_the_way)
        if end != source and end in spaces and end not in TRAPS:
            story += (happened.CannotMove(player, "taken", (end,)), happened.Jumped(player, end, source))
        else:
            spaces = (*spaces[:player], end, *spaces[player + 1 :])
            if end in (INN, FINISH, *TRAPS):
                story.append(happened.Visited(player, end))
            if end == FINISH:
                story.append(happened.Won(player))
                return RacePosition(None, spaces, tuple(misses), (player,))
            if end == INN:
                misses[player] = 1
                story.append(happened.Delayed(player, 1))
        was_held, held = held_players(position.spaces), held_players(spaces)
        story += [happened.Escaped(other, 0) for other in was_held if other not in held]
        story += [happened.Stuck(other, 0, 0) for other in held if other not in was_held]
        if len(held) == self.players:
            story.append(happened.Drawn())
            return RacePosition(None, spaces, tuple(misses))
        while (player := (player + 1) % self.players) in held or misses[player]:
            story.append(
                happened.CannotMove(player, "held") if player in held else happened.Missed(player, 0)
            )
            misses[player] = 0
        return RacePosition(player, spaces, tuple(misses))
