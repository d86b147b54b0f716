"""A real table to test against, in this process or as the real command, and a plain client for it."""

import http.client
import itertools
import json
import os
import random
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from companion.base.settings import Settings
from companion.server.service.running_table import RunningTable
from companion.table.access.address import is_loopback

ROOT = Path(__file__).resolve().parent.parent
CODE = "open-sesame"
PATIENCE = 30  # Seconds until a wait counts as a hang. No test asserts a speed.


def eventually(condition, what="the condition"):
    """Waits for another thread or process, and gives the condition's value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.01)
    return value


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


class LoadedDie:
    """Throws the faces that it is loaded with, and then the same mixed faces in every run."""

    def __init__(self, *faces):
        self.faces = list(faces)
        self._round = itertools.cycle((3, 6, 1, 4, 2, 6, 5, *random.Random(1).choices(range(1, 7), k=5000)))

    def load(self, *faces):
        self.faces += faces

    def __call__(self):
        return self.faces.pop(0) if self.faces else next(self._round)


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class EventStream:
    def __init__(self, connection):
        self.socket = connection.sock
        self.response = connection.getresponse()

    def next(self, name="state"):
        """The data of the next event of this name, or None when the stream has ended."""
        current = None
        while line := self.response.readline():
            if line.startswith(b"event: "):
                current = line[7:].strip().decode()
            elif line.startswith(b"data: ") and current == name:
                return json.loads(line[6:])
        return None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.response.close()
        self.socket.close()


class Client:
    """With a code it is a program; with none it is a phone, which keeps its cookie."""

    def __init__(self, url, code=None):
        self.url = url
        self.headers = {"Authorization": f"Bearer {code}"} if code else {}

    def _send(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE)
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        try:
            connection.request(method, path, data, self.headers | (headers or {}))
        except BaseException:
            connection.close()
            raise
        return connection

    def request(self, method, path, body=None, headers=None):
        connection = self._send(method, path, body, headers)
        try:
            response = connection.getresponse()
            answer = Answer(response.status, response.headers, response.read())
        finally:
            connection.close()
        if cookie := answer.headers["Set-Cookie"]:
            self.headers["Cookie"] = cookie.split(";")[0]
        return answer

    def _succeeding(self, method, path, body=None):
        answer = self.request(method, path, body)
        assert answer.status == 200, answer
        return answer.json

    def get(self, path):
        return self._succeeding("GET", path)

    def post(self, path, **body):
        return self._succeeding("POST", path, body)

    def delete(self, path):
        return self._succeeding("DELETE", path)

    def state(self):
        return self.get("/api/state")

    def start(self, game="stay-at-home", players=("Ana", "Bo"), **more):
        return self.post("/api/games", game=game, players=list(players), **more)

    def act(self, state):
        """Rolls, plays the first legal move, or gives the first answer."""
        if question := state["question"]:
            return self.post("/api/answer", **({"choice": 0} if question["choices"] else {"right": True}))
        legal = state["position"]["legal"]
        return self.post("/api/move", move=legal[0]) if legal else self.post("/api/roll")

    def events(self, query=""):
        return EventStream(self._send("GET", f"/api/events{query}"))


@contextmanager
def running_table(data, *, die=None, loopback_is_host=True, system=None, **settings):
    """The whole table in this process, with `.url`, `.die`, `.parts`, and `.client` holding the code."""
    settings = {"host": "127.0.0.1", "port": 0, "code": CODE, "pace": "instant", "sound": "none"} | settings
    die = die or LoadedDie()
    is_at_table = is_loopback if loopback_is_host else lambda _: False
    with RunningTable(
        Settings(data=Path(data), **settings), die=die, is_at_table=is_at_table, system=system
    ) as table:
        table.url, table.die = table.local_url, die
        table.client = Client(table.url, table.parts.doorman.code)
        yield table


def command(*words):
    return [sys.executable, "-m", "companion", *map(str, words)]


def environment(**more):
    return os.environ | {"PYTHONPATH": str(ROOT)} | more


def run_command(*words, **options):
    return subprocess.run(
        command(*words), capture_output=True, text=True, timeout=120, env=environment(), **options
    )


@contextmanager
def play_process(data, *flags, env=None, wrapper=(), **options):
    """The real `companion play`, as a Popen with `.url`, `.client` and `.log()`. Later flags win."""
    basics = ("--data", data, "--host", "127.0.0.1", "--port", 0, "--code", CODE, "--pace", "instant")
    basics += ("--sound", "none")
    log_path = Path(f"{data}.log")
    with log_path.open("w") as log:
        words = [*wrapper, *command("play", *basics, *flags)]
        process = subprocess.Popen(words, stdout=log, stderr=log, env=environment(**(env or {})), **options)
    try:
        process.log = log_path.read_text
        eventually(lambda: "http://" in process.log() or process.poll() is not None, "the table to start")
        assert process.poll() is None, process.log()
        process.url = re.search(r"http://\S+", process.log())[0]
        process.client = Client(process.url, CODE)
        yield process
    finally:
        process.terminate()
        try:
            process.wait(PATIENCE)
        finally:
            process.kill()
