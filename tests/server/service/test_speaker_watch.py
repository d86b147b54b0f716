"""Sound in the whole table: its flags, its route, and a speaker that comes and goes."""

from contextlib import closing
from dataclasses import replace

import pytest

from companion.base.settings import load_settings
from companion.server.service import speaker_watch
from companion.server.service.speaker_watch import SpeakerWatch
from companion.sound import sound
from companion.sound.commentary import Commentary
from companion.sound.outputs import WavOutput
from tests.sound import fake_piper
from tests.sound.listening import samples_of
from tests.support import Client, eventually, play_process, run_command, running_table

BUILT_IN = """\
 0 [Headphones     ]: bcm2835_headpho - bcm2835 Headphones
                      bcm2835 Headphones
 1 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0
                      vc4-hdmi-0
 2 [Webcam         ]: USB-Audio - A webcam with a microphone
"""
USB = " 3 [UACDemoV10     ]: USB-Audio - UACDemoV1.0\n"


def test_the_command_plays_a_game_into_a_wav_file(tmp_path):
    wav = tmp_path / "game.wav"
    with play_process(tmp_path / "data", "--sound", f"wav:{wav}", "--voice", "none") as process:
        process.client.start()
        assert process.client.post("/api/roll")["table"]["speaker"]
        assert not samples_of(wav)
        process.client.post("/api/settings", pace="normal")
        process.client.post("/api/roll")
        eventually(lambda: any(wav.read_bytes()[44:]))
    assert any(samples_of(wav))


def test_only_a_host_plays_the_test_sound(tmp_path):
    wav = tmp_path / "test.wav"
    with running_table(tmp_path / "data", sound=f"wav:{wav}", voice="none", loopback_is_host=False) as table:
        assert Client(table.url).request("POST", "/api/sound/test", {}).status == 401
        table.client.post("/api/sound/test")
        eventually(lambda: any(wav.read_bytes()[44:]))


def test_a_speaker_that_does_not_open_is_a_notice_and_play_goes_on(tmp_path):
    with running_table(tmp_path, sound="alsa:plughw:CARD=NoSuchSpeaker") as table:
        table.client.start()
        state = table.client.post("/api/roll")
        assert [part["part"] for part in state["health"] if not part["ok"]] == ["sound"]
        assert not state["table"]["speaker"]
        assert table.client.request("POST", "/api/sound/test", {}).json["say"]["key"] == "refusal.no_speaker"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flag", "spec", "cause"),
    [
        ("--sound", "alza", "did you mean 'alsa'"),
        ("--sound", "wav", "wav:game.wav"),
        ("--voice", "piper:", ".onnx"),
    ],
)
def test_a_bad_flag_is_named(tmp_path, flag, spec, cause):
    done = run_command("play", "--data", tmp_path, flag, spec)
    assert done.returncode
    assert cause in done.stderr


def test_a_file_in_the_settings_is_beside_them(tmp_path):
    (config := tmp_path / "settings.toml").write_text('sound = "alsa:hw:1"\nvoice = "piper:amy.onnx"\n')
    settings = load_settings(config)
    assert (settings.sound, settings.voice) == ("alsa:hw:1", f"piper:{tmp_path}/amy.onnx")


def test_a_name_is_heard_as_it_will_be_said_and_is_forgotten_with_its_person(tmp_path, monkeypatch):
    model, data = fake_piper.install(tmp_path / "piper"), tmp_path / "data"
    monkeypatch.syspath_prepend(model.parent)
    with running_table(data, sound=f"wav:{tmp_path}/heard.wav", voice=f"piper:{model}") as table:
        person = table.client.start(players=["THẢO", "Bo"])["players"][0]["person"]
        assert table.client.post("/api/sound/name", text="THẢO") == {"words": "Thao"}
        eventually(lambda: list(data.glob("speech/*.pcm")), "Piper's words")
        assert model.with_name("said").read_text() == "Hello, Thao!\n"
        table.client.start(players=["Cy", "Bo"])
        table.client.delete(f"/api/people/{person}")
        assert not (data / "speech").exists()
        assert table.client.state()["table"]["speaker"]


def test_phones_are_told_a_steps_time_with_its_saying(tmp_path):
    def seconds(**settings):
        with running_table(tmp_path / str(len(settings)), pace="normal", **settings) as table:
            table.client.start()
            table.die.load(5)
            return table.client.post("/api/roll")["last"]["seconds"]

    assert seconds(sound=f"wav:{tmp_path}/heard.wav") > seconds() + 1


def test_a_pi_takes_a_speaker_that_is_plugged_in_later_and_the_jack_only_when_told(tmp_path, monkeypatch):
    opened, cards = [], tmp_path / "proc/asound/cards"
    monkeypatch.setattr(
        sound, "AlsaOutput", lambda device: opened.append(device) or WavOutput(tmp_path / "wav")
    )
    monkeypatch.setattr(speaker_watch.Worker, "start", lambda _: None)  # The test does the looking.
    (tmp_path / "amixer").write_text(f'#!/bin/sh\n(echo "$@"; /bin/cat) >> {tmp_path}/levels\n')
    (tmp_path / "amixer").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    for folder in (cards.parent, tmp_path / "dev/snd"):
        folder.mkdir(parents=True)
    for number in (0, 1, 3):
        (tmp_path / f"dev/snd/pcmC{number}D0p").touch()
    with running_table(tmp_path / "data") as table:
        parts = table.parts
        settings = replace(parts.settings, sound="auto")
        commentary = Commentary(parts.table, parts.store.past, parts.preferences)
        watch = SpeakerWatch(
            settings,
            parts.playback,
            parts.preferences,
            commentary,
            parts.files.background,
            parts.health,
            on_pi=True,
            root=tmp_path,
        )

        def look(listing, **choices):
            cards.write_text(listing)
            parts.preferences.change(choices)
            watch.look()
            return opened[-1] if watch.works else [say.key for say in parts.health.faults().values()]

        with closing(watch):
            assert look(BUILT_IN) == []
            assert watch.has_jack
            for _ in range(3):
                assert look(BUILT_IN + USB) == "plughw:CARD=UACDemoV10"
            assert look(BUILT_IN) == ["sound.unplugged"]
            assert look(BUILT_IN, headphone_jack=True) == "plughw:CARD=Headphones"
            assert look(BUILT_IN, headphone_jack=False) == []
    levels = (tmp_path / "levels").read_text().splitlines()
    assert [line for line in levels if "--card" in line] == ["--quiet --card 3 --stdin"] * 2
    assert "sset PCM playback 100% unmute" in levels
