"""What families do to the data folder, and what a full or read-only disk does."""

import random
import shutil
import sqlite3
from contextlib import suppress

import pytest

from companion.base.refusals import Missing
from companion.errors import CompanionError
from companion.server.service import caretaker
from companion.server.service import running_table as service
from companion.server.service.folder_lock import FolderLock
from companion.store import database
from tests.store.opened import ANA_WINS, PAGE_BYTES, Opened, full_disk, overwrite
from tests.support import eventually, running_table

WAL = f"{database.FILE_NAME}-wal"


def switched_off(folder):
    """A copy of the folder as it would be if the plug were pulled now."""
    return shutil.copytree(folder, folder.with_name(f"{folder.name}-off"))


def remove(path):
    shutil.rmtree(path) if path.is_dir() else path.unlink()


@pytest.mark.parametrize("name", [database.FILE_NAME, WAL, f"{database.FILE_NAME}-shm", ""])
@pytest.mark.parametrize("then", [lambda opened: opened.table.roll(1), lambda opened: opened.store.retry()])
def test_a_file_removed_in_mid_play_is_written_again(file, name, then):
    with Opened(file.parent) as opened:
        opened.table.roll(1)
        remove(file.parent / name)
        opened.page()
        then(opened)
        with Opened(switched_off(file.parent)) as again:
            assert (again.faults(), again.games()) == ([], opened.games())
            assert len(again.games()) == 13
        opened.store.retry()
        assert opened.faults() == []


def test_a_file_put_in_the_databases_place_in_mid_play_is_set_aside(file):
    with Opened(file.parent) as opened:
        file.unlink()
        file.write_text("someone's own")
        opened.table.roll(1)
    assert (file.parent / "set-aside-1" / file.name).read_text() == "someone's own"
    with Opened(file.parent) as opened:
        assert opened.table.snapshot.game.last.length == 4


def test_a_removed_file_that_cannot_be_written_yet_is_reported_and_written_later(file):
    with Opened(file.parent) as opened:
        file.unlink()
        with full_disk():
            opened.table.roll(1)
        assert opened.faults() == ["health.store.full"]
        opened.store.retry()
        assert opened.faults() == []
        with Opened(switched_off(file.parent)) as again:
            assert (len(again.games()), again.table.snapshot.game.last.length) == (13, 4)


def test_the_lock_is_taken_again_in_a_folder_that_was_removed(tmp_path):
    lock = FolderLock(tmp_path / "data")
    remove(tmp_path / "data")
    assert not lock.was_tried()
    with pytest.raises(CompanionError, match="Another table"):
        FolderLock(tmp_path / "data")
    lock.close()


def test_deleting_the_database_after_a_power_cut_starts_afresh(file):
    with Opened(file.parent) as opened:
        opened.play(1, 2)
        folder = switched_off(file.parent)
    (folder / file.name).unlink()
    for games in (0, 1):
        with Opened(folder) as opened:
            assert (opened.faults(), len(opened.games())) == ([], games)
            opened.play(2)
    assert (folder / "set-aside-1" / WAL).exists()


@pytest.mark.parametrize("games_since", [1, 15])
def test_a_backup_copied_over_the_folder_after_a_power_cut_is_what_opens(file, tmp_path, games_since):
    backup = shutil.copytree(file.parent, tmp_path / "backup")
    with Opened(file.parent) as opened:
        backed_up = opened.games()
        for _ in range(games_since):
            opened.play(*ANA_WINS)
        folder = switched_off(file.parent)
    shutil.copytree(backup, folder, dirs_exist_ok=True)
    with Opened(folder) as opened:
        assert (opened.faults(), opened.games()) == ([], backed_up)


def test_the_databases_own_log_is_never_taken_for_a_stale_one(file):
    """The rolls run past the point where SQLite folds the log into the file and starts it again."""
    with Opened(file.parent) as opened:
        for turn in range(70):
            version = (opened.table.undo() if turn % 2 else opened.table.roll(1)).version
            copy = database.copy_in_memory(file)
            assert copy.execute("SELECT max(version) FROM log").fetchone() == (version,)
            copy.close()


