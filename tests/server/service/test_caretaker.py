import sys
import threading
import time
from contextlib import closing
from copy import copy
from types import SimpleNamespace

import pytest

from companion.base.health import Health
from companion.base.worker import Worker
from companion.server.service import caretaker
from companion.server.service.folder_lock import FolderLock
from tests.pi.fake_pi import FakePi
from tests.support import Clock, eventually, running_table


@pytest.fixture
def table(tmp_path):
    with running_table(tmp_path) as table:
        yield table


def faults(table):
    return [part["text"] for part in table.client.state()["health"] if not part["ok"]]


@pytest.mark.parametrize("jump", [3 * 24 * 3600, -3600])
def test_a_clock_jump_is_told_and_the_history_keeps_its_order(table, monkeypatch, caplog, jump):
    first = table.client.start()
    real = time.time
    monkeypatch.setattr(time, "time", lambda: real() + jump)
    rolled = table.client.post("/api/roll", version=first["version"])
    second = table.client.start()
    (fault,) = eventually(lambda: faults(table))
    assert f"jumped by {jump // 60} min" in fault
    assert fault in caplog.text
    games = table.client.get("/api/history")["games"]
    assert [game["id"] for game in games] == [second["game_id"], rolled["game_id"]]


@pytest.fixture
def rounds(table, tmp_path, monkeypatch):
    """A caretaker whose rounds the test makes. `feeds()` makes one, and says if it fed the watchdog."""
    fed, me = [], threading.current_thread()
    monkeypatch.setattr(caretaker.systemd, "notify", lambda _: fed.append(threading.current_thread()))

    def feeds():
        before = fed.count(me)
        keeper.step()
        return fed.count(me) > before

    rounds = SimpleNamespace(feeds=feeds, clock=Clock(), web_is_alive=True, health=Health())
    with closing(FolderLock(tmp_path / "other")) as lock:
        parts = copy(table.parts)
        parts.health = rounds.health
        keeper = caretaker.Caretaker(parts, lock, table.streams, lambda: rounds.web_is_alive, rounds.clock)
        yield rounds


def is_named(name, health):
    return any(f"({name}) has stopped answering" in part["text"] for part in health.to_json())


def test_the_watchdog_is_not_fed_while_a_vital_thread_hangs(rounds):
    release = threading.Event()
    hanging = Worker("hanging", lambda: release.wait() and None, rounds.health, vital=True)
    hanging.start()
    try:
        eventually(lambda: hanging.busy)
        assert rounds.feeds()
        rounds.clock.now += caretaker.STUCK_SECONDS + 1
        assert not rounds.feeds()
        assert is_named("hanging", rounds.health)
    finally:
        release.set()
        hanging.stop()
    assert rounds.feeds()
    assert not is_named("hanging", rounds.health)


def test_the_watchdog_is_not_fed_once_the_web_server_has_died(rounds):
    assert rounds.feeds()
    rounds.web_is_alive = False
    assert not rounds.feeds()
    assert is_named("web", rounds.health)


def test_the_watchdog_is_not_fed_while_a_command_hangs(table, rounds, monkeypatch):
    monkeypatch.setattr(caretaker, "STUCK_SECONDS", 0.01)
    table.client.start()
    hanging, release = threading.Event(), threading.Event()
    table.parts.table.subscribe(lambda _: (hanging.set(), release.wait()))
    roll = threading.Thread(target=table.client.post, args=("/api/roll",))
    roll.start()
    try:
        eventually(hanging.is_set)
        assert not rounds.feeds()
        assert is_named("table", rounds.health)
    finally:
        release.set()
        roll.join()
    assert rounds.feeds()


def test_a_foreign_thread_does_not_die_in_silence(table, caplog):
    thread = threading.Thread(target=lambda: 1 / 0, name="pins")
    thread.start()
    thread.join()
    assert "(pins) stopped with ZeroDivisionError" in faults(table)[0]
    assert "Traceback" in caplog.text


@pytest.mark.parametrize(("model", "warned"), [("pi4", True), ("pi5", False)])
def test_spi_on_a_pi_whose_core_clock_swings_is_warned_of(tmp_path, monkeypatch, model, warned):
    pi = FakePi(tmp_path / "pi", model)
    monkeypatch.setitem(sys.modules, "spidev", None)
    with running_table(tmp_path / "data", leds=("spi",), system=pi.system) as table:
        assert any("core clock" in fault for fault in faults(table)) is warned


@pytest.mark.slow
def test_board_files_dropped_into_the_folder_are_noticed(table, tmp_path):
    before = table.client.state()["table"]["catalog"]
    (tmp_path / "boards").mkdir()
    (tmp_path / "boards/good.toml").write_text('name = "Good"\nlength = 20')
    (tmp_path / "boards/bad.toml").write_text('name = "Bad"\nlenght = 20')
    eventually(lambda: "did you mean 'length'" in "".join(faults(table)))
    eventually(lambda: table.client.state()["table"]["catalog"] != before)
