import io
import json
import os
import random
import re
import shutil
import sqlite3
import tempfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext

import pytest

from companion.base.health import Health
from companion.base.refusals import Refusal
from companion.base.worker import Worker
from companion.server.requests import MAX_BODY_BYTES
from companion.server.service import backup_file, restoring
from companion.store import database
from companion.store.past_games import PastGames
from companion.store.store import Store
from tests.store.opened import edit, full_disk
from tests.support import CODE, Client, eventually, running_table

BOARD = "# Ours.\nname = 'Léa’s Moon'\nlength = 30\n"
SEEN = ("/api/record", "/api/history", "/api/lights", "/api/catalog", "/api/setup")


def holdings(client):
    """What a table shows of all that it holds, apart from which phone has which seat."""
    varying = r'("phone": )"\w+"|("backup_megabytes": )\d+'
    return [json.loads(re.sub(varying, r"\1\2null", json.dumps(client.get(path)))) for path in SEEN]


@pytest.fixture(scope="module")
def family(tmp_path_factory):
    """A backup made in mid-game, and what its table showed then."""
    with running_table(tmp_path_factory.mktemp("family"), loopback_is_host=False) as table:
        client, phone = table.client, Client(table.url)
        phone.post("/api/join", code=CODE)
        phone.post("/api/sit", name="Ana")
        client.post("/api/boards", text=BOARD)
        client.post("/api/lights/grid", runs="columns")
        client.post("/api/settings", brightness=33)
        client.post("/api/setup/lights", color_order="RGB")
        for game in ("stay-at-home", "léas-moon"):
            client.start(game)
            phone.post("/api/roll")
        backup = client.request("GET", "/api/backup").body
        return backup, holdings(client), table.parts.phones.joined[0].digest


@pytest.fixture
def table(tmp_path):
    with running_table(tmp_path / "data", loopback_is_host=False) as table:
        table.client.start("snakes-and-ladders", ("Cy", "Di"))
        yield table


