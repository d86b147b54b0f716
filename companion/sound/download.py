"""Fetches the natural voice from its makers: a voice from Hugging Face, and Piper itself from PyPI.

    voice/wanted                          a host has asked, so the table goes on trying after a restart
    voice/en_US-ljspeech-medium.onnx      the voice, with its .json beside it
    voice/piper/                          a venv that holds Piper

A voice is used only once it has a mark in that venv, which is written last. So whatever a power cut leaves
is never used, and a system with a new Python finds no mark and fetches Piper again.
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from ssl import SSLError
from typing import Literal, NamedTuple, TypedDict
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from companion.base.background.child import JobFailed
from companion.base.background.jobs import Background
from companion.base.health import Health
from companion.base.reading import write_whole
from companion.base.refusals import Busy, Refusal
from companion.base.settings import Settings
from companion.base.text import Phrase, PhraseJson, phrase_json
from companion.base.worker import Worker
from companion.devices.specs import parse_voice
from companion.errors import CompanionError, cause_of
from companion.sound.piper import Piper
from companion.sound.voices import Words
from companion.table.preferences import Preferences

VOICES_URL = "https://huggingface.co/rhasspy/piper-voices/resolve/main"
PYPI_URL = "https://pypi.org/simple"
PIPER = "piper-tts>=1.3,<2"
VOICES = {"en": "en_US-ljspeech-medium", "es": "es_ES-davefx-medium", "fr": "fr_FR-siwis-medium"}
NEEDED_MEGABYTES = 500
IS_64_BIT = sys.maxsize > 2**32  # Of Python, because the 32-bit Raspberry Pi OS has a 64-bit kernel.
RETRY_SECONDS = 30.0
_SILENCE_SECONDS = 30.0
_LONGEST_JOB_SECONDS = 480.0
"""On a slow line the work is done in several jobs, since a longer one would be taken to have hung."""


class VoiceStatus(TypedDict):
    """`share` is how much of the voice has come. `say` tells why it is `unavailable`, or has `failed`."""

    state: Literal["unavailable", "absent", "waiting", "fetching", "installing", "ready", "failed"]
    share: float
    say: PhraseJson | None


class Offline(CompanionError):
    """The makers cannot be reached just now."""


class _File(NamedTuple):
    """A voice's file, with the size and the checksum that its makers publish."""

    url: str
    path: Path
    size: int
    md5: str


def libraries(data: Path) -> Path:
    """Where the fetched Piper is, for this version of Python."""
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(data / "voice/piper")}))


def _mark(data: Path, language: str) -> Path:
    return libraries(data) / f"{VOICES[language]}.ready"


def _model(data: Path, language: str) -> Path:
    return data / "voice" / f"{VOICES[language]}.onnx"


def fetched_voices(data: Path) -> dict[str, Path]:
    """The file of each voice that has come whole and has spoken, by its language."""
    return {language: _model(data, language) for language in VOICES if _mark(data, language).exists()}


