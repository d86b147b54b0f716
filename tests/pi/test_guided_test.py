"""A scripted builder sits before the real drivers, which end in a fake SPI device, mock pins and a pty."""

import sys
import time
import types

import pytest

from companion.base.settings import NO_PIN, Settings
from companion.devices import spi
from companion.errors import CompanionError
from companion.pi import layout
from companion.pi.guided_test import Builder, GuidedTest
from tests.devices.far_ends import Cable, until
from tests.pi.fake_pi import CONFIG

NO_BUTTONS = {"button": NO_PIN, "menu_button": NO_PIN}
KIT_PINS = (5, 6, 13, 19)
FACES = {1: (5,), 4: (6, 13), 5: (5, 6, 13)}


@pytest.fixture(autouse=True)
def pins(mock_pins):
    return mock_pins


class Strip:
    """Stands in for spidev.SpiDev, and shows what a strip of its colour order would."""

    def __init__(self):
        self.order, self.color = "GRB", None

    def open(self, bus, device):
        pass

    def close(self):
        pass

    def writebytes2(self, data):
        first_led = data.strip(b"\0")[:24]
        lit = [self.order[place] for place in range(3) if 0xF0 in first_led[8 * place : 8 * place + 8]]
        self.color = "".join(lit).lower()


@pytest.fixture
def strip(monkeypatch, tmp_path):
    strip = Strip()
    monkeypatch.setitem(sys.modules, "spidev", types.SimpleNamespace(SpiDev=lambda: strip))
    monkeypatch.setattr(spi, "BUFFER_SIZE_FILE", tmp_path / "bufsiz")
    return strip


class Person:
    """Answers from what the strip shows, unless given `answers`. Time passes only while the test waits."""

    def __init__(self, strip=None, answers=(), deeds=None, for_real=False):
        self.strip, self.answers, self.deeds, self.for_real = strip, list(answers), deeds or {}, for_real
        self.now, self.seen, self.steps = 0.0, None, iter(())
        self.builder = Builder(self.hear, self.answer, lambda: self.now, self.sleep)

    def hear(self, request):
        deed = next((deed for word, deed in self.deeds.items() if word in request), None)
        self.steps = deed() if deed else iter(())

    def sleep(self, seconds):
        next(self.steps, None)
        self.now += seconds / 10 if self.for_real else seconds
        time.sleep(0.001 if self.for_real else 0)

    def answer(self, question):
        if self.answers:
            return self.answers.pop(0)
        self.seen = until(lambda: self.strip.color != self.seen and self.strip.color)
        return ("yes" if self.seen == "b" else "no") if "every LED" in question else self.seen


def press(pins, number):
    def deed():
        pins.pin(number).drive_low()
        yield
        pins.pin(number).drive_high()

    return deed


def findings(tmp_path, person, **settings):
    test = GuidedTest(Settings(data=tmp_path, **settings), 144, person.builder)
    return {finding.topic: str(finding) for finding in test.run()}


def test_a_good_build_passes_and_is_left_dark(table, strip, pins, capsys):
    table.active.remove(layout.SERVICE)
    person = Person(strip, deeds={"roll": press(pins, 17), "menu": press(pins, 27)})
    assert table.doctor("--test", builder=person.builder) == 0
    output = capsys.readouterr().out
    for line in ("Lights: They all show", "Roll button: The press arrived", "Menu button: The press arrived"):
        assert f"ok     {line}" in output
    assert "sudo systemctl start companion" in output
    assert until(lambda: strip.color == "")


@pytest.mark.parametrize(
    ("real", "setting"), [("RGB", "GRB"), ("BRG", "GRB"), ("GBR", "RGB"), ("GRB", "BGR")]
)
def test_it_works_out_the_colour_order(tmp_path, strip, real, setting):
    strip.order = real
    found = findings(tmp_path, Person(strip), leds=("spi",), color_order=setting, **NO_BUTTONS)
    assert f'color_order = "{real}"' in found["Lights"]


@pytest.mark.parametrize(
    ("answers", "fix"),
    [
        (["", "purple", " DARK "], "fuse"),
        (["white"], "unplug the LED supply now"),
        (["r", "m"], "level shifter"),
        (["r", "r"], "did not change"),
        (["r", "g", "n"], "clips"),
    ],
)
def test_what_the_builder_sees_leads_to_a_fix(tmp_path, strip, answers, fix):
    found = findings(tmp_path, Person(answers=answers), leds=("spi",), **NO_BUTTONS)
    assert found["Lights"].startswith("FAULT")
    assert fix in found["Lights"]


