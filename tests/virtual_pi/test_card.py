"""The way with no terminal: Imager's files and those of companion-card.zip, on a card that is blank.

Each fixture is a stage in one card's life. The shell is used to look, and to give the Pi its network back.
"""

import tomllib

import pytest

from companion.boards.files import built_in_boards
from companion.games.registry import find_kind
from tests.virtual_pi.card_files import PACK, PRIVATE, STATUS, copy_onto, outcome, start, wait_in
from tests.virtual_pi.cards import Card, fresh_card
from tests.virtual_pi.hands import MENU, ROLL, Step
from tests.virtual_pi.image import making
from tests.virtual_pi.installing import check_doctor, keepsakes, play_a_little, working_table
from tests.virtual_pi.panel import SIDE, WIRING, choose_game, levels, shows_pulsing
from tests.virtual_pi.phone import HOTSPOT_ADDRESS
from tests.virtual_pi.speaker import SPEAKER, seconds_of_sound
from tests.virtual_pi.table import Table, rolls
from tests.virtual_pi.waiting import wait_for

INSTALL_SECONDS = 3600
# In the form that Imager writes. The two packages make up for what Lite has and Debian lacks, and the
# command then takes away the disk that stands in for the internet.
IMAGERS_FILES = {
    "meta-data": "instance-id: rpi-imager-1\ndsmode: local\n",
    "user-data": """#cloud-config
hostname: kitchen
manage_etc_hosts: true
users:
- name: pi
packages: [python3-lgpio, python3-spidev]
runcmd:
- [mv, /etc/apt/sources.list, /root/sources.list]
locale: false
ssh_deletekeys: false
""",
    "network-config": """network:
  version: 2
  wifis:
    renderer: NetworkManager
    wlan0:
      dhcp4: true
      optional: true
      access-points:
        "Home": {password: "kitchen-table"}
""",
}
# Raspberry Pi OS Bookworm has no cloud-init, so the same is done by hand, up to the command in docs/pi.md.
ON_BOOKWORM = """
sudo apt-get update && sudo apt-get install --yes python3-lgpio python3-spidev &&
sudo mv /etc/apt/sources.list /root/sources.list &&
echo 127.0.1.1 kitchen | sudo tee --append /etc/hosts && sudo hostnamectl set-hostname kitchen &&
sudo sh /boot/firmware/vendor-data && until [ -e /run/companion-card ]; do sleep 1; done
"""
# A version that converts the database into a form that no other can read, and then fails.
SPOILER = b"""
def run(arguments):
    import sqlite3
    db = sqlite3.connect("/var/lib/companion/games.sqlite3")
    db.executescript("PRAGMA user_version = 999")
    raise RuntimeError("This version cannot start.")
"""


def is_red(guest):
    return guest.wires.picture.leds == [(96, 0, 0)] * 16


def is_running_blue(frames):
    """Whether one bright blue light has moved along the first row, and no other LED was sent anything."""
    rows = [frame.leds for frame in frames if len(frame.leds) == 16]
    is_blue = all(blue and not (red or green) for row in rows for red, green, blue in row)
    return is_blue and len({row.index(max(row)) for row in rows}) > 2


@pytest.fixture(scope="module")
def after_first_start(request, guest, files):
    """The card of a Pi that has no network, has lost its power once, and has just asked for its restart."""
    kept = guest.image.folder / "last-first-start"
    if not (request.config.getoption("--reuse") and kept.exists()):
        guest.insert(fresh_card(guest.image, guest.folder / "fresh"))
        copy_onto(guest.card, files)
        if request.config.getoption("--release") == "bookworm":
            guest.start()
            guest.run(ON_BOOKWORM)
        else:
            cmdline = f"{guest.card.read('cmdline.txt').strip()} ds=nocloud;i=rpi-imager-1\n"
            copy_onto(guest.card, IMAGERS_FILES | {"cmdline.txt": cmdline})
            start(guest)
        wait_in(guest, "the program was begun", "[ -e /opt/companion/a/pyvenv.cfg ]")
        guest.cut_power()
        assert is_running_blue(guest.wires.frames_since(guest.wires.count - 16))
        assert guest.card.read(STATUS).startswith("The install was under way")

        guest.start()
        wait_for("the install to end", lambda: not guest.is_on or is_red(guest), INSTALL_SECONDS)
        assert not guest.is_on, guest.card.read(STATUS)  # It restarts by itself.
        with making(kept):
            guest.card.copy(kept)
    return Card(kept)


