"""Runs the table or the baseline on mock pins, and works the roll button from standard input."""

import os
import sys
import threading

from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from benchmarks import CODE


def _work_the_button() -> None:
    while order := os.read(0, 1):
        pin = Device.pin_factory.pin(17)
        (pin.drive_low if order == b"d" else pin.drive_high)()


def main(program: str, data: str, port: str, ddp_port: str, pace: str, sound: str) -> None:
    Device.pin_factory = MockFactory()
    threading.Thread(target=_work_the_button, daemon=True).start()
    if program == "baseline":
        from benchmarks import baseline

        baseline.main(data, int(port), int(ddp_port))
    else:
        from companion import cli

        flags = ["--data", data, "--host", "127.0.0.1", "--port", port, "--code", CODE, "--pace", pace]
        flags += ["--sound", sound]
        sys.exit(cli.main(["play", *flags, "--config", os.devnull, "--leds", f"ddp:127.0.0.1:{ddp_port}"]))


if __name__ == "__main__":
    main(*sys.argv[1:])
