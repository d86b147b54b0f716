"""The guest's second radio, as a phone or as the family's router."""

import json
import shlex
import tomllib

from tests.virtual_pi.guest import Guest
from tests.virtual_pi.table import Json
from tests.virtual_pi.waiting import wait_for

HOTSPOT_ADDRESS = "10.42.0.1"
HOME_NAME, HOME_PASSWORD, PI_AT_HOME = "Home", "kitchen-table", "192.168.7.20"

# In a network namespace of its own, the radio can reach the Pi only over the air.
_INSIDE = "ip netns exec phone"
_MOVE_RADIO = """
    ip netns add phone
    echo 0 | tee /sys/class/net/wlan1/phy80211/rfkill*/soft
    iw phy "$(cat /sys/class/net/wlan1/phy80211/name)" set netns name phone
"""
# Like many a family's router, it offers both WPA2 and WPA3.
_ROUTER = "mode=2\nfrequency=2412\nkey_mgmt=WPA-PSK SAE\nieee80211w=1\n"
_TAKE_LEASE = """#!/bin/sh
[ "$1" = bound ] || exit 0
ip address replace "$ip/$mask" dev wlan1
ip route replace default via "$router"
echo "nameserver $dns" >/etc/netns/phone/resolv.conf
"""
_ASK_FOR_NAME = """
import socket, sys
name = b"".join(bytes([len(label)]) + label.encode() for label in sys.argv[1].split("."))
radio = socket.socket(type=socket.SOCK_DGRAM)
radio.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"wlan1")
radio.settimeout(30)
one_question, for_an_address = bytes.fromhex("0001 0000 0001 0000 0000 0000"), bytes.fromhex("00 0001 0001")
radio.sendto(one_question + name + for_an_address, ("224.0.0.251", 5353))
print(socket.inet_ntoa(radio.recv(512)[-4:]))
"""


def _network(name: str, password: str, more: str = "") -> str:
    return f'network={{\nssid="{name}"\npsk="{password}"\nproto=RSN\npairwise=CCMP\n{more}}}\n'


class Phone:
    def __init__(self, guest: Guest) -> None:
        self._guest = guest

    def run(self, command: str) -> str:
        return self._guest.run(f"sudo {_INSIDE} {command}")

    def _take_radio(self) -> None:
        self._guest.run("sudo sh -e", f"[ -e /run/netns/phone ] || {{ {_MOVE_RADIO} }}")

    def sees(self, name: str) -> bool:
        """Whether a network of this name is on the air now."""
        self._take_radio()
        self.run("ip link set wlan1 up")
        return f"SSID: {name}\n" in self.run("iw dev wlan1 scan flush freq 2412 2437 2462")

    def join_hotspot(self) -> None:
        """Joins with the name and password of the card, and takes an address and a name server by DHCP."""
        guest = self._guest
        hotspot = tomllib.loads(guest.run("cat /etc/companion/hotspot.toml"))
        self.leave()
        guest.run(f"timeout 300 sh -c 'until ip address | grep -qF {HOTSPOT_ADDRESS}/; do sleep 2; done'")
        wait_for("the hotspot", lambda: self.sees(hotspot["name"]))
        guest.write("/run/phone.conf", _network(hotspot["name"], hotspot["password"], "scan_freq=2437\n"))
        guest.write("/etc/phone-lease", _TAKE_LEASE)
        guest.run(
            "sudo sh -e",
            f"""chmod +x /etc/phone-lease
            mkdir -p /etc/netns/phone
            touch /etc/resolv.conf /etc/netns/phone/resolv.conf
            systemd-run --collect --unit phone {_INSIDE} wpa_supplicant -i wlan1 -c /run/phone.conf""",
        )
        self.run("busybox udhcpc -i wlan1 -q -n -t 40 -s /etc/phone-lease")

    def leave(self) -> None:
        self._guest.attempt("sudo systemctl stop phone")

    def offer_home_wifi(self) -> None:
        """From the next start on, the radio is a router whose password the Pi knows, as if from Imager."""
        guest = self._guest
        guest.write("/etc/router.conf", _network(HOME_NAME, HOME_PASSWORD, _ROUTER))
        guest.write(
            "/etc/router.sh",
            f"""{_MOVE_RADIO}
            {_INSIDE} wpa_supplicant -B -i wlan1 -c /etc/router.conf
            {_INSIDE} ip address add 192.168.7.1/24 dev wlan1
            {_INSIDE} dnsmasq --port=0 --no-ping --leasefile-ro --dhcp-range={PI_AT_HOME},{PI_AT_HOME}""",
        )
        guest.write(
            "/etc/systemd/system/router.service",
            "[Unit]\nBefore=NetworkManager.service\n"
            "[Service]\nType=oneshot\nRemainAfterExit=yes\nExecStart=sh -e /etc/router.sh\n"
            "[Install]\nWantedBy=multi-user.target\n",
        )
        guest.run("sudo systemctl enable --no-reload router")
        guest.run(
            f"sudo nmcli connection add type wifi con-name preconfigured ssid {HOME_NAME}"
            f" wifi-sec.key-mgmt wpa-psk wifi-sec.psk {HOME_PASSWORD}"
        )

    def look_up(self, name: str) -> str:
        """The address that multicast DNS gives for a name that ends in ".local"."""
        return self.run(f"python3 -c {shlex.quote(_ASK_FOR_NAME)} {name}").strip()

    def fetch(self, url: str, *flags: str) -> str:
        """What curl prints. The phone keeps its cookies, as a browser does."""
        jar = ("--cookie", "/run/phone.cookies", "--cookie-jar", "/run/phone.cookies")
        return self.run(
            shlex.join(["curl", "--silent", "--show-error", "--max-time", "120", *jar, *flags, url])
        )

    def call(self, url: str, body: Json = None) -> Json:
        """A GET, or a POST if there is a body."""
        return json.loads(self.fetch(url, *(() if body is None else ("--json", json.dumps(body)))))
