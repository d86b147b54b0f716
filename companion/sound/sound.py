"""Puts the voice, the narrator and the speaker together, and runs them on their two threads."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.base.background.jobs import Background
from companion.base.health import Health
from companion.base.settings import Settings
from companion.base.worker import Worker
from companion.devices.specs import Alsa, Wav, parse_voice
from companion.sound.effects import TUNES, effect
from companion.sound.narrator import Narrator
from companion.sound.outputs import AlsaOutput, Output, WavOutput
from companion.sound.player import Player
from companion.sound.speech import Speech, Voice
from companion.sound.voices import Piper, espeak
from companion.table.playback import Playback
from companion.table.preferences import Preferences

_LIGHTS_FIRST = 0.004
"""The seconds for which a woken player stands back, while the press that woke it reaches the lights."""


def connector(speaker: Alsa | Wav) -> Callable[[], Output]:
    return (
        partial(WavOutput, speaker.path) if isinstance(speaker, Wav) else partial(AlsaOutput, speaker.device)
    )


class Sound:
    """Everything that one speaker needs, live from construction until `close`."""

    def __init__(
        self,
        speaker: Alsa | Wav,
        settings: Settings,
        playback: Playback,
        preferences: Preferences,
        health: Health,
    ) -> None:
        self._playback = playback
        self._background = Background(health)  # Piper has a child of its own, so it never waits for the odds.
        voice = parse_voice(settings.voice)
        voices: list[Voice] = [espeak] if voice else []
        if isinstance(voice, Path):
            voices.insert(0, Piper(voice, settings.data / "speech", self._background))
        self._speech = speech = Speech(voices, health)
        narrator = Narrator(playback.shown, preferences, speech)
        self._player = Player(playback, narrator, health, str(speaker), connector(speaker))
        self._seen = playback.shown
        self._unmade = list(TUNES)
        self._speaking = Worker("speech", speech.step, health)
        self._playing = Worker("sound", self._step, health)
        speech.wake = self._speaking.wake
        self._player.step()  # The speaker is open, or has its notice, before the table says that it is ready.
        self._speaking.start()
        self._playing.start()

    @property
    def works(self) -> bool:
        return self._player.works

    def wake(self) -> None:
        """Call this when the playback changes."""
        self._playing.wake()

    def test(self) -> None:
        self._player.test_wanted = True
        self.wake()

    def close(self) -> None:
        self._speaking.stop(timeout=0)
        self._playing.stop()
        self._background.close()
        self._speech.clear_notices()
        if not self._playing.busy:  # ALSA must not be closed under a write.
            self._player.close()

    def _step(self) -> float | None:
        if self._seen is not self._playback.shown:
            time.sleep(_LIGHTS_FIRST)
            self._seen = self._playback.shown
        pause = self._player.step()
        if pause is None and self._unmade:  # Effects are made in quiet moments, before they are needed.
            effect(self._unmade.pop(0))
            return 0.01
        return pause