class VoiceDownload:
    """Any thread may call it. `on_change` is called when a voice has become ready, or has been removed.

    A table `can_speak` if it has a speaker, or looks for one.
    """

    def __init__(
        self,
        settings: Settings,
        preferences: Preferences,
        printing: Background,
        health: Health,
        on_change: Callable[[], None],
        *,
        can_speak: bool,
    ) -> None:
        self._settings, self._preferences, self._health = settings, preferences, health
        self._data, self._on_change, self._can_speak = settings.data, on_change, can_speak
        self._wanted = settings.data / "voice/wanted"
        self._attempting = threading.Lock()
        self._printing, self._background = printing, Background(health)
        self._has_piper = self._is_closed = False
        self._state: Literal["waiting", "fetching", "installing"] = "fetching"
        self._files: list[_File] = []
        self._failure: Phrase | None = None
        self._worker = Worker("voice", self._step, health)
        preferences.subscribe(self._worker.wake)  # Another language needs another voice.
        self._worker.start()

    def status(self) -> VoiceStatus:
        if obstacle := self._obstacle():
            return {"state": "unavailable", "share": 0, "say": Refusal(obstacle).phrase.to_json()}
        if self._preferences.language in fetched_voices(self._data):
            return {"state": "ready", "share": 1, "say": None}
        if not self._wanted.exists():
            return {"state": "absent", "share": 0, "say": None}
        files, failure = self._files, self._failure
        share = sum(_size(file.path) for file in files) / (sum(file.size for file in files) or 1)
        return {"state": "failed" if failure else self._state, "share": share, "say": phrase_json(failure)}

    def start(self) -> None:
        if obstacle := self._obstacle():
            raise Refusal(obstacle)
        write_whole(self._wanted, b"")
        self._forget_failure()
        self._worker.wake()

    def remove(self) -> None:
        """Stops a download, and deletes all that has come."""
        self._wanted.unlink(missing_ok=True)
        self._background.close()
        with self._attempting:
            self._has_piper, self._state, self._files = False, "fetching", []
            for language in fetched_voices(self._data):
                _mark(self._data, language).unlink()
            self._on_change()
            shutil.rmtree(self._wanted.parent, ignore_errors=True)
            self._forget_failure()

    def close(self) -> None:
        self._is_closed = True
        self._background.close()
        self._worker.stop()

    def _obstacle(self) -> str | None:
        """The key of a refusal."""
        if not self._can_speak:
            return "no_speaker"
        if parse_voice(self._settings.voice) != "auto":
            return "voice_in_settings"
        if not IS_64_BIT:
            return "voice_needs_64_bits"
        return None if self._preferences.language in VOICES else "no_voice_in_language"

    def _forget_failure(self) -> None:
        if self._failure:
            self._state, self._failure = "fetching", None
        self._health.clear("voice")

    def _step(self) -> float | None:
        with self._attempting:
            self._background = Background(self._health)
            if self._is_closed or self.status()["state"] not in ("waiting", "fetching", "installing"):
                return None
            try:
                with closing(self._background):
                    self._fetch(self._background, self._preferences.language)
            except Busy:  # A PDF needs the memory, or the download has been stopped.
                return RETRY_SECONDS
            except Offline:
                self._state = "waiting"
                return RETRY_SECONDS
            except (CompanionError, JobFailed, OSError) as error:
                self._has_piper = False
                self._failure = Phrase("voice.failed", cause=_cause(error))
                self._health.fault("voice", self._failure)
            else:
                self._on_change()
            self._state, self._files = "fetching", []
            return None

    def _fetch(self, background: Background, language: str) -> None:
        data, model = self._data, _model(self._data, language)
        if shutil.disk_usage(data).free < NEEDED_MEGABYTES * 10**6:
            raise CompanionError(Phrase("voice.no_room", count=NEEDED_MEGABYTES))
        self._files = background.run(_published_files, VOICES_URL, model)
        self._state = "fetching"
        for file in self._files:
            while not background.run(_download, file):
                pass
        self._state = "installing"
        if not (self._has_piper or fetched_voices(data)):
            try:
                background.run(_install_piper, PYPI_URL, data / "voice/piper")
            except CompanionError:
                background.run(_published_files, VOICES_URL, model)  # It tells if the network has gone.
                raise
            self._has_piper = True
        background.give_way_to(self._printing)
        piper = Piper({language: model}, libraries(data), data / "speech", background)
        piper.try_out(Words(Phrase("sound.test").say(language), language))
        if sys.platform != "win32":
            os.sync()
        write_whole(_mark(data, language), b"")


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _cause(error: Exception) -> Phrase | str:
    if isinstance(error, JobFailed):
        return Phrase("voice.broke", cause=str(error).strip().splitlines()[-1])
    return cause_of(error)


# What follows runs in the child process.


