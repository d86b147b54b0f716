"""The Pi's Wi-Fi radio, and the networks that NetworkManager knows."""

import configparser
import io
import os
from contextlib import suppress

from companion.errors import CompanionError
from companion.pi.system import System

PROFILES_THAT_LAST = "/etc/NetworkManager/system-connections"
PROFILES_UNTIL_RESTART = "/run/NetworkManager/system-connections"


def switch_on(system: System) -> None:
    """Raspberry Pi OS starts with the radio off. With no country set, it keeps to what all of them allow."""
    system.run("nmcli", "radio", "wifi", "on")


def is_off(system: System) -> bool:
    return system.run("nmcli", "radio", "wifi").output.strip() == "disabled"


def on_a_network(system: System) -> bool:
    # Not nm-online: it may count the loopback device as a connection.
    devices = system.run("nmcli", "--terse", "--fields", "TYPE,STATE", "device").output.splitlines()
    return any(line.startswith(("wifi:connected", "ethernet:connected")) for line in devices)


def ask(system: System, fields: str, *about: str) -> list[str]:
    """The lines in which nmcli gives these fields."""
    return system.run("nmcli", "--escape", "no", "--get-values", fields, *about).output.split("\n")[:-1]


def known_networks(system: System) -> dict[str, str]:
    """The name of each Wi-Fi that the Pi joins by itself, by its profile's UUID."""
    known = {}
    for line in ask(system, "UUID,TYPE,AUTOCONNECT", "connection", "show"):
        identity, _, kind = line.partition(":")
        if kind == "802-11-wireless:yes":
            match ask(system, "802-11-wireless.ssid,802-11-wireless.mode", "connection", "show", identity):
                case [name, mode] if mode != "ap":
                    known[identity] = name
    return known


def keep_spare_profiles(system: System) -> None:
    """Copies each Wi-Fi that netplan holds, such as Imager's, to where a power cut cannot empty it.

    The Pi's NetworkManager writes netplan's files afresh at every start, and does not flush them.
    """
    for path in system.glob(f"{PROFILES_UNTIL_RESTART}/netplan-*.nmconnection"):
        with suppress(configparser.Error, CompanionError):  # The Wi-Fi itself matters more than its spare.
            profile = configparser.ConfigParser(interpolation=None, delimiters=("=",))
            profile.read_string(system.read(path) or "")
            if profile.get("connection", "type", fallback="") not in ("wifi", "802-11-wireless"):
                continue
            name = os.path.basename(path).replace("netplan", "companion-spare", 1)
            profile.remove_option("connection", "uuid")
            profile["connection"].update({"id": name.rpartition(".")[0], "autoconnect-priority": "-1"})
            profile.write(text := io.StringIO(), space_around_delimiters=False)
            if system.read(spare := f"{PROFILES_THAT_LAST}/{name}") != text.getvalue():
                system.write(spare, text.getvalue(), mode=0o600)
