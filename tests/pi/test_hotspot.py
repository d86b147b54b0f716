import configparser

import pytest

from companion.errors import BadInput, CompanionError
from companion.pi import installer
from companion.pi.hotspot import HOTSPOT_FILE, PROFILE, Hotspot, read_hotspot, start_if_needed
from tests.pi.fake_pi import ACTIVE_CONNECTIONS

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
    pi.failing = lambda words: "up" in words and len(pi.commands) < 5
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
