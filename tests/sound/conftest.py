import shutil

import pytest

from companion.sound import commentary, narrator
from companion.sound.samples import silence
from companion.sound.wording import worded
from tests.sound.listening import Listener
from tests.support import running_table


@pytest.fixture
def table(tmp_path):
    with running_table(tmp_path / "data") as running:
        yield running


@pytest.fixture
def listener(table, tmp_path):
    listener = Listener(table, tmp_path / "heard.wav")
    yield listener
    listener.feeder.close()


@pytest.fixture
def varied_ear(listener, monkeypatch):
    """Hears the voice alone."""
    monkeypatch.setattr(narrator, "effect", lambda _: silence())
    return listener


@pytest.fixture
def ear(varied_ear, monkeypatch):
    """Hears the voice alone, and each line in its first wording."""
    monkeypatch.setattr(commentary, "worded", lambda say, language, _: worded(say, language))
    return varied_ear


@pytest.fixture
def has_espeak():
    if shutil.which("espeak-ng") is None:
        pytest.skip("This test needs Debian's espeak-ng package.")
