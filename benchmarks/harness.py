"""Starts a program, plays the strip and the phones against it, and reads its costs from /proc."""

import http.client
import json
import os
import selectors
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self

from benchmarks import CODE

ROOT = Path(__file__).resolve().parent.parent
EVENTS_REQUEST = b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n"
STATE_MARK = b"event: state"


def report(measure: str, value: float, unit: str = "", *, most: float | None = None, note: str = "") -> bool:
    """Prints one row, and says whether it meets its goal."""
    met = most is None or value <= most
    goal = "" if most is None else f"goal ≤ {most:g}{unit} {'met' if met else 'MISSED'}"
    print(f"{measure:<44}{value:>8.2f}{unit:<4}{goal:<22}{note}", flush=True)
    return met


def compare(measure: str, ours: float, other: float, unit: str, most: float | None) -> bool:
    return report(measure, ours / other, "×", most=most, note=f"{ours:.1f} against {other:.1f} {unit}")


class Program:
    """`companion` or `baseline`, running. `start_ms` is the time from its launch to its first answer."""

    def __init__(self, name: str, data: Path, pace: str = "instant", sound: str = "none") -> None:
        data.mkdir(exist_ok=True)
        self._stack = ExitStack()
        self.strip = self._stack.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        self.strip.bind(("127.0.0.1", 0))
        self.selector = self._stack.enter_context(selectors.DefaultSelector())
        self.selector.register(self.strip, selectors.EVENT_READ)
        self.phones: list[socket.socket] = []
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port: int = free.getsockname()[1]
        words = [
            sys.executable,
            "-m",
            "benchmarks.launch",
            name,
            data,
            self.port,
            self.strip.getsockname()[1],
            pace,
            sound,
        ]
        # An installed program has its bytecode.
        environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
        quiet = subprocess.DEVNULL
        began = time.perf_counter()
        self.process = subprocess.Popen(
            list(map(str, words)),
            cwd=ROOT,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=quiet,
            stderr=quiet,
        )
        self._http = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        while True:
            try:
                self.call("/api/state")
                break
            except ConnectionRefusedError:
                if self.process.poll() is not None:
                    raise RuntimeError(f"The {name} program did not start.") from None
                time.sleep(0.002)
        self.start_ms = 1000 * (time.perf_counter() - began)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._stack.close()

    def stop(self) -> float:
        """Sends SIGTERM, and gives the seconds until the program has gone."""
        began = time.perf_counter()
        self.process.terminate()
        self.process.wait()
        self._http.close()
        return time.perf_counter() - began

    def call(self, path: str, body: object = None, method: str = "POST") -> Any:
        """A GET, unless there is a body."""
        request = ("GET", path, None) if body is None else (method, path, json.dumps(body))
        for is_last_try in (False, True):
            try:
                self._http.request(*request, {"Authorization": f"Bearer {CODE}"})
                response = self._http.getresponse()
                break
            except ConnectionError:  # The server closes a connection that has been idle.
                self._http.close()
                if is_last_try:
                    raise
        answer = json.loads(response.read())
        if response.status != 200:
            raise RuntimeError(f"{path}: {answer}")
        return answer

    def new_game(self, game: str = "stay-at-home") -> Any:
        return self.call("/api/games", {"game": game, "players": ["Ana", "Bo", "Cy", "Di"]})

    def act(self, state: Any) -> Any:
        """Rolls, chooses, or starts the next game."""
        position = state["position"]
        if position["turn"] is None:
            return self.call("/api/rematch", {})
        return (
            self.call("/api/move", {"move": position["legal"][0]})
            if position["legal"]
            else self.call("/api/roll", {})
        )

    def connect(self) -> socket.socket:
        """An event stream that has had its first state."""
        phone = socket.create_connection(("127.0.0.1", self.port))
        phone.sendall(EVENTS_REQUEST)
        heard = b""
        while STATE_MARK not in heard:
            heard += (more := phone.recv(65536))
            if not more or heard[9:12] != b"200":
                raise RuntimeError(f"The stream was refused: {heard!r}")
        return phone

    def follow(self, phones: int) -> None:
        for _ in range(phones):
            self.phones.append(self._stack.enter_context(self.connect()))
            self.selector.register(self.phones[-1], selectors.EVENT_READ)

    def button(self, down: bool) -> None:
        assert self.process.stdin
        os.write(self.process.stdin.fileno(), b"d" if down else b"u")

    def listen(self, seconds: float) -> tuple[list[tuple[float, bytes]], dict[object, float]]:
        """The frames that came with their times, and when each phone got a state, in ms from now."""
        began = time.perf_counter()
        frames, states = [], {}
        while ready := self.selector.select(max(0.0, began + seconds - time.perf_counter())):
            for key, _ in ready:
                data = os.read(key.fd, 65536)
                at = 1000 * (time.perf_counter() - began)
                if key.fileobj is self.strip:
                    frames.append((at, data[10:]))
                elif not data:
                    raise RuntimeError("A phone's stream ended.")
                elif STATE_MARK in data:
                    states[key.fileobj] = at
        return frames, states

    def status(self, key: str, pid: int | None = None) -> int:
        lines = Path(f"/proc/{pid or self.process.pid}/status").read_text().splitlines()
        return int(next(line for line in lines if line.startswith(f"{key}:")).split()[1])

    def megabytes(self) -> float:
        return self.status("VmRSS") / 1024

    def peak_megabytes(self) -> list[float]:
        """The most memory that the program has held, and then the same for each of its child processes."""
        pids = [self.process.pid]
        for status in Path("/proc").glob("[0-9]*/status"):
            with suppress(OSError):  # Some other process has just ended.
                if f"\nPPid:\t{self.process.pid}\n" in status.read_text():
                    pids.append(int(status.parent.name))
        return [self.status("VmHWM", pid) / 1024 for pid in pids]

    def descriptors(self) -> int:
        return len(os.listdir(f"/proc/{self.process.pid}/fd"))

    def cpu_seconds(self) -> float:
        counts = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(counts[11]) + int(counts[12])) / os.sysconf("SC_CLK_TCK")
