from tests.virtual_pi.card_files import PACK, copy_onto, outcome, start
from tests.virtual_pi.installing import (
    card_with,
    check_doctor,
    check_removed,
    install_command,
    keepsakes,
    play_a_little,
    working_table,
)
from tests.virtual_pi.supplies import LAST_RELEASE
from tests.virtual_pi.table import Table, rolls
from tests.virtual_pi.waiting import wait_for


def test_an_update_from_the_first_release_keeps_games_and_settings(guest, first_release, hands):
    guest.insert(first_release)
    guest.start()
    before = play_a_little(guest)

    assert "Companion is installed." in guest.run(install_command())
    guest.restart()

    table = working_table(guest)
    assert keepsakes(guest, table) == before
    check_doctor(guest)
    state = table.start_game()
    hands.tap()
    assert rolls(table.after(state)) == 1

    guest.run(install_command("--remove"))  # It goes by the record that the first release wrote.
    check_removed(guest)


def test_an_update_by_the_card_from_the_last_release_keeps_games_people_and_wiring(guest, files, hands):
    def people(table):
        return [(each["id"], each["name"], each["color_name"]) for each in table.get("people")["people"]]

    guest.insert(card_with(guest, LAST_RELEASE))
    guest.start()
    before, table = play_a_little(guest), Table(guest)
    wiring = {"size": 16, "corner": "bottom-right", "runs": "columns", "back_and_forth": True}
    table.post("lights/grid", **wiring)
    table.post("setup/lights", color_order="RGB")
    family = people(table)
    assert [name for _, name, _ in family] == ["Ana", "Bo"]
    guest.shut_down()

    copy_onto(guest.card, files)
    start(guest)

    assert outcome(guest).startswith("The update worked.")
    table = working_table(guest)
    assert f"companion-{guest.run('companion --version').split()[1]}.dist-info".encode() in files[PACK]
    assert (keepsakes(guest, table), people(table)) == (before, family)
    assert table.code != before["code"]  # The printed code now makes guests.
    assert (table.get("lights")["grid"], table.get("setup")["color_order"]) == (wiring, "RGB")
    wait_for("a frame for the whole panel", lambda: len(guest.wires.picture.leds) == 256)
    state = table.start_game()
    hands.tap()
    assert rolls(table.after(state)) == 1
    check_doctor(guest)
