"""The state, as the routes and the event streams give it."""

from companion.server.game_state import game_state, last_change
from companion.server.parts import Parts
from companion.server.shapes import State
from companion.table.game import Snapshot


def state_of(parts: Parts, snapshot: Snapshot) -> State:
    """Takes no lock but health's, since it runs inside the other parts' listeners."""
    game, preferences, phones = snapshot.game, parts.preferences, parts.phones
    return {
        "version": snapshot.version,
        **game_state(game),
        "last": last_change(snapshot, parts.playback.beats_of(snapshot)),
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
            "volume": preferences.volume,
            "speech": preferences.speech,
            "headphone_jack": preferences.headphone_jack,
            "speaker": parts.speaker.works,
            "has_jack": parts.speaker.has_jack,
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
