"""A whole evening with the natural voice: the memory of all the table's processes, and a Piper that is slow.

    python -m benchmarks.evening [FOLDER]

The table fetches the voice as it would for a family, so this needs the internet. With a folder, the voice is
kept there for the next run.
"""

import os
import shutil
import signal
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.harness import Program, compare, report
from benchmarks.readers import get, open_page
from benchmarks.sound import presses_over_speech

PHONES = 6
GAMES = ("stay-at-home", "times-tables", "safe-point", "goose", "ludo")
PLAYERS = ["Grandma Wilhelmina", "Thảo", "小明 🦄", "TOM"]
SECONDS_A_STEP = 0.1
"""Far quicker than people play, so Piper always has something to say."""
PRESSES = 40
MOST_MEGABYTES = 300


def _family_of(pid: int) -> list[int]:
    try:
        lists = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
    except OSError:  # It has just ended.
        return [pid]
    return [pid, *(each for child in " ".join(lists).split() for each in _family_of(int(child)))]


def _read(pid: int, name: str) -> str:
    try:
        return Path(f"/proc/{pid}/{name}").read_text()
    except OSError:
        return ""


def _megabytes(pid: int) -> float:
    lines = _read(pid, "smaps_rollup").splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024


@contextmanager
def _meanwhile(work: Callable[[], object]) -> Iterator[None]:
    """Calls `work` again and again on another thread."""
    done = threading.Event()

    def repeat() -> None:
        while not done.is_set():
            work()

    (thread := threading.Thread(target=repeat)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _peak(program: Program, measure: str, work: Callable[[], object]) -> bool:
    samples = []

    def sample() -> None:
        samples.append([_megabytes(pid) for pid in _family_of(program.process.pid)])
        time.sleep(0.02)

    with _meanwhile(sample):
        work()
    peak = max(samples, key=sum)
    return report(
        measure, sum(peak), " MB", most=MOST_MEGABYTES, note=" + ".join(f"{each:.0f}" for each in peak)
    )


def _fetch_voice(program: Program) -> None:
    status = program.call("/api/voice", {})
    while status["state"] != "ready":
        if status["state"] not in ("fetching", "installing"):
            raise RuntimeError(f"The voice did not come: {status}")
        time.sleep(1)
        status = program.call("/api/voice")


def _wait_for_piper(program: Program, speech: Path) -> None:
    """Until it has said one more clause, so that it is loaded and at work for what comes next."""
    before, deadline = len(list(speech.glob("*.pcm"))), time.monotonic() + 300
    while len(list(speech.glob("*.pcm"))) == before:
        if time.monotonic() > deadline:
            raise RuntimeError("Piper says nothing.")
        program.listen(0.2)


def _play(program: Program, speech: Path) -> None:
    """After each game somebody looks at its chart, prints its board and saves a backup."""
    program.call("/api/settings", {"show_odds": True})
    for game in GAMES:
        state = program.call("/api/games", {"game": game, "players": PLAYERS})
        while not state["position"]["ranking"] and state["position"]["turn"] is not None:
            program.listen(SECONDS_A_STEP)
            program.call("/api/odds")
            state = program.call("/api/answer", {"choice": 0}) if state["question"] else program.act(state)
        program.call("/api/sound/name", {"text": f"Number {GAMES.index(game)} and some more names"})
        _wait_for_piper(program, speech)
        open_page(program.port, program.call("/api/history")["games"][0]["id"])
        get(program.port, f"/api/board.pdf?game={game}")
        get(program.port, "/api/backup")


def _slow_down_piper(program: Program) -> None:
    """Lets it run for a twentieth of the time."""
    pipers = [pid for pid in _family_of(program.process.pid) if "onnxruntime" in _read(pid, "maps")]
    for order, seconds in ((signal.SIGSTOP, 0.19), (signal.SIGCONT, 0.01)):
        for pid in pipers:
            with suppress(ProcessLookupError):
                os.kill(pid, order)
        time.sleep(seconds)


def evening(folder: Path, kept: Path) -> Iterator[bool]:
    data, wav = folder / "data", folder / "heard.wav"
    data.mkdir()
    (data / "voice").symlink_to(kept)
    with Program("companion", data, "normal", f"wav:{wav}") as ours:
        ours.follow(PHONES)
        if ours.call("/api/voice")["state"] != "ready":
            yield _peak(ours, "memory while the voice is fetched, peak", lambda: _fetch_voice(ours))
        yield _peak(ours, "memory in a whole evening, peak", lambda: _play(ours, data / "speech"))
        report("clauses that Piper has said", len(list(data.glob("speech/*.pcm"))))
    shutil.rmtree(data / "speech")
    with (
        Program("companion", data, "normal", f"wav:{wav}") as ours,
        Program("companion", folder / "plain", "normal", f"wav:{folder}/plain.wav") as plain,
    ):
        ours.new_game()
        _wait_for_piper(ours, data / "speech")
        slowed, usual = presses_over_speech(ours), presses_over_speech(plain)
        with _meanwhile(lambda: _slow_down_piper(ours)):
            pairs = [(next(slowed), next(usual)) for _ in range(PRESSES)]
        mine, theirs = (statistics.median(samples) for samples in zip(*pairs, strict=True))
        yield compare("press, Piper 20 times slower against none", mine, theirs, "ms", 1.1)


def main(kept: str | None = None) -> int:
    with tempfile.TemporaryDirectory(dir=Path.cwd(), prefix=".benchmark-") as folder:
        (voice := Path(kept or f"{folder}/voice").absolute()).mkdir(exist_ok=True)
        return 0 if all([*evening(Path(folder), voice)]) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
