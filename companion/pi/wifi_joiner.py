"""The part of the hotspot's service that moves the Pi to the family's Wi-Fi, and back if that fails.

It runs as root, and only while the hotspot is on. `home_wifi` is the table's end of it.
"""

import json
import os
import re
import time
import uuid
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO

from companion.errors import BadInput, CompanionError
from companion.pi import hotspot, layout
from companion.pi.home_wifi import NEWS, PIPE, HomeWifi, NearbyWifi, Outcome, parse_home_wifi, read_news
from companion.pi.system import Account, System

# Under /run, so that a power cut in the middle of an attempt leaves nothing behind.
TRIAL_PROFILE = "/run/NetworkManager/system-connections/companion-home.nmconnection"
FAREWELL_SECONDS = 2  # The phone must get its answer before the hotspot goes.
JOIN_SECONDS = 60
_LONGEST_REQUEST = 1024
_MOST_NETWORKS = 20


def note_networks(system: System) -> None:
    """Looks for networks to offer. The radio cannot do that once it is a hotspot."""
    listed = system.run(
        "nmcli", "--terse", "--escape", "no", "--fields", "SECURITY,SSID", "device", "wifi", "list"
    )
    networks: dict[str, NearbyWifi] = {}
    for line in listed.output.split("\n"):
        security, _, name = line.partition(":")
        if name and not re.search(r"802\.1X|WEP", security):
            networks.setdefault(name, {"name": name, "security": security})
    system.write(NEWS, json.dumps({"networks": [*networks.values()][:_MOST_NETWORKS], "attempt": None}))


def _connection_name(wifi: HomeWifi) -> str:
    """The family's own text never stands in a command."""
    return f"companion-home-{zlib.crc32(wifi.name.encode()):08x}"


def _profile(wifi: HomeWifi, identity: str, seen: NearbyWifi | None) -> str:
    """A NetworkManager keyfile. A network that was not seen may be a hidden one."""
    method = "sae" if seen and seen["security"] == "WPA3" else "wpa-psk"
    security = f"[wifi-security]\nkey-mgmt={method}\n{hotspot.password_line(wifi.password)}\n"
    return (
        f"[connection]\nid={_connection_name(wifi)}\nuuid={identity}\ntype=wifi\n"
        # It goes ahead of a profile for the same network whose password was mistyped in Imager.
        "autoconnect=false\nautoconnect-priority=1\n\n"
        f"[wifi]\nmode=infrastructure\nhidden={'false' if seen else 'true'}\n{hotspot.name_line(wifi.name)}\n"
        f"{security if wifi.password else ''}"
        "[ipv4]\nmethod=auto\nmay-fail=false\n\n[ipv6]\nmethod=auto\n"
    )


def _why_not(errors: str) -> Outcome:
    if "Secrets were required" in errors:
        return "wrong_password"
    return "not_found" if "could not be found" in errors else "failed"


class WifiJoiner:
    def __init__(self, system: System, sleep: Callable[[float], None] = time.sleep) -> None:
        self._system, self._sleep = system, sleep

    def listen(self, account: Account) -> BinaryIO:
        """Makes the pipe, which only this account may write to."""
        attempt = read_news(self._system)["attempt"]
        if attempt and attempt["outcome"] == "trying":  # The service was stopped in the middle of it.
            self._tell(attempt["name"], "failed")
        path = self._system.path(PIPE)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        os.mkfifo(path, 0o600)
        os.chown(path, account.uid, account.gid)
        # Opened for writing too, so that it does not end each time that the table lets go of it.
        return open(os.open(path, os.O_RDWR), "rb")

    def serve(self, requests: BinaryIO) -> None:
        """Returns once the Pi is on the family's Wi-Fi."""
        with requests:
            while line := requests.readline(_LONGEST_REQUEST):
                with suppress(ValueError, TypeError, RecursionError, BadInput):
                    if self.join(parse_home_wifi(*json.loads(line))):
                        return

    def join(self, wifi: HomeWifi) -> bool:
        """Whether it worked. If not, the hotspot is on again and the password is forgotten."""
        self._tell(wifi.name, "trying")
        self._sleep(FAREWELL_SECONDS)
        identity = str(uuid.uuid4())
        outcome: Outcome = "failed"
        with suppress(CompanionError):
            outcome = self._try(wifi, identity)
        self._tell(wifi.name, outcome)
        if outcome == "joined":
            self._forget_others(wifi, identity)
            self._nmcli("delete", "id", hotspot.CONNECTION)
            self._system.path(hotspot.PROFILE).unlink(missing_ok=True)
            if self._system.exists(layout.PACKAGES_DUE):  # This may be the Pi's first sight of the internet.
                self._system.run("systemctl", "start", "--no-block", layout.CARD_SERVICE)
        else:
            self._nmcli("delete", "uuid", identity)
            self._system.path(TRIAL_PROFILE).unlink(missing_ok=True)
            with suppress(CompanionError):  # NetworkManager goes on trying by itself.
                hotspot.bring_up(self._system, self._sleep)
        return outcome == "joined"

    def _try(self, wifi: HomeWifi, identity: str) -> Outcome:
        system = self._system
        seen = next((each for each in read_news(system)["networks"] if each["name"] == wifi.name), None)
        system.write(TRIAL_PROFILE, _profile(wifi, identity, seen), mode=0o600)
        self._nmcli("load", TRIAL_PROFILE)
        result = system.run("nmcli", "--wait", str(JOIN_SECONDS), "connection", "up", "uuid", identity)
        if result.status:
            print(f"The Pi could not join the family's Wi-Fi: {result.errors.strip()}", flush=True)
            return _why_not(result.errors)
        # This change also has NetworkManager move the profile from /run to where it lasts.
        return (
            "joined" if self._nmcli("modify", "uuid", identity, "connection.autoconnect", "yes") else "failed"
        )

    def _forget_others(self, wifi: HomeWifi, identity: str) -> None:
        """Drops the profile that an earlier password for this network left."""
        listed = self._system.run("nmcli", "--terse", "--fields", "UUID,NAME", "connection", "show").output
        for other, _, name in (line.partition(":") for line in listed.splitlines()):
            if name == _connection_name(wifi) and other != identity:
                self._nmcli("delete", "uuid", other)

    def _nmcli(self, *words: str) -> bool:
        return self._system.run("nmcli", "connection", *words).status == 0

    def _tell(self, name: str, outcome: Outcome) -> None:
        news = read_news(self._system)
        news["attempt"] = {"name": name, "outcome": outcome}
        self._system.write(NEWS, json.dumps(news))