def members(backup):
    with zipfile.ZipFile(io.BytesIO(backup)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def altered(backup, sql="", **contents):
    files = members(backup)
    with closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(files["games.sqlite3"][:18] + b"\1\1" + files["games.sqlite3"][20:])
        db.executescript(sql)
        games = db.serialize()
    contents = json.dumps(json.loads(files["backup.json"]) | contents)
    return zipped(files | {"backup.json": contents, "games.sqlite3": games})


def backup_of(table):
    answer = table.client.request("GET", "/api/backup")
    assert answer.status == 200, answer
    return answer.body


def restore(table, backup):
    """Gives the sentences about what was not taken."""
    answer = table.client.request("POST", "/api/restore", backup)
    assert answer.status == 200, answer
    return [each["text"] for each in answer.json["not_taken"]]


def files_in(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.slow
def test_another_table_becomes_the_backups_and_keeps_its_own_phones(family, table, tmp_path):
    backup, shown, _ = family
    host = Client(table.url)
    host.post("/api/join", code=CODE)
    before, record = table.client.post("/api/roll"), table.client.get("/api/record")
    with table.client.events() as page:
        page.next()
        answer = host.request("POST", "/api/restore", backup)
        assert answer.status == 200, answer
        while page.next():
            pass  # The stream ends, which has a page connect again.

    assert holdings(host) == shown
    state = host.state()
    assert state["version"] > before["version"]
    assert state["table"]["restored"] != before["table"]["restored"]
    assert (state["table"]["brightness"], state["players"][0]["phone"]) == (33, None)
    assert (tmp_path / "data/boards/léas-moon.toml").read_text() == BOARD
    assert host.post("/api/roll")["version"] == state["version"] + 1
    with running_table(tmp_path / "data" / answer.json["set_aside"]) as former:
        assert former.client.get("/api/record") == record


@pytest.mark.parametrize("disk", [nullcontext, full_disk])
def test_a_backup_holds_no_way_into_the_table_and_a_restore_replaces_none(table, disk):
    Client(table.url).post("/api/join", code=CODE)
    for number in range(50):
        table.parts.store.remember("a-secret-of-a-later-release", "sesame " * 20 * number)
    with full_disk():
        table.parts.store.remember("a-secret-that-is-not-saved-yet", "sesame")
    with disk():
        backup = backup_of(table)
    content = b"".join(members(backup).values())
    secrets = (CODE, table.parts.phones.joined[0].digest, '"secret"', "sesame")
    assert not [secret for secret in secrets if secret.encode() in content]
    restore(table, altered(backup, "INSERT INTO kept VALUES ('planted', '1')"))
    assert table.parts.store.recall("a-secret-that-is-not-saved-yet", str) == "sesame"
    assert table.parts.store.recall("planted", str) is None


def test_a_backup_taken_while_people_roll_holds_a_whole_beginning_of_the_game(table):
    rolling = threading.Thread(target=lambda: [table.client.post("/api/roll") for _ in range(12)])
    rolling.start()
    backups = [table.client.request("GET", "/api/backup").body for _ in range(3)]
    rolling.join()
    whole = table.client.get("/api/record")["actions"]
    for backup in backups:
        assert table.client.request("POST", "/api/restore", backup).status == 200
        actions = table.client.get("/api/record")["actions"]
        assert actions == whole[: len(actions)]


def test_a_file_that_is_refused_names_its_cause_and_changes_nothing(family, table, tmp_path):
    backup, middle = family[0], len(family[0]) // 2
    bad = {
        "foreign": [b"", b"%PDF-1.4", zipped({"photo.jpg": "x"}), altered(backup, format="another")],
        "damaged": [
            backup[:middle],
            backup[:middle] + bytes([backup[middle] ^ 1]) + backup[middle + 1 :],
            zipped({"backup.json": members(backup)["backup.json"]}),
            zipped(members(backup) | {"games.sqlite3": b""}),
            zipped(members(backup) | {"games.sqlite3": members(backup)["games.sqlite3"][:9000]}),
            zipped({"backup.json": b" " * 9_000_000}),
            altered(backup, "CREATE TRIGGER t AFTER INSERT ON log BEGIN DELETE FROM games; END"),
            altered(backup, "UPDATE games SET summary = '{' WHERE ended NOT NULL"),
            altered(backup, f"INSERT INTO log VALUES ({2**63 - 1}, '{{}}')"),
            altered(backup, led_maps=[]),
            altered(backup, boards={"a": 5}),
        ],
        "newer": [altered(backup, version=3), altered(backup, "PRAGMA user_version = 99")],
        "odd_zip": [zipped(members(backup), zipfile.ZIP_BZIP2)],
    }
    before, parts, names = table.client.state(), table.parts, sorted((tmp_path / "data").iterdir())
    for cause, files in bad.items():
        for number, file in enumerate(files):
            answer = table.client.request("POST", "/api/restore", file)
            assert (answer.status, answer.json["say"]["key"]) == (400, f"error.backup.{cause}"), number
    assert (table.client.state(), table.parts, sorted((tmp_path / "data").iterdir())) == (
        before,
        parts,
        names,
    )


def test_no_name_in_a_backup_leads_to_a_path(family, table, tmp_path):
    outside = tmp_path / "outside"
    lights = {"leds": [f"serial:{outside}"], "color_order": "RGB"}
    backup = altered(family[0], boards={"../../outside": BOARD, str(outside): BOARD}, lights=lights)
    escapes = dict.fromkeys(("boards/../../../outside", f"boards/{outside}", "boards/../table-code"), "x")
    backup = zipped(members(backup) | {"../outside": "x", "table-code": "theirs"} | escapes)
    assert table.client.request("POST", "/api/restore", backup).status == 200
    assert [path.name for path in tmp_path.iterdir()] == ["data"]
    assert not (tmp_path / "data/table-code").exists()
    assert table.client.get("/api/setup")["leds"] == []


def test_only_a_host_may_send_a_large_body_and_only_a_backup_or_a_board(family, table):
    large = zipped(members(family[0]) | {"padding": random.Random(1).randbytes(2 * MAX_BODY_BYTES)})
    host, guest = Client(table.url), Client(table.url)
    host.post("/api/join", code=CODE)
    host.post(f"/api/phones/{guest.post('/api/ask', name='Bo')['id']}/admit")
    for sender in (guest, Client(table.url), Client(table.url, "wrong")):
        assert sender.request("POST", "/api/restore", large).status == 413
        assert sender.request("POST", "/api/boards", large).status == 413
    assert host.request("POST", "/api/games", large).status == 413
    too_large = host.request("POST", "/api/restore", headers={"Content-Length": 2**50})
    assert (too_large.status, too_large.json["say"]["key"]) == (413, "error.backup.too_large")
    for sender in (host, table.client):
        assert sender.request("POST", "/api/restore", large).status == 200


@pytest.mark.slow
@pytest.mark.parametrize("moves", [0, 1, 2, 3, 6])
def test_a_restore_that_is_cut_short_is_all_or_nothing_at_the_next_start(
    family, tmp_path, monkeypatch, moves
):
    real, left = restoring.move, iter(range(moves))

    def move(source, target):
        if next(left, None) is None:
            raise OSError(5, "Input/output error")
        real(source, target)

    with running_table(tmp_path) as table, monkeypatch.context() as cut:
        table.client.start("snakes-and-ladders")
        own = holdings(table.client)
        cut.setattr(restoring, "move", move)
        assert table.client.request("POST", "/api/restore", family[0]).status == 400
    with running_table(tmp_path) as table:
        assert holdings(table.client) == (family[1] if moves else own)
    for folder in tmp_path.glob("before-restore-*"):
        with running_table(folder) as former:
            assert former.client.get("/api/record") == own[0]


def test_all_that_lies_among_the_boards_comes_back_byte_for_byte_and_the_rest_is_named(table, tmp_path):
    boards = tmp_path / "data/boards"
    (boards / "old/empty").mkdir(parents=True)
    (boards / "moon.txt").write_bytes(BOARD.encode("utf-16"))
    (boards / "My Board.TOML").write_bytes(BOARD.replace("\n", "\r\n").encode("cp1252"))
    (boards / "old/backup.json").write_bytes(random.Random(1).randbytes(3000))
    for number in range(210):
        (boards / f"{number}.toml").write_text(f"name = 'Board {number}'\nlength = 9")
    before = files_in(boards)
    (boards / "gone.toml").symlink_to(tmp_path / "nowhere")
    os.mkfifo(boards / "pipe")

    assert table.client.get("/api/backups")["left_out"]["values"] == {
        "names": "boards/gone.toml, boards/pipe"
    }
    answer = table.client.request("GET", "/api/backup")
    assert answer.headers["Companion-Left-Out"] == "2"
    with running_table(tmp_path / "new") as new:
        assert restore(new, answer.body) == ["These files did not come back: boards/gone.toml, boards/pipe"]
    assert files_in(tmp_path / "new/boards") == before


class AsOnAMac(zipfile.ZipInfo):
    def _encodeFilenameFlags(self):  # noqa: N802
        return self.filename.encode(), self.flag_bits


def as_on_windows(name):
    member = zipfile.ZipInfo(name.replace("/", "\\"))
    member.create_system = 0
    return member


@pytest.mark.parametrize("member", [zipfile.ZipInfo, AsOnAMac, as_on_windows])
def test_a_backup_that_was_unzipped_and_zipped_again_restores(family, table, tmp_path, member):
    files = {f"Downloads/companion 2/{name}": content for name, content in members(family[0]).items()}
    files |= {"Downloads/": b"", "__MACOSX/Downloads/companion 2/._backup.json": b"\0\5"}
    assert restore(table, zipped({member(name): content for name, content in files.items()})) == []
    assert holdings(table.client) == family[1]
    assert os.listdir(tmp_path / "data/boards") == ["léas-moon.toml"]


def test_a_table_takes_its_own_backup_after_someone_has_meddled_with_its_database(table, tmp_path):
    table.client.start()
    history = table.client.get("/api/history")
    edit(tmp_path / "data/games.sqlite3", "UPDATE games SET summary = '{' WHERE ended NOT NULL")
    edit(tmp_path / "data/games.sqlite3", "CREATE VIEW mine AS SELECT * FROM games")
    edit(tmp_path / "data/games.sqlite3", "ANALYZE")
    assert restore(table, backup_of(table)) == []
    assert table.client.get("/api/history") == history


def test_a_small_table_is_backed_up_from_a_full_disk_with_its_unsaved_moves(table):
    with full_disk():
        table.client.post("/api/roll")
        record, backup = table.client.get("/api/record"), backup_of(table)
    table.client.post("/api/roll")
    restore(table, backup)
    assert table.client.get("/api/record") == record


def test_a_large_backup_stays_out_of_the_temporary_folder(table, tmp_path, monkeypatch):
    (tmp_path / "data/boards").mkdir(exist_ok=True)
    (tmp_path / "data/boards/photo.jpg").write_bytes(photo := random.Random(1).randbytes(3_000_000))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "not there"))
    assert restore(table, backup_of(table)) == []
    assert (tmp_path / "data/boards/photo.jpg").read_bytes() == photo
    assert list((tmp_path / "data").glob(".*")) == []


