import shutil
from dataclasses import replace

import pytest

from companion.base.health import Health
from companion.base.settings import load_settings
from companion.devices import spi
from companion.lights.ledmap import FILE_NAME, LedMaps
from companion.lights.wiring import MAX_LEDS, Grid
from companion.pi import device_checks, layout
from companion.pi.boot_files import SPI_BUFFER_BYTES
from companion.pi.checks import examine_running
from companion.pi.hotspot import HOTSPOT_FILE, PROFILE, Hotspot
from companion.pi.mending import mend
from companion.pi.system import Ownership
from tests.pi.fake_pi import (
    ACTIVE_CONNECTIONS,
    CONFIG,
    DIALOUT,
    GPIO,
    PARENT,
    STOCK_CONFIG,
    FakePi,
    FakeSystem,
)

UNO = "/dev/serial/by-id/usb-Arduino_Uno-if00"


def plug_in(pi):
    pi.put("/dev/ttyACM0", owner=Ownership(0, DIALOUT, 0o660))
    pi.system.path(UNO).parent.mkdir(parents=True)
    pi.system.path(UNO).symlink_to("../../ttyACM0")
    pi.owners[UNO] = pi.owners["/dev/ttyACM0"]


def delete(name):
    return lambda pi: pi.system.path(name).unlink()


def write(name, text="", owner=None):
    return lambda pi: pi.put(name, text, owner)


def settings(text):
    return write(layout.SETTINGS, f'data = "{layout.DATA}"\n{text}')


def answer(command, text):
    return lambda pi: pi.answers.update({command: text})


def one_fault(pi, capsys, *words):
    assert pi.doctor(*words) == 1
    output = capsys.readouterr().out
    assert output.count("FAULT") == 1
    return output.partition("FAULT")[2].partition("\nok")[0]


FAULTS = {
    "no chip": ([delete("/dev/gpiochip0")], "apt full-upgrade"),
    "not in gpio": ([lambda pi: pi.set_member("gpio", "")], "sudo usermod -aG gpio parent"),
    "not in spi": ([lambda pi: pi.set_member("spi", "")], "sudo usermod -aG spi parent"),
    "root's device": (
        [write("/dev/spidev0.0", owner=Ownership(0, 0, 0o600))],
        'SUBSYSTEM=="spidev", KERNEL=="spidev0.0", GROUP="spi", MODE="0660"',
    ),
    "SPI off": (
        [delete("/dev/spidev0.0"), write(CONFIG, STOCK_CONFIG + "[all]\ncore_freq_min=500\n")],
        "[all]\n             dtparam=spi=on",
    ),
    "SPI on, no device": ([delete("/dev/spidev0.0")], "sudo reboot"),
    "small buffer": ([write("/sys/module/spidev/parameters/bufsiz", "3935\n")], "spidev.bufsiz=32768"),
    "edited, not restarted": (
        [answer("vcgencmd get_config int", "core_freq=500\ncore_freq_min=200\n")],
        "has not restarted",
    ),
    "low voltage": ([answer("vcgencmd get_throttled", "throttled=0x50000\n")], "official supply"),
    "hot now": ([answer("vcgencmd get_throttled", "throttled=0x20002\n")], "heat sink"),
    "throttled with good voltage": ([answer("vcgencmd get_throttled", "throttled=0x40000\n")], "heat sink"),
    "emptied record": ([write(layout.RECORD)], "sudo rm /etc/companion/installed.json"),
    "no Arduino": ([settings('die = "serial:/dev/ttyUSB0"')], "cable that carries data"),
    "Arduino elsewhere": ([settings('die = "serial:/dev/ttyUSB0"'), plug_in], f"write serial:{UNO}"),
    "not in dialout": (
        [
            settings(f'leds = "serial:{UNO}"\ndie = "serial:{UNO}"'),
            plug_in,
            lambda pi: pi.set_member("dialout", ""),
        ],
        "sudo usermod -aG dialout parent",
    ),
    "root's file among the games": (
        [write(f"{layout.DATA}/games.db")],
        "sudo chown -R parent: /var/lib/companion",
    ),
    "root's folder": ([write(layout.SETTINGS, 'data = "/var/my games"')], "mkdir -p '/var/my games'"),
    "data in a file": (
        [write("/srv"), write(layout.SETTINGS, 'data = "/srv/games"')],
        "/srv is not a folder",
    ),
    "data at home": ([write(layout.SETTINGS, 'data = "/home/parent/x"')], 'data = "/var/lib/companion"'),
    "overlay": ([write("/proc/cmdline", "overlayroot=tmpfs")], "raspi-config"),
    "misspelt setting": ([settings("brigthness = 5")], "brightness"),
    "pins clash": ([settings('die = "gpio:5,6,13,17"')], "Pin 17"),
    "no settings": ([delete(layout.SETTINGS)], "sudo companion install"),
    "root's settings": (
        [lambda pi: pi.owners.update({layout.SETTINGS: Ownership(0, 0, 0o600)})],
        "cannot read",
    ),
    "half installed": ([delete(layout.SYSTEM_FILES[layout.SERVICE])], "did not finish"),
    "disabled": ([lambda pi: pi.enabled.remove(layout.SERVICE)], "sudo systemctl enable --now companion"),
    "stopped": ([lambda pi: pi.active.remove(layout.SERVICE)], "journalctl -u companion"),
    "no .local": ([lambda pi: pi.active.remove("avahi-daemon.service")], "cannot find companion.local"),
    "no country": ([write("/sys/class/rfkill/rfkill0/soft", "1\n")], "do_wifi_country"),
    "no radio": ([write("/sys/class/rfkill/rfkill0/type", "bluetooth\n")], "--hotspot never"),
    "short password": ([write(HOTSPOT_FILE, 'password = "abc"')], "8 to 63"),
    "radio off": ([answer("nmcli radio wifi", "disabled\n")], "sudo nmcli radio wifi on"),
    "always, and down": ([write(HOTSPOT_FILE, Hotspot("always").to_toml())], "should be on"),
    "started, and down": ([write(PROFILE)], "should be on"),
    "no network at all": ([lambda pi: pi.active.remove(layout.HOTSPOT_SERVICE)], "lost its network"),
    "no sign-in page": (
        [
            answer(ACTIVE_CONNECTIONS, "companion-hotspot:activated\n"),
            lambda pi: pi.active.remove(layout.HOTSPOT_SERVICE),
        ],
        "its sign-in page is not",
    ),
    "hotspot disabled": ([lambda pi: pi.enabled.remove(layout.HOTSPOT_SERVICE)], "enable companion-hotspot"),
}


