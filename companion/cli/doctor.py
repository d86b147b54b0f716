"""`companion doctor`: exit status 0 when all is well, 1 when it found a fault."""

import argparse
import logging
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from companion.base.settings import READERS, default_config, load_settings
from companion.base.writing import write_whole
from companion.devices.chosen_lights import with_kept_lights
from companion.devices.specs import check_specs
from companion.errors import CompanionError
from companion.pi import layout
from companion.pi.checks import damaged_record, examine, set_up
from companion.pi.device_checks import Setup
from companion.pi.findings import Finding, fault, note, ok
from companion.pi.guided_test import Builder, GuidedTest
from companion.pi.report import report_text
from companion.pi.sound_checks import try_speaker
from companion.pi.system import System


def _pin(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--test", action="store_true", help="then try the lights, the buttons, the die and sound with you")
    add(
        "--report",
        type=Path,
        nargs="?",
        const=Path("companion-report.txt"),
        metavar="FILE",
        help="also write the findings and the recent log to a file, without the table code or any password",
    )
    add("--config", type=Path, metavar="FILE", help="the settings file (default: the installed table's)")
    add = partial(add, help="as for 'companion play'")
    add("--data", metavar="DIR")
    add("--leds", metavar="SPEC", action="append")
    add("--die", metavar="SPEC")
    add("--sound", metavar="SPEC")
    add("--voice", metavar="SPEC")
    add("--button", metavar="PIN", type=_pin)
    add("--menu-button", metavar="PIN", type=_pin)
    add("--player-buttons", metavar="PIN,PIN,...")
    add("--button-light", metavar="PIN", type=_pin)


class _Findings(list[Finding]):
    """All that the doctor has said so far."""

    def say(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            print(finding, flush=True)
            self.append(finding)

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self if finding.verdict == "FAULT"]


def _set_up(arguments: argparse.Namespace, system: System, found: _Findings) -> Setup | None:
    """None, once it has said why, if the settings cannot be read."""
    try:
        record = layout.read_record(system)
    except CompanionError as error:
        found.say([damaged_record(error)])
        return None
    config = arguments.config or (system.path(layout.SETTINGS) if record else None)
    flags = {key: value for key, value in vars(arguments).items() if key in READERS and value is not None}
    try:
        settings = load_settings(config, flags)
        check_specs(settings)
    except CompanionError as error:
        fix = "correct that, then run the doctor again"
        if record and not arguments.config and not system.exists(layout.SETTINGS):
            fix = "sudo companion install"
        found.say([fault("Settings", str(error), fix)])
        return None
    path = config or default_config()
    verdict = f"{path} is in order." if path.exists() else "There is no file, so the defaults apply."
    found.say([ok("Settings", verdict)])
    try:
        chosen = with_kept_lights(settings, system.path(settings.data), flags)
    except CompanionError as error:
        found.say([note("Lights", f"Those chosen on a phone are passed over. {error}")])
    else:
        if chosen != settings:
            lights = f"{', '.join(chosen.leds) or 'none'}, in the order {chosen.color_order}"
            found.say([note("Lights", f"A phone has chosen {lights}, in place of the settings' own.")])
        settings = chosen
    setup, notes = set_up(system, settings, record, testing=arguments.test)
    found.say(notes)
    return setup


def _test(setup: Setup, found: _Findings, builder: Builder) -> None:
    if any(finding.topic == "Core clock" for finding in found.faults):
        raise CompanionError(
            "Mend the core clock first: until then the test could turn the whole strip white."
        )
    if setup.installed and setup.system.run("systemctl", "is-active", layout.SERVICE).status == 0:
        raise CompanionError(
            "The running table holds the devices: run 'sudo systemctl stop companion', then test again."
        )
    print()
    found.say(GuidedTest(setup.settings, setup.led_count, builder).run())
    found.say(try_speaker(setup, builder))
    if setup.installed:
        print("\nStart the table again with 'sudo systemctl start companion'.")


def _write_report(
    arguments: argparse.Namespace, system: System, setup: Setup | None, found: _Findings
) -> None:
    installed = system.exists(layout.RECORD)
    config = arguments.config or (system.path(layout.SETTINGS) if installed else default_config())
    data = setup.settings.data if setup else Path(layout.DATA)
    write_whole(arguments.report, report_text(system, found, config, data).encode(errors="replace"))
    print(f"\nThe report is in {arguments.report}. It holds no table code or password, and was sent nowhere.")


def run(arguments: argparse.Namespace, system: System | None = None, builder: Builder | None = None) -> int:
    logging.getLogger("companion").addHandler(logging.NullHandler())  # Each fault is worded here, once.
    system, found = system or System(), _Findings()
    setup = _set_up(arguments, system, found)
    if setup:
        found.say(examine(setup))
        if arguments.test:
            _test(setup, found, builder or Builder())
    if arguments.report:
        _write_report(arguments, system, setup, found)
    faults = found.faults
    if faults:
        print(f"\n{len(faults)} {'fault' if len(faults) == 1 else 'faults'} to mend.")
    else:
        print("\nNo faults." + ("" if arguments.test else " To try the wiring too: companion doctor --test"))
    return 1 if faults else 0
