"""Two guests run side by side. One has Companion installed once for all its tests, as that takes minutes."""

import sys
import zipfile
from typing import NamedTuple

import pytest

from tests.virtual_pi.cards import Card, fresh_card
from tests.virtual_pi.guest import Guest
from tests.virtual_pi.hands import Hands
from tests.virtual_pi.image import PYTHON_OF, base_image, making, run
from tests.virtual_pi.installing import card_with, install_command, working_table
from tests.virtual_pi.phone import Phone
from tests.virtual_pi.supplies import FIRST_RELEASE, REPOSITORY, make_supplies


def pytest_addoption(parser):
    parser.addoption("--release", choices=list(PYTHON_OF), default="bookworm")
    parser.addoption("--long", action="store_true", help="run the many power cuts, and nothing else")
    parser.addoption("--reuse", action="store_true", help="update the last run's install, to save time")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    items[:] = [
        item for item in items if (item.path.name == "test_many_cuts.py") == config.getoption("--long")
    ]
    # Tests that put in a card of their own come last, so that the others can share their boots.
    items.sort(
        key=lambda item: (
            "pi" not in item.fixturenames,
            "own_pi" in item.fixturenames,
            item.path.name == "test_card.py",
        )
    )
    if config.getoption("--release") != "trixie":
        items[:] = [item for item in items if not item.name.startswith("test_on_trixie_")]
    for item in items:
        item.add_marker(pytest.mark.xdist_group("installed" if "installed" in item.fixturenames else "other"))


class Installed(NamedTuple):
    """The card after the install and a shutdown, and as a cut at the install's last line left it."""

    card: Card
    cut_short: Card


@pytest.fixture(scope="session")
def guest(request, tmp_path_factory):
    """The machine, in whatever state the last test left it. A test that uses it puts in a card of its own."""
    image, folder = base_image(request.config.getoption("--release")), tmp_path_factory.mktemp("guest")
    guest = Guest(image, make_supplies(image, folder), folder)
    yield guest
    guest.cut_power()


@pytest.fixture(scope="session")
def installed(request, guest):
    kept = guest.image.folder / "last-install"
    cards = Installed(Card(guest.folder / "installed"), Card(guest.folder / "cut-short"))
    reuse = request.config.getoption("--reuse") and kept.exists()
    if reuse:
        with making(kept):
            guest.insert(Card(kept))
    else:
        guest.insert(fresh_card(guest.image, guest.folder / "fresh"))
    guest.start()
    for line in guest.follow(install_command()):
        if line in ("Companion is installed.", "Companion was already installed."):
            guest.card_after_a_cut(cards.cut_short.folder)
    guest.shut_down()
    guest.card.copy(cards.card.folder)
    with making(kept):
        guest.card.copy(kept)
    return cards


@pytest.fixture(scope="session")
def first_release(guest):
    return card_with(guest, FIRST_RELEASE)


@pytest.fixture(scope="session")
def files():
    """What a builder finds in the release's companion-card.zip."""
    run(sys.executable, REPOSITORY / ".ci/release")
    with zipfile.ZipFile(REPOSITORY / "dist/companion-card.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def pi(guest, installed):
    """The installed Pi, switched on. Tests share its boot, and leave it as they found it."""
    if not (guest.is_on and guest.copied_from == installed.card):
        guest.insert(installed.card)
        guest.start()
    return guest


@pytest.fixture
def own_pi(pi):
    """As `pi`, for a test that leaves it unfit for the next."""
    yield pi
    pi.cut_power()


@pytest.fixture
def table(pi):
    """The table with no game on it, and no animations to wait for."""
    table = working_table(pi)
    if table.post("settings", pace="instant", brightness=50)["game"]:
        table.post("abandon")
    return table


@pytest.fixture
def configure(table):
    """Changes the settings file for one test."""
    keys = set()

    def change(**settings):
        keys.update(settings)
        table.configure(**settings)

    yield change
    table.configure(**dict.fromkeys(keys))


@pytest.fixture
def hands(guest):
    return Hands(guest)


@pytest.fixture
def phone(guest):
    return Phone(guest)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """A failure comes with the end of the guest's log."""
    report, guest = (yield), item.funcargs.get("guest")
    if report.failed and guest and guest.is_on:
        report.sections.append(("guest's log", guest.attempt("sudo journalctl --boot --lines 60").stdout))
    return report


def pytest_runtest_logreport(report):
    """The cause of a failure is shown at once, as the run is long."""
    if report.failed:
        print(f"\n{report.longreprtext[-2000:]}", flush=True)
