"""The trial's questions, put to a real table."""

import sqlite3
from contextlib import closing

from companion.pi import layout
from companion.pi.card import trial
from tests.support import CODE, running_table


def complaint(pi, port):
    pi.put(layout.SETTINGS, f"version = 1\nport = {port}\ncode = {CODE!r}\n")
    return trial.complaint(pi.system, sleep=lambda seconds: None)


def test_a_table_passes_while_it_answers(pi):
    with running_table(pi.system.path(layout.DATA)) as table:
        assert complaint(pi, table.port) is None
    assert complaint(pi, table.port) == "its page does not answer"


def test_a_version_too_old_for_the_saved_games_fails(pi):
    data = pi.system.path(layout.DATA)
    data.mkdir(parents=True)
    with closing(sqlite3.connect(data / "games.sqlite3")) as db:
        db.execute("PRAGMA user_version = 999")
    with running_table(data) as table:
        assert complaint(pi, table.port) == "it cannot open the saved games"