def test_the_free_disk_is_the_limit(family, table, monkeypatch):
    monkeypatch.setattr(backup_file, "IN_MEMORY_BYTES", 0)
    monkeypatch.setattr(backup_file, "SPARE_BYTES", shutil.disk_usage(table.parts.settings.data).total)
    assert table.client.get("/api/backups")["refusal"]["key"] == "error.backup.no_room_to_make"
    assert "only 0 MB are free" in table.client.request("GET", "/api/backup").json["error"]
    refusal = table.client.request("POST", "/api/restore", family[0])
    assert (refusal.status, refusal.json["say"]["key"]) == (400, "error.backup.no_room_to_restore")


def test_one_request_goes_back_and_a_host_can_delete_what_is_set_aside(family, table, tmp_path):
    removed = Client(table.url)
    removed.post("/api/join", code=CODE)
    record = table.client.get("/api/record")
    restore(table, family[0])
    table.client.delete(f"/api/phones/{table.parts.phones.joined[0].id}")
    (aside,) = table.client.get("/api/backups")["set_aside"]
    assert (aside["name"], aside["games"]) == ("before-restore-1", 1)

    latest = table.client.post("/api/set-aside/before-restore-1/restore")["set_aside"]
    assert table.client.get("/api/record") == record
    assert os.listdir(tmp_path / "data/boards") == []
    assert removed.request("POST", "/api/roll").status == 401
    assert [each["games"] for each in table.client.get("/api/backups")["set_aside"]] == [2]

    for name in ("boards", "..", "damaged-9"):
        assert table.client.request("DELETE", f"/api/set-aside/{name}").status == 404
    assert table.client.delete(f"/api/set-aside/{latest}")["set_aside"] == []
    assert not (tmp_path / "data" / latest).exists()


