"""The `companion` command. Only the chosen module is imported, since `install` must run with no libraries.

Each module has `add_arguments(parser)` and `run(arguments) -> exit status`.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from companion import __version__
from companion.errors import BadInput, CompanionError

COMMANDS = {
    "play": "run the table",
    "replay": "play stored records through the rules",
    "print": "write a board's sheets as a PDF",
    "board": "list, copy, check or add board files",
    "odds": "work out each player's chance of winning",
    "simulate": "play bots against each other",
    "flash": "write the firmware to an Arduino Uno or Nano",
    "sd-card": "write the files that make a Pi's card install the table by itself",
    "install": "make a Raspberry Pi boot into the game",
    "doctor": "check the hardware and name the fix for each fault",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see '{self.prog} --help').")


def _run(words: Sequence[str]) -> int:
    parser = Parser(prog="companion", description="A referee with lights for printed family board games.")
    parser.add_argument("--version", action="version", version=f"companion {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    chosen = COMMANDS.keys() & words[:1]
    for name in chosen or COMMANDS:
        summary = COMMANDS[name]
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if chosen:
            module = import_module(f"companion.cli.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    if arguments.command is None:
        parser.print_help()
        return 0
    return int(arguments.run(arguments))


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A name may not fit the terminal's encoding.
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except CompanionError as error:
        sys.stderr.write(f"companion: {error}\n")  # In this package, `print` may be the command's module.
        return 2
    except ModuleNotFoundError as error:
        sys.stderr.write(f"companion: This needs the Python library {error.name}, which is not installed.\n")
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        sys.stderr.write(f"companion: {error.filename or 'The system refused'}: {error.strerror or error}.\n")
        return 2
