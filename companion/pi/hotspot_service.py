"""What companion-hotspot.service runs: it starts the hotspot, then serves its sign-in page.

A second process stays root, and does nothing but wait to be told which Wi-Fi is the family's.
"""

import os
import sys
from contextlib import suppress

from companion.base.settings import Settings, load_settings
from companion.errors import CompanionError
from companion.pi import layout
from companion.pi.hotspot import HOTSPOT_INTERFACE, PROFILE, read_hotspot, start_if_needed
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
    print(start_if_needed(system, before=lambda: note_networks(system)), flush=True)
    if not system.exists(PROFILE):
        return
    with suppress(CompanionError):  # The doctor reports a damaged record.
        _offer_home_wifi(system)
    settings = Settings(data=system.path(layout.DATA))
    with suppress(CompanionError):  # The table and the doctor both report bad settings.
        settings = load_settings(system.path(layout.SETTINGS))
    try:
        server = WelcomeServer(Welcome(HOTSPOT_INTERFACE, settings.port, settings.language))
    except OSError as error:
        raise CompanionError(f"The sign-in page cannot have port 80 ({error.strerror}).") from error
    # Only starting the hotspot and taking the port need root.
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    server.serve_forever(poll_interval=3600)


if __name__ == "__main__":
    try:
        main(System())
    except CompanionError as error:
        sys.exit(str(error))
