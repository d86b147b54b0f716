"""The doctor's checks of the speaker and the voice. Only the guided test opens the speaker."""

from collections.abc import Iterator
from ctypes.util import find_library
from pathlib import Path

from companion.devices.speakers import chosen_card, sound_cards
from companion.devices.specs import Alsa, Wav, parse_sound, parse_voice
from companion.pi.device_checks import Setup, access, has_module
from companion.pi.findings import Finding, fault, note, ok
from companion.pi.guided_test import Builder

_HOMES = ("/home", "/root")
_PLUG_IN = "plug in a USB speaker; 'aplay -L' lists the names that may follow \"alsa:\" in the settings"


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
            advice = "Plug in a USB one, or choose the headphone socket in a phone's Settings."
            yield note("Sound", f"No added speaker was found. {advice}")
        return
    if isinstance(speaker, Wav):
        if setup.system.path(speaker.path.parent).is_dir():
            yield ok("Sound", f"It is written to {speaker.path}.")
        else:
            yield fault(
                "Sound", f"{speaker.path.parent} is not a folder.", "give wav: a folder that is there"
            )
    else:
        yield from _check_alsa(setup, speaker)
    yield from _check_voice(setup)


def _check_alsa(setup: Setup, speaker: Alsa) -> Iterator[Finding]:
    if find_library("asound") is None:
        fix = "sudo apt install alsa-utils; on a Mac or Windows, take out 'sound' and the page will speak"
        yield fault("Sound", "ALSA is not installed.", fix)
    cards = sound_cards(setup.system.root)
    if "CARD=" in speaker.device:
        name = speaker.device.partition("CARD=")[2].partition(",")[0]
        cards = [card for card in cards if name in (card.name, str(card.number))]
    if cards:
        yield access(setup, "Sound", cards[0].device_file, "audio")
    else:
        yield fault("Sound", f"There is no sound card for {speaker}.", _PLUG_IN)


def _check_voice(setup: Setup) -> Iterator[Finding]:
    voice, language = parse_voice(setup.settings.voice), setup.settings.language
    if isinstance(voice, Path):
        yield _check_piper(setup, voice)
    if voice:
        result = setup.system.run("espeak-ng", "-q", "-v", language, "1")
        if result.status:
            yield fault("Voice", f"espeak-ng cannot speak ({result.cause}).", "sudo apt install espeak-ng")
        else:
            yield ok("Voice", f"espeak-ng speaks the language '{language}'.")


def _check_piper(setup: Setup, model: Path) -> Finding:
    if setup.installed and any(map(model.is_relative_to, _HOMES)):
        fix = "move the voice's two files to /var/lib/companion, and change 'voice' in the settings"
        return fault("Voice", f"The installed table cannot see into a home folder, where {model} is.", fix)
    for file in (str(model), f"{model}.json"):
        if not setup.system.exists(file):
            return fault(
                "Voice", f"{file} is missing.", "a Piper voice is two files: copy both to one folder"
            )
    if not has_module("piper"):
        fix = "run the installer again from the clone" if setup.installed else "pip install '.[piper]'"
        return fault("Voice", "Piper is not installed.", fix)
    return ok("Voice", f"Piper has the voice {model.name}.")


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
