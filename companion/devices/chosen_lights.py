"""The lights that a host has chosen on a phone.

The installed table may not write its settings file, so the choice is kept in the data folder. Like the other
choices made on a phone, it holds until a flag gives that setting, or the settings file changes it.
"""

import json
import os
import threading
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from companion.base import fields
from companion.base.health import Health
from companion.base.listeners import Listeners
from companion.base.reading import parse_json, read_text
from companion.base.settings import READERS, Settings
from companion.base.text import Phrase
from companion.base.writing import write_whole
from companion.devices.specs import check_specs
from companion.errors import BadInput

FILE_NAME = "lights.json"
FORMAT_VERSION = 1
_PART = "lights-choice"


class Lights(NamedTuple):
    """The two settings that say which LEDs a table has."""

    leds: tuple[str, ...]
    color_order: str


def lights_of(settings: Settings) -> Lights:
    return Lights(settings.leds, settings.color_order)


def parse_lights(document: object) -> Lights:
    values = fields.keyed(document, "The file", Lights._fields, others=True)
    return Lights(*(READERS[key](values.get(key), f"'{key}'") for key in Lights._fields))


def with_lights(settings: Settings, lights: Lights) -> Settings:
    """Refuses lights that the table could not start with, such as a strip on a button's pin."""
    changed = replace(settings, leds=lights.leds, color_order=lights.color_order)
    check_specs(changed)
    return changed


def keep_lights(folder: Path, lights: Lights, over: Settings) -> None:
    document = {"version": FORMAT_VERSION, **lights._asdict(), "over": lights_of(over)._asdict()}
    write_whole(folder / FILE_NAME, json.dumps(document).encode() + b"\n")


def with_kept_lights(settings: Settings, folder: Path, flagged: Collection[str]) -> Settings:
    """The settings that a table in this data folder runs with."""
    if not os.path.exists(folder / FILE_NAME):
        return settings
    document = parse_json(read_text(folder / FILE_NAME))
    values = fields.keyed(document, "The file", ["version", "over"], others=True)
    fields.check_version(values, "The file", FORMAT_VERSION)
    chosen, over = parse_lights(document), parse_lights(values.get("over"))
    if "leds" in flagged or over.leds != settings.leds:
        chosen = chosen._replace(leds=settings.leds)
    if over.color_order != settings.color_order:
        chosen = chosen._replace(color_order=settings.color_order)
    return with_lights(settings, chosen)


class ChosenLights:
    """`settings` are the table's, with the chosen lights in place of those that were `configured`."""

    def __init__(self, configured: Settings, flagged: Collection[str], health: Health) -> None:
        self.configured = self.settings = configured
        self._health = health
        self._lock = threading.Lock()
        self._listeners = Listeners[()]()
        self.subscribe = self._listeners.add
        """Listeners hear of each change once it is on the disk, one change at a time."""
        try:
            self.settings = with_kept_lights(configured, configured.data, flagged)
        except BadInput as error:
            health.fault(_PART, Phrase("health.lights_choice", file=FILE_NAME, cause=error.phrase))

    def change(self, lights: Lights) -> None:
        with self._lock:
            changed = with_lights(self.configured, lights)
            keep_lights(self.configured.data, lights, over=self.configured)
            self._health.clear(_PART)
            if changed != self.settings:
                self.settings = changed
                self._listeners.tell()