@contextmanager
def _online() -> Iterator[None]:
    """Tells trouble that may pass by itself from an answer that says no."""
    try:
        yield
    except HTTPError as error:
        if error.code >= HTTPStatus.INTERNAL_SERVER_ERROR or error.code == HTTPStatus.TOO_MANY_REQUESTS:
            raise Offline from None
        raise CompanionError(Phrase("voice.refused", status=error.code)) from None
    except (URLError, HTTPException, ConnectionError, TimeoutError, SSLError):
        raise Offline from None
    except OSError as error:  # The card, and not the network.
        raise CompanionError(Phrase("voice.unwritable", cause=cause_of(error))) from None


def _published_files(voices_url: str, model: Path) -> list[_File]:
    """The makers replace a voice's files now and then, so its checksums are read from their own list."""
    with _online(), urlopen(f"{voices_url}/voices.json", timeout=_SILENCE_SECONDS) as answer:
        listing = answer.read()
    try:
        files = json.loads(listing)[model.stem]["files"]
        places = {place.rpartition("/")[2]: place for place in files}
        return [
            _File(f"{voices_url}/{place}", path, int(files[place]["size_bytes"]), files[place]["md5_digest"])
            for path in (Path(f"{model}.json"), model)
            for place in [places[path.name]]
        ]
    except (ValueError, LookupError, TypeError):
        raise CompanionError(Phrase("voice.not_listed", name=model.stem)) from None


def _download(file: _File) -> bool:
    """Goes on from where an earlier try stopped. It gives False if its time is up before the end."""
    deadline = time.monotonic() + _LONGEST_JOB_SECONDS
    with _online(), file.path.open("a+b") as kept:
        if kept.tell() < file.size:
            request = Request(file.url, headers={"Range": f"bytes={kept.tell()}-"})
            with urlopen(request, timeout=_SILENCE_SECONDS) as answer:
                if answer.status != HTTPStatus.PARTIAL_CONTENT:
                    kept.truncate(kept.seek(0))
                while kept.tell() <= file.size and (part := answer.read1(2**16)):
                    kept.write(part)
                    kept.flush()
                    if time.monotonic() > deadline and answer.status == HTTPStatus.PARTIAL_CONTENT:
                        return False
                if answer.length and kept.tell() < file.size:  # The connection was lost.
                    raise Offline
        kept.seek(0)
        is_whole = hashlib.file_digest(kept, "md5").hexdigest() == file.md5
    if not is_whole:
        file.path.unlink()
        raise CompanionError(Phrase("voice.damaged", name=file.path.name))
    return True


def _install_piper(pypi_url: str, venv: Path) -> None:
    """pip checks each file against the SHA-256 that PyPI publishes."""
    python = Path(sysconfig.get_path("scripts", "venv", {"base": str(venv)})) / "python"
    scratch, deadline = venv.with_name("scratch"), time.monotonic() + _LONGEST_JOB_SECONDS
    pip = [str(python), "-I", "-m", "pip", "--isolated", "--cache-dir", str(scratch), "install"]
    pip += ["--disable-pip-version-check", "--only-binary", ":all:", "--index-url", pypi_url, PIPER]
    scratch.mkdir(exist_ok=True)
    # A Pi keeps /tmp in its memory, and its pip.conf names a second source of packages.
    environment = os.environ | {"TMPDIR": str(scratch), "PIP_CONFIG_FILE": os.devnull}
    for command in ([sys.executable, "-I", "-m", "venv", "--clear", str(venv)], pip):
        try:
            done = subprocess.run(
                command, env=environment, capture_output=True, timeout=deadline - time.monotonic()
            )
        except subprocess.TimeoutExpired:  # The next try finds in the cache what has come so far.
            raise Offline from None
        if done.returncode:
            shutil.rmtree(scratch)
            lines = (done.stderr + done.stdout).decode(errors="replace").strip().splitlines() or ["?"]
            cause = next((line for line in lines if line.startswith("ERROR")), lines[0])
            raise CompanionError(Phrase("voice.not_installed", cause=cause.removeprefix("ERROR: ")[:200]))
    shutil.rmtree(scratch)
