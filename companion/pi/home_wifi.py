"""How the table asks to be moved from its hotspot to the family's Wi-Fi, and hears how that went.

The table has no right to change a network. The hotspot's service has, and it listens on a pipe that only the
table's account can write to. All that it takes from there is the name and the password of one network.
"""

import json
import os
import re
from dataclasses import dataclass, field
from typing import Literal, TypedDict, cast

from companion.base.refusals import Refusal
from companion.base.text import Phrase
from companion.errors import BadInput
from companion.pi.system import System

PIPE = "/run/companion-wifi/requests"
NEWS = "/run/companion-wifi/news.json"

Outcome = Literal["trying", "joined", "wrong_password", "wpa3", "not_found", "failed"]


class NearbyWifi(TypedDict):
    name: str
    security: str


class WifiAttempt(TypedDict):
    name: str
    outcome: Outcome


class WifiNews(TypedDict):
    """`networks` were in range just before the hotspot started, the strongest first."""

    networks: list[NearbyWifi]
    attempt: WifiAttempt | None


@dataclass(frozen=True)
class HomeWifi:
    """A network to join. An open one has an empty password."""

    name: str
    password: str = field(repr=False)


def parse_home_wifi(name: object, password: object) -> HomeWifi:
    """An error never quotes the password."""
    if not (isinstance(name, str) and re.fullmatch(r"[^\0-\x1f\x7f\ud800-\udfff]+", name)):
        raise BadInput(Phrase("error.wifi.name"))
    if len(name.encode()) > 32:
        raise BadInput(Phrase("error.wifi.name"))
    if not (isinstance(password, str) and re.fullmatch(r"|[ -~]{8,63}|[0-9A-Fa-f]{64}", password)):
        raise BadInput(Phrase("error.wifi.password"))
    return HomeWifi(name, password)


def read_news(system: System) -> WifiNews:
    """Only root writes this file, and no restart keeps it."""
    return cast(WifiNews, json.loads(system.read(NEWS) or '{"networks": [], "attempt": null}'))


def _open_pipe(system: System) -> int | None:
    """None unless the hotspot's service is listening."""
    try:
        return os.open(system.path(PIPE), os.O_WRONLY | os.O_NONBLOCK) if system.exists(PIPE) else None
    except OSError:
        return None


def can_join(system: System) -> bool:
    if (pipe := _open_pipe(system)) is not None:
        os.close(pipe)
    return pipe is not None


def ask_to_join(system: System, wifi: HomeWifi) -> None:
    """Returns at once. The hotspot goes off a moment later, and comes back if the attempt fails."""
    attempt = read_news(system)["attempt"]
    if attempt and attempt["outcome"] == "trying":
        raise Refusal("wifi_busy", name=attempt["name"])
    if (pipe := _open_pipe(system)) is None:
        raise Refusal("not_on_hotspot")
    with open(pipe, "wb") as requests:
        requests.write(json.dumps([wifi.name, wifi.password]).encode() + b"\n")
