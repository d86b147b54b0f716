"""The guided set-up, on real drivers that end in a fake SPI device, a pty, a UDP socket and mock pins."""

import json
import socket
from contextlib import contextmanager

import pytest

from companion.base.settings import NO_PIN, Settings
from companion.controls import trial
from companion.pi import device_checks, layout, power
from companion.server.service.running_table import RunningTable
from tests.devices.far_ends import AdalightReceiver, Cable
from tests.pi.fake_pi import FakePi
from tests.pi.test_guided_test import strip  # noqa: F401
from tests.server.routes import paths
from tests.support import CODE, PATIENCE, Client, eventually, running_table

NAMES = {"r": "red", "g": "green", "b": "blue"}


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.setattr(device_checks, "find_spec", lambda name: object())
    return FakePi(tmp_path / "pi", model="pi5")


def test_only_a_host_may_do_any_of_it(remote_table):
    guest = Client(remote_table.url)
    remote_table.client.post(f"/api/phones/{guest.post('/api/ask', name='Bo')['id']}/admit")
    ours = ("/api/setup", "/api/doctor", "/api/backup", "/api/restore", "/api/set-aside")
    routes = [route for route in paths(remote_table, "GET", "POST", "DELETE") if route[1].startswith(ours)]
    assert len(routes) >= 16
    for method, path in routes:
        assert guest.request(method, path).status == 403, path
        assert Client(remote_table.url).request(method, path).status == 401, path


def test_the_lights_move_from_the_pins_to_wled_in_mid_game_and_stay_there(tmp_path, pi, strip):  # noqa: F811
    with socket.socket(type=socket.SOCK_DGRAM) as wled:
        wled.bind(("127.0.0.1", 0))
        wled.settimeout(PATIENCE)
        address = f"ddp:127.0.0.1:{wled.getsockname()[1]}"
        with running_table(tmp_path / "data", system=pi.system, leds=("spi",)) as table:
            version = table.client.start()["version"]
            table.client.post("/api/lights/show", color="red")
            eventually(lambda: strip.color == "r")

            assert table.client.post("/api/setup/lights", leds=[address])["leds"] == [address]

            assert wled.recv(2048)[10] > 0
            eventually(lambda: strip.color == "", "the old strip to go dark")
            state = table.client.state()
            assert state["version"] == version
            assert "leds:spi" not in [entry["part"] for entry in state["health"]]
        with running_table(tmp_path / "data", system=pi.system, leds=("spi",)) as table:
            assert table.client.get("/api/setup")["leds"] == [address]
            table.client.post("/api/setup/lights", leds=[])
            assert table.client.state()["table"]["on_screen"]


def test_a_flag_or_an_edit_of_the_settings_wins_over_the_phone(tmp_path, pi):
    def lights(flagged=(), **settings):
        settings = Settings(data=tmp_path, host="127.0.0.1", port=0, sound="none", **settings)
        with RunningTable(settings, flagged=flagged) as table:
            return table.parts.lights.settings.leds, table.parts.lights.settings.color_order

    with running_table(tmp_path, leds=("spi",)) as table:
        table.client.post("/api/setup/lights", leds=[], color_order="BGR")
    assert lights(leds=("spi",)) == ((), "BGR")
    assert lights(["leds"], leds=("spi",)) == (("spi",), "BGR")
    assert lights(leds=("serial:/not/there",), color_order="RGB") == (("serial:/not/there",), "RGB")
    (tmp_path / "lights.json").write_text('{"version": 2}')
    assert lights(leds=("spi",)) == (("spi",), "GRB")


def test_a_phone_can_choose_only_a_port_that_the_table_lists(tmp_path, pi):
    pi.put("/dev/serial/by-id/usb-Arduino_Uno-if00")
    with running_table(tmp_path / "data", system=pi.system) as table:
        offered = table.client.get("/api/setup")["offered"]
        assert offered == ["spi", "serial:/dev/serial/by-id/usb-Arduino_Uno-if00"]
        mine = tmp_path / "mine"
        for spec in (
            f"serial:{mine}",
            f" SERIAL:{mine}",
            f"{offered[1]}/../x",
            "serial:loop://",
            "ddp:a b",
            "ddp:",
        ):
            assert table.client.request("POST", "/api/setup/lights", {"leds": [spec]}).status == 400, spec
        assert table.client.get("/api/setup")["leds"] == []


def test_a_usb_controller_is_let_go_and_taken_up_again(tmp_path):
    cable = Cable(tmp_path / "port").plug()
    spec = f"serial:{cable.link}"
    with AdalightReceiver(cable) as receiver, running_table(tmp_path / "data", leds=(spec,)) as table:
        table.client.post("/api/setup/lights", leds=[])
        table.client.post("/api/lights/show", color="green")
        table.client.post("/api/setup/lights", leds=[spec])
        cable.write(b"Ada\n")
        eventually(lambda: receiver.frames and receiver.frames[-1][1] > 0)
        verdict = table.client.post("/api/setup/colors", seen=["green", "red"])
        assert (verdict["mended"], "controller itself" in verdict["finding"]["fix"]) == (False, True)
    cable.unplug()


def look_at(table, strip, color):  # noqa: F811
    table.client.post("/api/lights/show")
    strip.color = None
    table.client.post("/api/lights/show", color=color)
    order = table.client.get("/api/setup")["color_order"]
    return NAMES[
        eventually(lambda: strip.color == strip.order[order.index(color[0].upper())].lower() and strip.color)
    ]


