"""What is not damage is left alone, and reading changes nothing."""

import sqlite3
import threading

import pytest

from companion.rules.race import Race
from companion.store import database, migrations
from companion.store.store import Store
from companion.table.table import Table
from tests.store.opened import ANA_WINS, TWO, Opened, edit, rows_in
from tests.support import PATIENCE, Client, running_table

NEWER_BOARD = """UPDATE log SET entry = replace(entry, '"version":1', '"version":2')"""


def bug(*_):
    raise TypeError("a slip in a later release")


def test_a_bug_in_the_rules_costs_nothing_once_it_is_mended(file, monkeypatch):
    before = rows_in(file)
    with monkeypatch.context() as patch:
        patch.setattr(Race, "roll", bug)
        with Opened(file.parent) as opened:
            assert (opened.faults(), opened.table.snapshot.game) == (["health.store.not_resumed"], None)
    assert rows_in(file) == before
    with Opened(file.parent) as opened:
        assert (opened.faults(), opened.table.snapshot.game.last.length) == ([], 3)


def test_a_game_that_was_passed_over_for_a_new_one_joins_the_history_when_it_can(file, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Race, "roll", bug)
        for _ in range(2):
            with Opened(file.parent) as opened:
                opened.table.start("safe-point", TWO)
                assert opened.faults() == []
    with Opened(file.parent) as opened:
        assert [game["rolls"] for game in opened.games()] == [0, 0, 3, *[5] * 12]


def test_a_bug_in_reading_a_kept_value_does_not_drop_it(file):
    with Opened(file.parent) as opened:
        opened.store.remember("choice", 7)
        with pytest.raises(TypeError):
            opened.store.recall("choice", bug)
        assert (opened.faults(), opened.store.recall("choice", int)) == ([], 7)


@pytest.mark.parametrize(
    "newer",
    [
        NEWER_BOARD,
        """UPDATE log SET entry = replace(entry, '"options":{', '"options":{"gravity":true')""",
        """UPDATE log SET entry = '{"trade": [0, 1]}' WHERE version = (SELECT max(version) FROM log)""",
    ],
)
def test_the_open_game_of_a_newer_release_is_kept_for_it(file, newer):
    edit(file, newer)
    before = rows_in(file)
    with Opened(file.parent) as opened:
        assert "newer release" in str(opened.health.faults()["store:resume"])
    assert rows_in(file) == before


@pytest.mark.parametrize(
    ("change", "answer"),
    [
        (f"{NEWER_BOARD} WHERE version = 1", "made by a newer release"),
        ("UPDATE log SET entry = x'ff' WHERE version = 3", "damaged"),
    ],
)
def test_a_watcher_who_opens_an_unreadable_game_is_told_why_and_changes_nothing(file, change, answer):
    edit(file, change)
    with running_table(file.parent, loopback_is_host=False, watchers=True) as table:
        before, watcher = rows_in(file), Client(table.url)
        for path in ("/api/history/1", "/api/history/1/record"):
            refused = watcher.request("GET", path)
            assert refused.status == 409
            assert answer in refused.json["error"]
        assert rows_in(file) == before
    assert not list(file.parent.glob("damaged-*"))


def test_a_summary_that_goes_bad_is_reported_by_a_reader_and_not_repaired(file):
    with Opened(file.parent) as opened:
        edit(file, "UPDATE games SET summary = '{' WHERE id = 1")
        before = rows_in(file)
        assert (len(opened.games()), opened.faults()) == (12, ["health.store.unreadable"])
        assert rows_in(file) == before
        assert opened.store.delete(1)
        opened.store.retry()
        assert (opened.faults(), opened.page()["leaderboard"][0]["wins"]) == ([], 11)


@pytest.mark.parametrize("again", [Opened.page, lambda opened: opened.store.retry()])
def test_the_notice_of_a_failed_read_goes_when_reading_works(file, monkeypatch, again):
    def fail(_):
        raise sqlite3.OperationalError("disk I/O error")

    with Opened(file.parent) as opened:
        with monkeypatch.context() as patch:
            patch.setattr(database, "read_only", fail)
            opened.page()
            again(opened)
            assert opened.faults() == ["health.store.unreadable"]
        again(opened)
        assert opened.faults() == []


def finishes(work):
    done = []
    thread = threading.Thread(target=lambda: done.append(work()), daemon=True)
    thread.start()
    thread.join(PATIENCE)
    return done != []


@pytest.mark.parametrize("on_disk", [True, False])
def test_rolls_and_readers_never_wait_for_each_other(tmp_path, on_disk):
    store = Store(tmp_path if on_disk else None)
    table = Table(store)
    past = table.start("stay-at-home", TWO).game.id
    for face in ANA_WINS:
        table.roll(face)
    current = table.start("stay-at-home", TWO).game.id
    with store._disk.reading() as db:
        half_read = db.execute("SELECT * FROM log")
        assert finishes(lambda: table.roll(1))
        half_read.close()
    with table._lock, store._lock:
        assert finishes(lambda: (store.rows(past), store.rows(current), store.past.summaries(None, 10)))
        assert finishes(lambda: (store.past.standings(), store.past.faces()))
    store.close()


def test_a_migration_that_fails_changes_nothing_and_runs_at_the_next_start(file, monkeypatch):
    def half_done(db):
        db.execute("DELETE FROM log")
        db.execute("a slip in the SQL")

    before, ran, released = rows_in(file), [], migrations.MIGRATIONS
    monkeypatch.setattr(migrations, "MIGRATIONS", (*released, half_done))
    with Opened(file.parent) as opened:
        assert opened.faults() == ["health.store.full"]
    assert rows_in(file) == before
    monkeypatch.setattr(migrations, "MIGRATIONS", (*released, ran.append))
    for _ in range(2):
        with Opened(file.parent) as opened:
            assert (opened.faults(), len(ran)) == ([], 1)
