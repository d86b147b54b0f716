"""`companion install`. It must run in a fresh clone, before any dependency is there."""

import argparse
import os
from functools import partial

from companion.errors import BadInput, CompanionError
from companion.pi import installer, layout
from companion.pi.changes import Changes
from companion.pi.hotspot import HOTSPOT_ADDRESS, HOTSPOT_FILE, MODES, PROFILE, read_hotspot
from companion.pi.models import Model
from companion.pi.system import System


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--dry-run", action="store_true", help="list the changes and make none")
    add("--remove", action="store_true", help="undo the install; games and settings stay")
    add("--user", metavar="NAME", help="the account that runs the table (default: yours)")
    add(
        "--leds", metavar="SPEC", action="append", help="the lights in the first settings file (default: spi)"
    )
    add("--die", metavar="SPEC", help="the die in the first settings file (default: built-in)")
    add(
        "--hotspot",
        choices=MODES,
        help="when the Pi makes its own Wi-Fi network (default: auto, when it finds no other)",
    )


def _how_to_join(system: System) -> list[str]:
    port = installer.kept_settings(system).get("port", 8080)
    lines = [f"On your own Wi-Fi, the table is at http://{system.local_name()}:{port}"]
    hotspot = read_hotspot(system)
    if hotspot and hotspot.mode != "never":
        own = f"join the Wi-Fi network {hotspot.name} and open http://{HOTSPOT_ADDRESS}:{port}"
        lines = [f"To reach the table, {own}"] if hotspot.mode == "always" else [*lines, f"Elsewhere, {own}"]
        lines.append(f"That network's password is in {HOTSPOT_FILE}, and on the card:")
        lines.append("    companion print card --hotspot --out card.pdf")
    return lines


def _remove(changes: Changes) -> str:
    if not installer.remove(changes):
        return "Companion is not installed here, so nothing was changed."
    lines = [
        f"Companion is removed. Your games ({layout.DATA}) and settings (/etc/companion) are kept.",
        "The boot settings go back at the next restart.",
    ]
    if changes.system.exists(PROFILE):  # Ending it now would cut off whoever is logged in through it.
        lines.append("The hotspot stays on until then, in case you are using it. To restart: sudo reboot")
    return "\n".join(lines)


def _install(changes: Changes, model: Model, arguments: argparse.Namespace) -> str:
    wishes = installer.Wishes(
        source=installer.find_clone(),
        user=arguments.user,
        sudo_user=os.environ.get("SUDO_USER"),
        leds=tuple(arguments.leds) if arguments.leds else None,
        die=arguments.die,
        hotspot=arguments.hotspot,
    )
    restart_due = installer.install(changes, model, wishes)
    changed = changes.count or changes.resumed
    lines = ["Companion is installed." if changed else "Companion was already installed."]
    lines += _how_to_join(changes.system)
    if restart_due:
        lines.append("Now restart the Pi with 'sudo reboot', then check it with 'companion doctor'.")
    return "\n".join(lines)


def run(arguments: argparse.Namespace, system: System | None = None) -> int:
    system = system or System()
    for flag in ("user", "leds", "die", "hotspot"):
        if arguments.remove and getattr(arguments, flag):
            raise BadInput(f"--remove cannot go with --{flag}.")
    model = None if arguments.remove else installer.check_machine(system)
    if system.uid != 0 and not arguments.dry_run:
        raise CompanionError(
            "This changes the system: put sudo in front, or add --dry-run to see the changes."
        )
    changes = Changes(system, arguments.dry_run, partial(print, flush=True))
    with changes.as_one_job():
        outcome = _install(changes, model, arguments) if model else _remove(changes)
    if changes.dry_run:
        outcome = f"This was a dry run: {changes.count} changes listed, none made."
    print(f"\n{outcome}")
    return 0
