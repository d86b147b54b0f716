"""Races in the manner of the Game of the Goose: one piece each, and a board whose spaces act.

Rulings:
- Pieces may share a space.
- The space where a piece stops acts, also after walking back. A space that it is sent to does not.
- A swap is with the next player in turn order who has not finished. Turns to miss stay with the player.
- A jump to the finish wins, unless its space also says to roll again: then the piece waits on
  the finish and walks back. The house rule `last_roll_wins` makes that jump win too.
- A space that asks acts only on a right answer. If it has no other reward, that is another roll.
"""

from collections.abc import Mapping
from typing import NamedTuple

from companion.rules.board import Board
from companion.rules.events import (
    Answered,
    Asked,
    Bounced,
    CannotMove,
    Delayed,
    Event,
    Jumped,
    Missed,
    Moved,
    Rolled,
    RollsAgain,
    Swapped,
    Visited,
    places_taken,
)
from companion.rules.game import Faces, Move, PositionJson, Rules, position_json

MAX_PLAYERS = 8


class RacePosition(NamedTuple):
    turn: int | None
    spaces: tuple[int, ...]
    misses: tuple[int, ...]
    ranking: tuple[int, ...] = ()
    legal: tuple[Move, ...] = ()
    asking: bool = False


def describe_race(position: RacePosition) -> PositionJson:
    pieces = [[space] for space in position.spaces]
    return {**position_json(position, pieces), "misses": list(position.misses)}


class Race(Rules[RacePosition]):
    """One player alone is allowed, for working out how long a board takes."""

    board: Board
    fewest_players = 1
    most_players = MAX_PLAYERS
    house_rules = ("play_on", "last_roll_wins")

    def __init__(
        self, name: str, board: Board, players: int, options: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(players, options)
        self.name = name
        self.title = board.name
        self.board = board
        self.has_questions = board.asks
        self.play_on = bool(self.options.get("play_on"))
        self.last_roll_wins = bool(self.options.get("last_roll_wins"))

    def start(self) -> RacePosition:
        return RacePosition(0, (self.board.start,) * self.players, (0,) * self.players)

    def describe(self, position: RacePosition) -> PositionJson:
        described = describe_race(position)
        return {**described, "asking": True} if position.asking else described

    def asks(self, position: RacePosition) -> bool:
        return position.asking

    def roll(self, position: RacePosition, faces: Faces, events: list[Event] | None = None) -> RacePosition:
        player, spaces = position.turn, [*position.spaces]
        assert player is not None
        if events is not None:
            events.append(Rolled(player, faces))
        stop = self._walk(player, spaces[player], faces[0], events)
        if stop is None:
            return self._end_turn(position, player, spaces, False, events)
        spaces[player] = stop
        space = self.board.spaces.get(stop)
        if space and events is not None:
            events += [Visited(player, stop), Asked(player)] if space.ask else [Visited(player, stop)]
        if space and space.ask:
            return position._replace(spaces=tuple(spaces), asking=True)
        return self._end_turn(position, player, spaces, space is not None, events)

    def answer(self, position: RacePosition, right: bool, events: list[Event] | None = None) -> RacePosition:
        assert position.turn is not None
        if events is not None:
            events.append(Answered(position.turn, right))
        return self._end_turn(position, position.turn, [*position.spaces], right, events)

    def _end_turn(
        self, position: RacePosition, player: int, spaces: list[int], acts: bool, events: list[Event] | None
    ) -> RacePosition:
        """The piece has stopped, on a space that `acts` or not."""
        misses, ranking = [*position.misses], position.ranking
        if acts and self._act(player, spaces, misses, ranking, events):
            if events is not None:
                events.append(RollsAgain(player))
            return RacePosition(player, tuple(spaces), tuple(misses), ranking)
        if spaces[player] == self.board.length:
            ranking += (player,)
            if self.play_on and len(ranking) == self.players - 1:
                ranking += (self._next(player, ranking),)
            if events is not None:
                events += places_taken(position.ranking, ranking)
            if not self.play_on or len(ranking) == self.players:
                return RacePosition(None, tuple(spaces), tuple(misses), ranking)
        player = self._next(player, ranking)
        while misses[player]:
            misses[player] -= 1
            if events is not None:
                events.append(Missed(player, misses[player]))
            player = self._next(player, ranking)
        # Odds play millions of rolls, and this is twice as quick as RacePosition(...).
        return tuple.__new__(RacePosition, (player, tuple(spaces), tuple(misses), ranking, (), False))

    def _walk(self, player: int, source: int, face: int, events: list[Event] | None) -> int | None:
        """Where the piece stops, or None if the roll is wasted."""
        finish = self.board.length
        beyond = source + face - finish
        if beyond <= 0 and events is None:
            return source + face
        bounces = beyond > 0 and (self.board.finish == "bounce" or source == finish)
        if beyond > 0 and not bounces and self.board.finish == "wasted":
            if events is not None:
                events.append(CannotMove(player, "overshoot"))
            return None
        furthest = min(source + face, finish)
        if events is not None:
            if furthest > source:
                events.append(Moved(player, 0, tuple(range(source, furthest + 1))))
            if bounces:
                events.append(Bounced(player, tuple(range(finish, finish - beyond - 1, -1))))
        return finish - beyond if bounces else furthest

    def _act(
        self,
        player: int,
        spaces: list[int],
        misses: list[int],
        ranking: tuple[int, ...],
        events: list[Event] | None,
    ) -> bool:
        """Lets the player's space act, and says whether they roll again."""
        here = spaces[player]
        space = self.board.spaces[here]
        if space.go_to is not None:
            spaces[player] = space.go_to
            if events is not None:
                events.append(Jumped(player, here, space.go_to))
            if space.go_to == self.board.length:
                return space.roll_again and not self.last_roll_wins
        if space.swap and (other := self._next(player, ranking)) != player:
            if events is not None:
                events.append(Swapped(player, other, here, spaces[other]))
            spaces[player], spaces[other] = spaces[other], here
        if space.miss:
            misses[player] = space.miss
            if events is not None:
                events.append(Delayed(player, space.miss))
        return space.roll_again or (space.ask and space.go_to is None)
