import http.client
import re
import threading
from ipaddress import IPv4Interface, ip_address, ip_network

import pytest

from companion.base.shipped_files import shipped
from companion.pi import hotspot_service
from companion.pi.hotspot import HOTSPOT_FILE, HOTSPOT_INTERFACE, PROBE_ADDRESS, Hotspot
from companion.pi.welcome import Welcome, WelcomeServer

ANDROID_TEST = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/60.0.3112.32 Safari/537.36"
ANDROID_WINDOW = "Mozilla/5.0 (Linux; Android 14; wv) AppleWebKit/537.36 Chrome/126.0 Mobile Safari/537.36"
APPLE_WINDOW = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
PHONE = "10.42.0.77"


@pytest.fixture
def welcome():
    return Welcome(HOTSPOT_INTERFACE, 9000, "fr")


@pytest.fixture
def get():
    """Asks a real server, for which this machine's loopback stands in as the hotspot."""
    with WelcomeServer(Welcome(IPv4Interface("127.0.0.1/24"), 9000, "en"), "127.0.0.1", port=0) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()

        def get(path, agent):
            connection = http.client.HTTPConnection(*server.server_address)
            connection.request("GET", path, headers={"User-Agent": agent})
            with connection.getresponse() as response:
                return response.status, response.getheader("Location") or response.read().decode()

        yield get
        server.shutdown()


@pytest.mark.parametrize(
    ("path", "tester", "window", "status", "text"),
    [
        ("/generate_204?a=1", ANDROID_TEST, ANDROID_WINDOW, 204, ""),
        ("/hotspot-detect.html", "CaptiveNetworkSupport-481 wispr", APPLE_WINDOW, 200, "<BODY>Success<"),
    ],
)
def test_a_phone_signs_in_with_one_tap_and_never_plays_in_the_window(get, path, tester, window, status, text):
    assert get(path, tester) == (302, "http://127.0.0.1/")
    [button] = re.findall('href="(.*?)"', get("/", window)[1])
    assert get(path, tester)[0] == 302
    page = get(button, window)[1]
    assert "http://127.0.0.1:9000" in page
    assert "href" not in page
    assert get(path, tester)[0] == status
    assert text in get(path, tester)[1]


def test_a_real_browser_goes_straight_to_the_table(get):
    assert get("/", f"{APPLE_WINDOW} Safari/604.1") == (302, "http://127.0.0.1:9000/")


def test_each_phone_signs_in_for_itself(welcome):
    welcome.answer(PHONE, "/stay")
    assert [welcome.answer(phone, "/generate_204").status for phone in (PHONE, "10.42.0.78")] == [204, 302]


@pytest.mark.parametrize("stranger", ["192.168.1.20", "10.42.1.5", "127.0.0.1"])
def test_no_other_network_gets_these_answers(welcome, stranger):
    assert {welcome.answer(stranger, path) for path in ("/stay", "/generate_204", "/")} == {(403, "", "")}


@pytest.mark.parametrize(
    ("spoken", "language"), [("de-DE, ES-mx;q=0.8,en", "es"), ("de", "fr"), ("../", "fr")]
)
def test_the_page_is_in_the_phones_language_or_else_the_tables(welcome, spoken, language):
    assert f'<html lang="{language}">' in welcome.answer(PHONE, "/", accept_language=spoken).body


def test_the_test_addresses_lead_to_an_address_that_is_nobodys_and_not_private():
    names = (shipped("hardware") / "system/hotspot-names.conf").read_text()
    assert re.findall(r"(?m)^address=.*/(.*)", names) == [PROBE_ADDRESS]
    assert ip_address(PROBE_ADDRESS) in ip_network("192.0.2.0/24")  # RFC 5737


def test_without_a_hotspot_nothing_listens(pi, monkeypatch, capsys):
    monkeypatch.delattr(hotspot_service, "WelcomeServer")
    pi.put(HOTSPOT_FILE, Hotspot("never").to_toml())
    hotspot_service.main(pi.system)
    assert "turned off" in capsys.readouterr().out
