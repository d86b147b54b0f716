"""Past games, the family's leaderboard and the tally of faces."""

from collections.abc import Sequence

from companion.palette import COLORS
from companion.rules.game import FACES, Roll
from companion.store.store import Store
from companion.store.summary import PlayerSummary, Standing, Summary
from companion.table.game import Game, Seat

PAGE = 10
LEADERS = 20
_LEAST_ROLLS_TO_JUDGE = 30
# With five degrees of freedom, a fair die exceeds this once in a thousand tallies.
_CHI_SQUARED_LIMIT = 20.515


def players_of(game: Game, seats: Sequence[Seat]) -> list[PlayerSummary]:
    """How each player has fared. `seats` are the game's seats as they are now, or its `credited_seats`."""
    return [
        PlayerSummary(
            name=seat.name,
            color=COLORS[seat.color].hex,
            color_name=seat.color,
            shape=COLORS[seat.color].shape,
            bot=seat.bot,
            phone=seat.phone,
            rolls=score.rolls,
            captures=score.captures,
            captured=score.captured,
            missed=score.missed,
        )
        for seat, score in zip(seats, game.scores, strict=True)
    ]


def summary_of(game: Game) -> Summary:
    """The game as the history would list it if it were put away now.

    A game that someone has won is finished, even if the others were still playing for places.
    """
    throws = [step.face for step in game.steps() if isinstance(step.actions[0], Roll)]
    faces = [face for throw in throws for face in game.rules.faces_of(throw)]
    return Summary(
        id=game.id,
        game=game.rules.name,
        title=game.kind.title,
        players=tuple(players_of(game, game.credited_seats())),
        ranking=game.position.ranking,
        status="finished" if game.is_over or game.position.ranking else "unfinished",
        rolls=len(throws),
        faces=tuple(faces.count(face) for face in FACES),
        started_at=game.started_at,
    )


def _on_the_table(game: Game, summary: Summary) -> Summary:
    return summary if game.is_over else summary._replace(status="playing")


def current_summary(game: Game) -> Summary:
    return _on_the_table(game, summary_of(game))


def looks_fair(faces: list[int]) -> bool | None:
    """Whether a fair die could well give this tally, or None if it is too short to say.

    >>> looks_fair([9, 12, 8, 11, 10, 10]), looks_fair([5, 5, 5, 5, 5, 35]), looks_fair([0, 0, 0, 0, 0, 6])
    (True, False, None)
    """
    if sum(faces) < _LEAST_ROLLS_TO_JUDGE:
        return None
    expected = sum(faces) / len(faces)
    return sum((count - expected) ** 2 / expected for count in faces) < _CHI_SQUARED_LIMIT


def _leaderboard(store: Store, fresh: Sequence[Standing]) -> list[dict[str, object]]:
    lines = {line.key: line for line in store.past.standings(LEADERS, [line.key for line in fresh])}
    for line in fresh:
        old = lines.get(line.key)
        lines[line.key] = (
            old._replace(games=old.games + line.games, wins=old.wins + line.wins) if old else line
        )
    best = sorted(lines.values(), key=lambda line: (-line.wins, line.games, line.name))[:LEADERS]
    return [{"name": line.name, "games": line.games, "wins": line.wins} for line in best]


def history_page(store: Store, game: Game | None, before: int | None) -> dict[str, object]:
    """The store counts a game only once it is put away, so the one on the table is added here."""
    games, faces, fresh = store.past.summaries(before, PAGE + 1), store.past.faces(), []
    if game and game.id == store.open_game:
        summary = summary_of(game)
        faces = [old + new for old, new in zip(faces, summary.faces, strict=True)]
        fresh = summary.standings()
        if before is None or game.id < before:
            games.insert(0, _on_the_table(game, summary))
    return {
        "games": [summary.to_json() for summary in games[:PAGE]],
        "more": len(games) > PAGE,
        "leaderboard": _leaderboard(store, fresh),
        "faces": faces,
        "fair": looks_fair(faces),
    }
