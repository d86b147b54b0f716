"""`companion play` as a person or systemd starts and stops it."""

import os
import pty
import resource
import select
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.server.service.strip import Strip
from tests.support import (
    CODE,
    PATIENCE,
    ROOT,
    Client,
    command,
    environment,
    eventually,
    play_process,
    run_command,
)


def faults(client):
    return [part["text"] for part in client.state()["health"] if not part["ok"]]


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_cleanly_with_streams_open_and_the_lights_off(tmp_path, stop):
    with (
        Strip() as strip,
        play_process(tmp_path / "data", "--leds", strip.spec) as table,
        ExitStack() as stack,
    ):
        table.client.start()
        streams = [stack.enter_context(table.client.events()) for _ in range(20)]
        Client(table.url, "a-wrong-guess").request("POST", "/api/roll")
        eventually(lambda: any(strip.latest()))
        table.send_signal(stop)
        assert table.wait(PATIENCE) == 0
        assert strip.latest() == bytes(144 * 3)
        assert all(events.next() and events.next() is None for events in streams)
        assert not any(text in table.log() for text in ("Traceback", CODE, "a-wrong-guess", "█"))


def test_a_terminal_gets_the_qr_code(tmp_path):
    screen, terminal = pty.openpty()
    words = command("play", "--data", tmp_path, "--host", "127.0.0.1", "--port", 0)
    with subprocess.Popen(words, stdout=terminal, env=environment(PYTHONIOENCODING="utf-8")) as table:
        shown = b""
        while b"Ctrl+C" not in shown and select.select([screen], [], [], PATIENCE)[0]:
            shown += os.read(screen, 9999)
        table.terminate()
    os.close(screen)
    os.close(terminal)
    assert shown.decode().count("█") > 100
    assert (tmp_path / "table-code").read_text().strip() in shown.decode()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--pace", "fast"], "--pace cannot be 'fast'"),
        (["--port", "http"], "--port must be a whole number"),
        (["--button", "40"], "--button"),
        (["--leds", "neon"], "neon"),
        (["--die", "gpio:1"], "gpio"),
        (["--colour"], "--colour"),
        (["--config", "missing.toml"], "missing.toml"),
        (["--data", os.devnull], "a file is in its place"),
    ],
)
def test_a_bad_flag_gets_one_sentence_and_changes_nothing(tmp_path, flags, cause):
    result = run_command("play", "--data", tmp_path / "data", "--host", "127.0.0.1", "--port", 0, *flags)
    assert (result.returncode, result.stderr.count("\n"), result.stdout) == (2, 1, "")
    assert cause in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_port_in_use_gets_one_sentence_and_changes_nothing(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = run_command("play", "--data", tmp_path / "data", "--host", "127.0.0.1", "--port", port)
    assert result.stderr == f"companion: Port {port} is already in use; choose another --port.\n"
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])


@pytest.mark.slow
def test_a_second_table_is_turned_away_and_the_first_says_so(tmp_path):
    with play_process(tmp_path / "data") as first:
        version = first.client.start()["version"]
        second = run_command("play", "--data", tmp_path / "data", "--host", "127.0.0.1", "--port", 0)
        assert (second.returncode, "Another table is already using" in second.stderr) == (2, True)
        (fault,) = eventually(lambda: faults(first.client))
        assert "A second table" in fault
        assert fault in first.log()
        first.client.post("/api/roll", version=version)


@pytest.mark.slow
def test_when_the_disk_takes_no_more_the_family_is_told_and_plays_on(tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    with play_process(tmp_path / "data", preexec_fn=limit_files) as table:
        state = saved = table.client.start("safe-point")
        for _ in range(40):
            state = table.client.act(state)
            saved = saved if faults(table.client) else state
        assert "Moves are not being saved" in faults(table.client)[0]
        assert "Moves are not being saved" in table.log()
        table.kill()
    with play_process(tmp_path / "data") as table:
        assert (table.client.state()["position"], faults(table.client)) == (saved["position"], [])


# Root may write anywhere, so the table gives up its capabilities first: the file modes then hold for it too.
WITHOUT_PRIVILEGE = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


@pytest.mark.slow
def test_a_read_only_folder_is_left_alone_and_its_game_goes_on(tmp_path):
    data = tmp_path / "data"
    with play_process(data) as table:
        table.client.start()
        position = table.client.post("/api/roll")["position"]
    before = {path: path.read_bytes() for path in data.iterdir()}
    for path in before:
        path.chmod(0o400)
    data.chmod(0o500)
    try:
        with play_process(data, wrapper=WITHOUT_PRIVILEGE) as table:
            assert "read-only" in faults(table.client)[0]
            assert "read-only" in table.log()
            assert table.client.state()["position"] == position
            table.client.post("/api/roll")
        assert {path: path.read_bytes() for path in data.iterdir()} == before
    finally:
        data.chmod(0o700)


@pytest.mark.slow
def test_systemd_hears_ready_then_the_watchdog_then_stopping(tmp_path):
    with tempfile.TemporaryDirectory() as short, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"{short}/notify")
        systemd.settimeout(PATIENCE)
        with play_process(tmp_path / "data", env={"NOTIFY_SOCKET": f"{short}/notify"}):
            eventually(lambda: systemd.recv(99) == b"READY=1")
            assert systemd.recv(99) == b"WATCHDOG=1"
        eventually(lambda: systemd.recv(99) == b"STOPPING=1")


@pytest.mark.slow
def test_a_built_wheel_plays_outside_the_checkout_with_its_dashboard(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    site = tmp_path / "site"
    subprocess.run([sys.executable, "-m", "zipfile", "-e", next(tmp_path.glob("*.whl")), site], check=True)
    (site / "companion/shipped/web/js/marker.js").write_text("// from the wheel")
    with play_process(tmp_path / "data", env={"PYTHONPATH": str(site)}, cwd=tmp_path) as table:
        assert table.client.request("GET", "/static/js/marker.js").body == b"// from the wheel"
        for path in (each for each in (ROOT / "web").rglob("*.*") if each.suffix != ".ts"):
            assert (
                table.client.request("GET", f"/static/{path.relative_to(ROOT / 'web')}").body
                == path.read_bytes()
            )
        assert table.client.request("GET", "/").status == 200
        assert table.client.start("snakes-and-ladders")["position"]["pieces"] == [[0], [0]]
    assert list(Path(site, "companion/shipped/firmware").rglob("*.hex"))
