"""The part of the hotspot's service that moves the Pi to the family's Wi-Fi, and back if that fails.

It runs as root, and only while the hotspot is on. `home_wifi` is the table's end of it.
"""

import json
import os
import re
import select
import time
import uuid
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO

from companion.errors import BadInput, CompanionError
from companion.pi import hotspot, layout, radio
from companion.pi.home_wifi import NEWS, PIPE, HomeWifi, NearbyWifi, Outcome, parse_home_wifi, read_news
from companion.pi.system import Account, System

# Under /run, so that a power cut in the middle of an attempt leaves nothing behind.
TRIAL_PROFILE = f"{radio.PROFILES_UNTIL_RESTART}/companion-home.nmconnection"
FAREWELL_SECONDS = 2  # The phone must get its answer before the hotspot goes.
JOIN_SECONDS = 60
# A router can take minutes to come back after a power cut. Each look for it takes the hotspot off the air.
FIRST_LOOK_SECONDS, LATER_LOOK_SECONDS = 60.0, 300.0
_LONGEST_REQUEST = 1024
_MOST_NETWORKS = 20


def note_networks(system: System) -> dict[str, NearbyWifi]:
    """Looks for networks, and tells the table of them. The radio cannot do that while it is a hotspot."""
    networks: dict[str, NearbyWifi] = {}
    for line in radio.ask(system, "SECURITY,SSID", "device", "wifi", "list", "--rescan", "yes"):
        security, _, name = line.partition(":")
        if name:
            networks.setdefault(name, {"name": name, "security": security})
    offered = [each for each in networks.values() if not re.search(r"802\.1X|WEP", each["security"])]
    system.write(NEWS, json.dumps({**read_news(system), "networks": offered[:_MOST_NETWORKS]}))
    return networks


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
        "autoconnect-priority=1\n\n"
        f"[wifi]\nmode=infrastructure\nhidden={'false' if seen else 'true'}\n{hotspot.name_line(wifi.name)}\n"
        f"{security if wifi.password else ''}"
        "[ipv4]\nmethod=auto\nmay-fail=false\n\n[ipv6]\nmethod=auto\n"
    )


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
        return open(os.open(path, os.O_RDWR), "rb", buffering=0)

    def serve(self, requests: BinaryIO) -> None:
        """Returns once the Pi is on the family's Wi-Fi: one that a host has named, or one that it knew."""
        pause, is_home = FIRST_LOOK_SECONDS, False
        with requests:
            while not is_home:
                if select.select([requests], [], [], pause)[0]:
                    with suppress(ValueError, TypeError, RecursionError, BadInput):
                        is_home = self.join(parse_home_wifi(*json.loads(requests.readline(_LONGEST_REQUEST))))
                else:
                    is_home, pause = self.look_for_home(), min(2 * pause, LATER_LOOK_SECONDS)

    def join(self, wifi: HomeWifi) -> bool:
        """Whether it worked. If not, the hotspot is on again and the password is forgotten."""
        system, identity = self._system, str(uuid.uuid4())
        self._tell(wifi.name, "trying")
        self._sleep(FAREWELL_SECONDS)
        seen = next((each for each in read_news(system)["networks"] if each["name"] == wifi.name), None)
        profile = _profile(wifi, identity, seen)
        try:
            system.write(TRIAL_PROFILE, profile, mode=0o600)
            self._nmcli("load", TRIAL_PROFILE)
            if (outcome := self._connect(identity, seen)) == "joined":
                self._forget_others(wifi, identity)
                # Written by us, and so flushed. The Pi's NetworkManager would hand it to netplan.
                kept = f"{radio.PROFILES_THAT_LAST}/{_connection_name(wifi)}.nmconnection"
                system.write(kept, profile, mode=0o600)
        except CompanionError:
            outcome = "failed"
        self._tell(wifi.name, outcome)
        if outcome != "joined":
            self._nmcli("delete", "uuid", identity)
            system.path(TRIAL_PROFILE).unlink(missing_ok=True)
        return self._settle(is_home=outcome == "joined")

    def look_for_home(self) -> bool:
        """Whether the Pi has gone back to a Wi-Fi that it knows. It never leaves a phone behind."""
        system = self._system
        known = radio.known_networks(system)
        if not known or hotspot.is_in_use(system):
            return False
        self._nmcli("down", "id", hotspot.CONNECTION)
        nearby = note_networks(system)
        for identity, name in known.items():
            if name in nearby:
                outcome = self._connect(identity, nearby[name])
                if outcome == "joined":
                    self._tell(name, outcome)
                    return self._settle(is_home=True)
                if read_news(system)["attempt"] is None:  # The guided set-up then says why it is not at home.
                    self._tell(name, outcome)
        return self._settle(is_home=False)

    def _connect(self, identity: str, seen: NearbyWifi | None) -> Outcome:
        system, began = self._system, int(time.time())
        result = system.run("nmcli", "--wait", str(JOIN_SECONDS), "connection", "up", "uuid", identity)
        if result.status == 0:
            return "joined"
        print(f"The Pi could not join the family's Wi-Fi: {result.errors.strip()}", flush=True)
        if seen and "WPA3" in seen["security"]:
            # NetworkManager blames the password for any failure here. wpa_supplicant knows better.
            log = system.run("journalctl", "--unit=wpa_supplicant", f"--since=@{began}", "--output=cat")
            if re.search("WRONG_KEY|auth_transaction=2", log.output):  # The step that checks it, in each.
                return "wrong_password"
            if re.search("SAE|CONN_FAILED|-REJECT", log.output):
                return "wpa3"
        if "Secrets were required" in result.errors:
            return "wrong_password"
        return "not_found" if "could not be found" in result.errors else "failed"

    def _settle(self, *, is_home: bool) -> bool:
        """Ends the hotspot for good, or brings it back."""
        if is_home:
            self._nmcli("delete", "id", hotspot.CONNECTION)
            self._system.path(hotspot.PROFILE).unlink(missing_ok=True)
            if self._system.exists(layout.PACKAGES_DUE):  # This may be the Pi's first sight of the internet.
                self._system.run("systemctl", "start", "--no-block", layout.CARD_SERVICE)
        else:
            with suppress(CompanionError):  # NetworkManager goes on trying by itself.
                hotspot.bring_up(self._system, self._sleep)
        return is_home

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
