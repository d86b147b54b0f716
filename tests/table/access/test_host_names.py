import pytest

from companion.base.settings import Settings
from companion.table.access import host_names
from companion.table.access.host_names import is_own_host

SETTINGS = Settings(host_names=("Games.Home",), address="play.test")


@pytest.fixture(autouse=True)
def resolver(monkeypatch, tmp_path):
    monkeypatch.setattr("socket.gethostname", lambda: "Table")
    monkeypatch.setattr(host_names, "RESOLVER_SETTINGS", path := tmp_path / "resolv.conf")
    path.write_text("# search old.test\nsearch Speedport.IP. attic.test # other.test\n")
    return path


@pytest.mark.parametrize("name", ["table", "TABLE-2", "table-13"])
def test_the_machines_name_may_have_any_ending_of_a_home_network(name):
    endings = ("local", "lan", "home", "home.arpa", "localdomain", "internal", "fritz.box", "speedport.ip")
    headers = (name, *(f"{name}.{ending}{rest}" for ending in endings for rest in ("", ".", ":8080")))
    assert [header for header in headers if not is_own_host(header, SETTINGS)] == []


@pytest.mark.parametrize("header", ["192.168.1.9:8080", "[::1]:80", "LOCALHOST", "games.home", "play.test:1"])
def test_addresses_and_the_names_in_the_settings_are_the_tables_own(header):
    assert is_own_host(header, SETTINGS)


def test_any_other_name_is_refused():
    headers = (
        *("", ".", "other.test", "localhost.other.test", "127.0.0.1.other.test", "a@table", "table:x"),
        *("table.other.test", "table.old.test", "table.lan.other.test", "table.other.lan", "table.box"),
        *("other.lan", "tables.lan", "my.table.lan", "table-.lan", "table-x.lan", "games.home.lan"),
    )
    assert [header for header in headers if is_own_host(header, SETTINGS)] == []


def test_the_search_domain_follows_the_network(resolver):
    assert is_own_host("table.attic.test", SETTINGS)
    resolver.write_text("domain cellar.test\n")
    assert is_own_host("table.cellar.test", SETTINGS)
    assert not is_own_host("table.attic.test", SETTINGS)
    resolver.unlink()
    assert not is_own_host("table.cellar.test", SETTINGS)
