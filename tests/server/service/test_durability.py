"""Nothing that was shown is lost. COMPANION_KILLS=500 runs the long form of the first test."""

import http.client
import os
import random
import re
import shutil
import signal
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from tests.server.service.strip import Strip
from tests.support import eventually, play_process

KILLS = int(os.environ.get("COMPANION_KILLS", "5"))
TRUE_COLORS = "gamma = 1\nbrightness = 100\ncurrent_limit_ma = 20000\n"


def next_command(state, chance):
    if state["game"] is None or state["position"]["turn"] is None or chance.random() < 0.02:
        return "/api/games", {"game": chance.choice(["stay-at-home", "safe-point"]), "players": ["Ana", "Bo"]}
    if state["undo"] and chance.random() < 0.1:
        return "/api/undo", {}
    legal = state["position"]["legal"]
    return ("/api/move", {"move": chance.choice(legal)}) if legal else ("/api/roll", {})


def is_plain(state):
    """Whether the lights show just the pieces, each in its player's colour."""
    return state["game"] and state["position"]["turn"] is not None and not state["position"]["legal"]


def shows(frame, state, boards):
    colors = {bytes.fromhex(player["color"][1:]) for player in state["players"]}
    spaces = {name: led for name, (led,) in boards[state["game"]].items() if name.isdigit()}
    lit = {name for name, led in spaces.items() if frame[3 * led : 3 * led + 3] in colors}
    return lit == {name for team in state["places"] for name in team if name.isdigit()}


def play_until_killed(table, state, chance, strip):
    """The last two states that were answered, and the last version that reached a phone."""
    answered, heard = [state, state], [0]

    def follow(events):
        with suppress(OSError, ValueError, http.client.HTTPException), events:
            heard.extend(each["version"] for each in iter(events.next, None))

    follower = threading.Thread(target=follow, args=(table.client.events(),))
    follower.start()
    killer = threading.Timer(chance.uniform(0.01, 0.15), table.kill)
    killer.start()
    with suppress(OSError, ValueError, http.client.HTTPException):
        while True:
            path, body = next_command(answered[-1], chance)
            answered = [answered[-1], table.client.post(path, **body)]
            strip.latest()
    killer.join()
    follower.join()
    assert table.wait() == -signal.SIGKILL
    return answered, max(heard)


@pytest.mark.slow
def test_every_answered_heard_or_lit_action_survives_a_kill(tmp_path):
    (tmp_path / "settings.toml").write_text(TRUE_COLORS)
    chance, answered, heard, frame = random.Random(7), None, 0, b""
    with Strip() as strip:
        for _ in range(KILLS + 1):
            with play_process(
                tmp_path / "data", "--leds", strip.spec, "--config", tmp_path / "settings.toml"
            ) as table:
                state = table.client.state()
                assert all(part["ok"] for part in state["health"]), state["health"]
                if answered is None:
                    games = ("stay-at-home", "safe-point")
                    boards = {game: table.client.get(f"/api/board?game={game}")["spaces"] for game in games}
                    state = table.client.start()
                else:
                    last = answered[-1]
                    assert max(last["version"], heard) <= state["version"] <= last["version"] + 1
                    if state["version"] == last["version"]:
                        assert (state["game"], state["position"]) == (last["game"], last["position"])
                    stored = [*answered, state]
                    if all(map(is_plain, stored)):
                        assert any(shows(frame, each, boards) for each in stored)
                eventually(strip.latest, "the first frame")
                answered, heard = play_until_killed(table, state, chance, strip)
                frame = strip.latest()


@pytest.mark.slow
def test_the_sync_comes_before_the_answer_the_event_and_the_light(tmp_path):
    if not shutil.which("strace"):
        pytest.skip("strace is not installed")
    trace = tmp_path / "trace"
    # The sync is held up, so anything that did not wait for it would overtake it.
    tracer = [
        "strace",
        "-f",
        "-y",
        "-s",
        "2000",
        "-xx",
        "-o",
        trace,
        "-e",
        "trace=fsync,fdatasync,sendto,recvfrom",
    ]
    tracer += ["-e", "inject=fsync,fdatasync:delay_enter=50000"]
    with Strip() as strip, play_process(tmp_path / "data", "--leds", strip.spec, wrapper=tracer) as table:
        try:
            table.client.start(dice="real")
            (led,) = table.client.get("/api/board")["spaces"]["4"]
            with table.client.events() as events:
                events.next()
                version = table.client.post("/api/roll", value=3)["version"]
                assert events.next()["version"] == version
            eventually(lambda: max(strip.latest()[3 * led : 3 * led + 3]) > 30)
            moved = strip.latest()
        finally:
            os.kill(int(Path(f"/proc/{table.pid}/task/{table.pid}/children").read_text()), signal.SIGTERM)
            table.wait()
    calls = [
        re.sub(rb"\\x(..)", lambda m: bytes.fromhex(m[1].decode()), line)
        for line in trace.read_bytes().splitlines()
    ]

    def where(*marks):
        return [index for index, call in enumerate(calls) if all(mark in call for mark in marks)]

    asked = where(b"POST /api/roll")[0]
    begun = next(index for index in where(b"sync(", b"games.sqlite3-wal") if index > asked)
    synced = next(index for index in where(b"sync", b" = 0") if index >= begun)
    told, lit = where(b"sendto(", b'"version":%d,' % version), where(b"sendto(", moved)
    assert len(told) == 2
    assert asked < synced < min(told + lit[:1])
    assert lit
