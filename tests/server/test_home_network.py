import socket
import ssl

import pytest

from tests.support import PATIENCE, Client, running_table

BROWSER = {"Host": "other.test", "Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}


def test_the_routers_name_for_the_machine_opens_the_dashboard(table, monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "table")
    for name in ("table.lan:8080", "table.fritz.box:8080"):
        headers = {"Host": name, "Origin": f"http://{name}"}
        assert b"main.js" in table.client.request("GET", "/", headers=headers).body
        assert table.client.request("POST", "/api/invite", {"open": True}, headers).status == 200


@pytest.mark.parametrize(
    ("spoken", "title"),
    [
        ("fr-CA,en;q=0.5", "une autre adresse"),
        ("de,en;q=0.2,es-MX;q=0.7", "otra dirección"),
        ("de,fr;q=0", "another address"),
    ],
)
def test_under_another_name_a_browser_is_shown_the_way_in_its_language(table, spoken, title):
    answer = Client(table.url).request("GET", "/", headers=BROWSER | {"Accept-Language": spoken})
    assert (answer.status, answer.headers.get_content_type()) == (403, "text/html")
    assert title in answer.body.decode()
    assert f'href="{table.url}"' in answer.body.decode()
    assert answer.headers["Set-Cookie"] is None


def test_the_way_is_the_address_in_the_settings_and_a_program_still_gets_json(tmp_path):
    with running_table(tmp_path, address="games.test") as table:
        page = table.client.request("GET", "/", headers=BROWSER).body.decode()
        assert f'href="http://games.test:{table.port}/"' in page
        refusal = table.client.request("GET", "/", headers=BROWSER | {"Accept": "*/*"})
        assert refusal.json["say"]["key"] == "refusal.foreign_host"


def test_a_browser_that_tries_https_first_is_not_kept_waiting(table):
    # Left alone, the server would wait for the rest of a request for longer than this socket does.
    with (
        socket.create_connection(("127.0.0.1", table.port), timeout=PATIENCE / 2) as connection,
        pytest.raises((ssl.SSLEOFError, ConnectionResetError)),
    ):
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).wrap_socket(connection, server_hostname="localhost")
    assert table.client.state()
