"""Ludo, in its continental form: four pieces each go from their yard, round a ring, into their home row.

- A piece may pass any piece, but may not land on one of its own or beyond the home row.
- Landing on a rival sends it to its yard. No space of the ring is safe.
- While a player has a piece in the yard, a piece on their start must move if it can. If their start is
  free of their own pieces, a 6 must bring one in.
- A 6 gives another roll, and the first to fill their home row wins.
"""

from collections.abc import Mapping
from typing import NamedTuple

from companion.rules import events as happened
from companion.rules.events import Event
from companion.rules.game import AT_HOME, FACES, SEATS, Faces, Move, PositionJson, Rules, position_json

RING = 40
YARD = AT_HOME
LAST = 43
NEEDS_A_SIX = "lab"
"""Why a player with every piece in the yard cannot move. The word is Safe Point's, and is public JSON."""

Team = tuple[int, ...]


class LudoPosition(NamedTuple):
    """`steps` counts each piece's way from its own start. `face` is the roll that awaits its move."""

    turn: int | None
    steps: tuple[Team, ...]
    ranking: tuple[int, ...] = ()
    face: int = 0
    legal: tuple[Move, ...] = ()


# Bots and odds play millions of rolls. This is twice as quick as LudoPosition(...), but has no defaults.
_make = tuple.__new__

# Finding the legal moves is most of the cost of a roll, so it is two look-ups. Say that a team stands on the
# steps (5, 8, 42, YARD) and rolls a 3:
#
#     _LANDINGS[3] takes them to    8       11      42      YARD    A piece that cannot go keeps its step,
#     Is that free of the team?     no      yes     no      no      which then counts as taken, by itself.
#
# `_PIECES` turns the four answers into the pieces that can move: _PIECES[False][True][False][False] is (1,).
# YARD is -1, so its landing is the last of each row.
_LANDINGS = {
    face: tuple(step + face if YARD < step <= LAST - face else step for step in (*range(LAST + 1), YARD))
    for face in FACES
}
_PIECES = [
    [[[(0,) * a + (1,) * b + (2,) * c + (3,) * d for d in (0, 1)] for c in (0, 1)] for b in (0, 1)]
    for a in (0, 1)
]


def _legal_moves(team: Team, face: int) -> tuple[Move, ...]:
    """
    >>> _legal_moves((5, 8, 42, YARD), 3)
    (1,)
    """
    a, b, c, d = team
    if YARD in team:
        if 0 not in team:
            if face == 6:
                return _PIECES[a == YARD][b == YARD][c == YARD][d == YARD]
        elif face not in team:
            return (team.index(0),)
    lands = _LANDINGS[face]
    return _PIECES[lands[a] not in team][lands[b] not in team][lands[c] not in team][lands[d] not in team]


class Ludo(Rules[LudoPosition]):
    name = "ludo"
    title = "Ludo"
    most_players = 4

    def __init__(self, players: int, options: Mapping[str, object] | None = None) -> None:
        super().__init__(players, options)
        self.seats = SEATS[players]
        self.starts = tuple(RING // 4 * seat for seat in self.seats)
        # Each player counts steps from their own start. With two players the starts are 20 fields apart, so
        # meetings[0][3] is ((1, 23),): player 0's step 3 is the field that player 1 calls step 23.
        self.meetings = tuple(
            tuple(
                tuple(
                    (rival, (own + step - other) % RING)
                    for rival, other in enumerate(self.starts)
                    if other != own
                )
                for step in range(RING)
            )
            for own in self.starts
        )

    def start(self) -> LudoPosition:
        return LudoPosition(0, ((YARD,) * 4,) * self.players)

    def describe(self, position: LudoPosition) -> PositionJson:
        return position_json(position, position.steps)

    def field(self, player: int, step: int) -> int:
        return (self.starts[player] + step) % RING

    def same_as(self, position: LudoPosition) -> dict[Move, Move]:
        """Only the pieces in the yard share a step, and it makes no difference which of them comes in."""
        team = position.steps[position.turn or 0]
        return {move: team.index(team[int(move)]) for move in position.legal}

    def roll(self, position: LudoPosition, faces: Faces, events: list[Event] | None = None) -> LudoPosition:
        player, steps, _, _, _ = position
        assert player is not None
        team, face = steps[player], faces[0]
        legal = _legal_moves(team, face)
        if events is not None:
            events.append(happened.Rolled(player, faces))
        if legal:
            return _make(LudoPosition, (player, steps, (), face, legal))
        if events is not None:
            needs_a_six = YARD in team and not any(YARD < step < RING for step in team)
            events.append(happened.CannotMove(player, NEEDS_A_SIX if needs_a_six else "overshoot"))
            events += [happened.RollsAgain(player)] * (face == 6)
        return _make(LudoPosition, (player if face == 6 else (player + 1) % self.players, steps, (), 0, ()))

    def move(self, position: LudoPosition, move: Move, events: list[Event] | None = None) -> LudoPosition:
        player, steps, _, face, _ = position
        assert player is not None
        assert move != "wait"
        teams, team = [*steps], [*steps[player]]
        source = team[move]
        team[move] = target = 0 if source == YARD else source + face
        teams[player] = tuple(team)
        if events is not None:
            events.append(happened.Moved(player, move, tuple(range(source, target + 1))))
        if target < RING:
            for rival, step in self.meetings[player][target]:
                if step in steps[rival]:
                    caught, piece = [*steps[rival]], steps[rival].index(step)
                    caught[piece] = YARD
                    teams[rival] = tuple(caught)
                    if events is not None:
                        events.append(happened.Captured(player, rival, piece, step))
        elif source < RING:
            if events is not None:
                events.append(happened.Saved(player, move, sum(step >= RING for step in team)))
            if min(team) >= RING:
                if events is not None:
                    events.append(happened.Won(player))
                return LudoPosition(None, tuple(teams), (player,))
        if face != 6:
            player = (player + 1) % self.players
        elif events is not None:
            events.append(happened.RollsAgain(player))
        return _make(LudoPosition, (player, tuple(teams), (), 0, ()))
