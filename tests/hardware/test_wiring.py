"""The diagrams, as drawn, against the header's real pin-out and the pins that the software uses."""

import re
from xml.etree import ElementTree

import pytest
from gpiozero.pins.mock import MockFactory

from companion.base.settings import DEFAULT_BUTTON, DEFAULT_MENU_BUTTON, Settings, parse_settings
from companion.base.shipped_files import shipped
from companion.devices.specs import check_specs, parse_die

WIRING = shipped("hardware") / "wiring"
HEADER = {number: pin.name for number, pin in MockFactory().board_info.headers["J8"].pins.items()}


def texts(element):
    return [text.text.strip() for text in element.iterfind(".//{*}text") if text.text and text.text.strip()]


def wires(build):
    """Each wire's two ends, as its label in the SVG names them."""
    found = []
    for box in ElementTree.parse(WIRING / f"{build}.svg").iterfind(".//{*}g[@class='node']"):
        words = texts(box)
        found += [(words[at - 1], words[at + 1]) for at, word in enumerate(words) if is_colour(words, at)]
    return found


def is_colour(words, at):
    return 0 < at < len(words) - 1 and re.fullmatch("[A-Z]{2}", words[at]) and ":" in words[at - 1]


def far_ends(build, end):
    pairs = [pair for one, other in wires(build) for pair in ((one, other), (other, one))]
    return {far for near, far in pairs if re.fullmatch(end, near)}


@pytest.mark.parametrize(("build", "count"), [("starter", 7), ("spi", 7), ("die-kit", 8), ("buttons", 7)])
def test_header_numbers_match_their_names(build, count):
    pins = [end.split(":")[1:] for wire in wires(build) for end in wire if end.startswith("Pi:")]
    assert len({number for number, _ in pins}) == count
    assert [name for _, name in pins] == [HEADER[int(number)] for number, _ in pins]


def test_the_spi_build_uses_the_softwares_pins():
    assert far_ends("spi", rf"Pi:\d+:GPIO{DEFAULT_BUTTON}") == {"Roll button:NO"}
    assert far_ends("spi", rf"Pi:\d+:GPIO{DEFAULT_MENU_BUTTON}") == {"Menu button:NO"}
    assert far_ends("spi", r"Pi:\d+:GPIO10") == {"Shifter:DAT"}
    assert far_ends("spi", r"Pi:\d+:GND") == {"Shifter:G", "Roll button:COM", "Menu button:COM"}


def test_the_arduino_build_uses_the_firmwares_pins():
    ends = [far_ends("arduino", f"Arduino:{pin}") for pin in ("D6", "D2", "D3")]
    assert ends == [{"Resistor:1"}, {"Roll button:NO"}, {"Die button:NO"}]


@pytest.mark.parametrize(("build", "ground"), [("spi", "Shifter:G out"), ("arduino", "Arduino:GND")])
def test_all_power_passes_the_fuse_and_the_ground_is_common(build, ground):
    assert far_ends(build, r"Supply:\+") == {"Fuse:1"}
    assert far_ends(build, r"Levers:\+") == {"Fuse:1", "Capacitor:+", "First LED:5V", "Last LED:5V"}
    assert far_ends(build, "Levers:−") == {"Supply:−", "Capacitor:−", "First LED:GND", "Last LED:GND", ground}
    assert far_ends(build, "First LED:DIN") == {"Resistor:1"}


def test_the_starters_panel_is_fed_only_through_the_fuse_and_shares_the_pis_ground():
    assert far_ends("starter", r"Supply:\+") == {"Fuse:1"}
    assert far_ends("starter", "Panel .*:5V") == {"Levers:+"}
    assert far_ends("starter", "Panel .*:GND") == {"Levers:−", "Shifter:G out"}
    assert far_ends("starter", rf"Pi:\d+:GPIO{DEFAULT_BUTTON}") == {"Roll button:A"}


def test_the_starter_has_a_speaker_that_is_plugged_in_before_the_power():
    assert far_ends("starter", "Pi socket:USB") == {"Speaker:plug"}
    steps = " ".join((WIRING.parent / "README.md").read_text().split())
    assert steps.index("Plug in the speaker before the power") < steps.index("plug in the LED supply")


def test_the_die_kit_reaches_the_pi_only_through_optocouplers():
    (spec,) = re.findall(r"gpio:[\d,]+", (WIRING / "die-kit.yml").read_text())
    groups = ("Centre", "First diagonal", "Second diagonal", "Middle pair")
    for number, (group, pin) in enumerate(zip(groups, parse_die(spec).pins, strict=True), 1):
        assert far_ends("die-kit", f"{group}:.*") == {f"R{number}:1", f"U{number}:2:cathode"}
        assert far_ends("die-kit", rf"Pi:\d+:GPIO{pin}") == {f"U{number}:4:collector"}


def test_the_players_buttons_and_the_lamp_are_drawn_on_the_guides_pins_and_clash_with_nothing():
    guide = (WIRING.parent / "other-builds.md").read_text()
    example = parse_settings(re.search(r"(?s)player_buttons = .*?(?=```)", guide)[0])
    settings = Settings(leds=("spi",), die="gpio:5,6,13,19", **example)
    check_specs(settings)
    for number, pin in enumerate(settings.player_buttons, 1):
        assert far_ends("buttons", rf"Pi:\d+:GPIO{pin}") == {f"Player {number}:NO"}
    assert far_ends("buttons", rf"Pi:\d+:GPIO{settings.button_light}") == {"Resistor:1"}
    drawn = {tuple(end.split(":")[1:]) for wire in wires("buttons") for end in wire if end.startswith("Pi:")}
    assert set(re.findall(r"(\d+) \((GND|GPIO\d+)\)", guide)) == drawn


@pytest.mark.parametrize(("build", "page"), [("starter", "README.md"), ("spi", "large-base.md")])
def test_the_header_picture_and_the_guide_name_the_same_pins_as_the_diagram(build, page):
    drawn = {tuple(end.split(":")[1:]) for wire in wires(build) for end in wire if end.startswith("Pi:")}
    picture = "\n".join(texts(ElementTree.parse(WIRING / "header.svg")))
    guide = (WIRING.parent / page).read_text()
    assert set(re.findall(r"(\d+)\n(\w+):", picture)) == drawn
    assert set(re.findall(r"(\d+) \((3V3|GND|GPIO\d+)\)", guide)) == drawn
