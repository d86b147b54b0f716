"""`version-1/` is what the first release stored. Never change it: add a folder for each new version."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.base.settings import load_settings
from companion.pi.hotspot import read_hotspot
from companion.pi.layout import read_record
from companion.pi.system import System
from tests.server.test_people import leaders, person
from tests.store.opened import edit
from tests.support import Client, run_command, running_table

SAMPLES = Path(__file__).with_name("version-1")
COOKIE = "companion-3dfb7ceb=HA0by966_H8alZGxlqenLBNgpG1Jq0O8"


@pytest.fixture
def table(tmp_path):
    data = shutil.copytree(SAMPLES / "data", tmp_path / "data")
    with running_table(data, code=None, pace="normal", loopback_is_host=False) as table:
        yield table


def test_the_game_on_the_table_goes_on_from_its_choice_with_its_phone(table):
    phone = Client(table.url)
    phone.headers["Cookie"] = COOKIE
    state = phone.state()
    assert [part for part in state["health"] if not part["ok"]] == []
    assert (table.parts.doorman.invitation, state["table"]["pace"]) == ("FAMILY", "slow")
    assert [(player["name"], player["color_name"]) for player in state["players"]] == [
        ("Zoé", "pink"),
        ("Bo", "blue"),
    ]
    assert state["position"]["legal"] == [0, 1, 2, 3]
    assert phone.post("/api/move", move=0)["position"]["pieces"] == [[8, -1, -1, -1], [3, -1, -1, -1]]


@pytest.mark.slow
def test_the_history_opens_whole(table):
    history = table.client.get("/api/history")
    assert [(game["game"], game["status"]) for game in history["games"]] == [
        ("safe-point", "playing"),
        ("dash", "unfinished"),
        ("stay-at-home", "finished"),
    ]
    assert history["leaderboard"][0] == {"name": "Ana", "games": 1, "wins": 1}
    ends = [
        table.client.get(f"/api/history/{game['id']}")["turns"][-1]["places"] for game in history["games"][1:]
    ]
    assert ends == [[["9"], ["1"]], [["63"], ["1"]]]


def test_the_names_become_people_who_keep_their_phones_and_wins(table):
    phone = Client(table.url)
    phone.headers["Cookie"] = COOKIE
    for old, new in (("Zoé", "Zoe"), ("Ana", "Anna")):
        table.client.post(f"/api/people/{person(table, old)}/rename", name=new)
    me = phone.get("/api/me")
    assert phone.state()["lobby"] == [{"name": me["name"], "color_name": "pink", "phone": me["id"]}]
    assert [(each["name"], each["phone"]) for each in phone.post("/api/rematch")["players"]] == [
        ("Zoe", me["id"]),
        ("Bo", None),
    ]
    assert leaders(table) == [("Anna", 1, 1), ("Bo", 1, 0)]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (("Zo\u00eb", "D'Arcy"), ("Zoe\u0308", "D\u2019Arcy"), [("Zo\u00eb", 2, 2), ("D'Arcy", 2, 0)]),
        (("Mum", "Mum"), ("Mum", "Bo"), [("Mum", 2, 2), ("Bo", 1, 0), ("Mum 2", 1, 0)]),
    ],
)
def test_stored_games_are_counted_by_person_however_often_they_are_migrated(
    tmp_path, first, second, expected
):
    file = shutil.copytree(SAMPLES / "data", tmp_path / "data") / "games.sqlite3"
    with closing(sqlite3.connect(file)) as db, db:
        won = json.loads(db.execute("SELECT summary FROM games WHERE id = 1").fetchone()[0])
        for game_id, names in ((1, first), (7, second)):
            players = [player | {"name": name} for player, name in zip(won["players"], names, strict=True)]
            summary = json.dumps(won | {"id": game_id, "players": players})
            db.execute("UPDATE games SET summary = ? WHERE id = ?", (summary, game_id))
    for _ in range(2):
        with running_table(file.parent) as table:
            assert leaders(table) == expected
            assert len(table.client.state()["lobby"]) == 1
        edit(file, "DELETE FROM kept WHERE key = 'migrations'")
    with closing(sqlite3.connect(file)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (3,)


def test_the_familys_board_and_led_maps_open(table):
    assert table.client.get("/api/board?game=dash")["spaces"]["12"] == [22, 23]
    assert table.client.get("/api/board")["spaces"]["38"] == [11]


def test_a_record_with_its_own_board_replays():
    assert json.loads(run_command("replay", SAMPLES / "record.json", "--json").stdout)["pieces"] == [[9], [1]]


def test_the_settings_and_the_installers_files_open():
    settings = load_settings(SAMPLES / "etc/companion/settings.toml")
    assert (settings.leds, settings.gamma, settings.die_settle_ms) == (("spi", "ddp:wled.local"), 2.4, 500)
    assert read_record(System(SAMPLES)).groups_joined == ("gpio",)
    assert read_hotspot(System(SAMPLES)).name == "Companion"
