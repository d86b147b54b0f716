"""Starts a table, plays a game to its end over HTTP, and finds it again after the table was killed.

usage: python .ci/play_a_game.py COMMAND...     where COMMAND stands for `companion`
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

CODE = "release-check"
MOST_ROLLS = 5000


@contextmanager
def table(command: list[str], data: str) -> Iterator[Callable[..., Any]]:
    """Gives a function that asks the table: for JSON under /api, and for bytes otherwise."""
    flags = ["--data", data, "--host", "127.0.0.1", "--port", "0", "--code", CODE, "--sound", "none"]
    with subprocess.Popen([*command, "play", *flags], stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://[\d.:]+", process.stdout.readline() if process.stdout else "")
            assert address, "The table did not start."

            def ask(path: str, body: object = None) -> Any:
                sent = None if body is None else json.dumps(body).encode()
                request = Request(address[0] + path, sent, {"Authorization": f"Bearer {CODE}"})
                with build_opener(ProxyHandler({})).open(request, timeout=120) as answer:
                    is_json = answer.headers.get_content_type() == "application/json"
                    return json.load(answer) if is_json else answer.read()

            yield ask
        finally:
            process.kill()


def main(command: list[str]) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data:
        with table(command, data) as ask:
            assert b"<html" in ask("/")
            assert ask("/static/js/main.js")
            ask("/api/settings", {"pace": "instant"})
            state = ask("/api/games", {"game": "stay-at-home", "players": ["Zoë", "Bo"]})
            assert b"<svg" in ask("/api/board.svg")
            for _ in range(MOST_ROLLS):
                if state["position"]["turn"] is None:
                    break
                state = ask("/api/roll", {})
            assert [part["text"] for part in state["health"] if not part["ok"]] == []
        with table(command, data) as ask:
            (game,) = ask("/api/history")["games"]
            assert game["status"] == "finished"
            assert ask(f"/api/history/{game['id']}/record")["actions"]
    print(f"A game of {game['rolls']} rolls was played and kept.")


if __name__ == "__main__":
    main(sys.argv[1:])
