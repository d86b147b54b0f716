import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from companion.base.background import jobs
from companion.base.background.child import JobFailed
from companion.base.background.jobs import Background
from companion.base.health import Health
from companion.base.refusals import Busy, Missing
from companion.base.text import Phrase
from tests.support import Clock, eventually


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(") ")[-1][0] != "Z"
    except OSError:
        return False


def refuse():
    raise Missing("no_such_game")


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def background(clock):
    background = Background(Health(), clock)
    yield background
    background.close()


@pytest.mark.slow
def test_a_job_runs_in_a_child_of_low_priority_that_ends_when_it_is_idle(background, clock):
    assert background.pid is None
    pid = background.run(os.getpid)
    assert (pid, os.getpriority(os.PRIO_PROCESS, pid)) == (background.pid, 19)
    assert background.run(print, "A stray line", flush=True) is None
    assert background.run(os.write, 1, b"One from a C library\n") == 21
    assert background.run(int, "11", base=2) == 3
    clock.now += jobs.IDLE_SECONDS
    eventually(lambda: not running(pid))
    assert background.run(os.getpid) != pid


def test_a_refusal_comes_back_as_it_was_and_a_bug_with_its_traceback(background):
    with pytest.raises(Missing, match=str(Phrase("refusal.no_such_game"))) as refused:
        background.run(refuse)
    assert refused.value.phrase == Phrase("refusal.no_such_game")
    with pytest.raises(JobFailed, match="ZeroDivisionError"):
        background.run(divmod, 1, 0)


def test_a_child_that_dies_fails_only_the_job_under_way(background):
    with pytest.raises(JobFailed, match="status 3"):
        background.run(os._exit, 3)
    os.kill(pid := background.run(os.getpid), signal.SIGKILL)
    eventually(lambda: not running(pid))
    assert background.run(abs, -1) == 1


def test_a_job_that_hangs_is_ended(background, clock):
    with ThreadPoolExecutor() as pool:
        hung = pool.submit(background.run, time.sleep, 60)
        eventually(lambda: background.pid)
        clock.now += jobs.HUNG_SECONDS
        assert isinstance(hung.exception(), JobFailed)


def test_a_full_line_refuses_at_once_and_closing_lets_everyone_go(background, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_WAITING", 2)
    with ThreadPoolExecutor(3) as pool:
        calls = [pool.submit(background.run, time.sleep, 60) for _ in range(3)]
        eventually(lambda: any(call.done() for call in calls))
        pid = eventually(lambda: background.pid)
        assert sum(call.done() for call in calls) == 1
        background.close()
    assert [type(call.exception()) for call in calls] == [Busy] * 3
    eventually(lambda: not running(pid))


def test_those_who_ask_together_share_one_answer(background):
    kept, together = {}, threading.Barrier(12)

    def ask(_):
        together.wait()
        return background.once(kept, "key", lambda: background.run(os.urandom, 8))

    with ThreadPoolExecutor(12) as pool:
        assert len(set(pool.map(ask, range(12)))) == 1


def test_a_job_ends_when_its_asker_has_gone_whether_it_runs_or_waits(background, clock, monkeypatch):
    monkeypatch.setattr(jobs, "LOOK_SECONDS", 0.01)
    gone = {"running": threading.Event(), "waiting": threading.Event()}

    def ask(name):
        jobs.asker_has_gone.set(gone[name].is_set)
        return background.run(time.sleep, 60)

    with ThreadPoolExecutor() as pool:
        first = pool.submit(ask, "running")
        pid = eventually(lambda: background.pid)
        second = pool.submit(ask, "waiting")
        gone["waiting"].set()
        assert isinstance(second.exception(30), Busy)
        assert running(pid)
        clock.now += 1
        gone["running"].set()
        assert isinstance(first.exception(30), Busy)
    eventually(lambda: not running(pid))
    assert background.run(abs, -1) == 1


def test_the_child_ends_in_mid_job_with_a_table_that_is_killed():
    script = """
from companion.base.background.jobs import Background, Health
Background(Health()).run(exec, "import os, time; print(os.getpid(), flush=True); time.sleep(120)")
"""
    root, pipe = Path(__file__).parents[3], subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", script], cwd=root, stdout=pipe, stderr=pipe) as table:
        pid = int(table.stderr.readline())
        assert running(pid)
        table.kill()
        eventually(lambda: not running(pid))
        assert table.stderr.read() == b""
