"""Whether people who read the history, or print a board, hold up those who play."""

import gzip
import http.client
import json
import multiprocessing
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

from benchmarks import CODE
from benchmarks.harness import Program, compare, report
from companion.base.refusals import Refusal
from companion.rules.board import parse_board
from companion.rules.record import MAX_ACTIONS
from companion.store.database import FILE_NAME
from companion.store.store import Store
from companion.table.seating import Player
from companion.table.table import Table

PHONES = 12
CROWD = 40
QUIET_ROLLS = 200
SECONDS_BETWEEN_ROLLS = 0.02
ASKING_SECONDS = 0.7
"""How often a page asks whether its chart is ready."""


def get(port: int, path: str) -> bytes:
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=300)) as connection:
        connection.request("GET", path, None, {"Authorization": f"Bearer {CODE}", "Accept-Encoding": "gzip"})
        response = connection.getresponse()
        body = response.read()
    if response.status != 200:
        raise RuntimeError(f"{path}: {body!r}")
    return gzip.decompress(body) if response.getheader("Content-Encoding") else body


def open_page(port: int, game_id: int) -> None:
    """Makes the requests of a past game's page, until its chart has come."""
    get(port, f"/api/history/{game_id}")
    get(port, json.loads(get(port, f"/api/board?id={game_id}"))["art"])
    while json.loads(get(port, f"/api/history/{game_id}/odds"))["odds"] is None:
        time.sleep(ASKING_SECONDS)


def _read_together(port: int, game_ids: Sequence[int]) -> None:
    with ThreadPoolExecutor(len(game_ids) + 1) as pool:
        reads = [pool.submit(open_page, port, game_id) for game_id in game_ids]
        pdf = pool.submit(get, port, "/api/board.pdf")
    for read in (*reads, pdf):
        read.result()


def _rolls(program: Program) -> Iterator[float]:
    """Plays on for ever, and gives each roll's time in milliseconds."""
    state = program.new_game()
    while True:
        if state["position"]["turn"] is None:
            state = program.new_game()
        time.sleep(SECONDS_BETWEEN_ROLLS)
        began = time.perf_counter()
        state = program.act(state)
        yield 1000 * (time.perf_counter() - began)


def _slowest_roll(folder: Path, phones: int, most: float | None) -> Iterator[bool]:
    """The table is fresh, so nothing that the phones ask for has been worked out before."""
    with Program("companion", folder / f"{phones} readers") as program:
        state = program.new_game("safe-point")
        while state["position"]["turn"] is not None:
            state = program.act(state)
        rolls = _rolls(program)
        quiet = statistics.median(next(rolls) for _ in range(QUIET_ROLLS))
        # The phones get a process of their own, so that they do not hold up the clock that times the rolls.
        readers = multiprocessing.Process(
            target=_read_together, args=(program.port, [state["game_id"]] * phones)
        )
        readers.start()
        busy = [next(rolls)]
        while readers.is_alive():
            busy.append(next(rolls))
        if readers.exitcode:
            raise RuntimeError("A reader was not answered.")
        yield compare(f"slowest roll, with {phones} readers and a PDF", max(busy), quiet, "ms", most)


def _store_longest_game(folder: Path) -> int:
    """Only a 6 leads past the traps, and nobody rolls one. It is played in memory, to spare the syncs."""
    board = parse_board({"name": "Long", "length": 100, "space": [{"at": [7, 8, 9, 10, 11], "go_to": 1}]})
    store, chance = Store(None), random.Random(1)
    table = Table(store, die=lambda: chance.randint(1, 5), boards=lambda: {"long": board})
    game = table.start("long", [Player(name) for name in ("Ana", "Bo", "Cy", "Di")]).game
    assert game
    with suppress(Refusal):  # The table says when the game has reached the limit.
        while True:
            table.roll()
    table.abandon()
    folder.mkdir()
    with closing(sqlite3.connect(folder / FILE_NAME)) as file, store._disk.reading() as db:
        db.backup(file)
    return game.id


def _longest_game(folder: Path) -> Iterator[bool]:
    game_id = _store_longest_game(folder / "longest")
    with Program("companion", folder / "longest") as program:
        began = time.perf_counter()
        get(program.port, f"/api/history/{game_id}")
        seconds = time.perf_counter() - began
        open_page(program.port, game_id)
        table, *children = program.peak_megabytes()
        note = f"table {table:.0f} MB, child {sum(children):.0f} MB; opened in {seconds:.1f} s"
        yield report(
            f"peak memory, {MAX_ACTIONS:,} actions", table + sum(children), " MB", most=150, note=note
        )


def main() -> int:
    with tempfile.TemporaryDirectory(dir=Path.cwd(), prefix=".benchmark-") as name:
        folder = Path(name)
        met = [
            *_slowest_roll(folder, PHONES, 20),
            *_slowest_roll(folder, CROWD, None),
            *_longest_game(folder),
        ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
