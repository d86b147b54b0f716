import threading

from companion.base import worker
from companion.base.health import Health


def test_a_failing_step_is_reported_and_tried_again(monkeypatch, caplog):
    monkeypatch.setattr(worker, "RETRY_SECONDS", 0)
    health, seen, done = Health(), [], threading.Event()

    def step():
        seen.append([str(fault) for fault in health.faults().values()])
        if len(seen) == 1:
            raise ValueError("odd")
        return done.set() if len(seen) == 3 else 0

    thread = worker.Worker("lamp", step, health)
    thread.start()
    assert done.wait(30)
    thread.stop()
    assert seen == [[], ["A part of the table (lamp) failed with ValueError and is being restarted."], []]
    assert "ValueError: odd" in caplog.text
