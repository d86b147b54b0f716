import time

import pytest

from companion.controls import controls
from companion.store.store import Store
from tests.support import CODE, Client, eventually, running_table

ROLL = 17


@pytest.fixture
def table(tmp_path, mock_pins):
    with running_table(tmp_path, loopback_is_host=False) as table:
        yield table


def asking(table, name):
    phone = Client(table.url)
    phone.post("/api/ask", name=name)
    return phone


def press(pins, until):
    pins.pin(ROLL).drive_low()
    eventually(until, "the press to act")
    pins.pin(ROLL).drive_high()
    time.sleep(0.05)  # Or the next press would be taken for a bounce.


def test_the_press_makes_a_host_of_the_phone_that_asked_first_and_of_no_other(table, mock_pins):
    assert Client(table.url).get("/api/me")["no_host_yet"]
    first, second = asking(table, "Mum"), asking(table, "Next door")
    assert [phone.get("/api/me")["first_in_line"] for phone in (first, second)] == [True, False]

    press(mock_pins, lambda: first.get("/api/me")["host"])

    assert table.client.state()["game"] is None
    table.client.start()
    press(mock_pins, lambda: table.client.state()["roll"])
    me = second.get("/api/me")
    assert (me["joined"], me["no_host_yet"], bool(me["asking"])) == (False, False, True)


def test_in_a_game_a_tap_only_rolls_and_a_long_hold_makes_the_host(table, mock_pins, monkeypatch):
    table.client.start()
    phone = asking(table, "Mum")
    monkeypatch.setattr(controls, "LONG_HOLD", 1000)
    press(mock_pins, lambda: table.client.state()["roll"])
    assert not phone.get("/api/me")["joined"]
    monkeypatch.setattr(controls, "LONG_HOLD", 0.1)
    press(mock_pins, lambda: phone.get("/api/me")["host"])


def is_offered(folder):
    with running_table(folder, loopback_is_host=False) as table:
        return Client(table.url).get("/api/me")["no_host_yet"]


def test_the_offer_does_not_come_back_when_the_last_host_leaves(tmp_path):
    assert is_offered(tmp_path)
    with running_table(tmp_path, loopback_is_host=False) as table:
        phone = Client(table.url)
        phone.delete(f"/api/phones/{phone.post('/api/join', code=CODE)['id']}")
    assert not is_offered(tmp_path)


def test_a_browser_on_the_tables_own_machine_counts_once_it_has_done_something(tmp_path):
    with running_table(tmp_path) as table:
        browser = Client(table.url)
        browser.get("/api/me")
        browser.start()
    assert not is_offered(tmp_path)


@pytest.mark.parametrize(
    ("joined", "chosen", "offered"),
    [
        ([], {}, True),
        ([{"digest": "ab" * 32, "name": "Gran", "host": False}], {}, False),
        ([], {"pace": {"value": "slow", "over": "normal"}}, False),
    ],
)
def test_a_table_from_the_last_release_is_offered_only_if_no_host_has_left_a_trace(
    tmp_path, joined, chosen, offered
):
    store = Store(tmp_path)
    store.remember("phones", {"secret": "00" * 32, "joined": joined})
    store.remember("preferences", chosen)
    store.close()
    assert is_offered(tmp_path) == offered
