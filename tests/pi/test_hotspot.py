import configparser
import itertools

import pytest

from companion.errors import BadInput, CompanionError
from companion.pi import installer, layout, radio
from companion.pi.hotspot import HOTSPOT_FILE, PROFILE, Hotspot, read_hotspot, start_if_needed
from tests.pi.fake_pi import ACTIVE_CONNECTIONS, FakePi

DEVICES = "nmcli --terse --fields TYPE,STATE device"
OFFLINE = "loopback:connected (externally)\nwifi:disconnected\nethernet:unavailable\n"
START = [f"nmcli connection load {PROFILE}", "nmcli connection up id companion-hotspot"]


def boot(pi, mode, devices=lambda seconds: OFFLINE):
    """The seconds that passed, and the commands that changed something."""
    pi.put(HOTSPOT_FILE, Hotspot(mode, password="open sesame").to_toml())
    slept = []

    def sleep(seconds):
        slept.append(seconds)
        pi.answers[DEVICES] = devices(sum(slept))

    start_if_needed(pi.system, sleep)
    return sum(slept), pi.actions()


def test_with_no_network_it_starts_at_the_fixed_address(pi):
    assert boot(pi, "auto") == (45, START)
    profile = configparser.ConfigParser()
    profile.read_string(pi.text(PROFILE))
    assert dict(profile["ipv4"]) == {"method": "shared", "address1": "10.42.0.1/24"}
    assert bytes(map(int, profile["wifi"]["ssid"].split(";")[:-1])) == b"Companion"
    assert (profile["wifi"]["mode"], profile["wifi-security"]["psk"]) == ("ap", r"open\ssesame")
    assert pi.system.path(PROFILE).stat().st_mode & 0o777 == 0o600  # NetworkManager ignores it otherwise.


@pytest.mark.parametrize("kind", ["wifi", "ethernet"])
def test_a_slow_home_network_is_not_cut_off(pi, kind):
    def devices(seconds):
        return f"{kind}:connected\n" if seconds >= 30 else f"{kind}:connecting (configuring)\n"

    assert boot(pi, "auto", devices) == (30, [])


@pytest.mark.parametrize(("mode", "is_switched_on"), [("auto", True), ("always", True), ("never", False)])
def test_the_radio_is_switched_on_before_any_waiting(pi, mode, is_switched_on):
    pi.put(HOTSPOT_FILE, Hotspot(mode).to_toml())
    start_if_needed(pi.system, lambda seconds: pi.commands.append(("sleep",)))
    before_waiting = itertools.takewhile(lambda words: words != ("sleep",), pi.commands)
    assert (("nmcli", "radio", "wifi", "on") in before_waiting) == is_switched_on


def test_imagers_wifi_gets_a_spare_that_netplan_does_not_rewrite(pi):
    wifi = "[connection]\nid=netplan-wlan0-Home\nuuid=1\ntype=wifi\n\n[wifi-security]\npsk=#50%\\s:;=x\n"
    for name, text in {"wlan0-Home": wifi, "eth0": "[connection]\ntype=ethernet\n", "empty": "?"}.items():
        pi.put(f"{radio.PROFILES_UNTIL_RESTART}/netplan-{name}.nmconnection", text)
    radio.keep_spare_profiles(pi.system)
    pi.reboot()
    radio.keep_spare_profiles(pi.system)  # A cut has emptied netplan's file, so it has made no profile.
    [spare] = pi.files_in(radio.PROFILES_THAT_LAST)
    assert pi.text(spare).split() == [
        *("[connection]", "id=companion-spare-wlan0-Home", "type=wifi", "autoconnect-priority=-1"),
        *("[wifi-security]", "psk=#50%\\s:;=x"),
    ]
    assert pi.system.path(spare).stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("model", "is_held"), [("zero2", True), ("pi3", True), ("pi3+", False), ("pi5", False)]
)
def test_a_radio_that_has_no_wpa3_is_kept_from_trying_it(tmp_path, model, is_held):
    pi = FakePi(tmp_path / "pi", model)
    pi.install()
    assert ("feature_disable=0x2282000" in (pi.text(layout.WPA2_ONLY) or "")) == is_held
    pi.install("--remove")
    assert not pi.system.exists(layout.WPA2_ONLY)


def test_always_and_never_do_not_wait(pi):
    assert boot(pi, "always") == (0, START)
    assert boot(pi, "never") == (0, [])


def test_networkmanager_is_told_to_bring_it_back_for_ever(pi):
    boot(pi, "always")
    assert "autoconnect=true\nautoconnect-priority=999\nautoconnect-retries=0\n" in pi.text(PROFILE)


@pytest.mark.parametrize("mode", ["auto", "always"])
def test_a_restart_of_the_service_drops_no_phone(pi, mode):
    pi.answers[ACTIVE_CONNECTIONS] = "lo:activated\ncompanion-hotspot:activated\n"
    assert boot(pi, mode) == (0, [])


def test_an_update_renews_the_sign_in_page(table):
    boot(table, "always")
    (installer.find_clone() / "companion/new.py").touch()
    table.install()
    assert table.actions()[-1] == "systemctl restart companion-hotspot.service"


@pytest.mark.parametrize("started", [True, False])
def test_a_removal_says_when_a_hotspot_that_is_on_will_end(table, capsys, started):
    boot(table, "always" if started else "never")
    table.install("--remove")
    assert ("The hotspot stays on until then" in capsys.readouterr().out) == started


def test_a_radio_that_is_late_is_tried_again(pi):
    pi.failing = lambda words: "up" in words and len(pi.commands) < 6
    assert boot(pi, "always") == (3, START * 2)


def test_a_radio_that_never_works_is_reported(pi):
    pi.failing = lambda words: "up" in words
    with pytest.raises(CompanionError, match=r"did not start \(It went wrong\)"):
        boot(pi, "always")


def test_any_name_and_password_survive_the_file(pi):
    hotspot = Hotspot("always", 'Casa "Peña" 🎲', 'a\\b "c" #d')
    pi.put(HOTSPOT_FILE, hotspot.to_toml())
    assert read_hotspot(pi.system) == hotspot


def test_each_table_has_its_own_password_and_keeps_it_out_of_logs():
    one, other = Hotspot(), Hotspot()
    assert one.password != other.password
    assert one.password not in repr(one)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('name = "a\\nb"', "one line"),
        (f'name = "{"ñ" * 17}"', "32 bytes"),
        ("name = 5", "one line"),
        ('mode = "sometimes"', "mode"),
        ("version = 2", "update Companion"),
        ('pasword = "x"', "password"),
    ],
)
def test_a_bad_file_is_named(pi, line, message):
    pi.put(HOTSPOT_FILE, f'password = "open sesame"\n{line}')
    with pytest.raises(BadInput, match=f"hotspot.toml: .*{message}"):
        read_hotspot(pi.system)
