"""The routes behind the page that maps the LEDs. Only hosts may change anything."""

import threading
from typing import Any

from flask import Blueprint

from companion.base import fields
from companion.base.refusals import Refusal
from companion.base.text import Phrase
from companion.errors import BadInput
from companion.games.registry import kind_of
from companion.lights import wiring
from companion.lights.colors import GOLD, WHITE, dimmed
from companion.lights.ledmap import track_of
from companion.lights.signs import letter_f
from companion.lights.stage import PROBE_SECONDS, Stage
from companion.pi.verdicts import COLORS
from companion.server.board_query import BoardQuery
from companion.server.guard import host, is_reading
from companion.server.requests import body

Json = dict[str, Any]
_saving = threading.Lock()


def _check_unchanged(values: Json, saved: Json | None, wanted: Json) -> None:
    """Refuses to replace what another phone has saved since this one looked. A repeat is not refused."""
    if "was" in values and saved not in (values["was"], wanted):
        raise Refusal("lights_changed")


def _without_was(values: Json) -> Json:
    return {key: value for key, value in values.items() if key != "was"}


def lights_routes(asked: BoardQuery, stage: Stage) -> Blueprint:
    routes = Blueprint("lights", __name__, url_prefix="/api/lights")
    led_maps = asked.led_maps

    @routes.before_request
    def only_hosts_change() -> None:
        if not is_reading():
            host()

    def grid() -> wiring.Grid:
        return led_maps.wiring.grid or wiring.Grid()

    @routes.get("")
    def overview() -> Json:
        tracks = led_maps.wiring.to_json()["tracks"]
        return {"grid": grid().to_json(), "tracks": tracks, "max_leds": wiring.MAX_LEDS}

    @routes.post("/grid")
    def set_grid() -> Json:
        values = body(*wiring.GRID_KEYS, "was")
        with _saving:
            wanted = wiring.parse_grid(grid().to_json() | _without_was(values))
            _check_unchanged(values, grid().to_json(), wanted.to_json())
            led_maps.set_grid(wanted)
        return overview()

    @routes.delete("/reprint")
    def drop_reprint() -> Json:
        led_maps.drop_reprint()
        return overview()

    @routes.post("/show")
    def show() -> Json:
        values = body("leds", "faint", "test", "grid", "color")
        if "color" in values:
            color, count = COLORS[fields.one_of(values["color"], "'color'", COLORS)], led_maps.most_leds
            stage.show_probe(dict.fromkeys(range(count), color), count)
            return {"seconds": PROBE_SECONDS}
        if values.flag("test", False):
            if values.keys() - {"test", "grid"}:
                raise BadInput(Phrase("error.leds.test_or_leds"))
            tried = wiring.parse_grid(values["grid"]) if "grid" in values else grid()
            cells, letter = tried.cells(), letter_f(tried.size)
            stage.show_probe({cells[cell]: color for cell, color in letter.items()}, len(cells))
            return {"seconds": PROBE_SECONDS}
        bright, faint = (
            wiring.parse_leds(values.get(key, []), f"'{key}'", wiring.MAX_LEDS, wiring.MAX_LEDS)
            for key in ("leds", "faint")
        )
        canvas = dict.fromkeys(faint, dimmed(GOLD, 0.45)) | dict.fromkeys(bright, WHITE)
        stage.show_probe(canvas or None, max(canvas, default=0) + 1)
        return {"seconds": PROBE_SECONDS if canvas else 0}

    @routes.get("/tracks/<game>")
    def track(game: str) -> Json:
        rules = asked.named(game)
        layout, saved = kind_of(rules).layout, track_of(led_maps.wiring, rules)
        return {
            "game": rules.name,
            "needed": layout.track,
            "optional": [name for name in layout.spaces if name not in layout.track],
            "map": saved.to_json() if saved else None,
        }

    @routes.post("/tracks/<game>")
    def save_track(game: str) -> Json:
        rules, values = asked.named(game), body(*wiring.TRACK_KEYS, "was")
        wanted = wiring.parse_track(_without_was(values))
        with _saving:
            saved = track_of(led_maps.wiring, rules)
            _check_unchanged(values, saved.to_json() if saved else None, wanted.to_json())
            led_maps.set_track(rules, wanted)
        return overview()

    @routes.delete("/tracks/<game>")
    def delete_track(game: str) -> Json:
        # The game itself may be gone, and its map must still be removable.
        if game.lower() not in led_maps.wiring.tracks:
            raise BadInput(Phrase("error.leds.no_map", game=fields.quoted(game)))
        led_maps.delete_track(game.lower())
        return overview()

    return routes
