"""Whatever happens in the middle of an animation, a screen ends up showing the newest state."""

import contextlib
import random

import pytest
from playwright.sync_api import expect

from tests.support import eventually
from tests.web.browsing import TV, advance, caught_up, host, piece_spaces, play, stop_time, watch
from tests.web.flaky_wifi import FlakyWifi

BREAKAGES = {
    "sound": "AudioContext.prototype.createOscillator = fail",
    "voice": "speechSynthesis.speak = speechSynthesis.cancel = fail",
    "picture": """const create = document.createElement.bind(document);
        document.createElement = (tag) => tag === "img" ? fail() : create(tag)""",
    "sentence": """const replace = String.prototype.replace;
        String.prototype.replace = function (...all) {
          return this.includes("{face}") ? fail() : replace.apply(this, all);
        }""",
}


def shows_the_state(page, table):
    state = table.client.state()
    caught_up(page, table)
    places = [sorted(team) for team in state["places"]]
    eventually(lambda: [piece_spaces(page, player) for player in range(len(places))] == places)
    name = state["players"][state["position"]["turn"]]["name"]
    expect(page.locator(".turn h1")).to_contain_text("paused" if state["paused"] else name)
    expect(page.locator(".seat[aria-current]")).to_contain_text(name)


def test_a_roll_just_as_the_last_piece_lands(table, new_page):
    table.client.post("/api/settings", pace="normal")
    table.client.start()
    page = watch(new_page(), table)
    stop_time(page)
    last = play(table, 1)["last"]
    page.locator('.game[data-version=""]').wait_for()
    advance(page, last["beats"][-1]["at"] + 0.01)
    expect(page.locator(".story")).to_contain_text("walks")
    play(table, 2)
    expect(page.locator(".turn h1")).to_contain_text("Bo")
    advance(page, 60)
    shows_the_state(page, table)


@pytest.mark.parametrize("broken", BREAKAGES)
def test_a_broken_part_does_not_stop_the_rest(table, new_page, broken):
    table.client.start()
    page = new_page()
    page.add_init_script("""localStorage["companion.prefs.1"] = '{"speech": true}'""")
    host(page, table)
    page.evaluate(f"() => {{ const fail = () => {{ throw Error('on purpose'); }}; {BREAKAGES[broken]}; }}")
    page.locator(".turn h1").click()
    for face in (1, 2, 3, 4, 5, 6):
        play(table, face)
        shows_the_state(page, table)
    assert page.faults
    assert all("on purpose" in fault for fault in page.faults)
    page.faults.clear()


@pytest.mark.parametrize(("game", "seed"), [("stay-at-home", 1), ("safe-point", 2)])
def test_steps_undos_pauses_and_stalls_at_a_real_pace(table, new_page, game, seed):
    chance, client = random.Random(seed), table.client
    client.post("/api/settings", pace="normal")
    client.start(game, options={"quick_start": True} if game == "safe-point" else {})

    def step():
        if client.state()["paused"]:
            client.post("/api/pause", paused=False)
        table.die.load(chance.randint(1, 6))
        client.act(client.state())

    def undo():
        return client.post("/api/undo") if client.state()["undo"] else step()

    def pause():
        client.post("/api/pause", paused=not client.state()["paused"])

    def stall():
        with wifi.stalled():
            step()
            phone.wait_for_timeout(chance.choice([1200, 2000]))
            step()

    with contextlib.closing(FlakyWifi(table)) as wifi:
        phone = host(new_page(reduced_motion="no-preference"), wifi)
        screens = phone, watch(new_page(TV), wifi, "#/tv")
        mishaps = [step, step, step, step, undo, undo, pause, stall]
        for mishap in [step, *chance.sample(mishaps, len(mishaps)), step]:
            mishap()
            phone.wait_for_timeout(1000 * min(2, client.state()["last"]["seconds"]) * chance.random())
        for screen in screens:
            shows_the_state(screen, table)
