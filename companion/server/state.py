"""The state, as the routes and the event streams give it."""

from companion.server.game_state import game_state, last_change
from companion.server.shapes import LatestGame, NextPlayer, State
from companion.server.table_parts import TableParts
from companion.table.game import Game, Seat, Snapshot
from companion.table.people import People
from companion.table.seating import next_up, rematch_seats, sitting_out


def _listed(people: People, seats: list[Seat]) -> list[NextPlayer]:
    return [
        {
            "name": seat.name,
            "color_name": seat.color,
            "phone": seat.phone,
            "bot": seat.bot,
            "person": seat.person,
            "sounds_like": person.sounds_like if (person := people.get(seat.person)) else None,
        }
        for seat in seats
    ]


def latest_game_of(people: People, game: Game | None) -> LatestGame:
    return {
        "game": game.rules.name if game else None,
        "options": game.rules.options if game else {},
        "dice": game.dice if game else None,
        "pawns": bool(game and game.pawns),
        "next_up": _listed(people, next_up(people, game)),
    }


def state_of(parts: TableParts, snapshot: Snapshot) -> State:
    """It runs inside the other parts' listeners, so it takes no lock but health's and the recordings'."""
    game, preferences, phones = snapshot.game, parts.preferences, parts.phones
    people, news = parts.table.people, parts.table.news
    return {
        "version": snapshot.version,
        **game_state(game),
        "last": last_change(snapshot, parts.playback.beats_of(snapshot)),
        "lobby": [
            {"name": each.name, "color_name": each.color, "phone": each.phone} for each in people.lobby()
        ],
        "next_up": _listed(people, next_up(people, game)),
        "rematch": _listed(people, rematch_seats(people, game)) if game else [],
        "sitting_out": _listed(people, sitting_out(people, game)),
        "claims": [
            {"person": each.id, "name": each.name, "phone": each.claimed_by}
            for each in people.with_phones()
            if each.claimed_by
        ],
        "news": [{"id": item.id, "say": item.say.to_json()} for item in news],
        "asking": [
            {"id": asker.phone.id, "name": asker.phone.name, "face": asker.face, "role": asker.phone.role}
            for asker in phones.asking
        ],
        "table": {
            "pace": preferences.pace,
            "brightness": preferences.brightness,
            "language": preferences.language,
            "show_odds": preferences.show_odds,
            "volume": preferences.volume,
            "speech": preferences.speech,
            "headphone_jack": preferences.headphone_jack,
            "speaker": parts.speaker.works,
            "has_jack": parts.speaker.has_jack,
            "on_screen": not parts.lights.settings.leds,
            "electronic_die": parts.rig.die_ready,
            "in_use": parts.table.is_in_use,
            "invite_open": parts.doorman.invite_open,
            "can_power_off": parts.power_off is not None,
            "reprint": parts.led_maps.wiring.reprint,
            "board": f"{game.id if game else 0}-{parts.led_maps.revision}",
            "phones": f"{phones.revision}-{people.revision}-{parts.edits['code']}-{parts.address.last_seen}",
            "catalog": str(parts.edits["catalog"]),
            "history": str(parts.table.history_edits),
            "restored": parts.restored,
        },
        "health": parts.health.to_json(),
    }
