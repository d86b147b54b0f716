"""The state, as the routes and the event streams give it."""

from typing import Any

from companion.rules import events as happened
from companion.rules.game import Choice
from companion.server.parts import Parts
from companion.story.timeline import Beat, duration, kind_of
from companion.table.game import Change, Game, Snapshot
from companion.table.history import players_of
from companion.table.table import describe_undo
from companion.text import Phrase

_NO_GAME: dict[str, Any] = {
    **dict.fromkeys(("game", "game_id", "title", "position", "dice", "rounds_left", "roll", "undo")),
    **{key: [] for key in ("players", "places", "blockades", "choices")},
    "options": {},
    "paused": False,
}


def phrase_json(phrase: Phrase | None) -> dict[str, Any] | None:
    return phrase.to_json() if phrase else None


def _beat(game: Game, beat: Beat) -> dict[str, Any]:
    event = beat.event
    result: dict[str, Any] = {
        "kind": kind_of(event),
        "at": beat.at,
        "lasts": beat.lasts,
        "say": game.kind.sentence(game.names, event).to_json(),
        "motions": [motion._asdict() for motion in beat.motions],
        **{field: getattr(event, field) for field in event.__match_args__},
    }
    if isinstance(event, happened.Visited):
        about = game.kind.explain(str(event.space))
        result |= {"picture": about.picture, "saying": phrase_json(about.saying), "activity": about.activity}
    return result


def _last(game: Game | None, change: Change, pace: str) -> dict[str, Any]:
    last: dict[str, Any] = {"id": change.id, "kind": change.kind, "say": phrase_json(change.say)}
    if game is None:
        return last | {"before": [], "beats": [], "seconds": 0}
    beats = game.kind.beats(change.events, pace)
    return last | {
        "before": game.kind.places(game.last.before if game.last else game.position),
        "beats": [_beat(game, beat) for beat in beats],
        "seconds": duration(beats),
    }


def _choices(game: Game) -> list[dict[str, Any]]:
    rules, position = game.rules, game.position
    choices = []
    for move, first in rules.same_as(position).items():
        _, events = rules.apply(position, Choice(move))
        walks = [game.kind.motions(event)[0].path for event in events if isinstance(event, happened.Moved)]
        says = [phrase.to_json() for phrase in game.kind.consequences(game.names, events)]
        choices.append({"move": move, "path": walks[0] if walks else [], "says": says, "same_as": first})
    return choices


def _game(game: Game) -> dict[str, Any]:
    rules, position, undone = game.rules, game.position, game.undo_target()
    state = _NO_GAME | {
        "game": rules.name,
        "game_id": game.id,
        "title": game.kind.title.to_json(),
        "players": players_of(game),
        "position": rules.describe(position),
        "options": rules.options,
        "dice": game.dice,
        "paused": game.paused,
        "places": game.kind.places(position),
        "roll": game.last and {"player": game.last.player, "face": game.last.face},
        "choices": _choices(game),
        "undo": undone and {"player": undone.player, "say": describe_undo(game, undone).to_json()},
    }
    state["blockades"] = game.kind.blockades(position)
    if countdown := game.kind.countdown(position):
        state["rounds_left"] = countdown.limit - countdown.played
    return state


def state_of(parts: Parts, snapshot: Snapshot) -> dict[str, Any]:
    """Takes no lock but health's, since it runs inside the other parts' listeners."""
    game, preferences, phones = snapshot.game, parts.preferences, parts.phones
    return {
        "version": snapshot.version,
        **(_game(game) if game else _NO_GAME),
        "last": _last(game, snapshot.change, preferences.pace),
        "lobby": [
            {"name": seat.name, "color_name": seat.color, "phone": seat.phone} for seat in phones.lobby
        ],
        "asking": [
            {"id": asker.phone.id, "name": asker.phone.name, "face": asker.face} for asker in phones.asking
        ],
        "table": {
            "pace": preferences.pace,
            "brightness": preferences.brightness,
            "language": preferences.language,
            "show_odds": preferences.show_odds,
            "on_screen": not parts.settings.leds,
            "electronic_die": parts.die_ready(),
            "invite_open": parts.doorman.invite_open,
            "can_power_off": parts.power_off is not None,
            "board": f"{game.id if game else 0}-{parts.led_maps.revision}",
            "phones": f"{phones.revision}-{parts.edits['code']}-{parts.address.last_seen}",
            "catalog": str(parts.edits["catalog"]),
        },
        "health": parts.health.to_json(),
    }
