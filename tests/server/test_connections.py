import socket
from contextlib import ExitStack

from companion.server import web_server
from tests.support import PATIENCE, running_table


def test_one_device_cannot_use_up_the_connections(tmp_path, monkeypatch):
    monkeypatch.setattr(web_server, "MAX_CONNECTIONS", 10)
    monkeypatch.setattr(web_server, "MAX_CONNECTIONS_AN_ADDRESS", 3)
    with running_table(tmp_path) as table, ExitStack() as held:
        for number in range(12):
            idle = socket.create_connection(("127.0.0.1", table.port), PATIENCE / 2, ("127.0.0.2", 0))
            held.enter_context(idle)
            assert number < 3 or idle.recv(1) == b""
        assert table.client.state()["game"] is None
