"""No request gets a 500, and one that is refused changes nothing."""

import json
import socket
from urllib.parse import quote

import pytest

from companion.server.requests import MAX_BODY_BYTES
from tests.server.routes import paths
from tests.support import Client

ODD_VALUES = [
    None,
    True,
    2.5,
    -1,
    10**30,
    "",
    "x" * 5000,
    "\ud800",
    "a\0b",
    [],
    [[]],
    [None, 1],
    {},
    {"a": 1},
]
GOOD_BODIES = {
    "/api/games": {"game": "safe-point", "players": ["A", "B"], "options": {}, "dice": "real", "first": 0},
    "/api/roll": {"value": 1, "version": None},
    "/api/move": {"move": 0},
    "/api/pause": {"paused": False},
    "/api/seats/0": {"bot": None, "phone": None},
    "/api/button": {"down": False},
    "/api/settings": {"pace": "instant", "brightness": 9, "language": "en", "show_odds": False},
    "/api/ask": {"name": "A"},
    "/api/sit": {"name": "A", "color": "pink", "seat": 0},
    "/api/stand": {"name": "A"},
    "/api/invite": {"open": False},
    "/api/boards": {"text": "", "replace": False, "check_only": False},
}


def refused(client, method, path, body=None):
    before = client.state()
    answer = client.request(method, path, body)
    assert 400 <= answer.status < 500, (path, body, answer)
    assert client.state() == before
    sentence = answer.json["error"]
    assert 10 < len(sentence.encode()) < 400
    return sentence


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/api/roll", {"value": True}, "from 1 to 6, not true"),
        ("/api/roll", {"value": 2.5}, "not 2.5"),
        ("/api/roll", {"value": "4"}, "not '4'"),
        ("/api/roll", b'{"value": NaN}', "NaN is not a number"),
        ("/api/roll", {"vaule": 4}, "did you mean 'value'"),
        ("/api/roll", {"value": 4, "version": "1"}, "'version' must be"),
        ("/api/roll", b"[" * 100_000, "nested more than"),
        ("/api/roll", b"\xff\xfe", "not UTF-8"),
        ("/api/roll", b'{"value": ' + b"9" * 5000 + b"}", "not valid JSON"),
        ("/api/move", {"move": False}, "not false"),
        ("/api/games", {"game": "safepoint", "players": ["A", "B"]}, "did you mean 'safe-point'"),
        ("/api/games", {"game": "safe-point", "players": list("ABCDE")}, "2 to 4 players, not 5"),
        ("/api/games", {"game": "stay-at-home", "players": ["A"]}, "2 to 8 players, not 1"),
        ("/api/games", {"game": "stay-at-home", "players": ["A", "\ud800"]}, "player 2 holds a character"),
        ("/api/games", {"game": "stay-at-home", "players": ["A", "b" * 41]}, "the limit is 40"),
        (
            "/api/games",
            {"game": "stay-at-home", "players": ["A", "B"], "options": {"play_no": True}},
            "'play_on'",
        ),
        (
            "/api/games",
            {"game": "safe-point", "players": ["A", "B"], "options": {"zombie_rounds": True}},
            "whole",
        ),
        ("/api/nothing", {}, "nothing at '/api/nothing'"),
        ("/api/state", {}, "does not take 'POST'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_told_its_cause(table, path, body, cause):
    table.client.start(dice="real")
    assert cause in refused(table.client, "POST", path, body)


@pytest.mark.slow
def test_no_value_of_any_type_in_any_key_breaks_a_route(table):
    phone = Client(table.url)
    phone.request("GET", "/")
    phone.start("safe-point", dice="real")
    for path, good in GOOD_BODIES.items():
        for body in ({**good, key: value} for key in good for value in ODD_VALUES):
            before = phone.state()
            answer = phone.request("POST", path, body)
            assert answer.status < 500, (path, body)
            assert answer.status == 200 or phone.state() == before, (path, body)
        phone.post("/api/button", down=False)  # Left down, it would resume the game two seconds later.
    for method, path in paths(table, "POST"):
        for value in ODD_VALUES:
            assert phone.request(method, path, json.dumps(value).encode()).status < 500, (path, value)


# These take a while to make, so they get only the queries that they read, and refuse.
SLOW_ROUTES = {
    "/api/board.pdf": ("id", "game", "shape", "language", "paper", "pitch", "outline"),
    "/api/template.pdf": ("kind", "shape", "language", "paper", "pitch"),
    "/api/card.pdf": ("language", "paper", "hotspot"),
    "/api/questions.pdf": ("id", "game", "paper", "outline"),
    "/api/guide.pdf": ("paper",),
    "/api/grid.svg": ("pitch", "thickness"),
    "/api/grid.stl": ("pitch",),
    **dict.fromkeys(("/api/events", "/api/sd-card.zip", "/api/doctor", "/api/backup"), ()),
}


@pytest.mark.slow
def test_no_path_or_query_breaks_a_route(table):
    table.client.start()
    routes = list(paths(table, "GET", "DELETE"))
    for odd in map(quote, ["9" * 30, "-1", "²", "../../pyproject.toml", "\0", "é" * 300, b"\xff"]):
        for method, path in routes:
            keys = SLOW_ROUTES.get(path, ("id", "game", "before", "shape", "language", "draft", "players"))
            for target in {path.replace("1", odd), *(f"{path}?{key}={odd}" for key in keys)} - {path}:
                assert table.client.request(method, target).status < 500, target
    assert table.client.request("GET", "/static/../pyproject.toml").status == 404


def test_a_body_past_the_limit_is_refused_before_it_is_sent(table):
    answer = table.client.request("POST", "/api/games", b"", {"Content-Length": str(MAX_BODY_BYTES + 1)})
    assert answer.status == 413
    assert "limit of 256 kB" in answer.json["error"]


def test_a_sender_that_does_not_wait_still_learns_the_limit(table):
    assert "limit of 256 kB" in refused(table.client, "POST", "/api/games", b" " * 8_000_000)


@pytest.mark.parametrize(
    "request_text",
    [
        b"nonsense\r\n\r\n",
        b"GET http://[/ HTTP/1.1\r\n\r\n",
        b"POST / HTTP/1.1\r\nTransfer-Encoding: odd\r\n\r\n",
    ],
)
def test_what_is_not_http_gets_a_400(table, request_text):
    with socket.create_connection(("127.0.0.1", table.port)) as connection:
        connection.sendall(request_text)
        assert connection.recv(4096).split()[1] == b"400"


def test_names_in_any_script_stay_text(table):
    names = ["<b>Ana</b>", "'); DROP TABLE log; --", "👨‍👩‍👧‍👦", "محمد", "{name}", "%s"]
    assert [player["name"] for player in table.client.start(players=names)["players"]] == names
    table.client.post("/api/abandon")
    assert [player["name"] for player in table.client.get("/api/history")["games"][0]["players"]] == names


@pytest.mark.slow
@pytest.mark.parametrize("path", GOOD_BODIES)
def test_any_route_refuses_a_stale_version(table, path):
    version = table.client.start()["version"]
    assert "older version" in refused(
        table.client, "POST", path, GOOD_BODIES[path] | {"version": version - 1}
    )


def test_a_known_path_says_which_methods_it_takes_and_an_unknown_one_is_missing(table):
    refused = table.client.request("GET", "/api/lights/grid")
    assert (refused.status, "POST" in refused.headers["Allow"]) == (405, True)
    assert table.client.request("GET", "/api/nowhere").status == 404
