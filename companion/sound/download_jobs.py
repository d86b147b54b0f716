"""The steps of `download` that use the internet. Each runs in a child process."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from ssl import SSLError
from typing import NamedTuple
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from companion.base.text import Phrase
from companion.errors import CompanionError, cause_of
from companion.sound.voices import Offline

PIPER = "piper-tts>=1.3,<2"
_SILENCE_SECONDS = 30.0
_LONGEST_JOB_SECONDS = 480.0
"""On a slow line the work is done in several jobs, since a longer one would be taken to have hung."""


class VoiceFile(NamedTuple):
    """A voice's file, with the size and the checksum that its makers publish."""

    url: str
    path: Path
    size: int
    md5: str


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


def published_files(voices_url: str, model: Path) -> list[VoiceFile]:
    """The makers replace a voice's files now and then, so its checksums are read from their own list."""
    with _online(), urlopen(f"{voices_url}/voices.json", timeout=_SILENCE_SECONDS) as answer:
        listing = answer.read()
    try:
        files = json.loads(listing)[model.stem]["files"]
        places = {place.rpartition("/")[2]: place for place in files}
        return [
            VoiceFile(
                f"{voices_url}/{place}", path, int(files[place]["size_bytes"]), files[place]["md5_digest"]
            )
            for path in (Path(f"{model}.json"), model)
            for place in [places[path.name]]
        ]
    except (ValueError, LookupError, TypeError):
        raise CompanionError(Phrase("voice.not_listed", name=model.stem)) from None


def fetch_file(file: VoiceFile) -> bool:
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


def install_piper(pypi_url: str, venv: Path) -> None:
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
