import json
import sys
from array import array

import pytest

from companion.base.background.jobs import Background
from companion.base.health import Health
from companion.sound import speech, voices
from companion.sound.samples import RATE, seconds_of
from companion.sound.speech import Speech
from companion.sound.voices import NoVoice, Piper, Words, espeak, fitted
from tests.support import Clock

# It stands in for the package piper-tts, which is too large for the tests, and notes each line that it says.
FAKE_PIPER = """
from pathlib import Path
from types import SimpleNamespace as SynthesisConfig

class PiperVoice:
    config = SynthesisConfig(length_scale=1.0)

    @classmethod
    def load(cls, model):
        if model.read_text() != "a voice":
            raise ValueError("not a model")
        return cls()

    def synthesize(self, text, config):
        with open(Path(__file__).with_name("said"), "a") as said:
            said.write(text + "\\n")
        hum = b"\\0\\x10" * int(16000 * config.length_scale)
        yield SynthesisConfig(sample_rate=16000, audio_int16_bytes=hum)
"""


@pytest.fixture
def piper(tmp_path, monkeypatch):
    (tmp_path / "piper.py").write_text(FAKE_PIPER)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "piper", raising=False)
    (tmp_path / "voice.onnx").write_text("a voice")
    (tmp_path / "voice.onnx.json").write_text(json.dumps({"espeak": {"voice": "en-us"}}))
    background = Background(Health())
    yield lambda: Piper(tmp_path / "voice.onnx", tmp_path / "speech", background)
    background.close()


@pytest.mark.usefixtures("has_espeak")
@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_espeak_fits_every_number_into_a_step(language):
    for number in range(1, 13):
        assert 0.1 < seconds_of(espeak(Words(str(number), language, 0.32))) <= 0.32


@pytest.mark.usefixtures("has_espeak")
def test_a_name_is_only_ever_words(tmp_path):
    assert seconds_of(espeak(Words(f"-w {tmp_path}/out.wav", "en"))) > 1
    assert list(tmp_path.iterdir()) == []
    assert espeak(Words("[[Ana]]", "en")) == espeak(Words("  Ana  ", "en"))


def test_words_that_cannot_fit_are_left_out_and_not_chopped():
    assert not fitted(lambda speed: array("h", [999]) * int(3 * RATE / speed), 0.6)


def test_a_missing_voice_is_a_notice_and_the_next_voice_speaks_until_it_is_back(tmp_path, monkeypatch, piper):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "voice.onnx").rename(tmp_path / "away")
    health, clock, hum = Health(), Clock(), array("h", [7])
    lines = Speech([piper(), espeak, lambda _: hum], health, clock)

    def made(text):
        lines.want([Words(text, "en")])
        lines.step()
        return lines.ready(Words(text, "en"))

    assert made("One") == hum
    assert [say.key for say in health.faults().values()] == ["sound.piper.missing", "sound.espeak.missing"]
    (tmp_path / "away").rename(tmp_path / "voice.onnx")
    clock.now += speech.RETRY_SECONDS
    assert len(made("Two")) > 1
    assert health.faults() == {}


def test_pipers_lines_are_kept_over_a_restart_and_come_at_our_rate(tmp_path, piper):
    first, again = (piper()(Words("Hello", "en")) for _ in range(2))
    assert first == again
    assert seconds_of(first) == pytest.approx(1, abs=0.001)
    assert (tmp_path / "said").read_text() == "Hello\n"
    assert 0.6 < seconds_of(piper()(Words("Hello", "en", 0.7))) <= 0.7


def test_old_lines_make_room(tmp_path, piper, monkeypatch):
    monkeypatch.setattr(voices, "MOST_KEPT_BYTES", 3 * RATE)
    for text in "ABCD":
        piper()(Words(text, "en"))
    assert len(list((tmp_path / "speech").iterdir())) == 2


def test_a_voice_of_another_language_or_a_damaged_one_says_so(tmp_path, piper):
    with pytest.raises(NoVoice, match="another language"):
        piper()(Words("Hola", "es"))
    (tmp_path / "voice.onnx").write_text("half of it")
    with pytest.raises(NoVoice, match="not a model"):
        piper()(Words("Hello", "en"))
