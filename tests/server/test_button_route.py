import pytest

from tests.support import eventually, running_table


@pytest.fixture
def client(tmp_path):
    with running_table(tmp_path) as table:
        table.client.start("safe-point", options={"quick_start": True}, dice="real")
        table.client.post("/api/roll", value=6)
        yield table.client


def test_the_senders_seconds_decide_between_a_tap_and_a_hold(client):
    for seconds in (0.1, 0.8):  # A tap shows the second move, and a hold plays it.
        client.post("/api/button", down=True, seconds=0)
        client.post("/api/button", down=False, seconds=seconds)
    eventually(lambda: client.get("/api/record")["actions"] == [{"roll": 6}, {"move": 0}])


def test_seconds_must_be_a_length_of_time(client):
    for seconds in (-1, "long", None, True, 1e9):
        answer = client.request("POST", "/api/button", {"down": True, "seconds": seconds})
        assert (answer.status, "'seconds'" in answer.json["error"]) == (400, True)
