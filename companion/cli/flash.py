"""`companion flash`: writes the firmware that ships with the package to an Uno or a Nano, through avrdude."""

import argparse
import os
import shutil
import subprocess

import serial
from serial.tools import list_ports

from companion.base.shipped_files import shipped
from companion.devices.serial_port import PORT_ERRORS, why_not_open
from companion.errors import CompanionError

BOOTLOADERS = ((115_200, "the Uno's bootloader"), (57_600, "the old Nano bootloader"))
ATTEMPT_SECONDS = 25
GREETINGS = 2  # avrdude's own ten, at five seconds each, would keep an old Nano's owner waiting.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "port", nargs="?", metavar="PORT", help="the board's serial port; default: the only USB serial port"
    )


def run(arguments: argparse.Namespace) -> int:
    avrdude = shutil.which("avrdude")
    if avrdude is None:
        raise CompanionError(
            "avrdude is not installed; run 'sudo apt install avrdude' (on a Mac, 'brew install avrdude')."
        )
    port = arguments.port.removeprefix("serial:") if arguments.port else _only_port()
    _check_free(port)
    port = os.path.abspath(port) if os.path.exists(port) else port  # avrdude runs in another folder.
    complaint = None
    for baud, bootloader in BOOTLOADERS:
        print(f"Writing the firmware to {port} through {bootloader} ({baud:,} baud)...", flush=True)
        complaint = _write(avrdude, port, baud)
        if complaint is None:
            print("Written and verified. To play:")
            print(f"  companion play --leds serial:{port} --die serial:{port}")
            print("Leave out --die if nothing is wired to D3.")
            return 0
    raise CompanionError(
        f"No Uno or Nano took the firmware at {port} ({complaint}); check that it is an ATmega328P board, "
        "that the cable carries data, and that nothing is wired to D0 or D1."
    )


def _only_port() -> str:
    ports = sorted(port.device for port in list_ports.comports() if port.vid is not None)
    if not ports:
        raise CompanionError(
            "No USB serial port was found; plug the Arduino in with a cable that carries data."
        )
    if len(ports) > 1:
        raise CompanionError(
            f"There are several USB serial ports ({', '.join(ports)}); "
            f"name one, as in 'companion flash {ports[0]}'."
        )
    return ports[0]


def _check_free(port: str) -> None:
    """avrdude ignores the lock that a running table holds, and the two would garble each other."""
    try:
        serial.Serial(port, BOOTLOADERS[0][0], exclusive=True).close()
    except PORT_ERRORS as error:
        cause = why_not_open(port, error)
        if cause.key == "device.port.busy":
            raise CompanionError(
                f"Another program is using {port}; if it is the table, stop it first "
                "('sudo systemctl stop companion' on a Pi)."
            ) from error
        raise CompanionError(str(cause)) from error


def _write(avrdude: str, port: str, baud: int) -> str | None:
    """What went wrong, or None."""
    command = [avrdude, "-q", "-q", "-c", "arduino", "-p", "m328p", "-D", "-P", port, "-b", str(baud)]
    command += ["-x", f"attempts={GREETINGS}"]
    try:
        # From the firmware's own folder, since avrdude splits -U at the colons that a path may hold.
        result = subprocess.run(
            [*command, "-U", "flash:w:companion.hex:i"],
            cwd=shipped("firmware"),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=ATTEMPT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return "nothing answered"
    except OSError as error:
        raise CompanionError(f"{avrdude} could not be run ({error.strerror}).") from error
    if result.returncode == 0:
        return None
    return next((line.strip() for line in result.stderr.splitlines() if line.strip()), "avrdude failed")
