"""The installer and the doctor, run as docs/pi.md tells a builder to."""

from fnmatch import fnmatch

from tests.virtual_pi.cards import FRESH_BOOT_FILES, Card, fresh_card
from tests.virtual_pi.guest import Guest
from tests.virtual_pi.image import making
from tests.virtual_pi.supplies import CLONES
from tests.virtual_pi.table import SETTINGS, Json, Table
from tests.virtual_pi.waiting import wait_for


def install_command(flags: str = "", clone: str = "current") -> str:
    return f"cd {CLONES}/{clone} && sudo python3 -m companion install {flags}"


def card_with(guest: Guest, release: str) -> Card:
    """A card with an earlier release installed and never started. It is kept, since that never changes."""
    card = Card(guest.image.folder / release)
    with making(card.folder) as needed:
        if needed:
            guest.insert(fresh_card(guest.image, guest.folder / "fresh"))
            guest.start()
            guest.run(install_command(clone=release))
            guest.shut_down()
            guest.card.copy(card.folder)
    return card


def working_table(guest: Guest) -> Table:
    """The table, once it has come up by itself, has lit the strip and finds no fault with its devices."""
    frames = guest.wires.count
    table = Table(guest)
    wait_for("a picture on the strip", lambda: guest.wires.count > frames and not guest.wires.picture.is_dark)
    assert not (faults := table.faults()), faults
    return table


def check_doctor(guest: Guest) -> None:
    findings = guest.run("companion doctor")
    assert "No faults." in findings, findings


def keepsakes(guest: Guest, table: Table) -> dict[str, Json]:
    """What a family has stored, and must find again."""
    state, games = table.state(), table.get("history")["games"]
    return {
        "files": guest.run("cat /etc/companion/settings.toml /etc/companion/hotspot.toml"),
        # The code on the printed card. Release 1 had only the one.
        "code": guest.run("cd /var/lib/companion && { cat invitation || cat table-code; }").strip(),
        "choices": [state["table"][key] for key in ("pace", "brightness", "language")],
        "game": [state["game_id"], state["places"], state["position"]["turn"], state["position"]["legal"]],
        "history": [[game["status"], table.get(f"history/{game['id']}/record")["actions"]] for game in games],
    }


def play_a_little(guest: Guest) -> dict[str, Json]:
    """Changes some settings, finishes one game and begins another. Gives the keepsakes."""
    table = working_table(guest)
    guest.run(f"echo 'current_limit_ma = 900  # ours' >>{SETTINGS} && sync")
    table.post("settings", pace="instant", brightness=30, language="fr")
    state = table.start_game()
    while state["position"]["turn"] is not None:
        state = table.act(state)
    for _ in range(20):
        state = table.act(state)
    return keepsakes(guest, table)


def check_removed(guest: Guest, after_a_cut: bool = False) -> None:
    """Nothing is left but the games and the settings."""
    assert guest.card.boot_files() == FRESH_BOOT_FILES
    names = guest.card.boot_names()
    if after_a_cut:  # The system's disk check may have rescued the old contents of a replaced file.
        names = [name for name in names if not fnmatch(name, "FSCK????.REC")]
    assert names == sorted(FRESH_BOOT_FILES), names
    left = guest.run("sudo find /etc /opt /usr/local /var/lib -ipath '*companion*' ! -type d").split()
    kept = {name for name in left if not name.startswith("/var/lib/companion/")}
    assert kept == {SETTINGS, "/etc/companion/hotspot.toml"}
    assert "/var/lib/companion/games.sqlite3" in left
    assert set(guest.run("id --groups --name pi").split()) == {"pi", "adm", "audio", "sudo"}
