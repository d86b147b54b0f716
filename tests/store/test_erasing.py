"""Deleting a person from a long history takes a while, and the table goes on meanwhile."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from companion.store import disk, erasing, store
from tests.store.opened import ANA_WINS, Opened
from tests.support import PATIENCE, eventually, running_table


def meanwhile(work):
    """Does it on another thread, which would wait in vain for any lock that this one holds."""
    pool = ThreadPoolExecutor()
    pool.submit(work).result(PATIENCE)
    pool.shutdown()


def erase(opened, name):
    opened.table.erase(opened.table.people.named(name).id, "en")


def files_with(name, folder):
    return [
        file.name for file in folder.iterdir() if file.is_file() and f'"{name}"'.encode() in file.read_bytes()
    ]


def after_the_copy(monkeypatch, work):
    """Has `work` done once, when the fresh file has been written and is not yet in use."""
    real = disk._fresh_copy

    @contextmanager
    def copy(*args):
        monkeypatch.setattr(disk, "_fresh_copy", real)
        with real(*args) as draft:
            work()
            yield draft

    monkeypatch.setattr(disk, "_fresh_copy", copy)


def test_games_played_between_the_batches_lose_the_name_too(file, monkeypatch):
    monkeypatch.setattr(erasing, "BATCH_GAMES", 4)
    with Opened(file.parent) as opened:

        def next_batch(db, first):
            meanwhile(lambda: opened.play(*ANA_WINS))
            return erasing.next_batch(db, first)

        monkeypatch.setattr(store, "next_batch", next_batch)
        erase(opened, "Ana")
        assert [game["players"][0]["name"] for game in opened.games()] == ["Red"] * 17
        assert [(line["name"], line["games"]) for line in opened.page()["leaderboard"]] == [("Bo", 16)]
        assert (files_with("Ana", file.parent), opened.faults()) == ([], [])


def test_moves_made_while_the_file_is_written_afresh_are_kept(file, monkeypatch):
    with Opened(file.parent) as opened:
        after_the_copy(monkeypatch, lambda: meanwhile(lambda: (opened.store.retry(), opened.table.roll(3))))
        erase(opened, "Ana")
        played = opened.table.roll(1).game.record().actions
        assert (files_with("Ana", file.parent), opened.faults()) == ([], [])
    with Opened(file.parent) as opened:
        assert (len(played), opened.table.snapshot.game.record().actions) == (5, played)
        assert (len(opened.games()), opened.faults()) == (13, [])
    assert [each.name for each in file.parent.iterdir()] == [file.name]


def test_someone_who_is_deleted_while_the_file_is_written_afresh_leaves_it_too(file, monkeypatch):
    with Opened(file.parent) as opened, ThreadPoolExecutor() as pool:
        second = []

        def begin_the_second():
            second.append(pool.submit(erase, opened, "Bo"))
            eventually(lambda: opened.table.people.named("Bo") is None)

        after_the_copy(monkeypatch, begin_the_second)
        real, copies = opened.store._disk.compact, []
        monkeypatch.setattr(opened.store._disk, "compact", lambda lock: copies.append(1) or real(lock))
        erase(opened, "Ana")
        second[0].result(PATIENCE)
        assert (len(copies), files_with("Ana", file.parent), files_with("Bo", file.parent)) == (2, [], [])


@pytest.mark.parametrize("step", ["flush", "move"])
def test_a_fresh_file_that_fails_loses_nothing_and_the_next_start_tries_again(file, monkeypatch, step):
    def fail(*_):
        raise sqlite3.OperationalError("disk I/O error")

    with Opened(file.parent) as opened, monkeypatch.context() as patch:
        patch.setattr(disk, step, fail)
        erase(opened, "Ana")
        opened.table.roll(3)
        assert opened.faults() == ["health.store.erasing"]
    before = file.stat().st_ino
    with running_table(file.parent) as table:
        eventually(lambda: file.stat().st_ino != before)
        assert len(table.client.get("/api/record")["actions"]) == 4
    assert files_with("Ana", file.parent) == []