def test_an_absent_arduino_is_a_fault_and_nothing_stands_in(tmp_path):
    port = f"serial:{tmp_path}/usb"
    found = findings(tmp_path, Person(), leds=(port,), die=port, **NO_BUTTONS)
    assert "Nothing is plugged in" in found["Lights"]
    assert "Nothing is plugged in" in found["Die"]


def test_swapped_and_silent_buttons(tmp_path, pins):
    found = findings(tmp_path, Person(deeds={"roll": press(pins, 27)}))
    assert "swap the two signal wires" in found["Roll button"]
    assert "between GPIO27 and ground" in found["Menu button"]


def test_each_players_button_is_asked_for_in_turn(tmp_path, pins):
    person = Person(deeds={"player 1": press(pins, 22), "player 2": press(pins, 24)})
    found = findings(tmp_path, person, player_buttons=(22, 23, 24), **NO_BUTTONS)
    assert found["Button of player 1"].startswith("ok")
    assert "arrived as the button of player 3" in found["Button of player 2"]
    assert "between GPIO24 and ground" in found["Button of player 3"]


@pytest.mark.parametrize(
    ("is_lit", "verdict"),
    [(lambda high: high, "It lights and goes out"), (lambda _: False, "12 V"), (lambda _: True, "power pin")],
)
def test_the_lamp_is_lit_and_put_out(tmp_path, pins, is_lit, verdict):
    def look(question):
        return "yes" if is_lit(bool(pins.pin(12).state)) == ("lit?" in question) else "no"

    person = Person()
    person.builder = Builder(person.hear, look)
    assert verdict in findings(tmp_path, person, button_light=12, **NO_BUTTONS)["Button lamp"]


def test_a_button_on_its_nc_terminal(tmp_path, pins, monkeypatch):
    pin = pins.pin(17)
    monkeypatch.setattr(pin, "drive_high", pin.drive_low)  # The pull-up loses to the closed switch.
    assert "not NC" in findings(tmp_path, Person(), menu_button=NO_PIN)["Roll button"]


def test_an_arduinos_button_and_die(tmp_path):
    cable = Cable(tmp_path / "usb").plug()

    def send(line):
        return lambda: iter([cable.write(b"\n" + line)])

    person = Person(deeds={"roll": send(b"BUTTON DOWN\n"), "Throw": send(b"ROLL 4\n")}, for_real=True)
    try:
        found = findings(tmp_path, person, die=f"serial:{cable.link}", **NO_BUTTONS)
    finally:
        cable.unplug()
    assert (found["Roll button"], found["Die"]) == (
        "ok     Roll button: The press arrived.",
        "ok     Die: It threw 4.",
    )


@pytest.mark.slow
@pytest.mark.parametrize(("answers", "verdict"), [("yyy", "It threw 4, 1, 5."), ("yn", "wires' order")])
def test_a_die_kit(tmp_path, pins, answers, verdict):
    faces = iter([4, 1, 5])

    def throw():
        lit = FACES[next(faces)]
        for number in KIT_PINS:
            pins.pin(number).drive_low() if number in lit else pins.pin(number).drive_high()
        return iter(())

    person = Person(answers=answers, deeds={"Throw": throw}, for_real=True)
    assert verdict in findings(tmp_path, person, die="gpio:5,6,13,19", die_settle_ms=500, **NO_BUTTONS)["Die"]


def test_it_will_not_fight_the_running_table(table):
    with pytest.raises(CompanionError, match="sudo systemctl stop companion"):
        table.doctor("--test")


def test_it_will_not_drive_a_strip_from_a_swinging_clock(table, strip):
    table.active.remove(layout.SERVICE)
    table.put(CONFIG, "dtparam=spi=on\n")
    with pytest.raises(CompanionError, match="core clock first"):
        table.doctor("--test")
    assert strip.color is None


def test_with_nobody_at_the_keyboard_it_stops_with_the_lights_off(tmp_path, strip):
    def nobody(question):
        until(lambda: strip.color)
        raise EOFError

    test = GuidedTest(
        Settings(data=tmp_path, leds=("spi",)),
        144,
        Builder(read=nobody, sleep=lambda _: None, clock=iter(range(99)).__next__),
    )
    with pytest.raises(CompanionError, match="keyboard"):
        list(test.run())
    assert until(lambda: strip.color == "")
