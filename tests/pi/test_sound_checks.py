import pytest

from companion.base.settings import Settings
from companion.pi import layout
from companion.pi.device_checks import Setup
from companion.pi.guided_test import Builder
from companion.pi.sound_checks import try_speaker
from companion.pi.system import Ownership

AUDIO = 29
VOICE = f"{layout.DATA}/amy.onnx"


def configure(pi, text):
    pi.put(layout.SETTINGS, f'data = "{layout.DATA}"\n{text}')


def plug_in(pi):
    pi.put("/proc/asound/cards", " 1 [Speaker        ]: USB-Audio - A small speaker\n")
    pi.put("/dev/snd/pcmC1D0p", owner=Ownership(0, AUDIO, 0o660))


def said(pi, capsys):
    capsys.readouterr()
    status = pi.doctor()
    return status, capsys.readouterr().out


def test_no_speaker_is_no_fault_and_a_plugged_in_one_is_found(table, capsys):
    status, output = said(table, capsys)
    assert (status, "No added speaker" in output) == (0, True)
    plug_in(table)
    status, output = said(table, capsys)
    assert (status, "parent may use /dev/snd/pcmC1D0p" in output) == (0, True)


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ('sound = "alsa:plughw:CARD=Other"', "aplay -L"),
        ('sound = "wav:/no/where.wav"', "/no is not a folder"),
        ('voice = "piper:/home/parent/amy.onnx"', "move the voice's two files"),
        (f'voice = "piper:{VOICE}"', "amy.onnx is missing"),
    ],
)
def test_each_fault_has_its_fix(table, capsys, settings, advice):
    plug_in(table)
    configure(table, settings)
    status, output = said(table, capsys)
    assert (status, output.count("FAULT"), advice in output) == (1, 1, True)


def test_the_account_must_be_in_the_audio_group(table, capsys):
    plug_in(table)
    table.set_member("audio", "")
    assert "sudo usermod -aG audio parent" in said(table, capsys)[1]


def test_installing_again_brings_piper_when_the_settings_name_its_voice(table):
    configure(table, f'voice = "piper:{VOICE}"')
    table.install()
    assert any(action.endswith("[pi,piper]") for action in table.actions())


@pytest.mark.parametrize(
    ("device", "answer", "verdict"),
    [
        ("null", "y", "The speaker plays"),
        ("null", "n", "alsamixer"),
        ("plughw:CARD=Gone", "y", "does not play"),
    ],
)
def test_the_guided_test_plays_a_tune(pi, device, answer, verdict):
    setup = Setup(pi.system, Settings(sound=f"alsa:{device}"), None, None, False, 0)
    (finding,) = try_speaker(setup, Builder(read=lambda _: answer))
    assert verdict in str(finding)