@pytest.mark.slow
@pytest.mark.parametrize(("damage", "fix"), FAULTS.values(), ids=FAULTS)
def test_each_fault_is_found_alone_with_its_fix(table, capsys, damage, fix):
    for step in damage:
        step(table)
    before = table.files()
    assert fix in one_fault(table, capsys)
    assert (table.files(), table.actions()) == (before, [])


def faults_of(pi):
    found = examine_running(pi.system, load_settings(pi.system.path(layout.SETTINGS)))
    return [finding for finding in found if finding.verdict == "FAULT"]


# The fake Pi's answers about its radio and firmware are fixed, so the virtual Pi mends those.
MENDED = [
    *(
        "not in gpio",
        "not in spi",
        "not in dialout",
        "SPI off",
        "small buffer",
        "root's file among the games",
    ),
    *("root's settings", "half installed", "disabled", "no .local", "no network at all", "hotspot disabled"),
]


@pytest.mark.parametrize("name", MENDED)
def test_what_the_button_is_offered_for_is_gone_after_it(table, name):
    for step in FAULTS[name][0]:
        step(table)
    assert [finding.mendable for finding in faults_of(table)] == [True]
    mend(table.system)
    assert table.actions()[-1] == "systemctl reboot"
    table.reboot()
    assert faults_of(table) == []


@pytest.mark.parametrize(
    "name", ["low voltage", "hot now", "no Arduino", "overlay", "data at home", "no radio"]
)
def test_no_button_is_offered_for_what_needs_hands(table, name):
    for step in FAULTS[name][0]:
        step(table)
    assert [finding.mendable for finding in faults_of(table)] == [False]


def test_a_healthy_table_is_told_its_addresses(table, capsys):
    table.answers["hostname --all-ip-addresses"] = "192.168.1.23 fd00::5\n"
    table.answers["vcgencmd get_throttled"] = "throttled=0x80000\n"
    table.answers["vcgencmd get_config int"] = "core_freq=500\ncore_freq_min=500\n"
    table.put("/sys/module/spidev/parameters/bufsiz", "3936\n")
    assert table.doctor() == 0
    output = capsys.readouterr().out
    assert "http://companion.local:8080 or http://192.168.1.23:8080\n" in output
    assert "http://10.42.0.1:8080" in output


