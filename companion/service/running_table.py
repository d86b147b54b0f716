"""Puts the whole table together, and takes it apart again."""

import threading
from collections.abc import Callable, Collection
from contextlib import ExitStack
from typing import Self

from companion.access.address import TableAddress, base_url, is_loopback, join_url
from companion.access.doorman import Doorman
from companion.access.phones import Phones
from companion.background.jobs import Background
from companion.boards.library import BoardLibrary
from companion.controls.controls import Controls
from companion.devices.pins import is_raspberry_pi
from companion.devices.rig import Rig
from companion.devices.specs import Spi, check_specs, parse_leds
from companion.health import Health, log
from companion.lights.ledmap import LedMaps
from companion.lights.stage import Stage
from companion.odds.service import OddsService
from companion.pi import power
from companion.playback import Playback
from companion.server.app import create_app
from companion.server.parts import Parts
from companion.server.replays import Replays
from companion.server.streams import Streams
from companion.server.web_server import WebServer, listen
from companion.service.caretaker import Caretaker
from companion.service.folder_lock import FolderLock
from companion.service.speaker_watch import SpeakerWatch
from companion.settings import Settings
from companion.store.store import Store
from companion.table.bot_turns import BotTurns, bot_is_to_move
from companion.table.preferences import Preferences
from companion.table.table import Table, system_die
from companion.text import Phrase
from companion.worker import Worker

_CHECK_STORE_AFTER_SECONDS = 30.0


def _warn_of_core_clock(settings: Settings, health: Health) -> None:
    """The installer fixes the clock, but the table can be started without it."""
    if any(isinstance(parse_leds(spec), Spi) for spec in settings.leds):
        from companion.pi import boot_files, models, system

        machine = system.System()
        if (model := models.find_model(machine)) and boot_files.clock_swing(machine, model):
            health.fault("leds:clock", Phrase("health.core_clock"))


class RunningTable:
    """Everything that `companion play` runs, live from construction until `close`.

    `flagged` names the settings that came from flags. `is_at_table` says whether a request's address is
    this machine's own.
    """

    def __init__(
        self,
        settings: Settings,
        *,
        flagged: Collection[str] = (),
        die: Callable[[], int] = system_die,
        is_at_table: Callable[[str], bool] = is_loopback,
    ) -> None:
        check_specs(settings)
        self._settings = settings
        with ExitStack() as self._stack:
            listener = self._stack.enter_context(listen(settings.host, settings.port))
            self.port: int = listener.getsockname()[1]
            lock = FolderLock(settings.data)
            self._stack.callback(lock.close)
            self.parts = parts = self._assemble(flagged, die, is_at_table)
            self.streams = Streams(parts)
            self._start_bots()
            server = WebServer(create_app(parts, self.streams), listener)
            self._stack.callback(server.stop)
            self._stack.callback(self.streams.close)
            server.start()
            self.caretaker = Caretaker(
                parts, lock, publish=self.streams.publish, web_is_alive=server.is_alive
            )
            self._run(Worker("caretaker", self.caretaker.step, parts.health))
            self._check_store_later()
            self._stack = self._stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._stack.close()

    @property
    def local_url(self) -> str:
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self._settings.host, self._settings.host)
        return base_url(host, self.port)

    def _assemble(
        self, flagged: Collection[str], die: Callable[[], int], is_at_table: Callable[[str], bool]
    ) -> Parts:
        settings, on_close = self._settings, self._stack.callback
        health = Health()
        self._report_dying_threads(health)
        store = Store(settings.data, health)
        on_close(store.close)
        preferences = Preferences(settings, store, flagged)
        library, led_maps = BoardLibrary(settings.data / "boards", health), LedMaps(settings.data, health)
        background = Background(health)
        on_close(background.close)
        doorman, odds = Doorman(settings, health), OddsService(background, health)
        on_close(odds.close)
        table = Table(store, die=die, boards=library.boards)
        phones = Phones(store, table.phones_in_use)
        playback = Playback(table, preferences)
        stage = Stage(playback, led_maps, health)
        power_off = power.power_off if power.can_power_off() else None

        def die_ready() -> bool:
            return rig.die_ready

        controls = Controls(
            table,
            playback,
            preferences,
            health,
            die_ready=die_ready,
            admit=phones.admit_at_button,
            power_off=power_off,
        )
        _warn_of_core_clock(settings, health)
        rig = Rig(settings, health, on_throw=controls.throw, on_button=controls.roll_button)
        on_close(rig.close)
        rig.set_brightness(preferences.brightness)
        preferences.subscribe(lambda: rig.set_brightness(preferences.brightness))
        phones.subscribe(lambda: playback.show_asking(next((asker.face for asker in phones.asking), None)))
        stage.on_frame(rig.show)
        on_close(stage.stop)
        stage.start()
        on_close(controls.stop)
        controls.start()
        controls.open_pins(settings)
        speaker = SpeakerWatch(settings, playback, preferences, health, on_pi=is_raspberry_pi())
        on_close(speaker.close)
        address = TableAddress(settings)
        return Parts(
            *(
                settings,
                health,
                store,
                preferences,
                phones,
                doorman,
                library,
                table,
                led_maps,
                playback,
                stage,
                controls,
                odds,
            ),
            speaker=speaker,
            die_ready=die_ready,
            power_off=power_off,
            address=address,
            background=background,
            replays=Replays(store, background, lambda: table.people),
            join_url=lambda: join_url(address.look_up(), self.port, doorman.code),
            is_at_table=is_at_table,
        )

    def _run(self, worker: Worker) -> None:
        self._stack.callback(worker.stop)
        worker.start()

    def _start_bots(self) -> None:
        parts = self.parts
        turns = BotTurns(parts.table, parts.preferences, parts.playback.seconds_left)
        worker = Worker("bots", turns.step, parts.health, vital=True)
        parts.table.subscribe(lambda snapshot: worker.wake() if bot_is_to_move(snapshot) else None)
        self._run(worker)

    def _check_store_later(self) -> None:
        timer = threading.Timer(_CHECK_STORE_AFTER_SECONDS, self.parts.store.check_file)
        timer.name, timer.daemon = "store-check", True
        self._stack.callback(timer.cancel)
        timer.start()

    def _report_dying_threads(self, health: Health) -> None:
        """For threads that are not our workers, such as those of gpiozero and lgpio."""

        def report(death: threading.ExceptHookArgs) -> None:
            name = death.thread.name if death.thread else "?"
            log.error("The %s thread died.", name, exc_info=death.exc_value)
            health.fault(
                f"thread:{name}", Phrase("health.thread_died", name=name, cause=death.exc_type.__name__)
            )

        self._stack.callback(setattr, threading, "excepthook", threading.excepthook)
        threading.excepthook = report
