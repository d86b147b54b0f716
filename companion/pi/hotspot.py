"""The Pi's own Wi-Fi network: its name and password, and when it starts."""

import json
import re
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from ipaddress import IPv4Interface

from companion.base import fields
from companion.base.reading import naming, parse_toml, read_text
from companion.errors import BadInput, CompanionError
from companion.pi import radio
from companion.pi.system import System

HOTSPOT_ADDRESS = "10.42.0.1"
HOTSPOT_INTERFACE = IPv4Interface(f"{HOTSPOT_ADDRESS}/24")
# Phones' test addresses lead here, since Android may take a private address to mean that there is no sign-in
# page. It is set aside for examples (RFC 5737), so it belongs to nobody on the internet.
PROBE_ADDRESS = "192.0.2.1"
DEFAULT_NAME = "Companion"
MODES = ("auto", "always", "never")
HOTSPOT_FILE = "/etc/companion/hotspot.toml"
FORMAT_VERSION = 1

CONNECTION = "companion-hotspot"
# Under /run, so that it is made afresh from HOTSPOT_FILE at each boot and a removal leaves nothing behind.
PROFILE = f"{radio.PROFILES_UNTIL_RESTART}/{CONNECTION}.nmconnection"
WAIT_SECONDS = 45
POLL_SECONDS = 3
ATTEMPTS = 5


def new_password() -> str:
    """Easy to type from a card: lower case, with no letter that looks like a digit."""
    letters = "abcdefghjkmnpqrstuvwxyz23456789"
    return "-".join("".join(secrets.choice(letters) for _ in range(4)) for _ in range(3))


def name_line(name: str) -> str:
    """A network's name in a keyfile. As a list of bytes, it can hold any text."""
    return f"ssid={''.join(f'{byte};' for byte in name.encode())}\n"


def password_line(password: str) -> str:
    escaped = password.replace("\\", "\\\\").replace(" ", "\\s")
    return f"psk={escaped}\n"


@dataclass(frozen=True)
class Hotspot:
    mode: str = "auto"
    name: str = DEFAULT_NAME
    password: str = field(default_factory=new_password, repr=False)

    def __post_init__(self) -> None:
        if not (
            isinstance(self.name, str) and self.name.isprintable() and 1 <= len(self.name.encode()) <= 32
        ):
            raise BadInput("The hotspot's name must be one line of 1 to 32 bytes.")
        if not (isinstance(self.password, str) and re.fullmatch(r"[ -~]{8,63}", self.password)):
            raise BadInput("The hotspot's password must be 8 to 63 characters, without accents.")

    def to_toml(self) -> str:
        return (
            "# The Pi's own Wi-Fi network. After a change, restart the Pi and print the card again.\n"
            f"version = {FORMAT_VERSION}\n"
            f'mode = "{self.mode}"  # "auto": when no known network is near; or "always", or "never"\n'
            f"name = {json.dumps(self.name, ensure_ascii=False)}\n"
            f"password = {json.dumps(self.password)}\n"
        )

    def to_profile(self) -> str:
        """A NetworkManager keyfile. Plain WPA2 on 2.4 GHz is what every Pi and every phone can do."""
        return (
            f"[connection]\nid={CONNECTION}\nuuid=7d0c4f0e-5b1a-4c57-9a43-c0a9a1104242\ntype=wifi\n"
            # NetworkManager brings it back whenever the radio returns, ahead of any other network.
            "autoconnect=true\nautoconnect-priority=999\nautoconnect-retries=0\n\n"
            f"[wifi]\nmode=ap\nband=bg\nchannel=6\n{name_line(self.name)}\n"
            "[wifi-security]\nkey-mgmt=wpa-psk\nproto=rsn;\npairwise=ccmp;\ngroup=ccmp;\npmf=1\n"
            f"{password_line(self.password)}\n"
            f"[ipv4]\nmethod=shared\naddress1={HOTSPOT_INTERFACE}\n\n"
            "[ipv6]\nmethod=disabled\n"
        )


def read_hotspot(system: System | None = None) -> Hotspot | None:
    """What `companion install` set up, or None where it has not run."""
    system = system or System()
    if not system.exists(HOTSPOT_FILE):
        return None
    with naming(HOTSPOT_FILE):
        document = parse_toml(read_text(system.path(HOTSPOT_FILE)))
        fields.check_version(document, "The file", FORMAT_VERSION)
        values = fields.keyed(document, "The file", ["version", "mode", "name", "password"])
        mode = fields.one_of(values.get("mode", "auto"), "'mode'", MODES)
        return Hotspot(mode, values.get("name", DEFAULT_NAME), values.get("password", ""))


def is_up(system: System) -> bool:
    active = system.run("nmcli", "--terse", "--fields", "NAME,STATE", "connection", "show", "--active")
    return f"{CONNECTION}:activated" in active.output.splitlines()


def is_in_use(system: System) -> bool:
    """Whether a phone is on the hotspot. If that cannot be told, one may be."""
    device = "".join(radio.ask(system, "GENERAL.DEVICES", "connection", "show", "id", CONNECTION))
    stations = system.run("iw", "dev", device, "station", "dump")
    return bool(stations.status or stations.output.strip())


def start_if_needed(
    system: System, sleep: Callable[[float], None] = time.sleep, before: Callable[[], object] = lambda: None
) -> str:
    """Gives the family's own network time to appear, starts the hotspot otherwise, and says what it did.

    `before` is called at the last moment at which the radio is still free.
    """
    hotspot = read_hotspot(system)
    if hotspot is None or hotspot.mode == "never":
        return "The hotspot is turned off."
    radio.switch_on(system)
    if is_up(system):  # Starting it again would drop every phone.
        return f"The hotspot is already up, at {HOTSPOT_ADDRESS}."
    if hotspot.mode == "auto":
        for _ in range(WAIT_SECONDS // POLL_SECONDS):
            sleep(POLL_SECONDS)
            if radio.on_a_network(system):
                return "The Pi is on a network, so it needs no hotspot."
        before()
    system.write(PROFILE, hotspot.to_profile(), mode=0o600)
    bring_up(system, sleep)
    return f"The hotspot {hotspot.name} is up, at {HOTSPOT_ADDRESS}."


def bring_up(system: System, sleep: Callable[[float], None]) -> None:
    for _ in range(ATTEMPTS):  # The radio may not be ready yet.
        result = system.run("nmcli", "connection", "load", PROFILE)
        if result.status == 0:
            result = system.run("nmcli", "connection", "up", "id", CONNECTION)
        if result.status == 0:
            return
        sleep(POLL_SECONDS)
    raise CompanionError(f"The hotspot did not start ({result.cause}); run 'companion doctor'.")
