"""Where phones can find the table: the address to give them, and the links that are made from it."""

import ipaddress
import socket
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from companion.base.settings import Settings

ROUTING_TABLE = Path("/proc/net/route")
_EVERY_ADDRESS = ("0.0.0.0", "::")
_TUNNELS = ("tun", "utun", "wg", "tailscale", "ppp", "zt")
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "hyper-v")


class Adapter(NamedTuple):
    """One of this machine's IPv4 addresses, with the name of the network adapter that has it."""

    name: str
    address: str


class TableAddress:
    """The address in the QR code. A Pi may get its network after it has started, or move to another one."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.last_seen = table_address(settings)

    def look_up(self) -> str:
        self.last_seen = table_address(self._settings)
        return self.last_seen


def table_address(settings: Settings) -> str:
    """The address that the settings give or that the table listens on, or else the machine's best one."""
    return settings.address or (lan_address() if settings.host in _EVERY_ADDRESS else settings.host)


def lan_address() -> str:
    """The address that phones are most likely to reach, which is the one that leads to the router.

    A VPN may also have a default route, but phones cannot reach into its tunnel. With no route at all,
    as on a hotspot, the names tell a real adapter from one that belongs to a virtual machine.
    """
    adapters = [adapter for adapter in _adapters() if not is_loopback(adapter.address)]
    routed = _with_default_route(adapters)

    def drawbacks(adapter: Adapter) -> tuple[bool, bool, int, bool]:
        return (
            adapter.name.lower().startswith(_TUNNELS),
            adapter.address.startswith("169.254."),  # No router gave this one out.
            routed.index(adapter) if adapter in routed else len(routed),
            adapter.name.lower().startswith(_VIRTUAL),
        )

    return min(adapters, key=drawbacks).address if adapters else "127.0.0.1"


def _adapters() -> Iterator[Adapter]:
    import ifaddr  # Here, because the installer runs before any dependency is there.

    with suppress(OSError):
        for adapter in ifaddr.get_adapters():
            yield from (Adapter(adapter.nice_name, ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))


def _with_default_route(adapters: list[Adapter]) -> list[Adapter]:
    """The adapters that have a default route, the system's favourite first. No packet is sent to find out."""
    with suppress(OSError):
        if sys.platform == "linux":
            names = _default_routes(ROUTING_TABLE.read_text(errors="replace"))
            return [adapter for name in names for adapter in adapters if adapter.name == name]
        # Connecting a UDP socket only chooses a route. The address is one that is reserved for examples.
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
            unused.connect(("203.0.113.1", 9))
            return [adapter for adapter in adapters if adapter.address == unused.getsockname()[0]]
    return []


def _default_routes(routing_table: str) -> list[str]:
    """The names of the adapters that Linux's table routes everything through, lowest metric first."""
    rows = (line.split() for line in routing_table.splitlines()[1:])
    routes = [(int(metric), name) for name, _, _, _, _, _, metric, mask, *_ in rows if int(mask, 16) == 0]
    return [name for _, name in sorted(routes)]


def base_url(address: str, port: int) -> str:
    host = f"[{address}]" if ":" in address else address
    return f"http://{host}/" if port == 80 else f"http://{host}:{port}/"


def join_url(address: str, port: int, code: str) -> str:
    """The link in the QR code. A browser sends what follows the `#` to no server, so it is in no log.

    >>> join_url("10.42.0.1", 8080, "a b")
    'http://10.42.0.1:8080/#code=a%20b'
    """
    return f"{base_url(address, port)}#code={quote(code, safe='')}"


def is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return address == "localhost"
