"""The table's routes at one end of the real pipe, and a pretended NetworkManager at the other."""

import configparser
import os
import threading
from contextlib import contextmanager

import pytest

from companion.pi import layout, radio, wifi_joiner
from companion.pi.home_wifi import PIPE, read_news
from companion.pi.hotspot import HOTSPOT_FILE, PROFILE, Hotspot, start_if_needed
from companion.pi.system import Account, Result
from companion.pi.wifi_joiner import TRIAL_PROFILE, WifiJoiner, note_networks
from tests.pi.fake_pi import FakePi
from tests.support import CODE, PATIENCE, eventually, running_table

HOME, PASSWORD = 'Casa "Peña": 2;', "kitchen \\ table"
IN_RANGE = f"WPA2:{HOME}\nWPA1 WPA2:Next door\nWPA2:{HOME}\nWPA2 802.1X:Office\nWPA2:\n:Café\nWPA3:Modern\n"
MIXED = "WPA2 WPA3:Mixed\n"


class PiNearRouters(FakePi):
    """Its nmcli reads the profile that it is given, as the real one does."""

    def __init__(self, root):
        super().__init__(root)
        self.on, self.tried, self.in_range = None, None, IN_RANGE
        self.known, self.stations, self.supplicant_says = {}, "", ""

    @property
    def saved(self):
        return [self.text(name) for name in self.files_in(radio.PROFILES_THAT_LAST)]

    def _ask(self, words):
        match words:
            case ["nmcli", *_, "wifi", "list", "--rescan", "yes"]:
                return Result(0, "" if self.on == "hotspot" else self.in_range)
            case ["nmcli", *_, "UUID,TYPE,AUTOCONNECT", "connection", "show"]:
                return Result(0, "".join(f"{each}:802-11-wireless:yes\n" for each in ("ours", *self.known)))
            case ["nmcli", *_, "802-11-wireless.ssid,802-11-wireless.mode", "connection", "show", which]:
                return Result(0, f"{self.known[which]}\n\n" if which in self.known else "Companion\nap\n")
            case ["iw", *_]:
                return Result(0, self.stations)
            case ["journalctl", "--unit=wpa_supplicant", *_]:
                return Result(0, self.supplicant_says)
            case ["nmcli", "connection", "down", "id", "companion-hotspot"]:
                self.on = None
            case ["nmcli", *_, "up", "uuid", _] if self.supplicant_says:
                self.on = None
                return Result(4, errors="Error: Secrets were required, but not provided")
            case ["nmcli", *_, "up", "uuid", which] if which in self.known:
                self.on = self.known[which]
            case ["nmcli", "connection", "up", "id", "companion-hotspot"]:
                self.on = "hotspot"
            case ["nmcli", *_, "up", "uuid", _]:
                return self._join()
        return super()._ask(words)

    def _join(self):
        self.on, self.tried = None, configparser.ConfigParser(interpolation=None)
        self.tried.read_string(self.text(TRIAL_PROFILE))
        assert self.system.path(TRIAL_PROFILE).stat().st_mode & 0o777 == 0o600
        name = bytes(map(int, self.tried["wifi"]["ssid"].split(";")[:-1])).decode()
        if f":{name}\n" not in IN_RANGE:
            return Result(4, errors="Error: The Wi-Fi network could not be found\nHint: use 'journalctl'")
        if name == HOME and self.tried.get("wifi-security", "psk", fallback="") != r"kitchen\s\\\stable":
            return Result(4, errors="Error: Secrets were required, but not provided\nHint: use 'journalctl'")
        self.on = name
        return Result(0)


@contextmanager
def on_its_hotspot(root):
    """A Pi that has found no network, with the service's own code listening on a thread."""
    pi = PiNearRouters(root)
    pi.put(HOTSPOT_FILE, Hotspot().to_toml())
    start_if_needed(pi.system, lambda _: None, before=lambda: note_networks(pi.system))
    joiner = WifiJoiner(pi.system, sleep=lambda _: None)
    pipe = joiner.listen(Account("parent", os.getuid(), os.getgid()))
    service = threading.Thread(target=joiner.serve, args=(pipe,), daemon=True)
    service.start()
    yield pi
    if not pipe.closed:
        pi.supplicant_says = ""
        pi.system.path(PIPE).write_text('["Café", ""]\n')
    service.join(PATIENCE)


@pytest.fixture
def pi(tmp_path):
    with on_its_hotspot(tmp_path / "pi") as pi:
        yield pi


@pytest.fixture
def host(pi, tmp_path):
    with running_table(tmp_path / "data", system=pi.system) as table:
        yield table.client


def join(host, pi, name, password):
    """The outcome, once the Pi is on one network or the other again."""
    pi.on = None
    host.post("/api/setup/wifi", name=name, password=password)
    eventually(lambda: pi.on and host.get("/api/setup/wifi")["attempt"]["outcome"] != "trying")
    return host.get("/api/setup/wifi")["attempt"]["outcome"]