def test_a_game_deleted_three_times_on_a_full_disk_is_subtracted_once(tmp_path):
    with Opened(tmp_path) as opened:
        first, *_ = [opened.play(*ANA_WINS).game.id for _ in range(4)]
        opened.table.abandon()
        with full_disk():
            for _ in range(3):
                with suppress(Missing):
                    opened.table.delete(first)
        assert (opened.faults(), len(opened.games())) == (["health.store.full"], 3)
        opened.store.retry()
    with Opened(tmp_path) as opened:
        page = opened.page()
    assert (len(page["games"]), page["faces"]) == (3, [3, 0, 3, 3, 3, 3])
    assert page["leaderboard"][0] == {"name": "Ana", "games": 3, "wins": 3}


def test_a_first_start_on_a_full_disk_leaves_nothing_to_report(tmp_path):
    with full_disk(), Opened(tmp_path) as opened:
        opened.play(1)
    assert opened.faults() == ["health.store.unwritable"]
    with Opened(tmp_path) as opened:
        assert opened.faults() == []


def test_damage_on_a_full_disk_is_left_in_place_until_it_can_be_repaired(file):
    overwrite(file, 5 * PAGE_BYTES, bytes(PAGE_BYTES))
    with full_disk(), Opened(file.parent) as opened:
        games = opened.games()
    assert (opened.faults(), len(games)) == (["health.store.unwritable"], 13)
    with Opened(file.parent) as opened:
        assert (opened.faults(), opened.games()) == (["health.store.damaged"], games)


def test_a_read_only_folder_shows_the_moves_in_its_write_ahead_log(file, monkeypatch):
    with Opened(file.parent) as opened:
        played = opened.play(1, 2)
        folder = switched_off(file.parent)
    (folder / f"{file.name}-shm").unlink()
    before = {each: each.read_bytes() for each in folder.iterdir()}

    def cannot_make_the_index(_):  # What SQLite does there. Permissions would not stop the superuser.
        raise sqlite3.OperationalError("unable to open database file")

    monkeypatch.setattr(database, "read_only", cannot_make_the_index)
    with Opened(folder) as opened:
        assert (opened.faults(), len(opened.games())) == (["health.store.unwritable"], 14)
        assert opened.table.snapshot.game.position == played.game.position
        opened.play(*ANA_WINS)
        assert len(opened.games()) == 15
    assert {each: each.read_bytes() for each in folder.iterdir()} == before


def faults(table):
    return [phrase.key for phrase in table.parts.health.faults().values()]


def test_a_running_table_saves_what_it_owes_by_itself(file, monkeypatch):
    monkeypatch.setattr(caretaker, "RETRY_SECONDS", 0)
    with running_table(file.parent) as table:
        with full_disk():
            played = table.client.start()
            assert faults(table) == ["health.store.full"]
        eventually(lambda: not faults(table), "the retry")
        with Opened(switched_off(file.parent)) as again:
            assert (again.table.snapshot.version, len(again.games())) == (played["version"], 14)


def test_a_running_table_checks_a_large_database_after_it_has_started(file, monkeypatch):
    monkeypatch.setattr(database, "CHECK_AT_START_BYTES", 0)
    overwrite(file, 5 * PAGE_BYTES, random.Random(1).randbytes(PAGE_BYTES))  # The leaderboard's index.
    with Opened(file.parent) as opened:
        assert opened.faults() == []
    monkeypatch.setattr(service, "_CHECK_STORE_AFTER_SECONDS", 0)
    with running_table(file.parent) as table:
        eventually(lambda: faults(table) == ["health.store.damaged"], "the late check")
        assert table.client.get("/api/history")["leaderboard"][0]["wins"] == 12
