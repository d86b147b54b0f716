"""The memory that a backup and a restore of a very long history take."""

import http.client
import random
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import IO

from benchmarks import CODE
from benchmarks.harness import Program, report
from companion.store import tables
from companion.store.database import FILE_NAME
from companion.store.store import Store
from companion.table.seating import Player
from companion.table.table import Table

GAMES = 10_000
PLAYED = 20
MOST_MB = 120


def store_games(folder: Path) -> None:
    """Twenty real four-player games of Safe Point, whose rows SQLite then copies again and again."""
    store, chance = Store(None), random.Random(1)
    table = Table(store, die=lambda: chance.randint(1, 6))
    for _ in range(PLAYED):
        game = table.start("safe-point", [Player(name) for name in ("Ana", "Bo", "Cy", "Di")]).game
        while game and not game.is_over:
            game = (
                table.move(chance.choice(game.position.legal)) if game.position.legal else table.roll()
            ).game
    table.abandon()
    folder.mkdir()
    with store.copy(None) as games:
        (folder / FILE_NAME).write_bytes(games.read())
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        for shift in range(store.version, store.version * GAMES // PLAYED, store.version):
            values = {"shift": shift, "last": store.version}
            db.execute(
                "INSERT INTO log SELECT version + :shift, entry FROM log WHERE version <= :last", values
            )
            db.execute(
                """INSERT INTO games
                   SELECT id + :shift, ended + :shift, json_set(summary, '$.id', id + :shift)
                   FROM games WHERE id <= :last""",
                values,
            )
        tables.recount(db)


def transfer(
    program: Program, path: str, *, send: IO[bytes] | None = None, keep: IO[bytes] | None = None
) -> None:
    headers = {"Authorization": f"Bearer {CODE}"}
    if send:
        headers["Content-Length"] = str(send.seek(0, 2))
        send.seek(0)
    with closing(http.client.HTTPConnection("127.0.0.1", program.port, timeout=600)) as connection:
        connection.request("POST" if send else "GET", path, send, headers)
        response = connection.getresponse()
        if response.status != 200:
            raise RuntimeError(f"{path}: {response.read()!r}")
        if keep:
            shutil.copyfileobj(response, keep)


def measured(name: str, program: Program, before: float, cpu_seconds: float) -> Iterator[bool]:
    note = f"{program.cpu_seconds() - cpu_seconds:.0f} s of CPU"
    yield report(f"{name}: peak memory", sum(program.peak_megabytes()), "MB", most=MOST_MB, note=note)
    time.sleep(1)
    note = f"{program.megabytes():.1f} against {before:.1f} MB"
    yield report(f"{name}: memory afterwards", program.megabytes() / before, "×", most=1.25, note=note)


def backup_and_restore(folder: Path) -> Iterator[bool]:
    store_games(folder / "old")
    with (folder / "companion.backup").open("w+b") as backup:
        with Program("companion", folder / "old") as old:
            leaders = old.call("/api/history")["leaderboard"]
            old.call("/api/backups")
            before = old.megabytes(), old.cpu_seconds()
            for _ in range(3):
                backup.truncate(backup.seek(0))
                transfer(old, "/api/backup", keep=backup)
            stored, packed = (folder / "old" / FILE_NAME).stat().st_size, backup.tell()
            print(f"{GAMES:,} games: {stored / 2**20:.0f} MB stored, {packed / 2**20:.0f} MB packed")
            yield from measured("three backups", old, *before)
        with Program("companion", folder / "new") as new:
            new.call("/api/backups")
            before = new.megabytes(), new.cpu_seconds()
            transfer(new, "/api/restore", send=backup)
            yield from measured("a restore", new, *before)
            if new.call("/api/history")["leaderboard"] != leaders or leaders[0]["games"] != GAMES:
                raise RuntimeError("The restored table has other games.")


def main() -> int:
    with tempfile.TemporaryDirectory(dir=Path.cwd(), prefix=".benchmark-") as folder:
        met = list(backup_and_restore(Path(folder)))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