def test_it_offers_each_network_that_a_password_can_open_once(host):
    wifi = host.get("/api/setup/wifi")
    assert [network["name"] for network in wifi["networks"]] == [HOME, "Next door", "Café", "Modern"]
    assert (wifi["hotspot"], wifi["can_join"], wifi["attempt"]) == ("Companion", True, None)
    assert wifi["url"] == f"http://companion.local:{host.url.rpartition(':')[2].strip('/')}/#code={CODE}"


def test_a_wrong_password_leads_back_to_the_hotspot_and_the_right_one_is_kept(host, pi):
    assert join(host, pi, HOME, "not-the-password") == "wrong_password"
    assert (pi.on, pi.saved) == ("hotspot", [])
    assert not [name for name, text in pi.files().items() if "not-the-password" in text]
    assert join(host, pi, "Far away", PASSWORD) == "not_found"
    assert (pi.on, pi.tried["wifi"]["hidden"]) == ("hotspot", "true")

    pi.put(layout.PACKAGES_DUE)
    assert join(host, pi, HOME, PASSWORD) == "joined"

    eventually(lambda: not host.get("/api/setup/wifi")["can_join"], "the service to stop listening")
    assert (pi.on, pi.saved, pi.system.exists(PROFILE)) == (HOME, [pi.text(TRIAL_PROFILE)], False)
    assert "autoconnect=false" not in pi.saved[0]
    assert pi.commands[-1] == ("systemctl", "start", "--no-block", layout.CARD_SERVICE)
    assert not [word for command in pi.commands for word in command if "Peña" in word or "kitchen" in word]
    again = host.request("POST", "/api/setup/wifi", {"name": HOME, "password": PASSWORD})
    assert (again.status, again.json["say"]["key"]) == (409, "refusal.not_on_hotspot")


@pytest.mark.parametrize(("name", "password", "method"), [("Café", "", None), ("Modern", PASSWORD, "sae")])
def test_open_and_wpa3_networks_get_their_own_kind_of_profile(host, pi, name, password, method):
    assert join(host, pi, name, password) == "joined"
    assert pi.tried.get("wifi-security", "key-mgmt", fallback=None) == method


@pytest.mark.parametrize(
    ("log", "outcome"),
    [
        ("CTRL-EVENT-SSID-TEMP-DISABLED id=0 auth_failures=1 duration=10 reason=CONN_FAILED", "wpa3"),
        ("CTRL-EVENT-SSID-TEMP-DISABLED id=0 auth_failures=1 duration=10 reason=WRONG_KEY", "wrong_password"),
    ],
)
def test_a_router_with_wpa3_is_not_taken_for_a_wrong_password(host, pi, log, outcome):
    pi.on, pi.in_range, pi.supplicant_says = None, MIXED, log
    note_networks(pi.system)
    assert join(host, pi, "Mixed", PASSWORD) == outcome


def test_the_pi_goes_home_once_the_router_is_back_and_nobody_is_on_the_hotspot(pi):
    look = WifiJoiner(pi.system, sleep=lambda _: None).look_for_home
    pi.actions()
    assert (look(), pi.actions()) == (False, [])  # It knows no Wi-Fi, so its hotspot never blinks.
    pi.known = {"imager": "Late"}
    assert (look(), pi.on) == (False, "hotspot")

    pi.in_range, pi.stations = "WPA2:Late\n", "Station 02:00:00:00:01:00 (on wlan0)\n"
    pi.actions()
    assert (look(), [each for each in pi.actions() if "nmcli" in each]) == (False, [])

    pi.stations, pi.supplicant_says = "", "WRONG_KEY"
    assert (look(), pi.on) == (False, "hotspot")
    assert read_news(pi.system)["attempt"] == {"name": "Late", "outcome": "wrong_password"}

    pi.supplicant_says = ""
    assert (look(), pi.on, pi.system.exists(PROFILE)) == (True, "Late", False)


def test_it_looks_for_home_unasked(tmp_path, monkeypatch):
    monkeypatch.setattr(wifi_joiner, "FIRST_LOOK_SECONDS", 0.001)
    with on_its_hotspot(tmp_path / "pi") as pi:
        pi.known = {"imager": "Next door"}
        eventually(lambda: not pi.system.exists(PROFILE))
        assert pi.on == "Next door"


def test_neither_end_takes_anything_but_a_name_and_a_password(host, pi):
    for name, password in [
        ("", ""),
        ("a\nb", ""),
        ("ñ" * 17, ""),
        (5, ""),
        ("a", "short"),
        ("a", "two\nlines=1"),
    ]:
        answer = host.request("POST", "/api/setup/wifi", {"name": name, "password": password})
        assert (answer.status, answer.json["say"]["key"][:11]) == (400, "error.wifi.")
    pi.system.path(PIPE).write_text('nonsense\n7\n["a", "two\\nlines=1"]\n["a"]\n' + "[" * 3000 + "\n")
    assert join(host, pi, "Café", "") == "joined"
    assert sum("uuid" in command and "up" in command for command in pi.commands) == 1
    assert pi.system.path(PIPE).stat().st_mode & 0o777 == 0o600
