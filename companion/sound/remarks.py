"""What a friend at the table might notice. Each remark is worked out from the record, so it is true."""

from collections.abc import Iterator
from itertools import takewhile

from companion.base.text import Phrase
from companion.rules.game import Choice, Position, Roll
from companion.store.past_games import PastGames
from companion.table.game import Game, Step
from companion.table.people import People

ROUNDS_IN_FRONT = 3
"""A new leader is news only if the old one had been in front for about this many rounds."""
FAR_BEHIND = 0.25
"""Taking the lead from this share of the whole way behind is a comeback."""
SHORTEST_STREAK = 3
_LONGEST_RUN_OF_WINS = 20


def on_the_step(game: Game) -> Phrase | None:
    """About the last step of a game that nobody has won yet."""
    if game.last is None or game.is_over or game.position.ranking:
        return None
    return _near_miss(game, game.last) or _new_leader(game, game.last) or _streak(game, game.last)


def _backwards(step: Step | None) -> Iterator[Step]:
    while step:
        yield step
        step = step.previous


def _leader(progress: list[float]) -> int | None:
    best = max(progress)
    return progress.index(best) if progress.count(best) == 1 else None


def _new_leader(game: Game, step: Step) -> Phrase | None:
    progress = game.kind.progress
    if (leader := _leader(progress(step.after))) is None:
        return None
    earlier = (progress(each.before) for each in _backwards(step))
    behind = [max(then) - then[leader] for then in takewhile(lambda then: _leader(then) != leader, earlier)]
    if sum(gap > 0 for gap in behind) < ROUNDS_IN_FRONT * len(game.seats):
        return None
    return Phrase(
        "remark.comeback" if max(behind) >= FAR_BEHIND else "remark.leader", name=game.names[leader]
    )


def _wins(game: Game, position: Position, player: int) -> bool:
    """Whether the player has won, or has a move that wins."""
    moved = (game.rules.apply(position, Choice(move))[0] for move in position.legal)
    return any(each.ranking[:1] == (player,) for each in (position, *moved))


def _near_miss(game: Game, step: Step) -> Phrase | None:
    """One dot more or less would have won."""
    if not isinstance(step.actions[0], Roll) or step.after.legal or game.question:
        return None
    for total in (step.total + 1, step.total - 1):
        rolled = [game.rules.roll(step.before, faces) for faces in game.rules.throws if sum(faces) == total]
        if rolled and all(_wins(game, position, step.player) for position in rolled):
            return Phrase("remark.near_miss", name=game.names[step.player], face=total)
    return None


def _streak(game: Game, step: Step) -> Phrase | None:
    if not isinstance(step.actions[0], Roll):
        return None
    own = (each for each in _backwards(step) if each.player == step.player)
    rolls = (each.total for each in own if isinstance(each.actions[0], Roll))
    count = len(list(takewhile(step.total.__eq__, rolls)))
    if count < SHORTEST_STREAK:
        return None
    return Phrase("remark.streak", name=game.names[step.player], face=step.total, count=count)


def on_the_record(game: Game, past: PastGames, people: People) -> Phrase | None:
    """About the person who has just won a game, which the history does not count yet."""
    seat = game.seats[game.position.ranking[0]]
    if seat.bot or (person := people.get(seat.person)) is None:
        return None
    ids = people.ids_of(person)
    lines = [line for line in past.standings() if line.key in ids]
    wins = 1 + sum(line.wins for line in lines)
    recent = past.summaries(None, _LONGEST_RUN_OF_WINS)
    as_ended = sorted(recent, key=lambda summary: past.ended(summary.id) or 0, reverse=True)
    results, results_as_ended = (
        [line.wins for summary in games for line in summary.standings() if line.key in ids]
        for games in (recent, as_ended)
    )
    if results != results_as_ended:  # A game that was taken up again may have been won at either time.
        return Phrase("remark.wins", name=seat.name, count=wins)
    in_a_row = 1 + len(list(takewhile(bool, results)))
    if in_a_row > 1 and (0 in results or in_a_row == wins):  # Or the run may be longer than was read.
        return Phrase("remark.wins_in_a_row", name=seat.name, count=in_a_row)
    return Phrase("remark.wins", name=seat.name, count=wins)
