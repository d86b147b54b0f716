import random
import socket
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from companion.base.health import Health
from companion.devices import ddp
from companion.devices.specs import parse_leds
from tests.devices.far_ends import Bench, until
from tests.support import Clock

STEP = ddp.DdpOutput._step


def listen(port=0):
    controller = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    controller.bind(("127.0.0.1", port))
    controller.settimeout(10)
    return controller


def spec(controller, host="127.0.0.1"):
    return f"ddp:{host}:{controller.getsockname()[1]}"


def waiting(controller):
    controller.setblocking(False)
    packets = []
    try:
        while True:
            packets.append(controller.recv(2000))
    except BlockingIOError:
        return packets


@pytest.fixture
def controller():
    with listen() as controller:
        yield controller


@pytest.fixture
def no_resends(monkeypatch):
    monkeypatch.setattr(ddp.DdpOutput, "_step", lambda self: None)


def test_a_frame_has_left_when_show_returns(controller, tmp_path, no_resends):
    frame = random.Random(0).randbytes(192)
    with Bench(tmp_path, leds=(spec(controller),)) as bench:
        bench.rig.show(frame)
        assert waiting(controller) == [bytes.fromhex("41 01 0b 01 00000000 00c0") + frame]
        for _ in range(16):
            bench.rig.show(frame)
        assert [packet[1] for packet in waiting(controller)] == [*range(2, 16), 1, 2]
    assert waiting(controller)[-1][10:] == bytes(192)


def test_a_long_frame_is_pushed_by_its_last_packet(controller, tmp_path, no_resends):
    with Bench(tmp_path, leds=(spec(controller),)) as bench:
        bench.rig.show(b"\1" * 1500)
        first, last = waiting(controller)
    assert (first[:10].hex(), len(first)) == ("40010b010000000005a0", 1450)
    assert (last[:10].hex(), len(last)) == ("41010b01000005a0003c", 70)


def test_every_output_follows_brightness_and_a_shorter_frame(controller, tmp_path, no_resends):
    with listen() as second, Bench(tmp_path, leds=(spec(controller), spec(second))) as bench:
        bench.rig.show(b"\xc8" * 6)
        bench.rig.set_brightness(10)
        bench.rig.show(b"\xc8" * 3)
        for output in (controller, second):
            frames = [list(packet[10:]) for packet in waiting(output)]
            assert frames == [[200] * 6, [20] * 6, [20, 20, 20, 0, 0, 0], [20] * 3]


def test_a_limit_too_low_for_the_strip_is_reported(controller, tmp_path, no_resends):
    with Bench(tmp_path, leds=(spec(controller),), current_limit_ma=300) as bench:
        bench.rig.show(b"\xff" * 1200)
        assert "300 mA is too low to light 400 LEDs" in bench.faults()
        bench.rig.show(b"\xff" * 3)
        assert not bench.faults()


def test_a_still_frame_is_repeated_and_a_controller_may_come_and_go(tmp_path, monkeypatch):
    monkeypatch.setattr(ddp, "RESEND_SECONDS", 0.02)
    monkeypatch.setattr(ddp, "_FAULT_LASTS", 0.2)
    with listen() as controller, Bench(tmp_path, leds=(spec(controller, "localhost"),)) as bench:
        port = controller.getsockname()[1]
        bench.rig.show(b"abc")
        assert [controller.recv(99)[10:] for _ in range(3)] == [b"abc"] * 3
        controller.close()
        assert "does not answer" in until(bench.faults)
        with listen(port) as again:
            assert again.recv(99)[10:] == b"abc"
            until(lambda: not bench.faults())


def test_a_controller_that_has_stopped_is_one_steady_warning(monkeypatch, no_resends):
    monkeypatch.setattr(ddp, "time", SimpleNamespace(monotonic=(clock := Clock())))
    health, is_reported = Health(), []
    with listen() as controller:
        output = ddp.DdpOutput(parse_leds(spec(controller)), health)
    with closing(output):
        output.show(b"abc")
        for _ in range(40):
            clock.now += STEP(output)
            is_reported.append(bool(health.faults()))
    assert all(is_reported[2:])


def test_a_name_is_looked_up_until_it_is_found(controller, tmp_path, monkeypatch):
    names, real = {}, socket.getaddrinfo

    def look_up(host, *rest, **options):
        if host not in names:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return real(names[host], *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(ddp, "RESEND_SECONDS", 0.02)
    with Bench(tmp_path, leds=(spec(controller, "wled.local"),)) as bench:
        bench.rig.show(b"abc")
        assert "wled.local cannot be found" in until(bench.faults)
        names["wled.local"] = "127.0.0.1"
        assert controller.recv(99)[10:] == b"abc"


def test_the_libraries_for_pins_are_loaded_only_for_pins(controller):
    code = f"""
import sys
from companion.devices.rig import *
rig = Rig(Settings(leds=("{spec(controller)}",)), Health(), on_throw=print, on_button=print)
print(rig.die_ready, {{"gpiozero", "spidev"}} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False set()\n"
