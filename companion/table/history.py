"""Past games, the family's leaderboard and the tally of faces."""

from collections.abc import Mapping
from typing import Any

from companion.errors import CompanionError
from companion.palette import COLORS
from companion.refusals import Missing
from companion.rules.game import FACES, Roll
from companion.store.store import Store, standings_of
from companion.table.entries import advance, game_from
from companion.table.game import Game

PAGE = 10
LEADERS = 20
_LEAST_ROLLS_TO_JUDGE = 30
# With five degrees of freedom, a fair die exceeds this once in a thousand tallies.
_CHI_SQUARED_LIMIT = 20.515


def players_of(game: Game) -> list[dict[str, Any]]:
    return [
        {
            "name": seat.name,
            "color": COLORS[seat.color].hex,
            "color_name": seat.color,
            "shape": COLORS[seat.color].shape,
            "bot": seat.bot,
            "phone": seat.phone,
            **score._asdict(),
        }
        for seat, score in zip(game.seats, game.scores, strict=True)
    ]


def summary_of(game: Game) -> dict[str, Any]:
    """What the history lists, so that listing never replays a game."""
    faces = [step.face for step in game.steps() if isinstance(step.actions[0], Roll)]
    return {
        "id": game.id,
        "game": game.rules.name,
        "title": game.kind.title.to_json(),
        "players": players_of(game),
        "ranking": list(game.position.ranking),
        "status": "finished" if game.is_over else "unfinished",
        "rolls": len(faces),
        "faces": [faces.count(face) for face in FACES],
        "started_at": game.started_at,
    }


def current_summary(game: Game) -> dict[str, Any]:
    return summary_of(game) | ({} if game.is_over else {"status": "playing"})


def load_game(store: Store, game_id: int) -> Game | None:
    """A stored game. If its log stops making sense, the store is told and the game comes back up to there."""
    game = None
    rows = store.read(game_id)
    for version, entry in rows:
        try:
            game = advance(game, entry)[0] if game else game_from(game_id, entry)
            if "seats" in entry:
                players_of(game)  # Raises if a seat's colour is damaged.
        except (CompanionError, LookupError, TypeError, ValueError, AttributeError):
            store.cut(game_id, version)
            return load_game(store, game_id)
    return game


def find_game(store: Store, current: Game | None, game_id: int) -> Game:
    game = current if current and current.id == game_id else load_game(store, game_id)
    if game is None:
        raise Missing("no_such_game")
    return game


def looks_fair(faces: list[int]) -> bool | None:
    """Whether a fair die could well give this tally, or None if it is too short to say.

    >>> looks_fair([9, 12, 8, 11, 10, 10]), looks_fair([5, 5, 5, 5, 5, 35]), looks_fair([0, 0, 0, 0, 0, 6])
    (True, False, None)
    """
    if sum(faces) < _LEAST_ROLLS_TO_JUDGE:
        return None
    expected = sum(faces) / len(faces)
    return sum((count - expected) ** 2 / expected for count in faces) < _CHI_SQUARED_LIMIT


def _leaderboard(store: Store, current: Mapping[str, Any] | None) -> list[dict[str, Any]]:
    fresh = standings_of(current) if current else []
    rows = {
        key: (name, games, wins)
        for key, name, games, wins in store.standings(LEADERS, [row[0] for row in fresh])
    }
    for key, name, won in fresh:
        _, games, wins = rows.get(key, (name, 0, 0))
        rows[key] = (name, games + 1, wins + won)
    best = sorted(rows.values(), key=lambda row: (-row[2], row[1], row[0]))[:LEADERS]
    return [{"name": name, "games": games, "wins": wins} for name, games, wins in best]


def history_page(store: Store, game: Game | None, before: int | None) -> dict[str, Any]:
    """The store counts a game only once it is put away, so the one on the table is added here."""
    games = store.summaries(before, PAGE + 1)
    current = current_summary(game) if game and game.id == store.open_game else None
    faces = store.faces()
    if current:
        faces = [old + new for old, new in zip(faces, current["faces"], strict=True)]
        if before is None or current["id"] < before:
            games.insert(0, current)
    return {
        "games": games[:PAGE],
        "more": len(games) > PAGE,
        "leaderboard": _leaderboard(store, current),
        "faces": faces,
        "fair": looks_fair(faces),
    }