@pytest.mark.parametrize(
    "change",
    [
        answer("vcgencmd get_config int", "core_freq=500\ncore_freq_min=200\ncore_freq_fixed=1\n"),
        answer(ACTIVE_CONNECTIONS, "companion-hotspot:activated\n"),
    ],
)
def test_a_fixed_clock_and_a_hotspot_that_is_on_are_no_faults(table, change):
    change(table)
    assert table.doctor() == 0


@pytest.mark.parametrize("chip", [0, 4, 15])
def test_the_pi_5s_header_chip_is_the_one_checked(tmp_path, capsys, chip):
    pi = FakePi(tmp_path / "pi", "pi5", chip=chip)
    pi.install()
    pi.reboot()
    pi.owners[f"/dev/gpiochip{chip}"] = Ownership(0, GPIO, 0o640)
    assert f"may not open /dev/gpiochip{chip}." in one_fault(pi, capsys)


@pytest.mark.parametrize("library", ["lgpio", "spidev"])
def test_a_missing_library(table, capsys, monkeypatch, library):
    monkeypatch.setattr(device_checks, "find_spec", lambda name: None if name == library else object())
    assert f"sudo apt install python3-{library}" in one_fault(table, capsys)


def test_the_buffer_is_measured_against_the_builders_own_leds(table, capsys):
    table.put("/sys/module/spidev/parameters/bufsiz", "4096\n")
    assert table.doctor() == 0
    LedMaps(table.system.path(layout.DATA), Health()).set_grid(Grid(size=16))
    table.owners[f"{layout.DATA}/{FILE_NAME}"] = Ownership(PARENT, PARENT, 0o644)
    assert "4096 bytes hold 150 LEDs, and the table has 256" in one_fault(table, capsys)


@pytest.mark.parametrize("size", [4096, 32768, 65536, 100_000])
def test_the_doctor_and_the_driver_agree_on_what_fits(table, capsys, monkeypatch, size):
    table.put(str(spi.BUFFER_SIZE_FILE), f"{size}\n")
    monkeypatch.setattr(spi, "BUFFER_SIZE_FILE", table.system.path(spi.BUFFER_SIZE_FILE))
    table.doctor()
    assert f"hold {spi.most_leds()} LEDs" in capsys.readouterr().out


def test_the_installs_buffer_holds_the_longest_map():
    assert len(spi.encode(bytes(3 * MAX_LEDS))) <= SPI_BUFFER_BYTES


def test_a_full_card(table, capsys, monkeypatch):
    usage = shutil.disk_usage(table.root)._replace(free=3 * 2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    assert "Only 3 MB" in one_fault(table, capsys)


def test_a_card_gone_read_only(table, capsys, monkeypatch):
    monkeypatch.setattr(FakeSystem, "is_read_only", lambda system, name: True)
    assert "replace the card" in one_fault(table, capsys)


def test_before_the_restart_it_asks_for_one(pi, capsys):
    pi.install()
    assert pi.doctor() == 1
    assert "waiting for a restart" in capsys.readouterr().out


def test_a_port_name_that_can_change_gets_a_better_one(table, capsys):
    plug_in(table)
    assert table.doctor("--die", "serial:/dev/ttyACM0") == 0
    assert f"serial:{UNO} cannot" in capsys.readouterr().out


def test_without_an_install_it_checks_whoever_runs_it(pi, capsys):
    pi.system = replace(pi.system, uid=PARENT)
    pi.put("/games/keep", owner=Ownership(PARENT, PARENT, 0o644))
    pi.owners["/games"] = Ownership(PARENT, PARENT, 0o755)
    assert "usermod -aG gpio parent" in one_fault(pi, capsys, "--data", "/games")


@pytest.mark.parametrize("words", [["--leds", "spi"], ["--button", "17"], ["--die", "gpio:5,6,13,19"]])
def test_hardware_that_a_laptop_lacks_is_a_fault_only_when_asked_for(tmp_path, capsys, words):
    laptop = FakePi(tmp_path / "laptop", model=None)
    assert laptop.doctor() == 0
    assert "Arduino" in one_fault(laptop, capsys, *words)


def test_mock_pins_are_never_passed_off_as_real(table, capsys, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    table.doctor()
    assert "'mock', so the real pins were not checked" in capsys.readouterr().out
