"""A made-up machine's adapters and routing table, in the forms that ifaddr and Linux give them."""

from types import SimpleNamespace

import ifaddr

from companion.table.access import address

_HEADING = "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT\n"


class Network:
    def __init__(self, monkeypatch, folder):
        self._routes = folder / "route"
        self.connect({})
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: self._adapters)
        monkeypatch.setattr(address, "ROUTING_TABLE", self._routes)
        monkeypatch.setattr(address, "sys", SimpleNamespace(platform="linux"))

    def connect(self, addresses, **metrics):
        """`connect({"wlan0": "192.168.1.20"}, wlan0=600)` gives wlan0 a default route of metric 600."""
        own = [f"{name}\t0001A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0\n" for name in addresses]
        defaults = [
            f"{name}\t00000000\t0101A8C0\t0003\t0\t0\t{metric}\t00000000\t0\t0\t0\n"
            for name, metric in metrics.items()
        ]
        (draft := self._routes.with_suffix(".new")).write_text("".join([_HEADING, *own, *defaults]))
        draft.replace(self._routes)
        self._adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(("fe80::1", 0, 2), 64, name), ifaddr.IP(ip, 24, name)])
            for name, ip in ({"lo": "127.0.0.1"} | addresses).items()
        ]