def test_a_deletion_that_a_restore_overtakes_is_refused_and_touches_nothing(family, table, tmp_path):
    overtaken = table.parts.table
    cy = overtaken.snapshot.game.seats[0].person
    restore(table, family[0])
    set_aside = tmp_path / "data/before-restore-1/games.sqlite3"
    before = set_aside.read_bytes()

    with pytest.raises(Refusal) as refused:
        overtaken.erase(cy, "en")

    assert (refused.value.phrase.key, set_aside.read_bytes()) == ("refusal.stale", before)


@pytest.mark.slow
def test_a_reader_that_a_restore_overtakes_gets_its_game(table, monkeypatch):
    path = f"/api/history/{table.client.state()['game_id']}"
    table.client.start()
    backup, real, is_reading = backup_of(table), PastGames.summary, threading.Event()

    def slowly(past, game_id):
        is_reading.set()
        eventually(lambda: table._server._is_held)
        return real(past, game_id)

    monkeypatch.setattr(PastGames, "summary", slowly)
    with ThreadPoolExecutor() as pool:
        reading = pool.submit(table.client.request, "GET", path)
        assert is_reading.wait(30)
        restore(table, backup)
    assert reading.result().status == 200


@pytest.mark.slow
def test_a_worker_that_is_slow_to_stop_has_ended_before_the_files_are_swapped(table, tmp_path):
    saw_the_swap = []

    def step():
        eventually(lambda: worker.is_stopping)
        threading.Event().wait(1)
        saw_the_swap.append((tmp_path / "data/before-restore-1").exists())

    table._run(worker := Worker("slow", step, Health()))
    restore(table, backup_of(table))
    assert saw_the_swap == [False]


@pytest.mark.parametrize("stage", ["copying", "packing"])
@pytest.mark.parametrize("cause", ["its phone has gone", "the table stops"])
def test_a_backup_is_given_up(table, monkeypatch, stage, cause):
    real, begun, outcomes = Store.copy, threading.Event(), []

    @contextmanager
    def copy(store, scratch, is_unwanted):
        def wait_at(moment):
            if moment == stage:
                begun.set()
                eventually(is_unwanted)

        try:
            wait_at("copying")
            with real(store, scratch, is_unwanted) as file:
                wait_at("packing")
                yield file
        except (sqlite3.OperationalError, InterruptedError) as error:
            outcomes.append(type(error))
            raise

    monkeypatch.setattr(Store, "copy", copy)
    monkeypatch.setattr(database, "_STEPS_BETWEEN_LOOKS", 1)
    with closing(table.client._send("GET", "/api/backup")):
        eventually(begun.is_set)
        if cause == "the table stops":
            table.close()
    assert eventually(lambda: outcomes)[0] == (
        InterruptedError if stage == "packing" else sqlite3.OperationalError
    )
    eventually(lambda: not list(table.parts.settings.data.glob(f"{backup_file.SCRATCH}*")))
