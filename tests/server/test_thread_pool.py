import threading
from types import SimpleNamespace

from companion.server.thread_pool import ThreadPool
from tests.support import eventually


def test_tasks_wait_their_turn_and_a_failing_one_costs_no_thread(caplog):
    pool, release, done = ThreadPool(1), threading.Event(), []
    for service in (release.wait, lambda: 1 / 0, lambda: done.append(1), lambda: done.append(2)):
        pool.add_task(SimpleNamespace(service=service))
    assert done == []
    release.set()
    eventually(lambda: done == [1, 2])
    pool.shutdown()
    assert "ZeroDivisionError" in caplog.text


def test_one_task_after_another_keeps_to_one_thread():
    pool, used = ThreadPool(8), []
    for count in range(1, 10):
        pool.add_task(SimpleNamespace(service=lambda: used.append(threading.current_thread())))
        eventually(lambda count=count: len(used) == count and pool._idle)
    pool.shutdown()
    assert len(set(used)) == 1


def test_a_thread_starts_only_when_all_the_others_are_busy():
    before, release = set(threading.enumerate()), threading.Event()
    pool, counts = ThreadPool(3), []
    for _ in range(5):
        counts.append(len(set(threading.enumerate()) - before))
        pool.add_task(SimpleNamespace(service=release.wait))
    release.set()
    pool.shutdown()
    assert counts == [0, 1, 2, 3, 3]


def test_a_task_is_kept_when_the_system_has_no_room_for_a_thread(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    pool, release, done = ThreadPool(3), threading.Event(), []
    pool.add_task(SimpleNamespace(service=release.wait))
    monkeypatch.setattr(threading.Thread, "start", refuse)
    pool.add_task(SimpleNamespace(service=lambda: done.append(1)))
    release.set()
    eventually(lambda: done)
    pool.shutdown()
