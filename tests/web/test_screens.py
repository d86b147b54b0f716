import json
import re

import pytest
from playwright.sync_api import expect

from companion.base.text import catalogue, languages
from tests.support import ROOT, eventually
from tests.web.browsing import LANDSCAPE, LAPTOP, SMALL, TV, caught_up, check_screen, host, play, press, watch

AWKWARD_NAMES = [
    "<img src=x onerror=alert(1)>",
    "W" * 40,
    "محمد",
    "👨‍👩‍👧‍👦🎲",
    "小明",
    "{name}",
    'Zoë & "Bo"',
    "Śrī",
]
GLOW_AT = """([x, y, size]) => {
  const canvas = document.querySelector(".glow");
  const scale = canvas.width / size;
  return [...canvas.getContext("2d").getImageData(x * scale, y * scale, 1, 1).data];
}"""


def hold_until(page, condition):
    page.keyboard.down("Space")
    eventually(condition, "the hold to act")
    page.keyboard.up("Space")


def test_the_on_screen_table_plays_by_its_button_and_shows_the_frames(own_table, new_page):
    table = own_table
    page = watch(new_page(LAPTOP), table)
    expect(page.locator(".invite")).to_contain_text(table.parts.doorman.invitation)
    expect(page.get_by_role("link", name="Start a game")).to_be_in_viewport()
    expect(page.locator(".prompt")).to_contain_text("“Stay at Home”")
    check_screen(page)
    hold_until(page, lambda: "players" in page.inner_text(".prompt"))
    hold_until(page, lambda: table.client.state()["game"])

    table.die.load(2, 1)
    page.keyboard.press("Space")
    expect(page.locator(".story")).to_contain_text("Red walks to 3.")
    page.locator(".arcade").click()
    expect(page.locator(".story")).to_contain_text("Blue walks to 2.")
    assert table.client.get("/api/record")["actions"] == [{"roll": 2}, {"roll": 1}]
    board, red = table.client.get("/api/board"), table.client.state()["players"][0]["color"]
    for space, color in (("3", [*bytes.fromhex(red[1:]), 255]), ("40", [0, 0, 0, 0])):
        point = [*board["points"][space], board["size"]]
        eventually(lambda point=point, color=color: page.evaluate(GLOW_AT, point) == color)

    table.client.start("safe-point", options={"quick_start": True})
    play(table, 6)
    expect(page.locator("button.picked")).to_contain_text("out of the lab")
    page.keyboard.press("Space")
    expect(page.locator("button.picked")).to_contain_text("moves 6 blocks")
    check_screen(page)
    hold_until(page, lambda: table.client.state()["position"]["pieces"][0] == [6, -1, -1, -1])


def test_a_narrow_window_on_the_tables_machine_is_a_hosts_phone(own_table, new_page):
    own_table.client.start()
    page = watch(new_page(LANDSCAPE), own_table)
    expect(page.get_by_role("button", name="Roll!")).to_be_in_viewport(ratio=1)
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)
    check_screen(page)


def test_the_big_screen_fits_everyone_and_shows_the_code_only_when_invited(table, new_page):
    table.client.start(players=AWKWARD_NAMES)
    page = watch(new_page(TV), table, "#/tv")
    assert table.parts.doorman.invitation not in page.content()
    table.client.post("/api/invite", open=True)
    expect(page.locator(".invite")).to_contain_text(table.parts.doorman.invitation)
    for part in (".board", ".turn", ".seats", ".invite"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.locator("main button").count() == 0
    check_screen(page)
    table.client.post("/api/invite", open=False)
    expect(page.locator(".invite")).to_be_empty()


def test_any_name_stays_text_and_inside_the_smallest_phone(table, new_page):
    table.client.start(players=AWKWARD_NAMES)
    page = host(new_page(SMALL), table)
    expect(page.locator(".seat .name")).to_have_text(AWKWARD_NAMES)
    state = play(table, 1)
    expect(page.locator(".story")).to_contain_text("<img src=x onerror=alert(1)> rolls a 1.")
    expect(page.get_by_role("button", name="Roll!")).to_be_in_viewport(ratio=1)
    check_screen(page, ["light"])
    while state["position"]["turn"] is not None:
        state = table.client.act(state)
    caught_up(page, table)
    check_screen(page, ["light"])
    assert page.locator("img[src=x]").count() == 0


def test_each_phone_has_its_own_language(table, new_page):
    table.client.start()
    french, other = watch(new_page(SMALL, locale="fr-CA"), table), watch(new_page(locale="de-DE"), table)
    expect(french.get_by_role("heading", name="C’est à Ana")).to_be_visible()
    expect(french.locator(".board img")).to_have_attribute("src", re.compile("language=fr"))
    press(other, "Menu")
    other.get_by_role("radio", name="Español").click()
    expect(other.get_by_role("heading", name="Le toca a Ana")).to_be_visible()
    other.reload()
    expect(other.get_by_role("heading", name="Le toca a Ana")).to_be_visible()
    expect(other.locator("html")).to_have_attribute("lang", "es")
    check_screen(french, ["light"])


@pytest.mark.parametrize("game", ["stay-at-home", "safe-point", None])
def test_the_first_load_is_under_150_kb(table, new_page, game):
    if game:
        table.client.start(game)
    page, requests = new_page(locale="fr"), []
    page.on("requestfinished", lambda request: requests.append(request))
    watch(page, table)
    eventually(lambda: page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)"))
    eventually(lambda: page.title() and any("board.svg" in request.url for request in requests))
    sizes = [request.sizes() for request in requests if "/api/events" not in request.url]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"First load with {game}: {total} bytes in {len(sizes)} requests")
    assert 50_000 < total + len(json.dumps(table.client.state())) < 150_000


@pytest.mark.parametrize("language", languages())
def test_every_text_that_the_scripts_name_is_in_the_catalogue(language):
    scripts = "".join(path.read_text() for path in (ROOT / "web/js").rglob("*.js"))
    named = set(re.findall(r'"(ui\.[\w.-]+)"', scripts))
    assert len(named) > 100
    assert not named - catalogue(language).keys()


def test_the_texts_left_out_of_the_first_load_are_named_only_by_the_later_pages(table):
    scripts = ROOT / "web/js"
    without = re.search(r'let without = "(.+)"', (scripts / "text.js").read_text())[1]
    first = table.client.get(f"/api/text/en?without={without}")
    left_out = catalogue("en").keys() - first.keys()
    assert "page.editor.tap" in left_out
    for path in scripts.rglob("*.js"):
        if path.parent.name != "pages":
            assert not left_out & set(re.findall(r'"([\w.-]+)"', path.read_text())), path
