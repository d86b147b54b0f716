"""The game on the table, as the page is told it. The page works out nothing about a game for itself."""

from collections.abc import Sequence
from typing import cast

from companion.art.story.timeline import Beat, duration
from companion.base.text import Phrase, phrase_json
from companion.bots import levels_for
from companion.rules.events import CannotMove, Captured, Event, Missed, Moved, Rolled, Swapped, Visited
from companion.rules.game import Answer, Choice
from companion.server import shapes
from companion.table.game import Game, Snapshot
from companion.table.history import players_of
from companion.table.undo import describe_undo

_STEPS_RECAPPED = 60
_LONGEST_RECAP = 3
_NO_GAME: shapes.GameState = {
    "game": None,
    "game_id": None,
    "title": None,
    "goal": None,
    "players": [],
    "position": None,
    "options": {},
    "dice": None,
    "dice_count": 1,
    "pawns": False,
    "pawn_moves": [],
    "bot_levels": [],
    "paused": False,
    "places": [],
    "standings": [],
    "results": None,
    "waits": [],
    "blockades": [],
    "rounds_left": None,
    "overrun": 0.0,
    "countdown": None,
    "roll": None,
    "forced": None,
    "choices": [],
    "question": None,
    "has_questions": False,
    "can_reveal": False,
    "revealed": None,
    "recap": [],
    "undo": None,
}


def _beat(game: Game, beat: Beat) -> shapes.Beat:
    """Its time, its cue and its words, and then its event's own fields."""
    event = beat.event
    told: shapes.Beat = {
        "kind": event.kind,
        "cue": beat.cue,
        "at": beat.at,
        "lasts": beat.lasts,
        "say": game.kind.sentence(game.names, event).to_json(),
        "motions": [{"player": player, "piece": piece, "path": path} for player, piece, path in beat.motions],
    }
    told.update(cast(shapes.Beat, vars(event)))
    if isinstance(event, Rolled):
        told["face"] = event.face
    if isinstance(event, Visited):
        about = game.kind.explain(str(event.space))
        told.update(
            {"picture": about.picture, "saying": phrase_json(about.saying), "activity": about.activity}
        )
    return told


def last_change(snapshot: Snapshot, beats: Sequence[Beat]) -> shapes.LastChange:
    _, game, change = snapshot
    return {
        "id": change.id,
        "kind": change.kind,
        "say": phrase_json(change.say),
        "before": game.kind.places(game.last.before if game.last else game.position) if game else [],
        "beats": [_beat(game, beat) for beat in beats] if game else [],
        "seconds": duration(beats),
    }


def _choices(game: Game) -> list[shapes.Choice]:
    """In the order in which the button offers them, so that its first offer is the page's number 1."""
    kind, position, same_as = game.kind, game.position, game.rules.same_as(game.position)
    choices: list[shapes.Choice] = []
    for move, first in sorted(same_as.items(), key=lambda pair: game.offered_moves.index(pair[1])):
        _, events = game.rules.apply(position, Choice(move))
        walks = [kind.beat(event).motions[0].path for event in events if isinstance(event, Moved)]
        says = [phrase.to_json() for phrase in kind.consequences(game.names, position, move)]
        choices.append({"move": move, "path": walks[0] if walks else [], "says": says, "same_as": first})
    return choices


def _was_done_to(event: Event, player: int) -> bool:
    """Whether something that happened in another player's step was done to this one."""
    match event:
        case Captured(rival=other) | Swapped(other=other):
            return other == player
        case Missed(left=left):
            return event.player == player and left == 0  # Once is enough for several turns missed.
        case CannotMove():
            return False
    return getattr(event, "player", None) == player


def _recap(game: Game) -> list[Phrase]:
    """What was done to the player whose turn it is, since they last played."""
    player, step, recap = game.position.turn, game.last, list[Phrase]()
    for _ in range(_STEPS_RECAPPED):
        if player is None or step is None or step.player == player:
            break
        for event in reversed(game.play(step.before, step.actions)[1]):
            if _was_done_to(event, player) and (say := game.kind.sentence(game.names, event)) not in recap:
                recap.append(say)
        step = step.previous
    return recap[:_LONGEST_RECAP][::-1]


