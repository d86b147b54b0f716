from tests.virtual_pi.cuts import check_cut_in_play
from tests.virtual_pi.installing import check_doctor, install_command, working_table
from tests.virtual_pi.table import rolls
from tests.virtual_pi.waiting import wait_for


def test_the_watchdog_restarts_a_hung_table(pi, table, hands):
    table.start_game()
    before = table.post("roll")

    pi.run("sudo systemctl kill --kill-whom=main --signal STOP companion")

    wait_for("the watchdog", lambda: "Watchdog timeout" in pi.run("sudo journalctl -b -u companion -n 20"))
    table.wait_until_up()
    state = table.state()
    assert (state["last"]["kind"], state["position"]) == ("resume", before["position"])
    hands.tap()
    assert rolls(table.after(state)) == 2


def test_a_power_cut_in_play_loses_no_move(pi, table):
    check_cut_in_play(pi, table, seconds=5)


def test_a_shutdown_from_the_dashboard_ends_dark(pi, table):
    table.start_game()
    wait_for("the game on the strip", lambda: not pi.wires.picture.is_dark)

    table.post("power-off")

    pi.wait_until_off()
    assert pi.console().rstrip().endswith("Power down")
    assert len(pi.wires.picture.leds) == 144
    assert pi.wires.picture.is_dark


def test_a_power_cut_as_the_install_ends_leaves_a_table(guest, installed):
    assert installed.cut_short.boot_files() == installed.card.boot_files()
    for name in installed.card.boot_names():
        assert installed.cut_short.read(name) == installed.card.read(name)

    guest.insert(installed.cut_short)
    guest.start()

    working_table(guest)
    check_doctor(guest)
    assert "Companion was already installed." in guest.run(install_command())
