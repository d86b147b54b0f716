"""A table that does not know the date."""

import time

import pytest
from playwright.sync_api import expect

from companion.table.dates import Calendar
from tests.support import CODE, eventually
from tests.web.browsing import SMALL, address


def test_a_game_has_no_date_until_a_hosts_phone_has_given_one(table, new_page):
    calendar = table.parts.table.calendar = Calendar(is_set=lambda: False)
    table.client.start()
    page = new_page(SMALL)
    page.goto(address(table, "#/history"))
    expect(page.locator(".links a")).to_contain_text("0 rolls")
    expect(page.locator(".links a")).not_to_contain_text("1970")
    assert calendar.date_at(0) is None  # So far the phone is only watching.

    page = new_page(SMALL)
    page.goto(address(table, f"#code={CODE}"))
    eventually(lambda: calendar.date_at(0), "the phone's date")
    table.client.post("/api/roll")
    assert table.client.get("/api/history")["games"][0]["started_at"] == pytest.approx(time.time(), abs=300)
