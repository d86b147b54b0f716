from unittest.mock import MagicMock

import pytest

from companion.base.settings import Settings
from companion.table.access import address
from companion.table.access.address import lan_address, table_address
from tests.support import CODE, play_process, run_command
from tests.table.access.network import Network

HOME = "192.168.1.20"


@pytest.fixture
def network(monkeypatch, tmp_path):
    return Network(monkeypatch, tmp_path)


@pytest.mark.parametrize(
    ("addresses", "metrics"),
    [
        ({"vboxnet0": "192.168.56.1", "wlan0": HOME}, {"wlan0": 600}),
        ({"eth7": "192.168.56.1", "wlan0": HOME}, {"wlan0": 600}),
        ({"eth7": "192.168.56.1", "br-lan": HOME}, {"br-lan": 0}),
        ({"eth0": "10.0.0.5", "wlan0": HOME}, {"eth0": 1000, "wlan0": 600}),
        ({"tun0": "10.8.0.2", "eth7": "192.168.56.1", "wlan0": HOME}, {"tun0": 50, "wlan0": 600}),
        ({"nordlynx": "10.5.0.2/16", "wlan0": HOME}, {"nordlynx": 50, "wlan0": 600}),
        ({"office": "10.8.0.2", "wlan0": HOME}, {"office": 50}),
        ({"eth1": "10.64.0.2/30", "wlan0": HOME}, {"eth1": 100}),
        ({"proton0": "10.2.0.2/32", "enp1s0": HOME}, {"proton0": 50, "enp1s0": 100}),
        ({"eth0": "169.254.3.4", "wlan0": HOME}, {"eth0": 100}),
        ({"docker0": "172.17.0.1", "vboxnet0": "192.168.56.1", "wlan0": HOME}, {}),
    ],
)
def test_the_address_is_the_one_on_the_home_network(network, monkeypatch, addresses, metrics):
    monkeypatch.setattr(address, "socket", None)  # On Linux, no socket is needed to find it.
    network.connect(addresses, **metrics)
    assert lan_address() == HOME


def test_other_systems_are_asked_for_the_route_and_nothing_is_sent(network, monkeypatch):
    network.connect({"en0": "192.168.56.1", "en1": HOME})
    sockets = MagicMock()
    unused = sockets.socket.return_value.__enter__.return_value
    unused.getsockname.return_value = (HOME, 50000)
    monkeypatch.setattr(address, "socket", sockets)
    address.sys.platform = "darwin"
    assert lan_address() == HOME
    sockets.socket.assert_called_once_with(sockets.AF_INET, sockets.SOCK_DGRAM)
    assert {call[0] for call in unused.method_calls} == {"connect", "getsockname"}
    unused.connect.side_effect = OSError("Network is unreachable")
    assert lan_address() == "192.168.56.1"
    network.connect({"ipsec0": "10.8.0.2", "en1": HOME})
    unused.connect.side_effect, unused.getsockname.return_value = None, ("10.8.0.2", 50000)
    assert lan_address() == HOME


def test_the_settings_come_first_and_with_no_network_only_this_machine_is_left(network):
    assert table_address(Settings()) == "127.0.0.1"
    network.connect({"wlan0": HOME}, wlan0=600)
    assert table_address(Settings()) == HOME
    assert table_address(Settings(host="10.0.0.5")) == "10.0.0.5"
    assert table_address(Settings(host="10.0.0.5", address="games.test")) == "games.test"


def test_the_flag_names_the_address_in_the_invitation_and_the_table_answers_to_it(tmp_path):
    with play_process(tmp_path / "data", "--address", "games.test") as table:
        url = table.url.replace("127.0.0.1", "games.test")
        assert table.client.get("/api/invite")["url"].startswith(url)
        assert table.client.get("/api/code")["url"] == f"{url}#code={CODE}"
        assert table.client.request("GET", "/", headers={"Host": "games.test"}).status == 200
        assert f"can open {url}" in table.log()


def test_a_whole_link_is_not_taken_for_an_address(tmp_path):
    result = run_command("play", "--data", tmp_path, "--address", "http://games.test:8080")
    assert (result.returncode, "--address takes only an address or a name" in result.stderr) == (2, True)
