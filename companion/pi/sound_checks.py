"""The doctor's checks of the speaker and the voice. Only the guided test opens the speaker."""

from collections.abc import Iterator
from ctypes.util import find_library
from pathlib import Path

from companion.base.text import Phrase
from companion.devices.speakers import chosen_card, sound_cards
from companion.devices.specs import Alsa, Wav, parse_sound, parse_voice
from companion.pi.device_checks import Setup, access, has_module
from companion.pi.findings import Finding, fault, mendable, note, ok
from companion.pi.guided_test import Builder

_HOMES = ("/home", "/root")
_PLUG_IN = Phrase("doctor.sound.plug_in")


def _speaker(setup: Setup) -> Alsa | Wav | None:
    wanted = parse_sound(setup.settings.sound)
    if wanted != "auto":
        return wanted
    card = chosen_card(sound_cards(setup.system.root), jack=setup.settings.headphone_jack)
    return card.speaker if card and setup.model else None


def check_sound(setup: Setup) -> Iterator[Finding]:
    speaker = _speaker(setup)
    if speaker is None:
        if setup.model and parse_sound(setup.settings.sound) == "auto":
            advice = Phrase("doctor.sound.advice")
            yield note("Sound", Phrase("doctor.sound.none", advice=advice))
        return
    if isinstance(speaker, Wav):
        if setup.system.path(speaker.path.parent).is_dir():
            yield ok("Sound", Phrase("doctor.sound.file", path=str(speaker.path)))
        else:
            yield fault(
                "Sound",
                Phrase("doctor.not_a_folder", path=str(speaker.path.parent)),
                Phrase("doctor.sound.file.fix"),
            )
    else:
        yield from _check_alsa(setup, speaker)
    yield from _check_voice(setup)


def _check_alsa(setup: Setup, speaker: Alsa) -> Iterator[Finding]:
    if find_library("asound") is None:
        fix = Phrase("doctor.sound.no_alsa.fix")
        yield mendable("Sound", Phrase("doctor.sound.no_alsa"), fix)
    cards = sound_cards(setup.system.root)
    if "CARD=" in speaker.device:
        name = speaker.device.partition("CARD=")[2].partition(",")[0]
        cards = [card for card in cards if name in (card.name, str(card.number))]
    if cards:
        yield access(setup, "Sound", cards[0].device_file, "audio")
    else:
        yield fault("Sound", Phrase("doctor.sound.no_card", speaker=str(speaker)), _PLUG_IN)


def _check_voice(setup: Setup) -> Iterator[Finding]:
    voice, language = parse_voice(setup.settings.voice), setup.settings.language
    if isinstance(voice, Path):
        yield _check_piper(setup, voice)
    if voice:
        result = setup.system.run("espeak-ng", "-q", "-v", language, "1")
        if result.status:
            yield mendable(
                "Voice", Phrase("doctor.voice.mute", cause=result.cause), "sudo apt install espeak-ng"
            )
        else:
            yield ok("Voice", Phrase("doctor.voice.ok", language=language))


def _check_piper(setup: Setup, model: Path) -> Finding:
    if setup.installed and any(map(model.is_relative_to, _HOMES)):
        fix = Phrase("doctor.piper.hidden.fix")
        return fault("Voice", Phrase("doctor.piper.hidden", model=str(model)), fix)
    for file in (str(model), f"{model}.json"):
        if not setup.system.exists(file):
            return fault(
                "Voice", Phrase("doctor.piper.missing", file=file), Phrase("doctor.piper.missing.fix")
            )
    if not (has_module("piper") or setup.system.exists(f"{setup.settings.data}/voice/piper")):
        install = Phrase("doctor.piper.none.fix") if setup.installed else "pip install '.[piper]'"
        return fault("Voice", Phrase("doctor.piper.none"), install)
    return ok("Voice", Phrase("doctor.piper.ok", name=model.name))


def try_speaker(setup: Setup, builder: Builder) -> Iterator[Finding]:
    """Plays a tune, and asks whether it was heard."""
    if not isinstance(speaker := _speaker(setup), Alsa):
        return
    from companion.sound.effects import effect
    from companion.sound.outputs import AlsaOutput, play_through

    builder.say("Listen for a tune from the speaker.")
    try:
        play_through(AlsaOutput(speaker.device), effect("fanfare"))
    except OSError as error:
        yield fault("Sound", f"{speaker} does not play ({error.strerror}).", _PLUG_IN)
        return
    if builder.choose("Did you hear it?", "yes", "no") == "yes":
        yield ok("Sound", "The speaker plays.")
    else:
        fix = "switch the speaker on and turn it up; then raise and unmute its card in 'alsamixer'"
        yield fault("Sound", "The speaker stays silent.", fix)
