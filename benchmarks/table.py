"""The table against the baseline: a press, the start, memory and processor time."""

import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from benchmarks.harness import Program, compare, report

PHONES = 50
PRESSES = 400
STARTS = 25
IDLE_SECONDS = 20
ANIMATED_STEPS = 12

Sample = tuple[float, float]


def _press(program: Program) -> tuple[list[tuple[float, bytes]], float]:
    """The frames after a press, and when the last phone had it."""
    program.button(True)
    frames, states = program.listen(0.04)
    if len(states) < len(program.phones):  # A slow press is a sample too.
        more_frames, more_states = program.listen(2)
        frames += [(40 + at, frame) for at, frame in more_frames]
        states |= {phone: 40 + at for phone, at in more_states.items()}
    if len(states) < len(program.phones):
        raise RuntimeError("A press did not reach every phone.")
    program.button(False)
    program.listen(0.025)
    return frames, max(states.values())


def _baseline_presses(program: Program) -> Iterator[Sample]:
    while True:
        frames, last_phone = _press(program)
        yield frames[0][0], last_phone


def _table_presses(program: Program) -> Iterator[Sample]:
    """A frame shows the move once it lights the piece's new space, so that must have been empty."""
    state = program.new_game()
    spaces = program.call("/api/board")["spaces"]
    while True:
        program.listen(0.01)
        frames, last_phone = _press(program)
        before, state = state, program.call("/api/state")
        target = state["places"][before["position"]["turn"]]
        if state["position"]["turn"] is None:
            state = program.new_game()
        elif target not in before["places"]:
            led = 3 * spaces[target[0]][0]
            yield next(at for at, frame in frames if max(frame[led : led + 3]) > 20), last_phone


def _idle_percent(program: Program) -> float:
    used, began = program.cpu_seconds(), time.perf_counter()
    program.listen(IDLE_SECONDS)
    return 100 * (program.cpu_seconds() - used) / (time.perf_counter() - began)


def presses(folder: Path) -> Iterator[bool]:
    with Program("companion", folder / "ours") as ours, Program("baseline", folder / "base") as base:
        ours.follow(PHONES)
        base.follow(PHONES)
        # Taken in turn, so that a busy moment on the machine falls on both alike.
        pairs = list(zip(range(PRESSES), _table_presses(ours), _baseline_presses(base), strict=False))
        goals = {"press to the frame": 1.1, f"press to the last of {PHONES} phones": 1.2}
        for index, (measure, most) in enumerate(goals.items()):
            mine, theirs = ([pair[side][index] for pair in pairs] for side in (1, 2))
            yield compare(
                f"{measure}, median", statistics.median(mine), statistics.median(theirs), "ms", most
            )
            tails = (statistics.quantiles(samples, n=100)[98] for samples in (mine, theirs))
            yield compare(f"{measure}, p99", next(tails), next(tails), "ms", None)
        yield compare(f"memory, with {PHONES} phones", ours.megabytes(), base.megabytes(), "MB", 1.4)
        ours.new_game()
        note = f"baseline {_idle_percent(base):.2f} %"
        yield report(f"idle CPU, with {PHONES} phones", _idle_percent(ours), " %", most=1, note=note)
        yield report("SIGTERM to exit, with streams open", ours.stop(), " s", most=2)


def stalled_phones(folder: Path) -> Iterator[bool]:
    with Program("companion", folder / "mixed") as mixed, Program("companion", folder / "all") as reading:
        stalled = [mixed.connect() for _ in range(10)]
        mixed.follow(PHONES - len(stalled))
        reading.follow(PHONES)
        pairs = list(zip(range(PRESSES), _table_presses(mixed), _table_presses(reading), strict=False))
        slowed, usual = (statistics.median(pair[side][1] for pair in pairs) for side in (1, 2))
        yield compare(f"last phone, when {len(stalled)} of them never read", slowed, usual, "ms", 1.1)
        for phone in stalled:
            phone.close()


def starts(folder: Path) -> Iterator[bool]:
    times: dict[str, list[float]] = {"companion": [], "baseline": []}
    memory = {}
    for _ in range(STARTS):
        for name, samples in times.items():
            with Program(name, folder / name) as program:
                samples.append(program.start_ms)
                memory[name] = program.megabytes()
                if name == "companion":
                    program.new_game()
    ours, base = (statistics.median(samples) for samples in times.values())
    yield compare("start to first answer", ours, base, "ms", 1.8)
    yield compare("memory, at the start", memory["companion"], memory["baseline"], "MB", 1.4)


def animation(folder: Path) -> Iterator[bool]:
    """The frame rate is read from the walks, since a picture that stands still is not sent again."""
    with Program("companion", folder / "animated", "normal") as program:
        program.follow(4)
        state, gaps, seconds = program.new_game(), [], 0.0
        used = program.cpu_seconds()
        for _ in range(ANIMATED_STEPS):
            program.listen(0)
            state = program.act(state)
            frames, _ = program.listen(state["last"]["seconds"])
            seconds += state["last"]["seconds"]
            for beat in state["last"]["beats"]:
                if beat["kind"] == "moved":
                    times = [at for at, _ in frames if beat["at"] <= at / 1000 < beat["at"] + beat["lasts"]]
                    gaps += [later - earlier for earlier, later in pairwise(times)]
        gap = statistics.median(gaps)
        yield report(
            "median time between frames of a walk", gap, " ms", most=17.5, note=f"{1000 / gap:.0f} a second"
        )
        yield report("CPU while animating", 100 * (program.cpu_seconds() - used) / seconds, " %", most=5)


def main() -> int:
    with tempfile.TemporaryDirectory(
        dir=Path.cwd(), prefix=".benchmark-"
    ) as folder:  # /tmp may not really sync.
        met = [row for part in (starts, presses, stalled_phones, animation) for row in part(Path(folder))]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
