"""What companion-hotspot.service runs: it starts the hotspot, then serves its sign-in page.

A second process stays root, and does nothing but move the Pi to the family's Wi-Fi when it can.
"""

import os
import sys
import threading
from contextlib import suppress

from companion.base.settings import Settings, load_settings
from companion.errors import CompanionError
from companion.pi import layout, radio
from companion.pi.hotspot import (
    HOTSPOT_ADDRESS,
    HOTSPOT_INTERFACE,
    PROBE_ADDRESS,
    PROFILE,
    read_hotspot,
    start_if_needed,
)
from companion.pi.system import System
from companion.pi.welcome import Welcome, WelcomeServer
from companion.pi.wifi_joiner import WifiJoiner, note_networks

NOBODY = 65534


def _offer_home_wifi(system: System) -> None:
    """Not with the mode "always", which would bring the hotspot back at the next start."""
    hotspot, record = read_hotspot(system), layout.read_record(system)
    account = system.accounts().get(record.user) if record else None
    if hotspot and hotspot.mode == "auto" and account and os.fork() == 0:
        joiner = WifiJoiner(system)
        joiner.serve(joiner.listen(account))
        sys.exit()


def main(system: System) -> None:
    radio.keep_spare_profiles(system)
    print(start_if_needed(system, before=lambda: note_networks(system)), flush=True)
    if not system.exists(PROFILE):
        return
    with suppress(CompanionError):  # The doctor reports a damaged record.
        _offer_home_wifi(system)
    settings = Settings(data=system.path(layout.DATA))
    with suppress(CompanionError):  # The table and the doctor both report bad settings.
        settings = load_settings(system.path(layout.SETTINGS))
    # A route, and not an address: nothing must offer it to a phone as a way to the table.
    system.run("ip", "route", "replace", "local", PROBE_ADDRESS, "dev", "lo")
    welcome = Welcome(HOTSPOT_INTERFACE, settings.port, settings.language)
    try:
        page, probes = (WelcomeServer(welcome, address) for address in (HOTSPOT_ADDRESS, PROBE_ADDRESS))
    except OSError as error:
        raise CompanionError(f"The sign-in page cannot have port 80 ({error.strerror}).") from error
    # Only starting the hotspot and taking the port need root.
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    threading.Thread(target=probes.serve_forever, args=(3600,), daemon=True).start()
    page.serve_forever(poll_interval=3600)


if __name__ == "__main__":
    try:
        main(System())
    except CompanionError as error:
        sys.exit(str(error))