def test_swapped_colours_are_put_right_at_once(tmp_path, pi, strip):  # noqa: F811
    strip.order = "BRG"
    with running_table(tmp_path / "data", system=pi.system, leds=("spi",)) as table:
        seen = [look_at(table, strip, color) for color in ("red", "green")]
        assert table.client.post("/api/setup/colors", seen=seen[:1])["finding"] is None
        assert table.client.post("/api/setup/colors", seen=seen)["mended"]
        assert [look_at(table, strip, color) for color in NAMES.values()] == ["red", "green", "blue"]
        assert table.client.post("/api/setup/colors", seen=["red", "green", "yes"])["finding"]["ok"]
        assert "fuse" in table.client.post("/api/setup/colors", seen=["dark"])["finding"]["fix"]


def test_each_button_and_the_lamp_are_tried_without_playing(tmp_path, mock_pins, monkeypatch):
    def verdict(part, pin=None):
        table.client.post("/api/setup/trial", part=part)
        if pin:
            mock_pins.pin(pin).drive_low()
        finding = eventually(lambda: table.client.get("/api/setup/trial")["finding"])
        return f"{finding['text']} {finding['fix']}"

    with running_table(tmp_path, menu_button=NO_PIN, player_buttons=(5, 6), button_light=22) as table:
        before = table.client.start()
        parts = [button["part"] for button in table.client.get("/api/setup")["buttons"]]
        assert parts == ["button", "player_button:1", "player_button:2"]
        assert "The press arrived" in verdict("button", 17)
        assert "while nobody touches it" in verdict("button")
        assert "arrived as the button of player 2" in verdict("player_button:1", 6)
        assert table.client.state()["version"] == before["version"]

        table.client.post("/api/setup/trial", part="button_light")
        for lit in (False, True):
            eventually(lambda lit=lit: mock_pins.pin(22).state == lit, "the lamp to blink")
        assert "GPIO22" in table.client.post("/api/setup/lamp", seen="lit")["finding"]["fix"]

        monkeypatch.setattr(trial, "PATIENCE_SECONDS", 0)
        assert "between GPIO5 and ground" in verdict("player_button:1")
        mock_pins.pin(5).drive_low()
        eventually(lambda: table.client.state()["roll"], "the buttons to play again")


@contextmanager
def host_with_a_die(folder, port, **more):
    settings = {"host": "127.0.0.1", "port": 0, "code": CODE, "sound": "none", "die": f"serial:{port}"}
    with RunningTable(Settings(data=folder / "data", **settings), **more) as table:
        yield Client(table.local_url, CODE)


def test_an_electronic_die_is_tried_without_playing(tmp_path, monkeypatch):
    cable = Cable(tmp_path / "port")
    with host_with_a_die(tmp_path, cable.link) as host:
        before = host.start()
        assert host.get("/api/setup")["throws"] == 1
        eventually(
            lambda: host.post("/api/setup/trial", part="die")["finding"], "the missing die to be named"
        )
        cable.plug()
        eventually(lambda: not host.post("/api/setup/trial", part="die")["finding"])
        eventually(lambda: cable.write(b"\nROLL 4\n") or host.get("/api/setup/trial")["face"] == 4)
        assert host.state()["version"] == before["version"]
        assert host.post("/api/setup/die", faces=[4], right=True)["finding"]["text"] == "It threw 4."
        assert "wires' order" in host.post("/api/setup/die", faces=[4], right=False)["finding"]["fix"]
        monkeypatch.setattr(trial, "PATIENCE_SECONDS", 0)
        assert "D3" in host.post("/api/setup/trial", part="die")["finding"]["fix"]
    cable.unplug()


def test_only_an_installed_table_that_is_not_installing_starts_the_mending(tmp_path, pi, monkeypatch):
    def refusal():
        return table.client.request("POST", "/api/doctor/mend", {}).json["say"]["key"]

    start = f"systemctl --no-ask-password start {layout.MEND_SERVICE}"
    with running_table(tmp_path / "data", system=pi.system) as table:
        assert (table.client.get("/api/doctor")["can_mend"], refusal()) == (False, "refusal.cannot_mend")
        monkeypatch.setenv(power.PERMISSION, "1")
        pi.put(layout.LIGHT)
        assert refusal() == "refusal.still_installing"
        assert start not in pi.actions()
        pi.reboot()
        table.client.post("/api/doctor/mend")
        assert pi.actions() == [start]


def test_the_report_for_a_phone_has_the_devices_faults_and_no_code(tmp_path, pi):
    with host_with_a_die(tmp_path, tmp_path / CODE, system=pi.system) as host:
        eventually(lambda: not all(part["ok"] for part in host.state()["health"]))
        report = host.request("GET", "/api/doctor/report").body.decode()
    assert "FAULT  die: The electronic die is not connected" in report
    assert "Computer: Raspberry Pi 5" in report
    assert CODE not in report


def test_the_doctors_page_has_what_the_command_finds_for_the_chosen_lights(tmp_path, pi, capsys):
    for name, text in [
        (layout.RECORD, json.dumps({"user": "parent"})),
        (layout.SETTINGS, f'data = "{tmp_path}/data"'),
    ]:
        pi.put(name, text)
    pi.system.path(tmp_path).parent.mkdir(parents=True)
    pi.system.path(tmp_path).symlink_to(tmp_path)
    with running_table(tmp_path / "data", system=pi.system) as table:
        table.client.post("/api/setup/lights", leds=["spi"])
        findings = table.client.get("/api/doctor")["findings"]
    assert pi.doctor() == 1
    printed = capsys.readouterr().out
    faults = [finding for finding in findings if not finding["ok"]]
    assert "SPI is turned off." in [finding["text"] for finding in faults]
    assert len(faults) == printed.count("FAULT ")
    for finding in faults:
        assert f"{finding['part']}: {finding['text']}" in printed
        assert f"Fix: {finding['fix'].splitlines()[0]}" in printed
