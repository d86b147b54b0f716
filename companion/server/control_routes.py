"""Routes that work the table itself: its button and its die, its settings, and its power."""

from collections.abc import Callable

from flask import Blueprint, Response

from companion.base import fields
from companion.base.refusals import NotAllowed, Refusal
from companion.base.text import Phrase
from companion.controls.controls import Controls
from companion.errors import BadInput
from companion.rules.game import parse_face
from companion.server.guard import Gate, actor, host, sender
from companion.server.requests import body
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
        controls.throw(parse_face(body("face").needed("face")))
        controls.catch_up(_THROW_SECONDS)
        return streams.state_response()

    @routes.post("/button")
    def button() -> Response:
        host()
        game = gate.table.snapshot.game
        values = body("down", "seconds")
        down = values.flag("down")
        seconds = fields.number(values["seconds"], "'seconds'", 0, 3600) if "seconds" in values else None
        # A host on a phone may not use the button to roll for a seat that another phone holds.
        if down and not seconds and game and not game.is_over and not gate.is_at_table(sender()):
            mover = game.seats[game.mover]
            if not actor().may_act_for(mover):
                raise NotAllowed("not_your_turn", name=mover.name)
        if seconds is None:
            controls.roll_button(down)
        else:
            controls.screen_button(down, seconds)
        return streams.state_response()

    @routes.post("/settings")
    def settings() -> Response:
        host()
        values = body(*KEYS)
        if not values:
            raise BadInput(Phrase("error.request.needs_one", keys=", ".join(KEYS)))
        preferences.change(values)
        return streams.state_response()

    @routes.post("/power-off")
    def shut_down() -> Response:
        host()
        body()
        if power_off is None:
            raise Refusal("cannot_power_off")
        power_off()
        return streams.state_response()

    return routes
