"""The guide's sums add up, its links lead somewhere and its commands exist."""

import re
import shlex
from importlib import import_module

import pytest

from companion.base.settings import Settings, parse_settings
from companion.base.shipped_files import shipped
from companion.cli import Parser
from companion.devices.levels import milliamps

HARDWARE = shipped("hardware")
PAGES = [*sorted(HARDWARE.glob("*.md")), HARDWARE.parent / "docs/pi.md"]
MANUAL = sorted(
    page for folder in (".", "docs", "hardware") for page in (HARDWARE.parent / folder).glob("*.md")
)


def amps(row):
    (line,) = [
        line for line in (HARDWARE / "power.md").read_text().splitlines() if line.startswith(f"| {row}")
    ]
    return [float(number) for number in re.findall(r"\| ([\d.]+) A", line)]


def test_the_power_sum_is_the_drivers_own():
    assert amps("All dark") == [round(milliamps(bytes(3 * leds)) / 1000, 2) for leds in (144, 256)]
    assert amps("All white") == [round(milliamps(b"\xff" * 3 * leds) / 1000, 1) for leds in (144, 256)]
    assert {*amps("Any frame"), *amps("Current limit")} == {Settings().current_limit_ma / 1000}


def test_play_never_blows_the_fuse_and_the_fault_can():
    (limit,), (fuse,), (supply,), (wire,) = map(amps, ("Current limit", "Fuse", "Supply", "Wire"))
    assert limit <= 0.75 * fuse
    assert 1.35 * fuse < supply <= wire < min(amps("All white"))
    for page in ("parts.md", "README.md", "wiring/starter.svg", "wiring/spi.svg", "wiring/arduino.svg"):
        text = (HARDWARE / page).read_text()
        assert f"5 V {supply:g} A" in text
        assert re.search(rf"{fuse:g} A (blade|fuse)", text)


@pytest.mark.parametrize(("parts", "guide"), [("README.md", "README.md"), ("parts.md", "large-base.md")])
def test_the_prices_add_up(parts, guide):
    listed, _, rest = (HARDWARE / parts).read_text().partition("**Total**")
    total = sum(map(int, re.findall(r"(?m)\| (\d+) \|$", listed)))
    assert rest.startswith(f" | | **{total}** |")
    assert f"about €{total}" in (HARDWARE / guide).read_text()


def test_the_starter_build_takes_two_hours_115_euros_and_no_terminal():
    guide = (HARDWARE / "README.md").read_text()
    assert sum(map(int, re.findall(r"(?m)^## .*\((\d+) minutes", guide))) <= 120
    assert int(re.search(r"about €(\d+)", guide)[1]) <= 115
    assert "```" not in guide


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: str(page.relative_to(HARDWARE.parent)))
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def commands():
    text = "\n".join(page.read_text() for page in PAGES)
    typed = re.findall(r"(?m)^(?:sudo )?(?:python3 -m )?companion (.+)$", text)
    return sorted({*typed, *re.findall(r"`companion (\w+ [^`]+)`", text)})


@pytest.mark.parametrize("command", commands())
def test_each_command_is_one_that_companion_takes(command):
    name, *words = shlex.split(command)
    parser = Parser()
    import_module(f"companion.cli.{name}").add_arguments(parser)
    assert parser.parse_known_args(words)[1] == []


def test_the_settings_examples_are_valid():
    examples = re.findall(r"(?s)```toml\n(.*?)```", (HARDWARE / "other-builds.md").read_text())
    assert [set(parse_settings(example)) for example in examples] == [
        {"leds", "die", "button"},
        {"player_buttons", "button_light"},
    ]
