"""`companion play`: runs the table until it is told to stop."""

import argparse
import gc
import logging
import re
import signal
import sys
import threading
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from companion.base.settings import PACES, READERS, Settings, load_settings
from companion.server.service import systemd
from companion.table.access.address import base_url, is_loopback

if TYPE_CHECKING:
    from companion.server.service.running_table import RunningTable


def _number_or_word(text: str) -> int | str:
    """The settings check the value, so that a flag and the file give the same errors."""
    return int(text) if re.fullmatch(r"-?[0-9]{1,12}", text) else text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--config", metavar="FILE", type=Path, help="the settings file (TOML)")
    add("--data", metavar="DIR", help="where games are stored (default: your data folder)")
    add("--host", metavar="ADDRESS", help="where the dashboard listens (default: every address)")
    add("--port", metavar="N", type=_number_or_word, help="its port (default: 8080)")
    add("--address", metavar="NAME", help="the name or address in the QR code (default: this computer's)")
    add("--code", metavar="TEXT", help="the table code (default: made at the first start, and kept)")
    add_pin = partial(add, metavar="PIN", type=_number_or_word)
    add_pin("--button", help="the roll button's BCM pin (17 on a Pi), or none")
    add_pin("--menu-button", help="the menu button's (27 on a Pi), or none")
    add("--player-buttons", metavar="PIN,PIN,...", help="a button for each player, in turn order")
    add_pin("--button-light", help="a lamp in the roll button")
    add(
        "--leds",
        metavar="SPEC",
        action="append",
        help="spi, serial:PATH, ddp:HOST[:PORT] or none; may be repeated",
    )
    add("--die", metavar="SPEC", help="built-in (the default), serial:PATH or gpio:A,B,C,D")
    add("--sound", metavar="SPEC", help="alsa[:DEVICE], wav:PATH or none (default: a speaker added to a Pi)")
    add("--voice", metavar="SPEC", help="auto (the default), espeak, piper:FILE.onnx, or none for no words")
    add("--pace", metavar="NAME", help=", ".join(PACES))
    add("--brightness", metavar="PERCENT", type=_number_or_word, help="of the LEDs (default: 50)")
    add(
        "--language",
        metavar="CODE",
        help="for the table's voice, and the names in a game that the button starts",
    )


def _started(settings: Settings, flagged: Collection[str]) -> "RunningTable":
    # A roll gives way at every read and write, and would wait 5 ms each time for a thread that is drawing.
    sys.setswitchinterval(0.001)
    gc.disable()  # What the start makes lasts until the end, so the collector need never look at it.
    try:
        # This loads nearly everything. A stop that comes meanwhile must already find our signal handlers.
        from companion.server.service.running_table import RunningTable

        return RunningTable(settings, flagged=flagged)
    finally:
        gc.freeze()
        gc.enable()


def _welcome(table: "RunningTable") -> None:
    """The codes are shown only on a terminal, so that they stay out of logs."""
    print(f"Companion is ready. On this computer, open {table.local_url}")
    if not is_loopback(address := table.parts.address.last_seen):
        print(f"Phones on the same network can open {base_url(address, table.port)}")
    if sys.stdout.isatty():
        if (sys.stdout.encoding or "").lower().startswith("utf"):
            import segno  # Heavy, and a Pi's table has no terminal.

            print("To join, scan this:", flush=True)
            segno.make_qr(table.parts.join_url()).terminal(compact=True, border=2)
        doorman = table.parts.doorman
        print(f"The invitation, for guests, is {doorman.invitation}.")
        print(f"The table code is {doorman.code}. It makes a phone a host. Press Ctrl+C to stop.")
    sys.stdout.flush()


def run(arguments: argparse.Namespace) -> int:
    stops: SimpleQueue[int] = SimpleQueue()  # Unlike an Event, this may be used from a signal handler.
    if threading.current_thread() is threading.main_thread():
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, lambda number, _: stops.put(number))
    flags = {key: value for key, value in vars(arguments).items() if key in READERS and value is not None}
    settings = load_settings(arguments.config, flags)
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    logging.getLogger("companion").setLevel(logging.INFO)

    with _started(settings, flags) as table:
        with suppress(OSError):  # Nobody may be reading.
            _welcome(table)
        systemd.notify("READY=1")
        stop = None
        while stop is None:
            with suppress(Empty):  # A signal that lands on another thread does not wake this one.
                stop = stops.get(timeout=0.5)
        systemd.notify("STOPPING=1")
    return 0
