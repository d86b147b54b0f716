"""Real Chromium against the real table."""

import shutil
from contextlib import suppress

import pytest

from tests.support import PATIENCE, running_table
from tests.web.browsing import HOST_NAME, PHONE

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1",
]


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("The browser tests need Debian's chromium package.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def table(tmp_path):
    """A table on a Pi, with watchers allowed: each browser only watches until it joins."""
    settings = {"loopback_is_host": False, "host_names": (HOST_NAME,), "watchers": True}
    with running_table(tmp_path / "data", **settings) as running:
        yield running


@pytest.fixture
def closed_table(tmp_path):
    """A table on a Pi, as it comes: a browser that has not joined is shown only the way in."""
    with running_table(tmp_path / "closed", loopback_is_host=False, host_names=(HOST_NAME,)) as running:
        yield running


@pytest.fixture
def own_table(tmp_path):
    """A table on a laptop: each browser is on its own machine, and so a host."""
    with running_table(tmp_path / "own", host_names=(HOST_NAME,)) as running:
        yield running


def put_away(page):
    """A plain close waits with no time limit, and can hang in Chromium. This one does not wait."""
    from playwright.sync_api import Error

    with suppress(Error):  # The page may be reloading just then.
        page.goto("about:blank")
        page.close(run_before_unload=True)


@pytest.fixture
def new_page(browser):
    """Opens a page with its own cookies. A script error or a breach of the content policy fails the test.

    A test that causes errors on purpose finds them in `page.faults`, and clears that list.
    """
    contexts, faults = [], []

    def note(message):
        # A refusal or a lost connection is logged too, and is the page's to handle.
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def open_page(size=PHONE, **options):
        options = {"locale": "en-GB", "reduced_motion": "reduce"} | options
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.faults = faults
        page.on("pageerror", lambda error: faults.append(error.stack or str(error)))
        page.on("console", note)
        return page

    yield open_page
    found = list(faults)  # A test's own start-up script may fail on the blank page.
    for context in contexts:
        for page in context.pages:
            put_away(page)
    assert not found
