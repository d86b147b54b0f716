"""A table on a data folder, and ways to mistreat the folder."""

import resource
import sqlite3
from contextlib import closing, contextmanager

from companion.base.health import Health
from companion.store.store import Store
from companion.table.history import history_page
from companion.table.seating import Player
from companion.table.table import Table

TWO = [Player("Ana"), Player("Bo")]
ANA_WINS = (5, 6, 3, 1, 4)
PAGE_BYTES = 4096


class Opened:
    def __init__(self, folder):
        self.health = Health()
        self.store = Store(folder, self.health)
        self.table = Table(self.store)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.store.close()

    def faults(self):
        return [phrase.key for phrase in self.health.faults().values()]

    def page(self):
        return history_page(self.store, self.table.people, self.table.snapshot.game, None)

    def games(self):
        games, more = [], True
        while more:
            page = history_page(
                self.store, self.table.people, self.table.snapshot.game, games[-1]["id"] if games else None
            )
            games, more = games + page["games"], page["more"]
        return games

    def play(self, *faces):
        self.table.start("stay-at-home", TWO)
        for face in faces:
            self.table.roll(face)
        return self.table.snapshot


def edit(file, sql):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(sql)


def overwrite(file, offset, data):
    with file.open("r+b") as opened:
        opened.seek(offset)
        opened.write(data)


def rows_in(file):
    with closing(sqlite3.connect(file)) as connection:
        return list(connection.iterdump())


@contextmanager
def full_disk():
    """No file can be written while this lasts."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
