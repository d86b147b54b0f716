"""A game in WebKit, the engine of an iPhone's Safari, and in Firefox."""

import pytest

from tests.browsers.drivers import firefox, webkit
from tests.support import CODE, eventually, running_table
from tests.web.browsing import HOST_NAME, address, play

NOTE_FAULTS = """window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
console.error = (...words) => faults.push(words.join(" "));"""


@pytest.fixture
def table(tmp_path):
    settings = {"loopback_is_host": False, "host_names": (HOST_NAME,), "watchers": True}
    with running_table(tmp_path / "data", **settings) as running:
        yield running


@pytest.fixture(params=[webkit, firefox])
def browser(request, table, tmp_path):
    (home := tmp_path / "browser").mkdir()
    with request.param(home, table.port) as browser:
        yield browser


def wait_until_shown(browser, table):
    state = table.client.state()
    browser.find(f'.game[data-version="{state["version"]}"]')
    assert browser.run("return document.documentElement.scrollWidth <= innerWidth")
    return state


def roll(browser, table, face):
    before = wait_until_shown(browser, table)
    table.die.load(face)
    browser.click("button", "Roll!")
    eventually(lambda: table.client.state()["version"] != before["version"], "the roll")


def test_a_phone_joins_sits_down_and_plays_to_the_end(table, browser):
    browser.open(address(table, f"#code={CODE}"))
    browser.run(NOTE_FAULTS)
    browser.find("button", "Sit down")
    assert browser.run("return isSecureContext") is False
    browser.type("form input[type=text]", "Ana")
    browser.click("button", "Sit down")
    browser.click("a", "Start a game")
    browser.click("button", "Start the game")
    browser.find("h1, h2", "Your turn, Ana!")

    # A host's phone also rolls for Blue, who has none. These rolls are Ana's quickest win.
    table.client.post("/api/settings", pace="quick")
    roll(browser, table, 5)
    wait_until_shown(browser, table)
    table.client.post("/api/settings", pace="instant")
    for face in (6, 3, 1, 4):
        roll(browser, table, face)
    browser.find("h1, h2", "Ana wins!")
    browser.find(".race svg")

    table.client.start("safe-point", ("Cy", "Di"), options={"quick_start": True})
    assert len(play(table, 1, 1, 6)["choices"]) > 1
    wait_until_shown(browser, table)
    browser.click("button.choice", "out of the lab")
    eventually(lambda: not table.client.state()["choices"], "the move")
    wait_until_shown(browser, table)
    assert browser.run("return faults") == []

    browser.open(address(table, "?again#/history"))
    browser.find("td, th", "Ana")
    assert browser.run("return fetch('/api/me').then((answer) => answer.json())")["name"] == "Ana"
