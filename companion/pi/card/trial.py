"""Starts a newly installed table, and finds out whether it works."""

import json
import time
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from companion.pi import installer, layout
from companion.pi.card.status import table_code
from companion.pi.system import System

STEADY_SECONDS = 15


def _complaint_of_page(system: System) -> str | None:
    """Asks the table for its page and its state, as a phone would."""
    settings = installer.kept_settings(system)
    host = settings.get("host", "0.0.0.0")
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    headers = {"Authorization": f"Bearer {table_code(system)}".encode()}
    try:
        for path in ("/", "/api/state"):
            with closing(HTTPConnection(address, settings.get("port", 8080), timeout=60)) as connection:
                connection.request("GET", path, headers=headers)
                answer = connection.getresponse()
                body = answer.read()
            if answer.status != 200:
                return f"its page answers with error {answer.status}"
        # A missing strip or speaker is not the program's fault, but games that it cannot open are.
        if any(each["part"] == "store" and not each["ok"] for each in json.loads(body)["health"]):
            return "it cannot open the saved games"
    except (OSError, HTTPException, ValueError, KeyError):
        return "its page does not answer"
    return None


def complaint(system: System, sleep: Callable[[float], None] = time.sleep) -> str | None:
    """What is wrong with the table, or None if it starts, stays up and answers."""
    system.write(layout.ON_TRIAL, "")
    if system.run("systemctl", "start", layout.SERVICE, aloud=True).status != 0:
        return "it stops as soon as it is started"
    which_run = ("systemctl", "show", "--property=InvocationID,ActiveState", layout.SERVICE)
    first = system.run(*which_run)
    sleep(STEADY_SECONDS)
    if system.run(*which_run) != first:
        return "it stops a moment after it has started"
    return _complaint_of_page(system)
