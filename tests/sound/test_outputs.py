import errno
from array import array
from contextlib import closing
from ctypes.util import find_library

import pytest

from companion.sound.effects import effect
from companion.sound.outputs import AlsaOutput, WavOutput, play_through
from tests.sound.listening import Listener, samples_of


@pytest.fixture
def has_alsa():
    if find_library("asound") is None:
        pytest.skip("This test needs ALSA's library.")


def test_a_wav_file_is_added_to_and_holds_only_what_would_be_heard(tmp_path):
    path = tmp_path / "heard.wav"
    for _ in range(2):
        with closing(WavOutput(path)) as output:
            output.write(array("h", [1, 2, 3]))
            output.restart(-1)
            output.restart(1)
            assert samples_of(path)[-3:].tolist() == [1, 2, 0]
    assert samples_of(path).tolist() == [1, 2, 0, 1, 2, 0]


def test_another_file_is_not_written_over(tmp_path):
    (path := tmp_path / "notes.wav").write_text("Buy milk.")
    with pytest.raises(OSError, match="not a 16-bit mono WAV"):
        WavOutput(path)
    assert path.read_text() == "Buy milk."


@pytest.mark.usefixtures("has_alsa")
def test_alsas_own_library_is_given_every_sample(tmp_path):
    play_through(AlsaOutput(f"file:FILE={tmp_path}/played.raw,FORMAT=raw"), effect("cheer"))
    assert (tmp_path / "played.raw").read_bytes().startswith(effect("cheer").tobytes())


@pytest.mark.usefixtures("has_alsa")
def test_a_device_that_is_not_there_is_an_error_and_prints_nothing(capfd):
    with pytest.raises(OSError, match="No such"):
        AlsaOutput("plughw:CARD=NoSuchSpeaker")
    assert capfd.readouterr().err == ""


def test_an_unplugged_speaker_is_a_notice_and_nothing_stale_is_said_when_it_is_back(table, tmp_path, ear):
    class Cable(WavOutput):
        plugged_in = True

        def write(self, samples):
            if not self.plugged_in:
                raise OSError(errno.ENODEV, "No such device")
            super().write(samples)

    path = tmp_path / "cable.wav"
    listener = Listener(table, path, lambda: Cable(path))
    listener.begin("snakes-and-ladders")
    Cable.plugged_in = False
    listener.roll(4)
    listener.wait(10)
    assert "The game goes on" in str(listener.health.faults()["sound"])
    Cable.plugged_in = True
    assert listener.words() == ["Your turn, Bo!"]
    assert listener.health.faults() == {}
    listener.feeder.close()
