"""What companion-hotspot.service runs: it starts the hotspot, then serves its sign-in page."""

import os
import sys
from contextlib import suppress

from companion.errors import CompanionError
from companion.pi import layout
from companion.pi.hotspot import HOTSPOT_INTERFACE, PROFILE, start_if_needed
from companion.pi.system import System
from companion.pi.welcome import Welcome, WelcomeServer
from companion.settings import Settings, load_settings

NOBODY = 65534


def main(system: System) -> None:
    print(start_if_needed(system), flush=True)
    if not system.exists(PROFILE):
        return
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
