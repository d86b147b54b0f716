"""Past games, the family's leaderboard and the tally of faces."""

from collections.abc import Iterable, Sequence

from companion.base.palette import COLORS
from companion.rules.game import FACES, Roll
from companion.store.store import Store
from companion.store.summary import PlayerSummary, Standing, Summary
from companion.table.game import Game, Seat
from companion.table.people import People

PAGE = 10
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
            person=seat.person,
            helper=seat.helper,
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
    throws = [step.faces for step in game.steps() if isinstance(step.actions[0], Roll)]
    faces = [face for throw in throws for face in throw]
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
        can_resume=not game.is_over,
    )


def _on_the_table(game: Game, summary: Summary) -> Summary:
    return summary if game.is_over else summary._replace(status="playing", can_resume=False)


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


def _by_person(people: People, lines: Iterable[Standing]) -> dict[str, Standing]:
    """The lines added up for each person, under the name that they have today."""
    totals: dict[str, Standing] = {}
    for line in lines:
        person = people.get(line.key)
        if person and person.nameless:
            continue
        key, name = (person.id, person.name) if person else (line.key, line.name)
        so_far = totals.get(key, Standing(key, name, 0, 0))
        totals[key] = Standing(key, name, so_far.games + line.games, so_far.wins + line.wins)
    return totals


def _with_new_names(people: People, summary: Summary) -> Summary:
    players = [player.copy() for player in summary.players]
    for player in players:
        if person := people.get(player["person"]):
            player["name"] = person.name
    return summary._replace(players=tuple(players))


def waiting_games(store: Store, people: People, most: int) -> list[Summary]:
    """The games that can be taken up again, the last to be put away first."""
    return [_with_new_names(people, each) for each in store.past.waiting(most) if each.id != store.open_game]


def history_page(store: Store, people: People, game: Game | None, before: int | None) -> dict[str, object]:
    """The store counts a game only once it is put away, so the one on the table is added here."""
    games, faces, fresh = store.past.summaries(before, PAGE + 1), store.past.faces(), []
    if game and game.id == store.open_game:
        summary = summary_of(game)
        faces = [old + new for old, new in zip(faces, summary.faces, strict=True)]
        fresh = summary.standings()
        if before is None or game.id < before:
            games = [_on_the_table(game, summary), *(each for each in games if each.id != game.id)]
            games.sort(key=lambda each: -each.id)  # One that was taken up again keeps its place.
    lines = _by_person(people, [*store.past.standings(), *fresh]).values()
    best = sorted(lines, key=lambda line: (-line.wins, line.games, line.name))
    return {
        "games": [_with_new_names(people, summary).to_json() for summary in games[:PAGE]],
        "more": len(games) > PAGE,
        "waiting": [summary.to_json() for summary in waiting_games(store, people, PAGE)],
        "leaderboard": [{"name": line.name, "games": line.games, "wins": line.wins} for line in best],
        "faces": faces,
        "fair": looks_fair(faces),
    }