def _standing(game: Game, player: int) -> shapes.Standing:
    notes: list[shapes.Note] = []
    if delay := game.kind.delay(game.position, player):
        notes.append({"icon": delay.icon, "say": delay.say.to_json(), "bad": True})
    if captures := game.scores[player].captures:
        say = Phrase("ui.player.captures", count=captures)
        notes.append({"icon": "capture", "say": say.to_json(), "bad": False})
    return {"where": game.kind.whereabouts(game.position, player).to_json(), "notes": notes}


def results_of(game: Game) -> shapes.Results:
    """A row for each player: those who have a place, and then the others by how far they have come."""
    kind, position = game.kind, game.position
    progress = kind.progress(position)
    others = sorted(set(range(len(progress))) - set(position.ranking), key=lambda n: (-progress[n], n))
    scored, seats = kind.result_columns[1:], game.credited_seats()
    verdict = kind.verdict([seat.name for seat in seats], position)
    return {
        "players": players_of(game, seats),
        "verdict": phrase_json(verdict),
        "columns": [Phrase(f"ui.result.{column}").to_json() for column in kind.result_columns],
        "rows": [
            {"player": n, "counts": [kind.tally(position, n), *(getattr(game.scores[n], c) for c in scored)]}
            for n in (*position.ranking, *others)
        ],
    }


def _last_roll(game: Game) -> shapes.LastRoll | None:
    if game.last is None:
        return None
    faces = game.last.faces
    return {"player": game.last.player, "face": sum(faces), "faces": faces}


def _undo(game: Game) -> shapes.Undo | None:
    if (step := game.undo_target()) is None:
        return None
    return {
        "player": step.player,
        "say": describe_undo(game, step).to_json(),
        "hosts_only": game.answers_since(step),
    }


def missed_questions(game: Game) -> list[shapes.MissedQuestion]:
    """Each question that was answered wrongly, with everyone who missed it."""
    missed: dict[tuple[str, str | None], shapes.MissedQuestion] = {}
    names = [seat.name for seat in game.credited_seats()]
    for step in game.steps():
        if step.actions[0] == Answer(False) and (question := game.question_after(step.previous)):
            ask, _, answer = question
            entry = missed.setdefault((ask, answer), {"ask": ask, "answer": answer, "names": []})
            if names[step.player] not in entry["names"]:
                entry["names"].append(names[step.player])
    return list(missed.values())


def game_state(game: Game | None) -> shapes.GameState:
    if game is None:
        return _NO_GAME
    kind, rules, position, question = game.kind, game.rules, game.position, game.question
    places, held, countdown = kind.places(position), kind.held(position), kind.countdown(position)
    return {
        "game": rules.name,
        "game_id": game.id,
        "title": kind.title.to_json(),
        "goal": kind.goal.to_json(),
        "players": players_of(game, game.seats),
        "position": rules.describe(position),
        "options": rules.options,
        "dice": game.dice,
        "dice_count": rules.dice,
        "pawns": game.pawns,
        "pawn_moves": [
            {"player": player, "piece": piece, "source": source, "target": target}
            for player, piece, source, target in game.pawn_moves
        ],
        "bot_levels": levels_for(kind),
        "paused": game.paused,
        "places": places,
        "standings": [_standing(game, player) for player in range(rules.players)],
        "results": results_of(game) if game.is_over else None,
        "waits": [[held.get((n, piece), 0) for piece in range(len(team))] for n, team in enumerate(places)],
        "blockades": kind.closed_spaces(position),
        "rounds_left": countdown.limit - countdown.played if countdown else None,
        "overrun": countdown.played / countdown.limit if countdown else 0.0,
        "countdown": {"picture": countdown.picture, "say": countdown.say.to_json()} if countdown else None,
        "roll": _last_roll(game),
        "forced": phrase_json(game.why_forced()),
        "choices": _choices(game),
        "question": {"ask": question.ask, "choices": question.choices} if question else None,
        "has_questions": rules.has_questions,
        "can_reveal": bool(question and question.can_be_revealed and not game.revealed),
        "revealed": question.solution if question and game.revealed else None,
        "recap": [phrase.to_json() for phrase in _recap(game)],
        "undo": _undo(game),
    }
