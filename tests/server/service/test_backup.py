import io
import json
import random
import re
import sqlite3
import threading
import zipfile
from contextlib import closing

import pytest

from companion.server.requests import MAX_BACKUP_BYTES, MAX_BODY_BYTES
from companion.server.service import restoring
from tests.support import CODE, Client, running_table

BOARD = "# Ours.\nname = 'Léa’s Moon'\nlength = 30\n"
SEEN = ("/api/record", "/api/history", "/api/lights", "/api/catalog", "/api/setup")


def holdings(client):
    """What a table shows of all that it holds, apart from which phone has which seat."""
    return [
        json.loads(re.sub(r'"phone": "\w+"', '"phone": null', json.dumps(client.get(path)))) for path in SEEN
    ]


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
    return zipped(
        {"backup.json": json.dumps(json.loads(files["backup.json"]) | contents), "games.sqlite3": games}
    )


def test_another_table_becomes_the_backups_and_keeps_its_own_phones(family, table, tmp_path):
    backup, shown, _ = family
    host = Client(table.url)
    host.post("/api/join", code=CODE)
    before, record = table.client.post("/api/roll"), table.client.get("/api/record")
    with table.client.events() as page:
        page.next()
        answer = host.request("POST", "/api/restore", backup)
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


def test_a_backup_holds_no_way_into_the_table(family):
    backup, _, digest = family
    content = b"".join(members(backup).values())
    assert not [secret for secret in (CODE, digest, '"secret"') if secret.encode() in content]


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
            zipped(members(backup), zipfile.ZIP_BZIP2),
            altered(backup, "CREATE TRIGGER t AFTER INSERT ON log BEGIN DELETE FROM games; END"),
            altered(backup, "UPDATE games SET summary = '{' WHERE ended NOT NULL"),
            altered(backup, f"INSERT INTO log VALUES ({2**63 - 1}, '{{}}')"),
            altered(backup, led_maps=[]),
            altered(backup, boards={"a": 5}),
        ],
        "newer": [altered(backup, version=2), altered(backup, "PRAGMA user_version = 99")],
        "too_large": [zipped({"backup.json": b" " * 9_000_000})],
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
    backup = zipped(members(backup) | {"../outside": "x", "table-code": "theirs"})
    assert table.client.request("POST", "/api/restore", backup).status == 200
    assert [path.name for path in tmp_path.iterdir()] == ["data"]
    assert not (tmp_path / "data/table-code").exists()
    assert table.client.get("/api/setup")["leds"] == []


def test_only_a_host_may_send_a_large_body_and_only_to_restore_it(family, table):
    large = zipped(members(family[0]) | {"padding": random.Random(1).randbytes(2 * MAX_BODY_BYTES)})
    host, guest = Client(table.url), Client(table.url)
    host.post("/api/join", code=CODE)
    host.post(f"/api/phones/{guest.post('/api/ask', name='Bo')['id']}/admit")
    for sender in (guest, Client(table.url), Client(table.url, "wrong")):
        assert sender.request("POST", "/api/restore", large).status == 413
    assert host.request("POST", "/api/boards", large).status == 413
    too_large = host.request("POST", "/api/restore", headers={"Content-Length": MAX_BACKUP_BYTES})
    assert (too_large.status, too_large.json["say"]["key"]) == (413, "error.backup.too_large")
    for sender in (host, table.client):
        assert sender.request("POST", "/api/restore", large).status == 200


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
