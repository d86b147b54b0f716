"""The lights that a phone may choose from. A phone never names a path: it picks one that the table lists."""

import os

from companion.base import fields
from companion.base.text import Phrase
from companion.devices import specs
from companion.devices.chosen_lights import ChosenLights, Lights, with_lights
from companion.errors import BadInput
from companion.pi.device_checks import plugged_in
from companion.pi.models import find_model
from companion.pi.system import System


def _ports(system: System) -> list[str]:
    if os.name == "posix":
        return plugged_in(system)
    from serial.tools.list_ports import comports

    return [port.device for port in comports() if port.vid]


def offered_lights(system: System, chosen: ChosenLights) -> list[str]:
    """The Pi's pins, each USB port with something in it, and whatever the settings name or is in use."""
    model = find_model(system)
    found = ["spi"] if model and model.supported else []
    found += [f"serial:{port}" for port in _ports(system)]
    return list(dict.fromkeys([*found, *chosen.configured.leds, *chosen.settings.leds]))


def check_offered(lights: Lights, system: System, chosen: ChosenLights) -> None:
    offered = offered_lights(system, chosen)
    for spec in lights.leds:
        if spec in offered:
            continue
        if not spec.startswith("ddp:"):
            raise BadInput(Phrase("error.lights.not_offered", lights=fields.quoted(spec)))
        try:
            specs.parse_leds(spec)
        except BadInput:
            raise BadInput(Phrase("error.lights.address", address=fields.quoted(spec[4:]))) from None
    try:
        with_lights(chosen.configured, lights)
    except BadInput as error:
        raise BadInput(Phrase("error.lights.clash", cause=error.phrase)) from error