@pytest.fixture
def card_pi(guest, after_first_start):
    """The Pi after that restart. Each test carries on where the one before left it."""
    if guest.copied_from != after_first_start:
        guest.insert(after_first_start)
        start(guest)
    if not guest.is_on:
        guest.start()
    return guest


def test_the_table_comes_up_with_no_network_and_lights_its_strip(card_pi, phone):
    pi = card_pi
    status, table = outcome(pi), Table(pi)
    assert status.startswith("The table is ready."), status
    assert "need one download" in status
    password = tomllib.loads(pi.run("cat /etc/companion/hotspot.toml"))["password"]
    assert "http://kitchen.local:8080" in status
    for secret in (password, table.code):
        assert (secret in status, secret in pi.card.read(PRIVATE)) == (False, True)
    phone.join_hotspot()  # The radio was off, and nothing but Companion has switched it on.
    assert "<html" in phone.fetch(f"http://{HOTSPOT_ADDRESS}:8080/")
    assert len(pi.wires.picture.leds) == 144
    assert not pi.wires.picture.is_dark
    with pytest.raises(AssertionError, match="needs one download before it can print"):
        table.text("card.pdf")


def test_a_phone_on_the_hotspot_becomes_the_host_and_goes_through_the_guided_set_up(card_pi, hands, phone):
    """The requests are those of the set-up's pages, and each answer is read off the wires."""
    pi, table = card_pi, Table(card_pi)

    def call(route, **body):
        return phone.call(f"http://{HOTSPOT_ADDRESS}:8080/api/{route}", body or None)

    phone.join_hotspot()
    assert call("ask", name="Mum", role="host")["first_in_line"]
    hands.hold(seconds=3.5)
    wait_for("the phone to be a host", lambda: call("me")["host"])

    call("settings", language="en")
    assert call("setup/lights", leds=["spi"])["packages_due"]
    call("lights/grid", **WIRING)
    for channel, color in enumerate(("red", "green", "blue")):
        call("lights/show", color=color)
        wanted = [tuple(each == channel for each in range(3))] * SIDE**2
        wait_for(color, lambda: [tuple(map(bool, led)) for led in pi.wires.picture.leds] == wanted)  # noqa: B023
    assert call("setup/colors", seen=["red", "green", "yes"])["finding"]["ok"]
    call("lights/show", leds=[])
    for part, pin in (("button", ROLL), ("menu_button", MENU)):
        assert call("setup/trial", part=part)["finding"] is None
        hands.tap(pin)
        assert wait_for("the verdict", lambda: call("setup/trial")["finding"])["ok"]
    call("setup/trial", part=None)
    assert call("setup/wifi")["can_join"]

    state = table.start_game()  # It plays before it has ever had the internet.
    hands.tap()
    assert rolls(table.after(state)) == 1
    table.post("abandon")


def test_on_trixie_imagers_settings_were_applied_and_its_files_left_alone(card_pi):
    assert card_pi.run("hostname").strip() == "kitchen"
    card_pi.run("sudo nmcli connection reload")
    names = card_pi.run("nmcli --terse --fields NAME connection show").split()
    assert {"netplan-wlan0-Home", "companion-spare-wlan0-Home"} <= set(names)
    assert card_pi.succeeds("sudo test -e /root/sources.list")
    assert {name: card_pi.card.read(name) for name in IMAGERS_FILES} == IMAGERS_FILES
    assert card_pi.run("cat /run/cloud-init/cloud-id").strip() == "nocloud"


