import os
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from companion.store import database, set_aside
from tests.store.opened import Opened, edit
from tests.support import running_table


def test_a_repair_moves_no_file_that_is_open_as_windows_cannot(file, monkeypatch):
    real = Path.replace

    def replace(source, target):
        for descriptor in os.listdir("/proc/self/fd"):
            with suppress(FileNotFoundError):
                if os.readlink(f"/proc/self/fd/{descriptor}") == str(source):
                    raise PermissionError(13, "The file is being used by another process")
        return real(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(database, "CHECK_AT_START_BYTES", 0)
    with Opened(file.parent) as opened:
        opened.table.roll(1)
        edit(file, "UPDATE games SET summary = '{' WHERE id = 1")
        damaged = [each.read_bytes() for each in database.files_of(file)[::2]]
        opened.store.check_file()
        assert opened.faults() == ["health.store.damaged"]
    assert [
        each.read_bytes() for each in database.files_of(file.parent / "damaged-1" / file.name)[::2]
    ] == damaged
    with Opened(file.parent) as opened:
        assert (opened.faults(), len(opened.games())) == ([], 13)


def test_a_deleted_persons_name_leaves_all_that_is_set_aside(file):
    data = file.parent
    for name in ("before-restore-1", "damaged-1", "damaged-2"):
        (data / name).mkdir()
        shutil.copy(file, data / name)
    (data / "damaged-2" / file.name).write_text('"Anabel" and "Bo"')

    with running_table(data) as table:
        table.client.post("/api/abandon")
        ana = next(person for person in table.parts.store.people() if person.name == "Ana")
        table.client.delete(f"/api/people/{ana.id}")
    left = [(each["name"], each["games"]) for each in set_aside.listed(data)]
    assert left == [("before-restore-1", 13), ("damaged-2", None)]
    assert not [path for path in (data / "before-restore-1").iterdir() if b"Ana" in path.read_bytes()]


def test_a_damaged_file_that_has_a_deleted_person_under_an_earlier_name_goes(tmp_path):
    with running_table(tmp_path) as table:
        ana = table.client.start(players=["Anna", "Bo"])["players"][0]["person"]
    (tmp_path / "damaged-1").mkdir()
    shutil.copy(tmp_path / database.FILE_NAME, tmp_path / "damaged-1")
    with running_table(tmp_path) as table:
        table.client.post(f"/api/people/{ana}/rename", name="Ana")
        table.client.delete(f"/api/people/{ana}")
    assert set_aside.listed(tmp_path) == []


def test_a_person_stays_listed_until_what_is_set_aside_has_been_cleaned(file, monkeypatch):
    def full(path):
        raise sqlite3.OperationalError("database or disk is full")

    (aside := file.parent / "before-restore-1").mkdir()
    shutil.copy(file, aside)
    with running_table(file.parent) as table:
        path = f"/api/people/{table.parts.table.people.named('Ana').id}"
        with monkeypatch.context() as patch:
            patch.setattr(database, "open_file", full)
            assert table.client.request("DELETE", path).json["say"]["key"] == "error.file.unwritable"
        table.client.delete(path)
    assert b"Ana" not in (aside / file.name).read_bytes()
