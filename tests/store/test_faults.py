"""A damaged, full or newer database: the family is told, nothing is overwritten, and play goes on."""

import random
import shutil
from contextlib import closing

import pytest

from companion.store import database
from companion.table.access.phones import Phones
from companion.table.entries import replay
from tests.store.opened import PAGE_BYTES, Opened, edit, overwrite


def test_every_commit_is_synced(file):
    with closing(database.open_file(file)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert connection.execute("PRAGMA synchronous").fetchone() == (2,)


def test_a_file_of_rubbish_is_set_aside_untouched_and_new_games_are_saved(file):
    file.write_bytes(rubbish := random.Random(1).randbytes(20_000))
    with Opened(file.parent) as opened:
        assert opened.faults() == ["health.store.damaged"]
        played = opened.play(2)
    assert played.version > 100
    assert (file.parent / "damaged-1" / file.name).read_bytes() == rubbish
    with Opened(file.parent) as opened:
        assert (opened.faults(), opened.table.snapshot.game.position) == ([], played.game.position)


@pytest.mark.slow
def test_whichever_page_is_lost_the_table_starts_and_keeps_the_damaged_file(file, tmp_path):
    rescued = []
    for page in range(file.stat().st_size // PAGE_BYTES):
        copy = shutil.copytree(file.parent, tmp_path / str(page)) / file.name
        overwrite(copy, page * PAGE_BYTES, random.Random(page).randbytes(PAGE_BYTES))
        damaged = copy.read_bytes()
        with Opened(copy.parent) as opened:
            assert opened.faults() == ["health.store.damaged"]
            rescued.append(len(opened.games()))
            assert all(replay(opened.store.rows(game["id"])) for game in opened.games())
            assert opened.play(2).game.position.spaces == (3, 1)
        assert (copy.parent / "damaged-1" / file.name).read_bytes() == damaged
    assert max(rescued) == 13
    assert sum(count >= 8 for count in rescued) > len(rescued) / 2


@pytest.mark.parametrize("entry", ["{", '{"play": [{"move": 2}]}', '{"play": []}', "7"])
def test_a_log_that_stops_making_sense_is_played_up_to_there(file, entry):
    edit(file, f"UPDATE log SET entry = '{entry}' WHERE version = (SELECT max(version) FROM log)")
    for faults in (["health.store.damaged"], []):
        with Opened(file.parent) as opened:
            assert (opened.faults(), opened.table.snapshot.game.position.spaces) == (faults, (2, 3))
            assert len(opened.games()) == 13


def test_damage_found_in_mid_game_loses_nothing_of_that_game(file, monkeypatch):
    monkeypatch.setattr(database, "CHECK_AT_START_BYTES", 0)
    with Opened(file.parent) as opened:
        overwrite(file, 4 * PAGE_BYTES, bytes(PAGE_BYTES))
        opened.table.roll(1)
        opened.store.check_file()
        assert opened.faults() == ["health.store.damaged"]
        played = opened.table.roll(3)
    with Opened(file.parent) as opened:
        assert opened.faults() == []
        assert opened.table.snapshot.game.record().actions == played.game.record().actions


def test_a_kept_value_that_makes_no_sense_is_dropped_and_the_games_stay(file):
    edit(file, """INSERT INTO kept VALUES ('phones', '{"secret": 1}')""")
    for faults in (["health.store.damaged"], []):
        with Opened(file.parent) as opened:
            assert Phones(opened.store, opened.table).joined == ()
            assert (opened.faults(), len(opened.games())) == (faults, 13)


@pytest.fixture
def unplugged(file, tmp_path):
    """The files as a table leaves them when it is switched off at the wall, with ten rolls in the log."""
    with Opened(file.parent) as opened:
        opened.play(1, 2, 1, 1, 3, 3, 1, 1, 3, 3)
        return shutil.copytree(file.parent, tmp_path / "unplugged") / f"{file.name}-wal"


@pytest.mark.parametrize("offset", [0, 20, 45, 5000, -5 * PAGE_BYTES])
def test_damage_in_the_write_ahead_log_does_not_lose_moves_in_silence(unplugged, offset):
    damaged = bytearray(unplugged.read_bytes())
    damaged[offset] ^= 4
    unplugged.write_bytes(damaged)
    with Opened(unplugged.parent) as opened:
        assert opened.faults() == ["health.store.damaged"]
        assert len(opened.games()) >= 13
    assert (unplugged.parent / "damaged-1" / unplugged.name).read_bytes() == damaged


def test_a_last_write_torn_by_a_power_cut_is_no_damage(unplugged):
    overwrite(unplugged, unplugged.stat().st_size - 2000, bytes(range(250)) * 8)
    with Opened(unplugged.parent) as opened:
        assert (opened.faults(), opened.table.snapshot.game.last.length) == ([], 9)


def test_an_emptied_file_and_a_garbled_summary_are_damage(file):
    edit(file, "UPDATE games SET summary = replace(summary, 'faces', 'facer') WHERE id = 1")
    with Opened(file.parent) as opened:
        assert (opened.faults(), len(opened.games())) == (["health.store.damaged"], 13)
        assert opened.games()[-1]["faces"] == [1, 0, 1, 1, 1, 1]  # It was summed up again from its log.
    file.write_bytes(b"")
    with Opened(file.parent) as opened:
        assert opened.faults() == ["health.store.damaged"]


def test_a_flipped_bit_that_would_make_the_file_read_only_is_damage(file):
    overwrite(file, 18, b"\x12")
    with Opened(file.parent) as opened:
        opened.play(1)
        assert (opened.faults(), len(opened.games())) == (["health.store.damaged"], 14)


def test_a_newer_releases_database_is_left_alone(file):
    edit(file, f"PRAGMA user_version = {database.FORMAT_VERSION + 1}")
    before = file.read_bytes()
    with Opened(file.parent) as opened:
        assert opened.faults() == ["health.store.newer"]
        assert opened.play(2).game.position.spaces == (3, 1)
    assert file.read_bytes() == before
