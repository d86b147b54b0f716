"""The installed Pi. The install itself runs in the fixture `installed`."""

import tomllib

from tests.virtual_pi.cards import FRESH_BOOT_FILES
from tests.virtual_pi.installing import check_doctor, install_command, working_table

PID = "$(systemctl show --property MainPID --value companion)"


def test_after_a_restart_the_table_is_up_by_itself_and_the_doctor_finds_nothing(pi, table):
    assert pi.run(f"ps -o user= -p {PID}").strip() == "pi"
    assert pi.run("cat /sys/module/spidev/parameters/bufsiz").strip() == "32768"
    assert len(pi.wires.picture.leds) == 144
    radio = pi.run("/sbin/modprobe --showconfig | grep '^options brcmfmac'")
    assert radio.split()[-1] == "feature_disable=0x2282000"  # The last word wins over the system's own.
    assert pi.run("systemctl --failed --no-legend") == ""
    check_doctor(pi)


def test_the_boot_files_are_backed_up(installed):
    assert {
        name: installed.card.read(f"{name}.before-companion") for name in FRESH_BOOT_FILES
    } == FRESH_BOOT_FILES


def test_a_second_install_changes_nothing(pi, table):
    folders = "/boot/firmware /etc /opt /usr/local /var/lib/dpkg/status"
    look = f"echo {PID}; sudo find {folders} ! -type d -printf '%p %s %T@ %U %m\\n' | sort"
    before = pi.run(look)

    assert "Companion was already installed." in pi.run(install_command())

    assert pi.run(look).splitlines() == before.splitlines()


def test_the_compiled_libraries_come_from_apt(pi):
    where = "import PIL, lgpio, spidev; print(PIL.__file__, lgpio.__file__, spidev.__file__)"
    files = pi.run(f"/opt/companion/current/bin/python -c '{where}'").split()
    assert [file.startswith("/usr/lib/python3/dist-packages/") for file in files] == [True] * 3, files

    pi.run("companion print card --hotspot --out /tmp/card.pdf")
    assert pi.run("head --bytes 5 /tmp/card.pdf") == "%PDF-"


def test_the_report_has_the_findings_and_the_log_and_no_secret(pi, table):
    password = tomllib.loads(pi.run("cat /etc/companion/hotspot.toml"))["password"]

    report = pi.run("companion doctor --report >/dev/null && cat companion-report.txt")

    for text in (report, table.text("doctor/report")):
        assert "/dev/spidev0.0" in text
        assert "Started companion.service" in text
        assert table.code not in text
        assert password not in text


def test_the_check_ups_button_mends_the_install_and_keeps_the_game(own_pi, table):
    pi, game = own_pi, table.start_game()["game_id"]
    pi.run(
        "sudo sh -e",
        """gpasswd --delete pi spi
        systemctl disable --now avahi-daemon.service avahi-daemon.socket
        nmcli radio wifi off
        sed -i s/core_freq_min=250/core_freq_min=100/ /boot/firmware/config.txt
        touch /var/lib/companion/left-by-sudo""",
    )
    faults = [each for each in table.get("doctor")["findings"] if not each["ok"]]
    assert {each["part"] for each in faults} == {"SPI", "Core clock", "Data folder", "Address", "Hotspot"}
    assert all(each["mendable"] for each in faults)

    assert table.post("doctor/mend") == {"mending": True}

    pi.wait_until_off()
    pi.start()
    assert working_table(pi).state()["game_id"] == game
    pi.run("timeout 120 sh -c 'until nmcli radio wifi | grep -q enabled; do sleep 1; done'")
    check_doctor(pi)


def test_the_guest_has_no_route_outside(pi):
    assert pi.run("ip route show default") == ""
