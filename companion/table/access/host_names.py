"""The names that the table answers to.

On a machine called `table`, these include `table`, `table-2.local` and `table.fritz.box`. A name such as
`table.example.com` is refused, because a web site could point it here and then act as one of our own pages.
"""

import ipaddress
import re
import socket
from pathlib import Path

from companion.base.settings import Settings

RESOLVER_SETTINGS = Path("/etc/resolv.conf")
# No stranger can register a name under one of these.
_HOME_ENDINGS = ("local", "lan", "home", "home.arpa", "localdomain", "internal", "fritz.box")
_HOST_HEADER = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d{1,5})?")
_AVAHI_NUMBER = r"(-[2-9]|-[1-9][0-9]+)?"  # Avahi adds it when two machines have the same name.


def is_own_host(header: str, settings: Settings) -> bool:
    """Whether a `Host` header means this table. The machine's name and its network may change at any time."""
    match = _HOST_HEADER.fullmatch(header.lower())
    if not match:
        return False
    host, machine = _plain(match[1] or match[2]), _plain(socket.gethostname())
    named = ("localhost", machine, f"{machine}.local", settings.host, settings.address, *settings.host_names)
    if host in (_plain(name) for name in named if name) or _is_ip_address(host):
        return True
    first, _, ending = host.partition(".")
    if not re.fullmatch(re.escape(machine.partition(".")[0]) + _AVAHI_NUMBER, first):
        return False
    return not ending or ending in _HOME_ENDINGS or ending in _search_domains()


def _plain(name: str) -> str:
    return name.lower().rstrip(".")


def _is_ip_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def _search_domains() -> list[str]:
    """The endings that the router has told this machine to use, such as `speedport.ip`."""
    try:
        text = RESOLVER_SETTINGS.read_text(errors="replace")
    except OSError:
        return []
    lines = re.findall(r"^(?:search|domain)[ \t]+([^#;\n]*)", text, re.MULTILINE)
    return [_plain(domain) for line in lines for domain in line.split()]
