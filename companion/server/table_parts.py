"""Makes every part of a running table, and joins them up."""

from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress

from companion.base.background.files import FileMaker
from companion.base.background.jobs import Background
from companion.base.health import Health
from companion.base.settings import Settings
from companion.base.text import Phrase
from companion.boards.board_file import TAKEN_LATER
from companion.boards.library import BoardLibrary
from companion.bots.odds.service import OddsService
from companion.controls.controls import Controls
from companion.devices.chosen_lights import ChosenLights
from companion.devices.pins import is_raspberry_pi
from companion.devices.rig import Rig
from companion.devices.specs import Spi, parse_leds
from companion.errors import CompanionError
from companion.lights.ledmap import LedMaps, track_of
from companion.lights.stage import Stage
from companion.pi import boot_files, models, power
from companion.pi.system import System
from companion.rules.record import make_rules
from companion.server.guard import Gate
from companion.server.replays import Replays
from companion.server.service.speaker_watch import SpeakerWatch
from companion.sound.commentary import Commentary
from companion.store.copies import RESTORED_KEY
from companion.store.store import Store
from companion.table.access.address import TableAddress, join_url
from companion.table.access.doorman import Doorman
from companion.table.access.phones import Phones
from companion.table.playback import Playback
from companion.table.preferences import Preferences
from companion.table.table import Table


def _move_maps_of_renamed_boards(led_maps: LedMaps, library: BoardLibrary) -> None:
    """A family's board becomes `my-NAME` when one of our games takes its name. Its strip's map follows it."""
    for name in led_maps.wiring.tracks.keys() & TAKEN_LATER:
        boards = library.boards()
        if f"my-{name}" not in boards or f"my-{name}" in led_maps.wiring.tracks:
            continue
        theirs, ours = make_rules(f"my-{name}", 2, {}, boards), make_rules(name, 2, {}, boards)
        if track := track_of(led_maps.wiring, theirs):
            with suppress(CompanionError):  # On a full disk it still lights their board, under its old name.
                led_maps.set_track(theirs, track)
                if track_of(led_maps.wiring, ours) is None:
                    led_maps.delete_track(name)


class TableParts:
    """A restore closes these parts and makes new ones. `on_close` is given the function that closes each.

    `flagged` names the settings that came from flags. The lights in use are in `lights.settings`.
    """

    def __init__(
        self,
        settings: Settings,
        flagged: Collection[str],
        port: int,
        die: Callable[[], int],
        is_at_table: Callable[[str], bool],
        system: System,
        health: Health,
        on_close: Callable[[Callable[[], object]], object],
    ) -> None:
        self.health, self.settings, self.flagged, self.system = health, settings, flagged, system
        self._port = port
        self.edits = Counter[str]()
        """Counts changes to the code and the catalog, so that pages know to fetch them again."""

        self.store = store = Store(settings.data, health)
        on_close(store.close)
        self.restored = store.recall(RESTORED_KEY, str) or ""
        """Changes with each restore."""
        self.preferences = preferences = Preferences(settings, store, flagged)
        self.library = BoardLibrary(settings.data / "boards", health)
        self.led_maps = LedMaps(settings.data, health)
        _move_maps_of_renamed_boards(self.led_maps, self.library)
        self.background, self.files = Background(health), FileMaker(health)
        on_close(self.files.close)
        on_close(self.background.close)
        self.doorman = Doorman(settings, health)
        self.odds = OddsService(self.background, health)
        on_close(self.odds.close)

        self.table = table = Table(store, die=die, boards=self.library.boards)
        self.phones = Phones(store, table)
        self.gate = Gate(settings, self.doorman, self.phones, table, is_at_table)
        self.replays = Replays(store, self.background, lambda: table.people)
        self.playback = playback = Playback(table, preferences)

        self.stage = Stage(playback, self.led_maps, health)
        self.power_off = power.power_off if power.can_power_off() else None
        self.controls = controls = Controls(
            table,
            playback,
            preferences,
            self.phones,
            health,
            die_ready=self._die_ready,
            power_off=self.power_off,
        )
        self.lights = lights = ChosenLights(settings, flagged, health)
        self._warn_of_core_clock()
        lights.subscribe(self._warn_of_core_clock)
        self.rig = rig = Rig(lights.settings, health, on_throw=controls.throw, on_button=controls.roll_button)
        on_close(rig.close)
        lights.subscribe(lambda: rig.change_lights(lights.settings))
        rig.set_brightness(preferences.brightness)
        preferences.subscribe(lambda: rig.set_brightness(preferences.brightness))
        self.stage.on_frame(rig.show)
        on_close(self.stage.stop)
        self.stage.start()
        on_close(controls.stop)
        controls.start()
        controls.open_pins(settings)

        commentary = Commentary(table, store.past, preferences)
        self.speaker = SpeakerWatch(
            settings,
            playback,
            preferences,
            commentary,
            self.files.background,
            health,
            on_pi=is_raspberry_pi(),
        )
        on_close(self.speaker.close)
        table.subscribe_to_erasing(lambda _: self.speaker.forget_speech())
        self.address = TableAddress(settings)

    def join_url(self) -> str:
        """The link in the QR code, which holds the invitation."""
        return join_url(self.address.look_up(), self._port, self.doorman.invitation)

    def _die_ready(self) -> bool:
        return self.rig.die_ready

    def _warn_of_core_clock(self) -> None:
        """The installer fixes the clock, but the table can be started without it."""
        self.health.clear("leds:clock")
        if any(isinstance(parse_leds(spec), Spi) for spec in self.lights.settings.leds):
            model = models.find_model(self.system)
            if model and boot_files.clock_swing(self.system, model):
                self.health.fault("leds:clock", Phrase("health.core_clock"))
