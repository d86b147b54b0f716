import base64
import socket
import threading
from contextlib import ExitStack

import pytest

from companion.server import streams, web_server
from tests.support import Client, eventually


def test_a_stream_has_the_state_at_once_and_after_each_change(table):
    first = table.client.start()
    with Client(table.url).events() as events:
        assert events.next() == first
        assert events.next("cue")["id"] == first["last"]["id"]
        changes = [table.client.post(path) for path in ("/api/roll", "/api/roll", "/api/undo")]
        assert [events.next() for _ in changes] == changes


def test_a_cue_follows_the_state_that_it_is_about(table):
    table.client.start("safe-point", options={"quick_start": True}, dice="real")
    with table.client.events() as events:
        events.next("cue")
        state = table.client.post("/api/roll", value=6)
        assert events.next() == state
        cue = events.next("cue")
    assert (cue["id"], cue["highlight"]) == (state["last"]["id"], 1)


def test_a_quiet_stream_shows_that_it_is_alive(table, monkeypatch):
    monkeypatch.setattr(streams, "PING_SECONDS", 0.01)
    with table.client.events() as events:
        assert events.next("ping") == {}


def test_the_screen_gets_the_frames_that_the_strip_would(table):
    table.client.start(dice="real")
    state = table.client.post("/api/roll", value=2)
    board = table.client.get("/api/board")
    with table.client.events("?frames=1") as events:
        frame = base64.b64decode(events.next("frame"))
    assert len(frame) == 3 * board["leds"]
    (led,) = board["spaces"]["3"]
    assert f"#{frame[3 * led : 3 * led + 3].hex()}" == state["players"][0]["color"]


def test_past_the_limit_a_stream_is_refused_and_the_table_still_answers(table):
    table.client.start()
    with ExitStack() as stack:
        many = [stack.enter_context(table.client.events()) for _ in range(streams.MAX_STREAMS_AN_ADDRESS)]
        assert len(many) >= 50
        refused = table.client.request("GET", "/api/events")
        assert (refused.status, "the limit is" in refused.json["error"]) == (429, True)
        rolled = table.client.post("/api/roll")
        assert all([events.next(), events.next()][1] == rolled for events in many)
    eventually(lambda: table.client.request("HEAD", "/api/events").status == 200)


@pytest.mark.slow
def test_reconnecting_leaves_no_stream_behind(table):
    for _ in range(3 * streams.MAX_STREAMS):
        with table.client.events() as events:
            assert events.next()
    eventually(lambda: len(table.streams) == 0)


@pytest.fixture
def patient_system(monkeypatch):
    """Otherwise Linux would close a stalled socket in the end, even if the table did not."""
    monkeypatch.setattr(web_server, "_VANISHED_MILLISECONDS", 0)


@pytest.mark.slow
def test_a_phone_that_stops_reading_is_let_go_and_the_others_miss_nothing(patient_system, table):
    table.client.start()
    with socket.socket() as stalled, table.client.events() as events:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        stalled.connect(("127.0.0.1", table.port))
        stalled.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
        eventually(lambda: len(table.streams) == 2)
        (connection,) = (
            s.connection for s in table.streams._open if s.connection.addr == stalled.getsockname()
        )
        events.next()
        for _ in range(1000):
            for path in ("/api/roll", "/api/undo"):
                assert table.client.post(path) == events.next()
            if len(table.streams) == 1:
                break
        assert len(table.streams) == 1
        eventually(lambda: not connection.connected, "the stalled socket to be closed")


def test_a_new_streams_first_cue_is_never_overtaken_by_a_newer_one(table, monkeypatch):
    table.client.start()
    playback, real_cue = table.parts.playback, streams.cue_of
    throwing = threading.Thread(target=playback.show_ignored_throw)

    def cue_that_is_slow_the_first_time(*arguments):
        cue = real_cue(*arguments)
        if throwing.ident is None:
            throwing.start()
            throwing.join(0.2)
        return cue

    monkeypatch.setattr(streams, "cue_of", cue_that_is_slow_the_first_time)
    with table.client.events() as events:
        assert [events.next("cue")["ignored_throws"] for _ in range(2)] == [0, 1]
