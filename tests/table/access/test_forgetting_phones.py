from companion.table.access import phones
from tests.support import CODE, Client, running_table


def test_past_the_limit_the_oldest_phone_without_a_seat_is_forgotten(tmp_path, monkeypatch):
    monkeypatch.setattr(phones, "MAX_PHONES", 3)
    with running_table(tmp_path, loopback_is_host=False) as table:
        seated, *others = everyone = [Client(table.url) for _ in range(4)]
        seated.post("/api/join", code=CODE)
        seated.post("/api/sit", name="Ana")
        for phone in others:
            phone.post("/api/join", code=CODE)
        assert [phone.get("/api/me")["joined"] for phone in everyone] == [True, False, True, True]


def test_a_crowd_of_guests_does_not_push_a_host_out(tmp_path, monkeypatch):
    monkeypatch.setattr(phones, "MAX_PHONES", 3)
    with running_table(tmp_path, loopback_is_host=False) as table:
        host = Client(table.url)
        host.post("/api/join", code=CODE)
        for _ in range(4):
            Client(table.url).post("/api/join", code=table.parts.doorman.invitation)
        assert host.get("/api/me")["host"]
