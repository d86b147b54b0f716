import time

import pytest

from companion.table.dates import Calendar, clock_is_set
from companion.table.seating import Player
from companion.table.table import Table
from tests.support import Client, Clock, running_table

TWO = [Player("Ana"), Player("Bo")]
DATE = 1_900_000_000
PI = {"proc/device-tree/model": "Raspberry Pi 5 Model B\0"}
BATTERY_CLOCK = "sys/class/rtc/rtc0/since_epoch"


@pytest.mark.parametrize(
    ("files", "is_set"),
    [
        ({}, True),
        (PI, False),
        (PI | {"run/systemd/timesync/synchronized": ""}, True),
        (PI | {BATTERY_CLOCK: "95\n"}, False),
        (PI | {BATTERY_CLOCK: f"{DATE}\n"}, True),
    ],
)
def test_only_a_pi_with_no_time_server_or_battery_doubts_its_clock(tmp_path, monkeypatch, files, is_set):
    monkeypatch.setattr(time, "time", lambda: DATE)
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    assert clock_is_set(tmp_path) == is_set


def test_a_game_begun_by_the_button_is_dated_once_a_host_turns_up(store, table):
    clock = Clock()
    table.calendar = Calendar(lambda: False, clock)
    table.start("stay-at-home", TWO)
    assert table.roll(1).game.started_at is None
    clock.now += 600
    table.calendar.hear(str(DATE))
    table.roll(1)
    assert Table(store).snapshot.game.started_at == DATE - 600


def test_a_game_from_before_a_restart_is_not_given_todays_date(store, table):
    table.calendar = Calendar(lambda: False)
    table.start("stay-at-home", TWO)
    assert Table(store).roll(1).game.started_at is None


def test_a_clock_that_is_set_beats_the_phone():
    calendar = Calendar(lambda: True)
    calendar.hear(str(DATE))
    assert calendar.date_at(time.monotonic()) == pytest.approx(time.time(), abs=60)


def test_only_a_hosts_believable_date_is_taken(tmp_path):
    def date_of_a_new_game(client, header):
        assert client.request("GET", "/api/state", headers={"Companion-Date": header}).status == 200
        table.client.start()
        return table.client.get("/api/history")["games"][0]["started_at"]

    with running_table(tmp_path, loopback_is_host=False, watchers=True) as table:
        table.parts.table.calendar = Calendar(lambda: False, Clock())
        assert date_of_a_new_game(Client(table.url), str(DATE)) is None
        for nonsense in ("soon", "0000000012", "9" * 5000):
            assert date_of_a_new_game(table.client, nonsense) is None
        assert date_of_a_new_game(table.client, str(DATE)) == DATE
