"""The long run, behind --long: twenty power cuts in play, and ten in the install, the update and the removal.

Each job runs once. At each of its moments the guest is frozen and its card copied, which gives what a power
cut would have left. A test then boots that card.
"""

import random
import re
import time
from types import SimpleNamespace

import pytest

from tests.virtual_pi.cards import FRESH_BOOT_FILES, fresh_card
from tests.virtual_pi.cuts import check_cut_in_play
from tests.virtual_pi.installing import (
    check_doctor,
    check_removed,
    install_command,
    keepsakes,
    play_a_little,
    working_table,
)

# A moment is a line that the installer prints, and the seconds after it.
INSTALL = {
    "apt unpacks": ("Unpacking python3-pil", 0),
    "pip installs": ("Installing collected packages", 10),
    "config.txt is written": (r"Write .*/config\.txt$", 0.05),
    "the services are enabled": ("systemctl enable .*companion.service", 0),
}
UPDATE = {
    "pip installs": ("Successfully installed", 0),
    "the units are replaced": (r"Write .*/companion-hotspot\.service", 0),
    "the old program is deleted": ("Delete /opt/companion/lib$", 0.3),
}
REMOVAL = {
    "the units are deleted": (r"Delete .*/companion-hotspot\.service", 0),
    "cmdline.txt is restored": (r"Write .*/cmdline\.txt$", 0.05),
    "the program is deleted": ("Delete /opt/companion$", 0.3),
}


def cut_at_each(guest, command, moments, folder):
    cards = {}
    for line in guest.follow(command):
        for name, (pattern, seconds) in moments.items():
            if name not in cards and re.search(pattern, line):
                time.sleep(seconds)
                cards[name] = guest.card_after_a_cut(folder / str(len(cards)))
    assert cards.keys() == moments.keys()
    return cards


def boot_if_whole(guest, card, old, new):
    for name, text in card.boot_files().items():
        assert text in (old[name], new[name])
    guest.insert(card)
    guest.start()


@pytest.fixture(scope="module")
def installed(guest):
    """Takes the place of the usual fixture, so that one install serves the whole run."""
    guest.insert(fresh_card(guest.image, guest.folder / "fresh"))
    guest.start()
    cuts = cut_at_each(guest, install_command(), INSTALL, guest.folder / "install")
    guest.shut_down()
    return SimpleNamespace(card=guest.card.copy(guest.folder / "installed"), cuts=cuts)


@pytest.fixture(scope="module")
def cut_update(guest, first_release):
    guest.insert(first_release)
    guest.start()
    kept = play_a_little(guest)
    cards = cut_at_each(guest, install_command(), UPDATE, guest.folder / "update")
    return cards, guest.card.boot_files(), kept


@pytest.fixture(scope="module")
def cut_removal(guest, installed):
    guest.insert(installed.card)
    guest.start()
    working_table(guest).post("settings", pace="instant")
    return cut_at_each(guest, install_command("--remove"), REMOVAL, guest.folder / "removal")


@pytest.mark.parametrize("moment", INSTALL)
def test_an_install_that_was_cut_is_finished_by_running_it_again(guest, installed, moment):
    new = installed.card.boot_files()
    boot_if_whole(guest, installed.cuts[moment], FRESH_BOOT_FILES, new)

    guest.run(install_command())
    guest.restart()

    working_table(guest)
    check_doctor(guest)
    assert guest.card.boot_files() == new
    assert {name: guest.card.read(f"{name}.before-companion") for name in new} == FRESH_BOOT_FILES
    assert guest.run("sudo dpkg --audit && sudo dpkg --verify python3-pil | grep -v /usr/share/ | cat") == ""


@pytest.mark.parametrize("moment", UPDATE)
def test_an_update_that_was_cut_leaves_a_table_and_is_finished(guest, first_release, cut_update, moment):
    cards, new, kept = cut_update
    boot_if_whole(guest, cards[moment], first_release.boot_files(), new)
    assert keepsakes(guest, working_table(guest)) == kept

    if "restart the Pi" in guest.run(install_command()):
        guest.restart()

    assert keepsakes(guest, working_table(guest)) == kept
    check_doctor(guest)
    assert guest.card.boot_files() == new


@pytest.mark.parametrize("moment", REMOVAL)
def test_a_removal_that_was_cut_is_finished_by_running_it_again(guest, installed, cut_removal, moment):
    boot_if_whole(guest, cut_removal[moment], installed.card.boot_files(), FRESH_BOOT_FILES)

    guest.run(install_command("--remove"))

    check_removed(guest, after_a_cut=True)


@pytest.mark.parametrize("number", range(1, 21))
def test_a_cut_in_play_loses_no_move(pi, number):
    """All twenty fall on one card, so that any damage adds up."""
    check_cut_in_play(pi, working_table(pi), seconds=random.Random(number).uniform(1, 8))
