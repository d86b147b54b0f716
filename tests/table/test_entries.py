"""The stored forms of a game, against the newest sample."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.store.checked import Damaged, to_text
from companion.store.summary import parse_summary
from companion.table.entries import DamagedLog, entry_text, parse_entry, parse_setup, replay, setup_text
from tests.support import ROOT


@pytest.fixture
def released(tmp_path):
    file = shutil.copy(ROOT / "tests/formats/version-3/data/games.sqlite3", tmp_path)
    with closing(sqlite3.connect(file)) as db:
        yield db


def test_what_the_newest_sample_holds_is_written_the_same_today(released):
    summaries = dict(released.execute("SELECT id, summary FROM games"))
    for version, text in released.execute("SELECT * FROM log"):
        if version in summaries:
            before, today = json.loads(text), json.loads(setup_text(parse_setup(version, text)))
            assert before.pop("options").items() <= today.pop("options").items()
            assert today == before
        else:
            assert entry_text(parse_entry(text)) == text
    for text in filter(None, summaries.values()):
        assert to_text(parse_summary(text).to_json()) == text


@pytest.mark.parametrize(
    "text",
    [
        '{"undo":0,"paused":true}',
        '{"pawns":"moved"}',
        '{"paused":false,"started_at":1800000000}',
        '{"seats":[{"name":"Zo","color":"red","bot":"strong","phone":"a","person":"z","helper":null}]}',
    ],
)
def test_each_kind_of_entry_keeps_its_stored_names(text):
    assert entry_text(parse_entry(text)) == text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "{}",
        '{"undo":"3"}',
        '{"undo":true}',
        '{"paused":1}',
        '{"play":[{"roll":0}]}',
        '{"seats":[{}]}',
    ],
)
def test_an_entry_of_the_wrong_shape_is_damage(text):
    with pytest.raises(Damaged):
        parse_entry(text)


def test_a_replay_names_the_version_at_which_the_seats_stop_adding_up(released):
    setup = released.execute("SELECT * FROM log ORDER BY version").fetchone()
    with pytest.raises(DamagedLog) as caught:
        replay([setup, (99, '{"seats":[]}')])
    assert caught.value.version == 99
