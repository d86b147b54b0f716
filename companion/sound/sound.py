"""Puts the voices, the narrator and the speaker together, and runs them on their three threads."""

import time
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
from companion.sound.feeder import Feeder
from companion.sound.narrator import Narrator
from companion.sound.outputs import AlsaOutput, Output, WavOutput
from companion.sound.piper import Piper
from companion.sound.recordings import Recordings
from companion.sound.samples import silence
from companion.sound.voices import espeak
from companion.table.playback import Playback
from companion.table.preferences import Preferences

_LIGHTS_FIRST = 0.004
"""The seconds for which a woken feeder stands back, while the press that woke it reaches the lights."""


def _connect(speaker: Alsa | Wav) -> Output:
    return WavOutput(speaker.path) if isinstance(speaker, Wav) else AlsaOutput(speaker.device)


def _recordings(settings: Settings, background: Background, health: Health) -> Recordings:
    """The setting is `auto` for the fetched voices, `espeak`, a Piper voice's file, or None for silence."""
    voice, data = parse_voice(settings.voice), settings.data
    fetched = fetched_voices(data)
    models = fetched if voice == "auto" else {}
    if isinstance(voice, Path):
        models = dict.fromkeys(languages(), voice)
    piper = Piper(models, libraries(data) if fetched else None, data / "speech", background)
    return Recordings(espeak if voice else lambda _: silence(), piper, health)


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
        self._recordings = recordings = _recordings(settings, self._background, health)
        self.narrator = Narrator(playback.shown, preferences, commentary, recordings)
        self._feeder = Feeder(playback, self.narrator, health, str(speaker), partial(_connect, speaker))
        self._seen = playback.shown
        self._unmade_effects = list(TUNES)
        self._playing = Worker("sound", self._step, health)
        self._plain = Worker("speech", recordings.make_next, health)
        self._piper = Worker("piper", recordings.improve_next, health)
        recordings.wake_plain, recordings.wake_piper = self._plain.wake, self._piper.wake
        self._feeder.step()  # The speaker is open, or has its notice, before the table says that it is ready.
        for worker in (self._plain, self._piper, self._playing):
            worker.start()

    @property
    def works(self) -> bool:
        return self._feeder.works

    def wake(self) -> None:
        """Call this when the playback changes."""
        self._playing.wake()

    def announce(self, say: Phrase, tune: str | None = None) -> None:
        self._feeder.to_announce.append((say, tune))
        self.wake()

    def close(self) -> None:
        self._background.close()
        for worker in (self._playing, self._plain, self._piper):
            worker.stop()
        self._recordings.clear_notices()
        if not self._playing.busy:  # ALSA must not be closed under a write.
            self._feeder.close()

    def _step(self) -> float | None:
        if self._seen is not self._playback.shown:
            time.sleep(_LIGHTS_FIRST)
            self._seen = self._playback.shown
        pause = self._feeder.step()
        if self._unmade_effects and (pause is None or pause > 1):  # They are made in quiet moments.
            effect(self._unmade_effects.pop(0))
            return 0.01
        return pause
