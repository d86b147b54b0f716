"""Fetches the natural voice from its makers: a voice from Hugging Face, and Piper itself from PyPI.

    voice/wanted                          a host has asked, so the table goes on trying after a restart
    voice/en_US-ljspeech-medium.onnx      the voice, with its .json beside it
    voice/piper/                          a venv that holds Piper

A voice is used only once it has a mark in that venv, which is written last. So whatever a power cut leaves
is never used, and a system with a new Python finds no mark and fetches Piper again.
"""

import os
import shutil
import sys
import sysconfig
import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Literal, TypedDict

from companion.base.background.child import JobFailed
from companion.base.background.jobs import Background
from companion.base.health import Health
from companion.base.refusals import Busy, Refusal
from companion.base.settings import Settings
from companion.base.text import Phrase, PhraseJson, phrase_json
from companion.base.worker import Worker
from companion.base.writing import write_whole
from companion.devices.specs import parse_voice
from companion.errors import CompanionError, cause_of
from companion.sound.voices import Offline, Words
from companion.table.preferences import Preferences

VOICES_URL = "https://huggingface.co/rhasspy/piper-voices/resolve/main"
PYPI_URL = "https://pypi.org/simple"
VOICES = {"en": "en_US-ljspeech-medium", "es": "es_ES-davefx-medium", "fr": "fr_FR-siwis-medium"}
NEEDED_MEGABYTES = 500
IS_64_BIT = sys.maxsize > 2**32  # Of Python, because the 32-bit Raspberry Pi OS has a 64-bit kernel.
RETRY_SECONDS = 30.0


class VoiceStatus(TypedDict):
    """`share` is how much of the voice has come. `say` tells why it is `unavailable`, or has `failed`."""

    state: Literal["unavailable", "absent", "waiting", "fetching", "installing", "ready", "failed"]
    share: float
    say: PhraseJson | None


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
        self._sizes: dict[Path, int] = {}
        """The bytes that each file will have when it is whole."""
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
        sizes, failure = self._sizes, self._health.faults().get("voice")
        share = sum(map(_size, sizes)) / (sum(sizes.values()) or 1)
        return {"state": "failed" if failure else self._state, "share": share, "say": phrase_json(failure)}

    def start(self) -> None:
        if obstacle := self._obstacle():
            raise Refusal(obstacle)
        write_whole(self._wanted, b"")
        self._health.clear("voice")
        self._worker.wake()

    def remove(self) -> None:
        """Stops a download, and deletes all that has come."""
        self._wanted.unlink(missing_ok=True)
        self._background.close()
        with self._attempting:
            self._has_piper, self._state, self._sizes = False, "fetching", {}
            for language in fetched_voices(self._data):
                _mark(self._data, language).unlink()
            self._on_change()
            shutil.rmtree(self._wanted.parent, ignore_errors=True)
            self._health.clear("voice")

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
                self._health.fault("voice", Phrase("voice.failed", cause=_cause(error)))
            else:
                self._on_change()
            self._state, self._sizes = "fetching", {}
            return None

    def _fetch(self, background: Background, language: str) -> None:
        # They bring in urllib and ctypes, which a table that fetches nothing can start without.
        from companion.sound.download_jobs import fetch_file, install_piper, published_files
        from companion.sound.piper import Piper

        data, model = self._data, _model(self._data, language)
        if shutil.disk_usage(data).free < NEEDED_MEGABYTES * 10**6:
            raise CompanionError(Phrase("voice.no_room", count=NEEDED_MEGABYTES))
        files = background.run(published_files, VOICES_URL, model)
        self._state, self._sizes = "fetching", {file.path: file.size for file in files}
        for file in files:
            while not background.run(fetch_file, file):
                pass
        self._state = "installing"
        if not (self._has_piper or fetched_voices(data)):
            try:
                background.run(install_piper, PYPI_URL, data / "voice/piper")
            except CompanionError:
                background.run(published_files, VOICES_URL, model)  # It tells if the network has gone.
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
