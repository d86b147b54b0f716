import contextlib
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support import eventually, running_table
from tests.web.browsing import (
    HOST_NAME,
    advance,
    caught_up,
    check_screen,
    host,
    join,
    piece_spaces,
    play,
    press,
    set_hidden,
    sit,
    stop_time,
    watch,
)
from tests.web.flaky_wifi import FlakyWifi


@pytest.fixture
def wifi(table):
    table.client.start()
    with contextlib.closing(FlakyWifi(table)) as proxy:
        yield proxy


def test_a_phone_catches_up_when_it_wakes_with_every_connection_dead(table, wifi, new_page):
    page = host(new_page(), wifi)
    eventually(lambda: piece_spaces(page, 0))
    stop_time(page)
    page.evaluate("Promise.all([1, 2, 3, 4, 5].map((n) => fetch(`/api/me?${n}`).then((me) => me.text())))")
    wifi.silence()
    play(table, 1, 2, 1)
    assert page.get_by_role("heading", name="Ana’s turn").is_visible()
    wifi.streams.clear()
    set_hidden(page, False)
    # The page has two seconds, by its own clock, to get past the dead connections.
    for attempt in range(10):
        eventually(lambda attempt=attempt: len(wifi.streams) > attempt, "the page to try again")
        if wifi.streams[-1].alive:
            break
        advance(page, 0.2)
    caught_up(page, table)
    expect(page.get_by_role("heading", name="Bo’s turn")).to_be_visible()
    eventually(lambda: piece_spaces(page, 0) == ["3"])


def test_a_stale_tap_does_not_roll_for_the_next_player(table, wifi, new_page):
    page = host(new_page(), wifi)
    stop_time(page)
    wifi.silence(only_streams=True)
    version = play(table, 1, 2, 1)["version"]
    press(page, "Roll!")
    expect(page.locator("#toasts")).to_contain_text("older version of the game")
    expect(page.get_by_role("heading", name="Bo’s turn")).to_be_visible()
    assert table.client.state()["version"] == version


def test_a_silent_drop_is_shown_and_mends_itself(table, wifi, new_page):
    page = host(new_page(), wifi)
    wifi.is_up = False
    wifi.silence()
    expect(page.locator("#notices")).to_contain_text("Out of touch")
    expect(page.get_by_role("button", name="Roll!")).to_be_disabled()
    check_screen(page)
    play(table, 2)
    wifi.is_up = True
    caught_up(page, table)
    expect(page.locator("#notices")).to_be_empty()
    expect(page.get_by_role("button", name="Roll!")).to_be_enabled()


def test_a_board_picture_lost_on_the_way_is_fetched_again(table, new_page):
    page = new_page()
    page.route("**/api/board.svg*", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed", lambda request: "board.svg" in request.url):
        watch(page, table)
    expect(page.locator(".board img")).to_be_visible()
    assert page.locator(".board img").evaluate("(image) => image.naturalWidth") > 0


def test_a_double_tap_rolls_once(table, new_page):
    table.client.start()
    page = host(new_page(), table)
    table.die.load(1)
    tap = """(detail) => {
      const event = new MouseEvent("click", { detail });
      Object.defineProperty(event, "timeStamp", { value: 1000 + 150 * detail });
      document.querySelector(".roll").dispatchEvent(event);
    }"""
    requests = []
    page.on("request", lambda request: request.url.endswith("/api/roll") and requests.append(request))
    with page.expect_response("**/api/roll") as rolled:
        page.evaluate(tap, 1)
    rolled.value.finished()
    expect(page.get_by_role("heading", name="Bo’s turn")).to_be_visible()
    page.evaluate(tap, 2)
    press(page, "Pause")
    expect(page.get_by_role("heading", name="The game is paused")).to_be_visible()
    assert len(requests) == 1


def test_a_hidden_page_gives_its_connection_back(table, new_page):
    page = new_page()
    page.add_init_script(
        """window.sources = [];
        EventSource = class extends EventSource { constructor(url) { super(url); sources.push(this); } }"""
    )
    watch(page, table)
    count_open = "sources.filter((source) => source.readyState !== EventSource.CLOSED).length"
    assert page.evaluate(count_open) > 0
    set_hidden(page, True)
    assert page.evaluate(count_open) == 0


def test_a_phone_keeps_its_seat_across_a_restart_and_believes_a_new_table(tmp_path, new_page):
    page, settings = new_page(), {"loopback_is_host": False, "host_names": (HOST_NAME,), "watchers": True}
    with running_table(tmp_path / "one", **settings) as table:
        settings["port"] = urlsplit(table.url).port
        join(page, table)
        sit(page, "Ana")
        table.client.start()
        caught_up(page, table)
    expect(page.locator("#notices")).to_contain_text("Out of touch")
    with running_table(tmp_path / "one", **settings) as table:
        expect(page.get_by_role("button", name="Roll!")).to_be_enabled()
        page.reload()
        expect(page.get_by_role("heading", name="Your turn, Ana!")).to_be_visible()
    with running_table(tmp_path / "two", **settings):
        expect(page.get_by_text("No game is on yet.")).to_be_visible()
        expect(page.get_by_role("link", name="Set up this table")).to_be_visible()


def test_a_page_reloads_after_an_update_but_not_after_a_restart(tmp_path, new_page, monkeypatch):
    page, settings = new_page(), {"host_names": (HOST_NAME,), "watchers": True}
    with running_table(tmp_path, **settings) as table:
        settings["port"] = urlsplit(table.url).port
        watch(page, table).evaluate("window.isOld = true")
    with page.expect_response("**/api/release"), running_table(tmp_path, **settings) as table:
        table.client.start()
        caught_up(page, table)
        play(table, 1)
        caught_up(page, table)
        assert page.evaluate("window.isOld")
    monkeypatch.setattr("companion.server.page_routes.__version__", "99.0.0")
    with page.expect_event("load") as reloaded, running_table(tmp_path, **settings) as table:
        assert reloaded.value
        caught_up(page, table)
        assert not page.evaluate("window.isOld")


@pytest.mark.parametrize("lost", ["**/api/board", "**/js/live.js"])
def test_what_is_lost_while_the_page_loads_is_fetched_again(table, new_page, lost):
    table.client.start()
    page = new_page()
    page.route(lost, lambda route: route.abort(), times=1)
    expect(watch(page, table).locator(".piece")).to_have_count(2)
