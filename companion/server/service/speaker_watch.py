"""Loads the table's sound when it has a speaker, which may be long after the start."""

from pathlib import Path
from typing import TYPE_CHECKING

from companion.base.health import Health
from companion.base.refusals import Refusal
from companion.base.settings import Settings
from companion.base.text import Phrase
from companion.base.worker import Worker
from companion.devices.speakers import chosen_card, sound_cards
from companion.devices.specs import Alsa, Wav, parse_sound
from companion.table.playback import Playback
from companion.table.preferences import Preferences

if TYPE_CHECKING:
    from companion.sound.sound import Sound

LOOK_SECONDS = 2.0


class SpeakerWatch:
    """With `sound = "auto"`, a Pi looks for a speaker now and then. On other computers the page speaks."""

    def __init__(
        self,
        settings: Settings,
        playback: Playback,
        preferences: Preferences,
        health: Health,
        *,
        on_pi: bool,
        root: Path = Path("/"),
    ) -> None:
        self._settings, self._playback, self._preferences = settings, playback, preferences
        self._health, self._root = health, root
        self._speaker: Alsa | Wav | None = None
        self._sound: Sound | None = None
        self._worker = Worker("speaker", self.look, health)
        self.has_jack = False
        """Whether the family may choose the Pi's headphone socket."""
        wanted = parse_sound(settings.sound)
        if wanted is None or (wanted == "auto" and not on_pi):
            return
        playback.subscribe(lambda _: sound.wake() if (sound := self._sound) else None)
        if wanted == "auto":
            self.has_jack = any(card.is_jack for card in sound_cards(root))
            preferences.subscribe(self._worker.wake)
            self._worker.start()
        else:
            self._use(wanted)

    @property
    def works(self) -> bool:
        return bool((sound := self._sound) and sound.works)

    def test(self) -> None:
        if not ((sound := self._sound) and sound.works):
            raise Refusal("no_speaker")
        sound.test()

    def close(self) -> None:
        self._worker.stop()
        self._use(None)

    def look(self) -> float:
        cards, jack = sound_cards(self._root), self._preferences.headphone_jack
        self.has_jack = any(card.is_jack for card in cards)
        card, before = chosen_card(cards, jack=jack), self._speaker
        if (speaker := card.speaker if card else None) != before:
            self._use(speaker)
            if speaker is None and any(card.speaker == before for card in cards):
                self._health.clear("sound")
            elif speaker is None:
                self._health.fault("sound", Phrase("sound.unplugged"))
        return LOOK_SECONDS

    def _use(self, speaker: Alsa | Wav | None) -> None:
        old, self._sound = self._sound, None
        if old:
            old.close()
        if speaker:
            from companion.sound.sound import Sound

            self._sound = Sound(speaker, self._settings, self._playback, self._preferences, self._health)
        self._speaker = speaker
