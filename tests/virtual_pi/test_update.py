from tests.virtual_pi.installing import (
    check_doctor,
    check_removed,
    install_command,
    keepsakes,
    play_a_little,
    working_table,
)
from tests.virtual_pi.table import rolls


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
