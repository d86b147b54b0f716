"""What the browser tests do with a page."""

import random
from urllib.parse import urlsplit

from tests.support import CODE

# Unlike localhost, this name is not a secure context, so pages lack what they lack on a real phone.
HOST_NAME = "table.test"
SMALL, PHONE, LANDSCAPE, LAPTOP, TV = (320, 568), (390, 844), (844, 390), (1280, 800), (1920, 1080)
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]

_TOO_SMALL = """() => [...(document.querySelector("dialog[open]") ?? document)
    .querySelectorAll("button, a[href], input, select, textarea, summary")]
  .filter((each) => each.checkVisibility() && !each.closest(".sr-only"))
  .filter((each) => getComputedStyle(each).display !== "inline")
  .filter((each) => each.offsetWidth < 44 || each.offsetHeight < 44)
  .map((each) => each.outerHTML.slice(0, 120))"""


def address(table, path=""):
    return f"http://{HOST_NAME}:{urlsplit(table.url).port}/{path}"


def join(page, table):
    """Opens a link with the table code, which makes the phone a host."""
    page.goto(address(table, f"#code={CODE}"))
    page.get_by_role("button", name="Sit down").wait_for()


def sit(page, name, color=None):
    page.get_by_label("Your name").fill(name)
    if color:
        page.get_by_role("radio", name=color, exact=True).check()
    page.get_by_role("button", name="Sit down").click()
    page.locator(".game").wait_for()


def press(page, name):
    page.get_by_role("button", name=name).click()


def tap_space(page, board, space):
    """`board` is an answer of /api/board."""
    element = page.locator(".board")
    element.locator("img").wait_for()
    scale = element.bounding_box()["width"] / board["size"]
    x, y = board["points"][str(space)]
    element.click(position={"x": x * scale, "y": y * scale})


def watch(page, table, path=""):
    page.goto(address(table, path))
    page.locator(".game").wait_for()
    return page


def host(page, table, path="#/play"):
    """A host's phone with no seat of its own, which may act for every free one."""
    join(page, table)
    return watch(page, table, path)


def play(table, *faces):
    """Rolls these faces, and plays the first legal move after each but the last."""
    state = table.client.state()
    for face in faces:
        if state["position"]["legal"]:
            table.client.act(state)
        table.die.load(face)
        state = table.client.post("/api/roll")
    return state


def play_to_the_end(table):
    # The die's own fixed round can keep two players circling for ever.
    table.die.load(*random.Random(1).choices(range(1, 7), k=1000))
    state = table.client.state()
    while state["position"]["turn"] is not None:
        state = table.client.act(state)
    return state


def piece_spaces(page, player):
    pieces = page.locator(f'.game .piece[data-player="{player}"]')
    return sorted(pieces.evaluate_all("(all) => all.map((piece) => piece.dataset.space)"))


def stop_time(page):
    """From now on the page's clock moves only by `advance`."""
    page.evaluate("() => { window.now = performance.now(); performance.now = () => window.now; }")


def advance(page, seconds):
    page.evaluate("(seconds) => { window.now += 1000 * seconds; }", seconds)


def set_hidden(page, hidden):
    page.evaluate(
        """(hidden) => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def caught_up(page, table):
    """Waits until the page has shown all of the table's last step."""
    page.locator(f'.game[data-version="{table.client.state()["version"]}"]').wait_for()


def check_screen(page, schemes=("light", "dark")):
    """No axe violation, sideways scrolling, target under 44 px, or text missing from the catalogue."""
    if not page.evaluate("'axe' in window"):
        from axe_playwright_python.sync_playwright import Axe

        page.evaluate(Axe().axe_script)
    for index, scheme in enumerate(schemes):
        page.emulate_media(color_scheme=scheme)
        # Only colours differ between the schemes.
        only = ["color-contrast", "link-in-text-block"] if index else WCAG_22_AA
        options = {"runOnly": only, "resultTypes": ["violations"], "preload": False}
        found = page.evaluate("(options) => axe.run(options).then((result) => result.violations)", options)
        assert not [
            (each["id"], node["html"], node["failureSummary"]) for each in found for node in each["nodes"]
        ]
    page.emulate_media(color_scheme="light")
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert not page.evaluate(_TOO_SMALL)
    assert not page.evaluate(
        r"document.body.innerText.match(/\b(ui|page)\.[a-z_.]+|undefined|\bNaN\b|\[object/)"
    )
