"""Where phones can find the table: the address to give them, and the links that are made from it."""

import os
import socket
import sys
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import IPv4Interface, ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from companion.base.settings import Settings

ROUTING_TABLE = Path("/proc/net/route")
ADAPTERS = Path("/sys/class/net")
_EVERY_ADDRESS = ("0.0.0.0", "::")
_LONGEST_SHARED_PREFIX = 29  # A smaller network has no room for a router, the table and a phone.


class Adapter(NamedTuple):
    """One of this machine's IPv4 addresses, with the name of the network adapter that has it."""

    name: str
    address: IPv4Interface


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
    """The address that phones are most likely to reach.

    It is on a network that has room for them, and on a radio or a cable, not in the tunnel of a VPN or of a
    virtual machine. Of several such addresses, it is the one that leads to the router.
    """
    adapters = [adapter for adapter in _adapters() if not adapter.address.is_loopback]
    routed = _with_a_router(adapters)

    def drawbacks(adapter: Adapter) -> tuple[bool, bool, int]:
        address = adapter.address
        return (
            address.is_link_local or address.network.prefixlen > _LONGEST_SHARED_PREFIX,
            not _is_hardware(adapter.name),
            routed.index(adapter) if adapter in routed else len(routed),
        )

    return str(min(adapters, key=drawbacks).address.ip) if adapters else "127.0.0.1"


def _adapters() -> Iterator[Adapter]:
    import ifaddr  # Here, because the installer runs before any dependency is there.

    with suppress(OSError):
        for adapter in ifaddr.get_adapters():
            for ip in adapter.ips:
                if isinstance(ip.ip, str):
                    yield Adapter(adapter.nice_name, IPv4Interface((ip.ip, ip.network_prefix)))


def _is_hardware(name: str) -> bool:
    """Linux links a real adapter to its device, and a bridge to its members. Windows does not tell us."""
    if sys.platform == "darwin":
        return name.startswith("en")  # The system itself gives Wi-Fi and Ethernet these names.
    folder = ADAPTERS / name.partition(":")[0]
    members = (member.name.removeprefix("lower_") for member in folder.glob("lower_*"))
    return os.path.exists(folder / "device") or any(map(_is_hardware, members))


def _with_a_router(adapters: list[Adapter]) -> list[Adapter]:
    """The adapters that have a default route, the system's favourite first. No packet is sent to find out."""
    with suppress(OSError):
        if sys.platform == "linux":
            names = _default_routes(ROUTING_TABLE.read_text(errors="replace"))
            return [adapter for name in names for adapter in adapters if adapter.name == name]
        # Connecting a UDP socket only chooses a route. The address is one that is reserved for examples.
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
            unused.connect(("203.0.113.1", 9))
            return [adapter for adapter in adapters if str(adapter.address.ip) == unused.getsockname()[0]]
    return []


def _default_routes(routing_table: str) -> list[str]:
    """The names of the adapters through which Linux sends everything to a router, lowest metric first."""
    rows = (line.split() for line in routing_table.splitlines()[1:])
    routes = [
        (int(metric), name)
        for name, _, router, _, _, _, metric, mask, *_ in rows
        if int(router, 16) and not int(mask, 16)
    ]
    return [name for _, name in sorted(routes)]


def base_url(address: str, port: int) -> str:
    host = f"[{address}]" if ":" in address else address
    return f"http://{host}/" if port == 80 else f"http://{host}:{port}/"


def join_url(address: str, port: int, code: str) -> str:
    """The link in the QR code. A browser sends what follows the `#` to no server, so it is in no log.

    >>> join_url("10.42.0.1", 8080, "a b")
    'http://10.42.0.1:8080/#code=a%20b'
    """
    return with_code(base_url(address, port), code)


def with_code(link: str, code: str) -> str:
    return f"{link.partition('#')[0]}#code={quote(code, safe='')}"


def is_loopback(address: str) -> bool:
    try:
        return ip_address(address.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return address == "localhost"
