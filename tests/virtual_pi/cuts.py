"""Pulling the plug in the middle of a game."""

import threading
from contextlib import suppress

from tests.virtual_pi.guest import Guest
from tests.virtual_pi.installing import working_table
from tests.virtual_pi.table import NO_ANSWER, Table


def check_cut_in_play(guest: Guest, table: Table, seconds: float) -> None:
    """Plays at full speed, cuts the power after `seconds`, and then looks for every answered move."""
    state, answered = table.act(table.state()), 1
    plug = threading.Timer(seconds, guest.cut_power)
    plug.start()
    with suppress(*NO_ANSWER):
        while True:
            state, answered = table.act(state), answered + 1
    assert plug.finished.wait(5), "The table stopped answering before the power was cut."

    guest.start()

    found = working_table(guest).state()
    unanswered = found["version"] - state["version"]  # One move may be saved with its answer still to come.
    print(f"Cut after {answered} answers; {unanswered} more saved.")
    assert unanswered in (0, 1)
    if not unanswered:
        assert (found["game_id"], found["position"]) == (state["game_id"], state["position"])
