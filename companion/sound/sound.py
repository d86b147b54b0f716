"""Puts the voices, the narrator and the speaker together, and runs them on their three threads."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.base.background.jobs import Background
from companion.base.health import Health
from companion.base.settings import Settings
from companion.base.text import Phrase, languages
from companion.base.worker import Worker
from companion.devices.specs import Alsa, Wav, parse_voice
from companion.sound.commentary import Commentary
from companion.sound.download import fetched_voices, libraries
from companion.sound.effects import TUNES, effect
from companion.sound.narrator import Narrator
from companion.sound.outputs import AlsaOutput, Output, WavOutput
from companion.sound.piper import Piper
from companion.sound.player import Player
from companion.sound.speech import Speech
from companion.sound.voices import espeak
from companion.table.playback import Playback
from companion.table.preferences import Preferences

_LIGHTS_FIRST = 0.004
"""The seconds for which a woken player stands back, while the press that woke it reaches the lights."""


def connector(speaker: Alsa | Wav) -> Callable[[], Output]:
    return (
        partial(WavOutput, speaker.path) if isinstance(speaker, Wav) else partial(AlsaOutput, speaker.device)
    )


def _speech(settings: Settings, background: Background, health: Health) -> Speech:
    voice, data = parse_voice(settings.voice), settings.data
    fetched = fetched_voices(data)
    models = dict.fromkeys(languages(), voice) if isinstance(voice, Path) else fetched
    piper = Piper(models, libraries(data) if fetched else None, data / "speech", background)
    return Speech(espeak if voice else None, None if voice in ("espeak", None) else piper, health)


class Sound:
    """Everything that one speaker needs, live from construction until `close`."""

    def __init__(
        self,
        speaker: Alsa | Wav,
        settings: Settings,
        playback: Playback,
        preferences: Preferences,
        commentary: Commentary,
        printing: Background,
        health: Health,
    ) -> None:
        self._playback = playback
        self._background = Background(health)  # Piper has a child of its own, so it never waits for the odds.
        self._background.give_way_to(printing)
        self._speech = speech = _speech(settings, self._background, health)
        self.narrator = Narrator(playback.shown, preferences, commentary, speech)
        self._player = Player(playback, self.narrator, health, str(speaker), connector(speaker))
        self._seen = playback.shown
        self._unmade = list(TUNES)
        self._playing = Worker("sound", self._step, health)
        self._voices = Worker("speech", speech.step, health), Worker("piper", speech.improve, health)
        speech.wake, speech.wake_natural = (worker.wake for worker in self._voices)
        self._player.step()  # The speaker is open, or has its notice, before the table says that it is ready.
        for worker in (*self._voices, self._playing):
            worker.start()

    @property
    def works(self) -> bool:
        return self._player.works

    def wake(self) -> None:
        """Call this when the playback changes."""
        self._playing.wake()

    def announce(self, say: Phrase, tune: str | None = None) -> None:
        self._player.to_announce.append((say, tune))
        self.wake()

    def close(self) -> None:
        self._background.close()
        for worker in (self._playing, *self._voices):
            worker.stop()
        self._speech.clear_notices()
        if not self._playing.busy:  # ALSA must not be closed under a write.
            self._player.close()

    def _step(self) -> float | None:
        if self._seen is not self._playback.shown:
            time.sleep(_LIGHTS_FIRST)
            self._seen = self._playback.shown
        pause = self._player.step()
        if self._unmade and (
            pause is None or pause > 1
        ):  # Effects are made in quiet moments, before they are needed.
            effect(self._unmade.pop(0))
            return 0.01
        return pause
