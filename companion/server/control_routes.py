"""Routes that work the table itself: its button and its die, its settings, and its power."""

from collections.abc import Callable

from flask import Blueprint, Response

from companion.base import fields
from companion.base.refusals import NotAllowed, Refusal
from companion.base.text import Phrase
from companion.controls.controls import Controls
from companion.errors import BadInput
from companion.rules.game import parse_face
from companion.server import guard
from companion.server.guard import Gate, host
from companion.server.requests import body, needed
from companion.server.state_routes import state_response
from companion.server.streams import Streams
from companion.table.preferences import KEYS, Preferences

_THROW_SECONDS = 5.0


def control_routes(
    gate: Gate,
    controls: Controls,
    preferences: Preferences,
    power_off: Callable[[], None] | None,
    streams: Streams,
) -> Blueprint:
    routes = Blueprint("controls", __name__, url_prefix="/api")

    @routes.post("/throw")
    def throw() -> Response:
        host()
        controls.throw(parse_face(needed(body(("face",)), "face")))
        controls.catch_up(_THROW_SECONDS)
        return state_response(streams)

    @routes.post("/button")
    def button() -> Response:
        by, game = host(), gate.table.snapshot.game
        values = body(("down", "seconds"))
        down = fields.flag(needed(values, "down"), "'down'")
        seconds = fields.number(values["seconds"], "'seconds'", 0, 3600) if "seconds" in values else None
        # From afar, the button is no way round another phone's seat.
        if down and not seconds and game and not game.is_over and not gate.is_at_table(guard.address()):
            mover = game.seats[game.mover]
            if not by.may_act_for(mover):
                raise NotAllowed("not_your_turn", name=mover.name)
        if seconds is None:
            controls.roll_button(down)
        else:
            controls.screen_button(down, seconds)
        return state_response(streams)

    @routes.post("/settings")
    def settings() -> Response:
        host()
        values = body(KEYS)
        if not values:
            raise BadInput(Phrase("error.request.needs_one", keys=", ".join(KEYS)))
        preferences.change(values)
        return state_response(streams)

    @routes.post("/power-off")
    def shut_down() -> Response:
        host()
        body(())
        if power_off is None:
            raise Refusal("cannot_power_off")
        power_off()
        return state_response(streams)

    return routes
