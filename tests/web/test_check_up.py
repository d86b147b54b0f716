"""Mending with no terminal: the check-up's button and report, and the set-up's test of an electronic die."""

from pathlib import Path

from playwright.sync_api import expect

from companion.base.settings import Settings
from companion.pi import device_checks, layout, power
from companion.pi.mending import mend
from companion.server.service.running_table import RunningTable
from tests.devices.far_ends import Cable
from tests.pi.fake_pi import FakePi
from tests.support import CODE, Client, eventually
from tests.web.browsing import HOST_NAME, SMALL, address, check_screen, host, press


def test_a_host_tries_the_die_saves_the_report_and_mends_a_fault(tmp_path, new_page, monkeypatch):
    monkeypatch.setattr(device_checks, "find_spec", lambda name: object())
    monkeypatch.setenv(power.PERMISSION, "1")
    pi, cable = FakePi(tmp_path / "pi"), Cable(tmp_path / "port").plug()
    pi.install()
    pi.reboot()
    pi.set_member("gpio", "")
    settings = {"host": "127.0.0.1", "port": 0, "code": CODE, "sound": "none", "host_names": (HOST_NAME,)}
    with RunningTable(
        Settings(data=tmp_path / "data", die=f"serial:{cable.link}", **settings), system=pi.system
    ) as table:
        table.url, table.client = table.local_url, Client(table.local_url, CODE)
        page = host(new_page(SMALL), table)
        page.goto(address(table, "#/setup/die"))
        page.get_by_role("heading", name="Throw the electronic die").wait_for()
        cable.write(b"\nROLL 5\n")
        page.get_by_role("heading", name="Does the die show 5?").wait_for()
        check_screen(page, ["light"])
        press(page, "Yes")
        page.get_by_text("It threw 5.").wait_for()

        page.goto(address(table, "#/doctor"))
        with page.expect_download() as saved:
            page.get_by_role("link", name="Save the report").click()
        assert "FAULT  GPIO: parent may not open" in Path(saved.value.path()).read_text()
        expect(page.get_by_text("usermod")).to_have_count(0)
        check_screen(page, ["light"])

        pi.active.add(layout.MEND_SERVICE)
        press(page, "Mend and restart")
        page.get_by_role("heading", name="The table is mending itself").wait_for()
        eventually(lambda: ("systemctl", "--no-ask-password", "start", layout.MEND_SERVICE) in pi.commands)
        mend(pi.system)
        pi.reboot()
        page.get_by_text("parent may use /dev/gpiochip0").wait_for()
    cable.unplug()
