"""A clean shutdown, for the dashboard and the menu button."""

import os

from companion.base.text import Phrase
from companion.errors import CompanionError
from companion.pi.system import System

# Only the installed service sets this. The polkit rule that goes with it is in a folder that we may not read.
PERMISSION = "COMPANION_MAY_POWER_OFF"


def can_power_off() -> bool:
    return os.environ.get(PERMISSION) == "1"


def power_off(system: System | None = None) -> None:
    """Returns once the shutdown has begun. systemd then stops the table, which turns the lights off."""
    if not can_power_off():
        raise CompanionError(Phrase("error.power.not_a_pi"))
    result = (system or System()).run("systemctl", "--no-ask-password", "--no-wall", "poweroff")
    if result.status != 0:
        raise CompanionError(Phrase("error.power.refused", cause=result.cause))
