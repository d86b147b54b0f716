from tests.virtual_pi.hands import MENU
from tests.virtual_pi.installing import check_doctor, check_removed, install_command, working_table
from tests.virtual_pi.phone import HOTSPOT_ADDRESS, PI_AT_HOME
from tests.virtual_pi.table import rolls
from tests.virtual_pi.waiting import wait_for

API = f"http://{HOTSPOT_ADDRESS}:8080/api"
ANDROID_PROBE = "http://connectivitycheck.gstatic.com/generate_204"
APPLE_PROBE = "http://captive.apple.com/hotspot-detect.html"
STATUS = ("--output", "/dev/null", "--write-out", "%{http_code} %{redirect_url}")
CONNECTION_REFUSED = 7  # The exit status of curl.


def test_a_phone_on_the_hotspot_is_admitted_at_the_menu_button_and_plays(table, phone, hands):
    phone.join_hotspot()
    assert "<html" in phone.fetch(f"http://{HOTSPOT_ADDRESS}:8080/")
    assert phone.call(f"{API}/ask", {"name": "Zoë"})["asking"] == table.state()["asking"][0]["face"]
    assert "error" in phone.call(f"{API}/sit", {"name": "Zoë"})

    hands.hold(MENU, 1.5)

    wait_for("the phone to be let in", lambda: phone.call(f"{API}/me")["joined"])
    phone.call(f"{API}/sit", {"name": "Zoë"})
    state = phone.call(f"{API}/games", {"game": "stay-at-home", "players": ["Zoë", "Bo"]})
    assert state["players"][0]["phone"] == phone.call(f"{API}/me")["id"]
    assert rolls(phone.call(f"{API}/roll", {})) == 1
    assert table.state()["roll"]["player"] == 0


def test_a_phones_probe_gets_the_sign_in_page_on_the_hotspot_alone(pi, phone):
    phone.join_hotspot()
    for probe in (ANDROID_PROBE, APPLE_PROBE):  # The phone's only name server is the Pi.
        assert phone.fetch(probe, *STATUS) == f"302 http://{HOTSPOT_ADDRESS}/"
        assert phone.fetch(probe, "--output", "/dev/null", "--write-out", "%{remote_ip}") == "192.0.2.1"
    assert "/stay" in phone.fetch(f"http://{HOTSPOT_ADDRESS}/")

    assert f"http://{HOTSPOT_ADDRESS}:8080" in phone.fetch(f"http://{HOTSPOT_ADDRESS}/stay")

    assert phone.fetch(ANDROID_PROBE, *STATUS) == "204 "
    assert "Success" in phone.fetch(APPLE_PROBE)
    for other_address in ("127.0.0.1", "10.0.2.15"):
        assert pi.attempt(f"curl http://{other_address}/generate_204").returncode == CONNECTION_REFUSED


def test_on_the_home_wifi_the_table_is_reached_and_makes_no_hotspot(own_pi, phone):
    phone.offer_home_wifi()
    own_pi.restart()

    working_table(own_pi)
    wait_for("the Pi to join", lambda: PI_AT_HOME in own_pi.run("ip -brief address show wlan0"))
    wait_for(
        "the hotspot to stand down", lambda: not own_pi.succeeds("systemctl is-active companion-hotspot")
    )
    assert "type managed" in own_pi.run("sudo iw dev wlan0 info")
    assert phone.look_up("raspberrypi.local") == PI_AT_HOME
    by_name = ("--resolve", f"raspberrypi.local:8080:{PI_AT_HOME}")
    assert phone.fetch("http://raspberrypi.local:8080/", *by_name, *STATUS) == "200 "
    probe = own_pi.attempt(f"sudo ip netns exec phone curl http://{PI_AT_HOME}/generate_204")
    assert probe.returncode == CONNECTION_REFUSED
    check_doctor(own_pi)


def test_a_hotspot_that_is_always_on_outlives_the_radio_switch_and_ends_with_the_removal(own_pi, phone):
    pi = own_pi
    pi.run(install_command("--hotspot always"))
    pi.restart()
    working_table(pi).start_game()
    phone.join_hotspot()

    pi.run("sudo nmcli radio wifi off")
    doctor = pi.attempt("companion doctor")
    assert (doctor.returncode, "Wi-Fi is switched off" in doctor.stdout) == (1, True), doctor.stdout
    pi.run("sudo nmcli radio wifi on")

    phone.join_hotspot()
    assert phone.call(f"{API}/state")["say"]["key"] == "refusal.not_joined"
    assert phone.fetch(ANDROID_PROBE, *STATUS) == f"302 http://{HOTSPOT_ADDRESS}/"
    check_doctor(pi)

    assert "The hotspot stays on until then" in pi.run(install_command("--remove"))

    assert pi.wires.picture.is_dark
    check_removed(pi)
    pi.restart()
    pi.run("nm-online --wait-for-startup --timeout 120")
    assert "hotspot" not in pi.run("nmcli connection")
    assert not phone.sees("Companion")
