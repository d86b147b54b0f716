"""Starts the table's sound when it has a speaker, which may be long after the table's own start."""

import shutil
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from companion.art.story.timeline import Beat
from companion.base.background.jobs import Background
from companion.base.health import Health
from companion.base.refusals import Refusal
from companion.base.settings import Settings
from companion.base.text import Phrase
from companion.base.worker import Worker
from companion.devices.speakers import SoundCard, chosen_card, sound_cards, turn_up
from companion.devices.specs import Alsa, Wav, parse_sound
from companion.sound.commentary import Commentary
from companion.sound.download import VoiceDownload, fetched_voices
from companion.table.game import Game
from companion.table.playback import Playback
from companion.table.preferences import Preferences

if TYPE_CHECKING:
    from companion.sound.sound import Sound

LOOK_SECONDS = 2.0
_ASK_AGAIN_SECONDS = 0.1


class SpeakerWatch:
    """With `sound = "auto"`, a Pi looks for a speaker now and then. On other computers the page speaks.

    `printing` is the child that makes PDFs, which Piper makes room for.
    """

    def __init__(
        self,
        settings: Settings,
        playback: Playback,
        preferences: Preferences,
        commentary: Commentary,
        printing: Background,
        health: Health,
        *,
        on_pi: bool,
        root: Path = Path("/"),
    ) -> None:
        self._settings, self._playback, self._preferences = settings, playback, preferences
        self._commentary, self._printing, self._health, self._root = commentary, printing, health, root
        self._changing = threading.RLock()
        self._speaker: Alsa | Wav | None = None
        self._sound: Sound | None = None
        self._new_card: SoundCard | None = None
        self._worker = Worker("speaker", self.look, health)
        wanted = parse_sound(settings.sound)
        looks = wanted == "auto" and on_pi
        self.has_jack = looks and any(card.is_jack for card in sound_cards(root))
        """Whether the family may choose the Pi's headphone socket."""
        playback.subscribe(lambda _: sound.wake() if (sound := self._sound) else None)
        playback.retime = self._with_time_to_speak
        if looks:
            preferences.subscribe(self._worker.wake)
            self._worker.start()
        elif isinstance(wanted, Alsa | Wav):
            self._use(wanted)
        can_speak = looks or self._speaker is not None
        self.download = VoiceDownload(
            settings, preferences, printing, health, self._voice_changed, can_speak=can_speak
        )

    @property
    def works(self) -> bool:
        return self._working() is not None

    def seconds_left(self) -> float:
        """Until the step has been shown, and the voice has had its say."""
        sound = self._working()
        is_telling = sound and sound.narrator.is_telling(self._playback.clock())
        return max(self._playback.seconds_left(), _ASK_AGAIN_SECONDS if is_telling else 0.0)

    def test(self) -> None:
        """Plays a tune and a sentence, to show that the speaker works and how loud it is."""
        self.announce(Phrase("sound.test"), "cheer")

    def announce(self, say: Phrase, tune: str | None = None) -> None:
        if (sound := self._working()) is None:
            raise Refusal("no_speaker")
        sound.announce(say, tune)

    def forget_speech(self) -> None:
        """Deletes all that the voices have said, because it holds people's names."""
        with self._changing:
            speaker = self._speaker
            self._use(None)
            shutil.rmtree(self._settings.data / "speech", ignore_errors=True)
            self._use(speaker)

    def close(self) -> None:
        self.download.close()
        self._worker.stop()
        self._use(None)

    def look(self) -> float:
        cards, jack = sound_cards(self._root), self._preferences.headphone_jack
        self.has_jack = any(card.is_jack for card in cards)
        card = chosen_card(cards, jack=jack)
        with self._changing:
            speaker, before = card.speaker if card else None, self._speaker
            # ALSA sets a new card to -20 dB a moment after it appears, so it is turned up at two looks.
            if card and (speaker != before or card == self._new_card):
                turn_up(card)
            self._new_card = card if speaker != before else None
            if speaker != before:
                self._use(speaker)
                if speaker is None and any(card.speaker == before for card in cards):
                    self._health.clear("sound")
                elif speaker is None:
                    self._health.fault("sound", Phrase("sound.unplugged"))
        return LOOK_SECONDS

    def _working(self) -> "Sound | None":
        return sound if (sound := self._sound) and sound.works else None

    def _with_time_to_speak(self, game: Game, beats: tuple[Beat, ...]) -> tuple[Beat, ...]:
        return sound.narrator.with_time_to_speak(game, beats) if (sound := self._working()) else beats

    def _voice_changed(self) -> None:
        with self._changing:
            self._use(self._speaker)
            if self._sound and self._preferences.language in fetched_voices(self._settings.data):
                self._sound.announce(Phrase("sound.test"), "cheer")

    def _use(self, speaker: Alsa | Wav | None) -> None:
        with self._changing:
            old, self._sound, self._speaker = self._sound, None, speaker
            if old:
                old.close()
            if speaker:
                from companion.sound.sound import Sound  # Only a table with a speaker needs it.

                self._sound = Sound(
                    speaker,
                    self._settings,
                    self._playback,
                    self._preferences,
                    self._commentary,
                    self._printing,
                    self._health,
                )