def test_the_rest_is_fetched_once_there_is_a_network(card_pi):
    pi = card_pi
    pi.run("sudo cp /root/sources.list /etc/apt/ && sudo systemctl start companion-card")
    wait_in(pi, "the download", f"! grep -q download /boot/firmware/{STATUS}")
    pi.run("companion print card --hotspot --out /tmp/card.pdf")
    assert pi.run("head --bytes 5 /tmp/card.pdf") == "%PDF-"
    check_doctor(pi)


def test_a_whole_game_is_played_by_the_button_on_the_panel_with_the_voice_on(card_pi, hands):
    pi = card_pi
    pi.restart(SPEAKER)
    table = working_table(pi)
    table.wait_for_state("the speaker", lambda state: state["table"]["speaker"])
    assert table.post("settings", pace="quick")["table"]["speech"]
    silent = seconds_of_sound(pi)
    table.post("sound/name", text="Anna Maria Louisa")  # Words, with no tune before them.
    wait_for("the voice", lambda: seconds_of_sound(pi) > silent + 0.2)
    state = choose_game(pi, table, hands, find_kind("stay-at-home", built_in_boards()).menu_picture)
    spaces, before = table.get("board")["spaces"], seconds_of_sound(pi)

    while state["position"]["turn"] is not None:
        wait_for(f"{state['places']} on the panel", lambda: shows_pulsing(pi.wires.picture, state, spaces))
        so_far = rolls(state)
        for _ in range(5):  # A press that comes before the table has finished only hurries it.
            hands.play([*hands.press(), Step(ROLL, grounded=False, seconds=0.7)])
            if rolls(state := table.state()) > so_far:
                break
        assert rolls(state) > so_far

    winner = levels(state["players"][state["position"]["ranking"][0]]["color"], 128)
    wait_for("the winner's colour", lambda: winner in pi.wires.picture.leds)
    heard = seconds_of_sound(pi) - before
    print(f"{rolls(state)} rolls, {heard:.0f} s of sound\n{pi.run('free -m')}")
    assert heard > rolls(state) / 4
    assert table.get("history")["games"][0]["status"] == "finished"
    assert table.faults() == []
    assert "does not work" not in pi.run("sudo journalctl --boot --unit companion")  # Not even for a moment.
    assert "Out of memory" not in pi.run("sudo dmesg")


def test_an_update_keeps_the_games_and_a_bad_one_goes_back(card_pi, files):
    pi = card_pi
    before = play_a_little(pi)
    pi.shut_down()
    copy_onto(pi.card, files, {"companion/__init__.py": b'__version__ = "7.0"\n'})
    start(pi)
    assert outcome(pi).startswith("The update worked.")
    assert pi.run("companion --version") == "companion 7.0\n"
    assert keepsakes(pi, Table(pi)) == before

    pi.shut_down()
    copy_onto(pi.card, files, {"companion/cli/play.py": SPOILER})
    start(pi)
    status = outcome(pi)
    assert status.startswith("The new version did not work: it stops"), status
    wait_for("the panel to say so", lambda: is_red(pi))
    assert before["code"] not in status
    assert "This version cannot start." in status
    assert pi.run("companion --version") == "companion 7.0\n"
    assert keepsakes(pi, working_table(pi)) == before
    spoiled = "/var/lib/companion/set-aside-1/games.sqlite3"
    ask = f"import sqlite3; print(*sqlite3.connect('{spoiled}').execute('PRAGMA user_version').fetchone())"
    assert pi.run("sudo python3", ask) == "999\n"
    check_doctor(pi)


def test_a_pack_that_was_not_copied_whole_turns_the_panel_red(guest, files):
    guest.insert(fresh_card(guest.image, guest.folder / "fresh"))
    copy_onto(guest.card, files | {PACK: files[PACK][:100_000]})
    guest.start()
    guest.run("sudo sh /boot/firmware/vendor-data")
    wait_for("the red row", lambda: is_red(guest))
    guest.run("while [ -e /run/companion-card ]; do sleep 1; done")
    assert is_red(guest)
    assert "copy it again" in guest.card.read(STATUS)
