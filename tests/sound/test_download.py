"""The natural voice is fetched from a server of the tests' own, with a real venv and a real pip."""

import hashlib
import io
import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from companion.base.background import jobs
from companion.sound import download
from tests.sound import fake_piper
from tests.support import Client, eventually, running_table

ENGLISH = "en_US-ljspeech-medium.onnx"
WHEEL = "piper_tts-1.8.0-py3-none-any.whl"


def wheel():
    about = {
        "METADATA": "Metadata-Version: 2.1\nName: piper-tts\nVersion: 1.8.0\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    files = fake_piper.FILES | {f"piper_tts-1.8.0.dist-info/{name}": text for name, text in about.items()}
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as writer:
        for name, text in files.items():
            writer.writestr(name, text)
    return archive.getvalue()


class Makers(ThreadingHTTPServer):
    """Hugging Face and PyPI. With `budget` bytes left to send, it then drops every connection."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.asked, self.budget, listing = {f"/{WHEEL}": wheel()}, [], float("inf"), {}
        for language, name in download.VOICES.items():
            config = fake_piper.CONFIG.replace("en-us", language)
            files = {f"{language}/{name}.onnx": fake_piper.MODEL, f"{language}/{name}.onnx.json": config}
            self.files |= {f"/{path}": text.encode() for path, text in files.items()}
            listing[name] = {
                "files": {
                    path: {"size_bytes": len(text), "md5_digest": hashlib.md5(text.encode()).hexdigest()}
                    for path, text in files.items()
                }
            }
        checksum = hashlib.sha256(self.files[f"/{WHEEL}"]).hexdigest()
        self.files["/voices.json"] = json.dumps(listing).encode()
        self.files["/simple/piper-tts/"] = f'<a href="/{WHEEL}#sha256={checksum}">{WHEEL}</a>'.encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        server.asked.append((self.path, start))
        if server.budget <= 0:
            return
        if self.path not in server.files:
            self.send_error(404)
            return
        data = server.files[self.path][start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data[: min(len(data), server.budget)])
        server.budget -= len(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def makers(monkeypatch):
    with Makers() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(download, "VOICES_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(download, "PYPI_URL", f"http://127.0.0.1:{server.server_port}/simple")
        monkeypatch.setattr(jobs, "NICENESS", 0)  # Or on a busy machine pip would hardly get a turn.
        monkeypatch.setattr("tests.support.PATIENCE", 180)  # Making a venv is slow.
        monkeypatch.setattr(download, "RETRY_SECONDS", 0.05)
        yield server
        server.shutdown()


@pytest.fixture
def start(tmp_path, makers):
    return lambda **more: running_table(tmp_path / "data", **{"sound": f"wav:{tmp_path}/heard.wav"} | more)


def reaches(table, state):
    def status():
        now = table.client.get("/api/voice")
        assert now["state"] in (state, "waiting", "fetching", "installing"), now
        return now["state"] == state and now

    return eventually(status, state)


def notices(table):
    return " ".join(map(str, table.parts.health.faults().values()))


@pytest.mark.slow
def test_one_tap_brings_the_voice_through_a_lost_network_and_a_restart(start, makers, tmp_path):
    data, makers.budget = tmp_path / "data", 0
    with start() as table:
        assert (table.client.get("/api/voice")["state"], makers.asked) == ("absent", [])
        table.client.post("/api/voice")
        reaches(table, "waiting")
        makers.budget = 100_000
        eventually(lambda: table.client.get("/api/voice")["share"] > 0.25, "a part of the voice")
        reaches(table, "waiting")
        assert (download.fetched_voices(data), notices(table)) == ({}, "")
    part, makers.budget = (data / "voice" / ENGLISH).stat().st_size, float("inf")
    with start() as table:
        reaches(table, "ready")
        assert (f"/en/{ENGLISH}", part) in makers.asked
        eventually(
            lambda: bytes.fromhex("3d0a") * 1000 in (tmp_path / "heard.wav").read_bytes(), "Piper's hum"
        )

        table.client.post("/api/settings", language="fr")
        reaches(table, "ready")
        assert makers.asked.count((f"/{WHEEL}", 0)) == 1
    makers.asked.clear()
    with start() as table:
        assert (table.client.get("/api/voice")["state"], makers.asked) == ("ready", [])
        assert table.client.delete("/api/voice")["state"] == "absent"
        assert not (data / "voice").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "content", "cause"),
    [
        (f"/en/{ENGLISH}", b"x" * len(fake_piper.MODEL), "did not match its checksum"),
        (f"/en/{ENGLISH}", b"short", "did not match its checksum"),
        (f"/en/{ENGLISH}", None, "answered with error 404"),
        ("/voices.json", b"<h1>Sign in to our Wi-Fi</h1>", "list does not have en_US-ljspeech-medium"),
        (f"/{WHEEL}", wheel() + b" ", "Piper could not be installed (THESE PACKAGES DO NOT MATCH THE HASHES"),
    ],
    ids=["damaged", "short", "gone", "not the list", "damaged Piper"],
)
def test_what_comes_wrong_is_named_and_never_used(start, makers, tmp_path, path, content, cause):
    del makers.files[path]
    makers.files |= {path: content} if content else {}
    with start() as table:
        table.client.post("/api/voice")
        reaches(table, "failed")
        assert cause in eventually(lambda: notices(table))
        assert download.fetched_voices(tmp_path / "data") == {}
        table.client.delete("/api/voice")
        assert notices(table) == ""


def test_a_full_card_is_named_before_anything_is_fetched(start, makers, monkeypatch):
    monkeypatch.setattr(download, "NEEDED_MEGABYTES", 10**12)
    with start() as table:
        table.client.post("/api/voice")
        assert reaches(table, "failed")["say"]["values"]["cause"]["key"] == "voice.no_room"
    assert makers.asked == []


@pytest.mark.parametrize(
    ("settings", "bits", "why"),
    [
        ({"sound": "none"}, 64, "no_speaker"),
        ({"voice": "espeak"}, 64, "voice_in_settings"),
        ({}, 32, "voice_needs_64_bits"),
    ],
)
def test_a_table_that_could_not_use_it_says_why(start, monkeypatch, settings, bits, why):
    monkeypatch.setattr(download, "IS_64_BIT", bits == 64)
    with start(loopback_is_host=False, **settings) as table:
        assert table.client.get("/api/voice")["say"]["key"] == f"refusal.{why}"
        assert table.client.request("POST", "/api/voice", {}).status == 409
        assert Client(table.url).request("POST", "/api/voice", {}).status == 401
