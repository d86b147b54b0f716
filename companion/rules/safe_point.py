"""Safe Point!, a Ludo: teams of scientists race from their lab round a ring to the centre.

Rulings:
- A 6 puts a scientist on its door, and gives no second roll.
- No ring block is safe. A lone rival is captured unless it is stuck; each rival team is judged alone.
- Two of one rival team are a blockade: nobody lands on it, and only a 6 passes it.
- Mud holds a scientist for its owner's next three turns. A 6 may free it, and if every legal
  move is such an escape, the player may wait instead.
- The safe point needs no exact roll, and the teams play on for places.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from operator import add
from typing import Literal, NamedTuple, cast, get_args

from companion.base import fields
from companion.base.text import Phrase
from companion.errors import BadInput
from companion.rules.events import (
    CannotMove,
    Captured,
    Escaped,
    Event,
    Moved,
    Rolled,
    RollsAgain,
    Saved,
    Stuck,
    places_taken,
)
from companion.rules.game import (
    AT_HOME,
    FACES,
    SEATS,
    Faces,
    Move,
    Option,
    Options,
    PositionJson,
    Rules,
    position_json,
)

NAME = "safe-point"
TITLE = "Safe Point!"
MAX_PLAYERS = 4
RING = 44
LAB = AT_HOME
SAFE = 48
MUD_BLOCKS = (7, 18, 29, 40)
MUD_TURNS = 3
FULL_TEAM = 4
EXTRA_TRIES = 2
HOUSE_RULES = ("six_rolls_again", "exact_finish", "quick_start", "three_tries", "scientists", "zombie_rounds")
SHORT_ROUNDS = 40
SHORT_GAME: Options = {
    "scientists": 2,
    "quick_start": True,
    "six_rolls_again": True,
    "three_tries": True,
    "zombie_rounds": SHORT_ROUNDS,
}
MAX_ZOMBIE_ROUNDS = 1000

Team = tuple[int, ...]
Obstacle = Literal["mud", "overshoot", "lab"]


@dataclass(frozen=True)
class Blockaded(Event):
    """The piece joined another of its team, and the two bar the way."""

    kind = "blockaded"
    player: int
    piece: int
    step: int


@dataclass(frozen=True)
class Waited(Event):
    """The player could have moved, and chose not to."""

    kind = "waited"
    player: int


@dataclass(frozen=True)
class ZombiesAdvanced(Event):
    """With no round left, they have overwhelmed the building."""

    kind = "zombies_advanced"
    rounds_left: int


class SafePosition(NamedTuple):
    """`face` is the roll that awaits its move.

    `just_stuck` are the scientists who got stuck in this turn, and `tries` counts the extra rolls that
    `three_tries` has given in it.
    """

    turn: int | None
    steps: tuple[Team, ...]
    stuck: tuple[Team, ...]
    ranking: tuple[int, ...] = ()
    rounds: int = 0
    just_stuck: tuple[int, ...] = ()
    face: int = 0
    legal: tuple[Move, ...] = ()
    tries: int = 0


# Bots and odds play millions of rolls. This is twice as quick as SafePosition(...), but needs every field.
_make = tuple.__new__

# Finding the legal moves is most of the cost of a roll, so a set of steps is held as the bits of a number,
# in which bit N stands for step N. Say that a scientist on step 2 rolls a 3, and rivals blockade step 4:
#
#     its way, steps 3 to 5     0b111000
#     the walls, step 4         0b010000
#     way & walls               0b010000    Not zero, so the move is blocked.
#
# A move that is illegal for another reason gets the way `_NO_WAY`, a bit past the ring that is always among
# the walls. The scientists who can move are bits too, and `_PIECES` lists them: _PIECES[0b0101] is (0, 2).
_NO_WAY = 1 << RING
_PIECES = tuple(tuple(piece for piece in range(4) if bits >> piece & 1) for bits in range(16))


def _with(teams: tuple[Team, ...], player: int, piece: int, value: int) -> tuple[Team, ...]:
    changed, team = [*teams], [*teams[player]]
    team[piece] = value
    changed[player] = tuple(team)
    return tuple(changed)


def still_to_do(team: Team) -> tuple[int, int]:
    """How many scientists are still outside, and their steps to go. The zombies rank the teams by this.

    >>> still_to_do((48, 40, LAB))
    (2, 57)
    """
    return len(team) - team.count(SAFE), SAFE * len(team) - sum(team)


def _obstacle(step: int, stuck: int, face: int, exact_finish: bool) -> Obstacle | None:
    """What keeps a scientist from moving, blockades aside."""
    if step == LAB and face != 6:
        return "lab"
    if stuck and face != 6:
        return "mud"
    return "overshoot" if exact_finish and step + face > SAFE else None


def _way(step: int, face: int) -> range:
    """The steps on which a rival blockade forbids this move."""
    target = 0 if step == LAB else step + face
    return range(target if face == 6 else step + 1, min(target + 1, RING))


@cache
def _ways(exact_finish: bool) -> dict[int, tuple[int, ...]]:
    """`_way` as bits, by face and step. The lab comes last, so that LAB indexes it."""
    return {
        face: tuple(
            _NO_WAY
            if step == SAFE or _obstacle(step, 0, face, exact_finish)
            else sum(1 << passed for passed in _way(step, face))
            for step in (*range(SAFE + 1), LAB)
        )
        for face in FACES
    }


class SafePoint(Rules[SafePosition]):
    name = NAME
    title = TITLE
    most_players = MAX_PLAYERS
    house_rules = HOUSE_RULES

    def __init__(self, players: int, options: Mapping[str, object] | None = None) -> None:
        super().__init__(players, options)
        self.six_rolls_again = bool(self.options.get("six_rolls_again"))
        self.exact_finish = bool(self.options.get("exact_finish"))
        self.extra_tries = EXTRA_TRIES if self.options.get("three_tries") else 0
        self.zombie_rounds = cast(int, self.options.get("zombie_rounds", 0))
        sizes = self.options.get("scientists", FULL_TEAM)
        self.sizes = sizes if isinstance(sizes, tuple) else (sizes,) * players
        # `roll` is written out for four scientists, so it fills smaller teams up with some who are safe.
        fillers = tuple((SAFE,) * (FULL_TEAM - size) for size in self.sizes)
        self._fillers = fillers if any(fillers) else None
        self._nobody_stuck = tuple((0,) * size for size in self.sizes)
        self.seats = SEATS[players]
        self.doors = tuple(RING // 4 * seat for seat in self.seats)
        self._ways = _ways(self.exact_finish)
        # For each player: each rival, and how far round the ring that rival's door is from the player's own.
        self.rivals = tuple(
            tuple((rival, (other - door) % RING) for rival, other in enumerate(self.doors) if other != door)
            for door in self.doors
        )

    def _option(self, name: str, value: object, what: Phrase) -> Option:
        if name == "zombie_rounds":
            return fields.whole(value, what, 0, MAX_ZOMBIE_ROUNDS)
        if name != "scientists":
            return fields.flag(value, what)
        if not isinstance(value, list | tuple):
            return fields.whole(value, what, 1, FULL_TEAM)
        if len(value) != self.players:
            raise BadInput(Phrase("error.one_each", what=what, players=self.players, length=len(value)))
        return tuple(fields.whole(size, what, 1, FULL_TEAM) for size in value)

    def start(self) -> SafePosition:
        first = 0 if self.options.get("quick_start") else LAB
        steps = tuple((first, *(LAB,) * (size - 1)) for size in self.sizes)
        return SafePosition(0, steps, self._nobody_stuck)

    def describe(self, position: SafePosition) -> PositionJson:
        return {**position_json(position, position.steps), "stuck": [list(team) for team in position.stuck]}

    def block(self, player: int, step: int) -> int:
        return (self.doors[player] + step) % RING

    def blockades(self, position: SafePosition) -> list[tuple[int, int]]:
        """Each blockade, as its player and its ring block."""
        return [
            (player, self.block(player, step))
            for player, team in enumerate(position.steps)
            for step in sorted(set(team))
            if LAB < step < RING and team.count(step) > 1
        ]

    def same_as(self, position: SafePosition) -> dict[Move, Move]:
        def outcome(move: Move) -> object:
            after = self.move(position, move)
            teams = zip(after.steps, after.stuck, strict=True)
            return tuple(tuple(sorted(zip(*team, strict=True))) for team in teams)

        first: dict[object, Move] = {}
        return {move: first.setdefault(outcome(move), move) for move in position.legal}

    def roll(self, position: SafePosition, faces: Faces, events: list[Event] | None = None) -> SafePosition:
        player, steps, stuck, ranking, rounds, just_stuck, _, _, tries = position
        assert player is not None
        face = faces[0]
        teams = tuple(map(add, steps, self._fillers)) if self._fillers else steps
        walls = _NO_WAY
        for rival, door in self.rivals[player]:
            a, b, c, d = teams[rival]
            if LAB < a < RING and a in (b, c, d):
                walls |= 1 << (door + a) % RING
            if LAB < b < RING and b in (c, d):
                walls |= 1 << (door + b) % RING
            if LAB < c < RING and c == d:
                walls |= 1 << (door + c) % RING
        way = self._ways[face]
        a, b, c, d = teams[player]
        legal: tuple[Move, ...] = _PIECES[
            (0 if way[a] & walls else 1)
            + (0 if way[b] & walls else 2)
            + (0 if way[c] & walls else 4)
            + (0 if way[d] & walls else 8)
        ]
        if stuck[player] != self._nobody_stuck[player] and legal:
            legal = _in_mud(legal, stuck[player], face)
        if events is not None:
            events.append(Rolled(player, faces))
            if not legal:
                events.append(self.hindrances(position, face)[0])
        if legal:
            return _make(
                SafePosition, (player, steps, stuck, ranking, rounds, just_stuck, face, legal, tries)
            )
        if tries < self.extra_tries and face != 6 and all(step in (LAB, SAFE) for step in steps[player]):
            if events is not None:
                events.append(RollsAgain(player))
            return position._replace(tries=tries + 1)
        return self._after_roll(player, steps, stuck, ranking, rounds, just_stuck, tries, face, events)

    def hindrances(self, position: SafePosition, face: int) -> list[CannotMove]:
        """What keeps some of the mover's scientists from using a roll, the hardest to see first."""
        player = position.turn
        assert player is not None
        walls = {block for rival, block in self.blockades(position) if rival != player}
        obstacles, in_the_way = set(), set()
        for step, stuck in zip(position.steps[player], position.stuck[player], strict=True):
            if step == SAFE:
                continue
            if obstacle := _obstacle(step, stuck, face, self.exact_finish):
                obstacles.add(obstacle)
            else:
                in_the_way |= walls & {self.block(player, passed) for passed in _way(step, face)}
        blocked = [CannotMove(player, "blockade", tuple(sorted(in_the_way)))] if in_the_way else []
        return blocked + [CannotMove(player, why) for why in get_args(Obstacle) if why in obstacles]

    def move(self, position: SafePosition, move: Move, events: list[Event] | None = None) -> SafePosition:
        player, steps, stuck, ranking, rounds, just_stuck, face, _, tries = position
        assert player is not None
        if move == "wait":
            if events is not None:
                events.append(Waited(player))
            return self._after_roll(player, steps, stuck, ranking, rounds, just_stuck, tries, face, events)
        source = steps[player][move]
        target = 0 if source == LAB else source + face
        if target > SAFE:
            target = SAFE
        if stuck[player][move]:
            stuck = _with(stuck, player, move, 0)
            if events is not None:
                events.append(Escaped(player, move))
        steps = _with(steps, player, move, target)
        if events is not None:
            events.append(Moved(player, move, tuple(range(source, target + 1))))
        if target < RING:
            for rival, door in self.rivals[player]:
                step = (target - door) % RING
                if step in steps[rival] and not stuck[rival][piece := steps[rival].index(step)]:
                    steps = _with(steps, rival, piece, LAB)
                    if events is not None:
                        events.append(Captured(player, rival, piece, step))
            if target in MUD_BLOCKS:  # The mud lies the same number of steps from every door.
                stuck = _with(stuck, player, move, MUD_TURNS)
                just_stuck += (move,)
                if events is not None:
                    events.append(Stuck(player, move, MUD_TURNS))
            if events is not None and steps[player].count(target) == 2:
                events.append(Blockaded(player, move, target))
        elif target == SAFE:
            if events is not None:
                events.append(Saved(player, move, steps[player].count(SAFE), self.sizes[player]))
            if min(steps[player]) == SAFE:
                ranking += (player,)
                if len(ranking) == self.players - 1:
                    ranking += (self._next(player, ranking),)
                if events is not None:
                    events += places_taken(position.ranking, ranking)
                if len(ranking) == self.players:
                    return SafePosition(None, steps, stuck, ranking, rounds)
        return self._after_roll(player, steps, stuck, ranking, rounds, just_stuck, tries, face, events)

    def _after_roll(
        self,
        player: int,
        steps: tuple[Team, ...],
        stuck: tuple[Team, ...],
        ranking: tuple[int, ...],
        rounds: int,
        just_stuck: tuple[int, ...],
        tries: int,
        face: int,
        events: list[Event] | None,
    ) -> SafePosition:
        if face == 6 and self.six_rolls_again and player not in ranking:
            if events is not None:
                events.append(RollsAgain(player))
            return SafePosition(player, steps, stuck, ranking, rounds, just_stuck, tries=tries)
        if stuck[player] != self._nobody_stuck[player]:
            counts = [*stuck]
            counts[player] = _counted_down(stuck[player], just_stuck)
            stuck = tuple(counts)
        following = self._next(player, ranking) if ranking else (player + 1) % self.players
        if self.zombie_rounds and following < player:
            rounds += 1
            if events is not None:
                events.append(ZombiesAdvanced(self.zombie_rounds - rounds))
            if rounds == self.zombie_rounds:
                final = _overrun(steps, ranking)
                if events is not None:
                    events += places_taken(ranking, final)
                return SafePosition(None, steps, stuck, final, rounds)
        return _make(SafePosition, (following, steps, stuck, ranking, rounds, (), 0, (), 0))


@cache
def _in_mud(movable: tuple[int, ...], counts: Team, face: int) -> tuple[Move, ...]:
    """The legal moves of a team that has someone stuck."""
    free = tuple(piece for piece in movable if not counts[piece])
    if face != 6:
        return free
    return movable if free else (*movable, "wait")


@cache
def _counted_down(counts: Team, just_stuck: tuple[int, ...]) -> Team:
    return tuple(
        count - 1 if count and piece not in just_stuck else count for piece, count in enumerate(counts)
    )


def _overrun(steps: tuple[Team, ...], ranking: tuple[int, ...]) -> tuple[int, ...]:
    """The final ranking when the zombies end the game."""
    rest = [player for player in range(len(steps)) if player not in ranking]
    return (*ranking, *sorted(rest, key=lambda player: still_to_do(steps[player])))
