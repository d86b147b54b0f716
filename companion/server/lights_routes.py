"""The routes behind the page that maps the LEDs. The app lets only hosts use any but the GETs."""

from typing import Any

from flask import Blueprint

from companion.base import fields
from companion.base.text import Phrase
from companion.errors import BadInput
from companion.games.registry import kind_of
from companion.lights.colors import GOLD, WHITE, dimmed
from companion.lights.ledmap import track_of
from companion.lights.signs import letter_f
from companion.lights.stage import PROBE_SECONDS
from companion.lights.wiring import (
    GRID_KEYS,
    MAX_LEDS,
    TRACK_KEYS,
    Grid,
    parse_grid,
    parse_leds,
    parse_track,
)
from companion.server.board_routes import rules_named
from companion.server.requests import body
from companion.server.streams import Streams
from companion.server.table_parts import TableParts

Json = dict[str, Any]


def lights_routes(parts: TableParts, _streams: Streams) -> Blueprint:
    routes = Blueprint("lights", __name__, url_prefix="/api/lights")
    led_maps, stage = parts.led_maps, parts.stage

    def grid() -> Grid:
        return led_maps.wiring.grid or Grid()

    @routes.get("")
    def overview() -> Json:
        tracks = led_maps.wiring.to_json()["tracks"]
        return {"grid": grid().to_json(), "tracks": tracks, "max_leds": MAX_LEDS}

    @routes.post("/grid")
    def set_grid() -> Json:
        led_maps.set_grid(parse_grid(grid().to_json() | body(GRID_KEYS)))
        return overview()

    @routes.post("/show")
    def show() -> Json:
        values = body(("leds", "faint", "test", "color"))
        if "color" in values:
            from companion.pi.verdicts import COLORS

            color, count = COLORS[fields.one_of(values["color"], "'color'", COLORS)], led_maps.most_leds
            stage.show_probe(dict.fromkeys(range(count), color), count)
            return {"seconds": PROBE_SECONDS}
        if "test" in values and fields.flag(values["test"], "'test'"):
            if len(values) > 1:
                raise BadInput(Phrase("error.leds.test_or_leds"))
            cells, letter = grid().cells(), letter_f(grid().size)
            stage.show_probe({cells[cell]: color for cell, color in letter.items()}, len(cells))
            return {"seconds": PROBE_SECONDS}
        bright, faint = (
            parse_leds(values.get(key, []), f"'{key}'", MAX_LEDS, MAX_LEDS) for key in ("leds", "faint")
        )
        canvas = dict.fromkeys(faint, dimmed(GOLD, 0.45)) | dict.fromkeys(bright, WHITE)
        stage.show_probe(canvas or None, max(canvas, default=0) + 1)
        return {"seconds": PROBE_SECONDS if canvas else 0}

    @routes.get("/tracks/<game>")
    def track(game: str) -> Json:
        rules = rules_named(parts, game)
        layout, saved = kind_of(rules).layout, track_of(led_maps.wiring, rules)
        return {
            "game": rules.name,
            "needed": layout.track,
            "optional": [name for name in layout.spaces if name not in layout.track],
            "map": saved.to_json() if saved else None,
        }

    @routes.post("/tracks/<game>")
    def save_track(game: str) -> Json:
        led_maps.set_track(rules_named(parts, game), parse_track(body(TRACK_KEYS)))
        return overview()

    @routes.delete("/tracks/<game>")
    def delete_track(game: str) -> Json:
        # The game itself may be gone, and its map must still be removable.
        if game.lower() not in led_maps.wiring.tracks:
            raise BadInput(Phrase("error.leds.no_map", game=fields.quoted(game)))
        led_maps.delete_track(game.lower())
        return overview()

    return routes
