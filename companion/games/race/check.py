"""Says whether a race board can be played to its end.

One piece alone settles it for any number of players. A swap only changes who owns which piece: each piece
still goes where it would go alone, and every roll moves one, so sooner or later one of them finishes.
"""

from collections.abc import Collection

from companion.base.text import Phrase
from companion.errors import Mistake
from companion.games.race.solo import Routes, rolls_left, routes
from companion.rules.board import Board
from companion.rules.events import Event, Visited
from companion.rules.race import Race, RacePosition

MAX_MEAN_ROLLS = 5000


class Unplayable(Mistake):
    """`space` is the special space whose jump is most to blame."""

    def __init__(self, cause: Phrase, space: int) -> None:
        super().__init__(cause, "go_to", space)


def named_spaces(numbers: Collection[int]) -> Phrase:
    """
    >>> str(named_spaces([3, 4, 5, 9]))
    'spaces 3 to 5 and 9'
    """
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    words: list[int | Phrase] = []
    for run in runs:
        words += [Phrase("error.board.range", first=run[0], last=run[-1])] if len(run) > 2 else run
    if len(words) > 8:
        words[7:] = [Phrase("error.board.others")]
    listed = words[0]
    for index, word in enumerate(words[1:], start=2):
        listed = Phrase(
            "error.board.and" if index == len(words) else "error.board.comma", first=listed, last=word
        )
    return Phrase("error.board.spaces" if len(numbers) > 1 else "error.board.space", numbers=listed)


def _reach(ways: Routes, space: int) -> set[int | None]:
    reached: set[int | None] = {space}
    waiting = [space]
    while waiting:
        fresh = set(ways[waiting.pop()]) - reached
        reached |= fresh
        waiting += [target for target in fresh if target is not None]
    return reached


def _doomed(ways: Routes) -> set[int]:
    """The spaces from which no run of rolls wins."""
    doomed = set(ways)
    while hopeful := {space for space in doomed if not doomed.issuperset(ways[space])}:
        doomed -= hopeful
    return doomed


def _visited(board: Board, sources: Collection[int]) -> set[int]:
    """The special spaces that one roll from any of `sources` can stop on."""
    alone = Race("", board, 1)
    events: list[Event] = []
    for source in sources:
        for faces in alone.throws:
            alone.roll(RacePosition(0, (source,), (0,)), faces, events)
    return {event.space for event in events if isinstance(event, Visited)}


def _trap(board: Board, ways: Routes, doomed: set[int]) -> Unplayable:
    """Describes the smallest loop that a piece can be caught in. Only jumps can close one."""
    reaches = (_reach(ways, space) for space in sorted(doomed))
    loop = {space for space in min(reaches, key=len) if space is not None}
    furthest = max(loop)
    wall = sorted(at for at in _visited(board, [furthest]) if board.spaces[at].go_to is not None)
    if furthest == board.length:
        wall = sorted(at for at in _visited(board, loop) if board.spaces[at].go_to == board.length)
        cause = Phrase("error.board.never_wins", spaces=named_spaces(wall))
    else:
        cause = Phrase("error.board.wall", space=furthest, spaces=named_spaces(wall))
    if board.start in doomed:
        return Unplayable(Phrase("error.board.out_of_reach", finish=board.length, cause=cause), wall[0])
    return Unplayable(Phrase("error.board.loop", spaces=named_spaces(loop), cause=cause), wall[0])


def check_playable(board: Board) -> float:
    """The mean number of rolls for one player alone. Raises Unplayable if a game might never end."""
    ways = routes(Race("", board, 1))
    if doomed := _doomed(ways):
        raise _trap(board, ways, doomed)
    for right in (False, True) if board.asks else ():
        steady = routes(Race("", board, 1), [right])
        if doomed := _doomed(steady):
            trap, key = _trap(board, steady, doomed), "always_right" if right else "always_wrong"
            raise Unplayable(Phrase(f"error.board.{key}", cause=trap.cause), trap.space or 0)
    left = rolls_left(ways)
    if (longest := max(left.values())) > MAX_MEAN_ROLLS:
        targets = {at: board.spaces[at].go_to for at in _visited(board, ways)}
        back = sorted(at for at, target in targets.items() if target is not None and target < at)
        raise Unplayable(
            Phrase(
                "error.board.too_slow",
                rolls=f"{longest:.0f}",
                limit=MAX_MEAN_ROLLS,
                spaces=named_spaces(back),
            ),
            back[0],
        )
    return left[board.start]


def unvisited_spaces(board: Board) -> tuple[int, ...]:
    """The spaces that do something, but on which no piece can ever stop."""
    visited = _visited(board, routes(Race("", board, 1)))
    return tuple(
        at
        for at, space in sorted(board.spaces.items())
        if at not in visited
        and any((space.go_to is not None, space.swap, space.miss, space.roll_again, space.ask))
    )
