"""The table against the baseline while it speaks: a press, and what the sound costs."""

import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Program, compare, report

PHONES = 4
PRESSES = 150
STEPS = 6


def _first_frame(program: Program, is_wanted=lambda frame: True) -> float:
    """Presses the button, and gives the milliseconds until the first frame that is wanted."""
    program.listen(0)
    program.button(True)
    frames, _ = program.listen(0.15)
    program.button(False)
    program.listen(0.03)
    return next((at for at, frame in frames if is_wanted(frame)), 150)


def presses_over_speech(program: Program) -> Iterator[float]:
    """Each roll is taken back, so that the next press comes while the table is saying so.

    Nothing is played at the pace `instant`, so this runs at `normal`. There a die that waits is lit all
    over, and the first frame of a roll is the one in which it goes dark but for a spark.
    """
    program.new_game()
    board = program.call("/api/board")
    die = [3 * board["led_points"].index(point) for point in board["dice"][0]]
    while True:
        program.listen(0.3)
        yield _first_frame(program, lambda frame: sum(any(frame[led : led + 3]) for led in die) <= 3)
        program.call("/api/undo", {})


def presses(folder: Path) -> Iterator[bool]:
    wav = folder / "heard.wav"
    with (
        Program("companion", folder / "ours", "normal", f"wav:{wav}") as ours,
        Program("baseline", folder / "base") as base,
    ):
        ours.follow(PHONES)
        base.follow(PHONES)
        pressing = presses_over_speech(ours)
        pairs = [(next(pressing), _first_frame(base)) for _ in range(PRESSES)]
        if not any(wav.read_bytes()[44:]):
            raise RuntimeError("The table made no sound.")
        mine, theirs = (statistics.median(samples) for samples in zip(*pairs, strict=True))
        yield compare("press to the frame, while speaking, median", mine, theirs, "ms", 1.1)
        yield compare("memory, while speaking", ours.megabytes(), base.megabytes(), "MB", None)
        state, used, began = ours.new_game(), ours.cpu_seconds(), time.perf_counter()
        for _ in range(STEPS):
            state = ours.act(state)
            ours.listen(state["last"]["seconds"] + 1)
        share = (ours.cpu_seconds() - used) / (time.perf_counter() - began)
        yield report("CPU while animating and speaking", 100 * share, " %")


def main() -> int:
    with tempfile.TemporaryDirectory(dir=Path.cwd(), prefix=".benchmark-") as folder:
        return 0 if all([*presses(Path(folder))]) else 1


if __name__ == "__main__":
    sys.exit(main())
