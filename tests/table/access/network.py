"""A made-up machine's adapters and routing table, in the forms that ifaddr and Linux give them."""

from types import SimpleNamespace

import ifaddr

from companion.table.access import address

_HEADING = "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT\n"


def _ip(text, name):
    ip, _, prefix = text.partition("/")
    return ifaddr.IP(ip, int(prefix or 24), name)


class Network:
    def __init__(self, monkeypatch, folder):
        self._routes = folder / "route"
        self._devices = folder / "net"
        self.connect({})
        monkeypatch.setattr(address, "ADAPTERS", self._devices)
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: self._adapters)
        monkeypatch.setattr(address, "ROUTING_TABLE", self._routes)
        monkeypatch.setattr(address, "sys", SimpleNamespace(platform="linux"))

    def connect(self, addresses, **metrics):
        """`connect({"wlan0": "192.168.1.20"}, wlan0=600)` gives wlan0 a default route of metric 600.

        An address may end in its prefix, as in /32. Adapters called eth… and wl… are hardware, and a
        bridge called br-… has one of those as its member.
        """
        for name in addresses:
            (self._devices / name).mkdir(parents=True, exist_ok=True)
            if name.startswith(("eth", "wl")):
                (self._devices / name / "device").touch()
            if name.startswith("br-"):
                (self._devices / name / "lower_eth7").touch()
        own = [f"{name}\t0001A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0\n" for name in addresses]
        defaults = [
            f"{name}\t00000000\t0101A8C0\t0003\t0\t0\t{metric}\t00000000\t0\t0\t0\n"
            for name, metric in metrics.items()
        ]
        (draft := self._routes.with_suffix(".new")).write_text("".join([_HEADING, *own, *defaults]))
        draft.replace(self._routes)
        self._adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(("fe80::1", 0, 2), 64, name), _ip(ip, name)])
            for name, ip in ({"lo": "127.0.0.1"} | addresses).items()
        ]
