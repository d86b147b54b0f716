from tests.virtual_pi.installing import check_doctor, working_table
from tests.virtual_pi.phone import HOME_NAME, HOME_PASSWORD, HOTSPOT_ADDRESS, PI_AT_HOME
from tests.virtual_pi.waiting import wait_for

SAVED = "sudo grep -rl companion-home /etc/NetworkManager /etc/netplan --no-messages"


def table_on_its_hotspot(pi):
    pi.restart()
    table = working_table(pi)
    wait_for("the hotspot", lambda: table.get("setup/wifi")["can_join"])
    return table


def outcome_of(table, password):
    def ended():
        attempt = table.get("setup/wifi")["attempt"]
        return attempt and attempt["outcome"] != "trying" and attempt["outcome"]

    table.post("setup/wifi", name=HOME_NAME, password=password)
    return wait_for("the attempt to end", ended)


def is_at_home(pi):
    return PI_AT_HOME in pi.run("ip -brief address show wlan0")


def test_a_wrong_password_leads_back_to_the_hotspot_and_the_right_one_lasts(own_pi, phone):
    pi = own_pi
    phone.offer_home_wifi()
    pi.run("sudo nmcli connection delete preconfigured")  # Imager was told of no Wi-Fi.
    table = table_on_its_hotspot(pi)
    assert [network["name"] for network in table.get("setup/wifi")["networks"]] == [HOME_NAME]
    assert [each for each in table.get("doctor")["findings"] if not each["ok"]] == []
    assert not pi.succeeds("sudo -u nobody sh -c 'echo >/run/companion-wifi/requests'")

    assert outcome_of(table, "not-the-password") == "wrong_password"

    pi.run("sudo systemctl stop router")  # The one spare radio is the phone again.
    phone.run("ip address flush dev wlan1")
    phone.join_hotspot()
    assert phone.call(f"http://{HOTSPOT_ADDRESS}:8080/api/me")["joined"] is False
    assert "companion-home" not in pi.run("nmcli connection")
    assert not pi.attempt(SAVED).stdout

    table = table_on_its_hotspot(pi)
    assert outcome_of(table, HOME_PASSWORD) == "joined"

    assert is_at_home(pi)
    assert phone.call(f"http://{PI_AT_HOME}:8080/api/me")["joined"] is False
    wait_for("the root helper to end", lambda: not table.get("setup/wifi")["can_join"])
    assert HOME_PASSWORD not in pi.run("sudo journalctl --boot")
    check_doctor(pi)

    # A power cut, after which the router takes longer to come back than the Pi.
    pi.run("sudo systemctl disable --no-reload router && sync /etc/systemd/system/multi-user.target.wants")
    pi.cut_power()
    pi.start()
    table = working_table(pi)
    wait_for("the hotspot", lambda: table.get("setup/wifi")["can_join"])
    pi.run("sudo systemctl start router")
    wait_for("the Pi to go home by itself", lambda: is_at_home(pi))
    wait_for("the hotspot to end", lambda: table.get("setup/wifi")["hotspot"] is None)
