import pytest

from companion.store.store import Store
from tests.support import CODE, Client, eventually, running_table


def asking(table, name):
    phone = Client(table.url)
    phone.post("/api/ask", name=name, role="host")
    return phone


def test_the_on_screen_button_makes_a_host_of_the_phone_that_asked_first_and_of_no_other(tmp_path):
    with running_table(tmp_path) as table:
        first, second, laptop = asking(table, "Mum"), asking(table, "Next door"), Client(table.url)
        assert [phone.get("/api/me")["first_in_line"] for phone in (first, second)] == [True, False]
        laptop.request("GET", "/")
        laptop.post("/api/button", down=True, seconds=0)
        assert first.get("/api/me")["no_host_yet"]
        laptop.post("/api/button", down=False, seconds=3.1)
        eventually(lambda: first.get("/api/me")["host"])
        assert eventually(lambda: laptop.state()["news"])[0]["say"]["key"] == "news.host"
        me = second.get("/api/me")
        assert (me["joined"], me["no_host_yet"], bool(me["asking"])) == (False, False, True)


def test_a_guest_does_not_end_the_offer_and_may_take_it_up(tmp_path):
    with running_table(tmp_path, loopback_is_host=False) as table:
        guest = Client(table.url)
        guest.post("/api/join", code=table.parts.doorman.invitation)
        guest.start()
        me = guest.post("/api/ask", name="Mum", role="host")
        assert (me["joined"], me["no_host_yet"], me["first_in_line"]) == (True, True, True)


def is_offered(folder):
    with running_table(folder, loopback_is_host=False) as table:
        return Client(table.url).get("/api/me")["no_host_yet"]


def test_the_offer_does_not_come_back_when_the_last_host_leaves(tmp_path):
    assert is_offered(tmp_path)
    with running_table(tmp_path, loopback_is_host=False) as table:
        phone = Client(table.url)
        phone.delete(f"/api/phones/{phone.post('/api/join', code=CODE)['id']}")
    assert not is_offered(tmp_path)


def test_a_browser_on_the_tables_own_machine_counts_once_it_has_done_something(tmp_path):
    with running_table(tmp_path) as table:
        browser = Client(table.url)
        browser.get("/api/me")
        browser.start()
    assert not is_offered(tmp_path)


@pytest.mark.parametrize(
    ("joined", "chosen", "offered"),
    [
        ([], {}, True),
        ([{"digest": "ab" * 32, "name": "Gran", "host": False}], {}, False),
        ([], {"pace": {"value": "slow", "over": "normal"}}, False),
    ],
)
def test_a_table_from_the_last_release_is_offered_only_if_no_host_has_left_a_trace(
    tmp_path, joined, chosen, offered
):
    store = Store(tmp_path)
    store.remember("phones", {"secret": "00" * 32, "joined": joined})
    store.remember("preferences", chosen)
    store.close()
    assert is_offered(tmp_path) == offered
