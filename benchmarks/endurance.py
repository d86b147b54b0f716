"""Whether the table stays the same with a long history, and over a long run."""

import random
import sqlite3
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.harness import Program, compare, report
from companion.store.database import FILE_NAME
from companion.store.store import Store
from companion.table.history import summary_of
from companion.table.seating import Player
from companion.table.table import Table

GAMES = 10_000
ROLLS = 100_000
RECONNECTS = 1000


def _store_games(folder: Path, count: int) -> None:
    """Ten real games, stored again and again. They are made in memory, to spare a sync for each roll."""
    store, chance, played = Store(None), random.Random(1), []
    table = Table(store, die=lambda: chance.randint(1, 6))
    for number in range(10):
        game = table.start(
            ("stay-at-home", "safe-point")[number % 2], [Player("Ana"), Player(f"Bo {number}")]
        ).game
        while game and not game.is_over:
            game = (table.move(game.position.legal[0]) if game.position.legal else table.roll()).game
        assert game
        played.append(([entry for _, entry in store.rows(game.id)], summary_of(game)))
    table.abandon()
    for number in range(10, count):
        (setup, *entries), summary = played[number % 10]
        game_id = store.begin(setup, None)
        for entry in entries:
            store.append(entry)
        store.put_away(summary._replace(id=game_id))
    folder.mkdir()
    with closing(sqlite3.connect(folder / FILE_NAME)) as file, store._disk.reading() as db:
        db.backup(file)


def long_history(folder: Path) -> Iterator[bool]:
    times: dict[tuple[str, int], list[float]] = defaultdict(list)
    for count in (10, GAMES):
        _store_games(folder / str(count), count)
    for _ in range(11):
        for count in (10, GAMES):
            with Program("companion", folder / str(count)) as program:
                times["start", count].append(program.start_ms)
                state = program.new_game("safe-point")
                for _ in range(40):
                    began = time.perf_counter()
                    state = program.act(state)
                    rolled = time.perf_counter()
                    program.call("/api/history")
                    times["a roll", count].append(1000 * (rolled - began))
                    times["the history page", count].append(1000 * (time.perf_counter() - rolled))
                program.call("/api/abandon", {})
                program.call(f"/api/history/{state['game_id']}", {}, "DELETE")
    for measure in ("start", "a roll", "the history page"):
        many, few = (statistics.median(times[measure, count]) for count in (GAMES, 10))
        yield compare(f"{measure}, {GAMES:,} games against 10", many, few, "ms", 1.2)


def long_run(folder: Path) -> Iterator[bool]:
    with Program("companion", folder / "long") as program:
        program.follow(4)
        state = program.new_game("safe-point")

        def run(rolls: int, reconnects: int) -> tuple[float, int, int]:
            nonlocal state
            for number in range(rolls):
                while state["position"]["legal"] or state["position"]["turn"] is None:
                    state = program.act(state)
                state = program.act(state)
                program.listen(0)
                if number % (rolls // reconnects) == 0:
                    program.connect().close()
            program.listen(3)
            return program.megabytes(), program.status("Threads"), program.descriptors()

        before, after = run(ROLLS // 10, RECONNECTS // 5), run(ROLLS, RECONNECTS)
    print(f"over {ROLLS:,} rolls and {RECONNECTS:,} reconnects, after a warm-up:")
    yield compare("  memory", after[0], before[0], "MB", 1.05)
    for index, measure in ((1, "threads"), (2, "descriptors")):
        note = f"{after[index]} against {before[index]}"
        yield report(f"  more {measure}", after[index] - before[index], most=0, note=note)


def main() -> int:
    with tempfile.TemporaryDirectory(dir=Path.cwd(), prefix=".benchmark-") as folder:
        met = [row for part in (long_history, long_run) for row in part(Path(folder))]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
