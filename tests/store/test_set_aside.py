import os
import shutil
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
