"""Puts the whole table together, and takes it apart again."""

import threading
from collections.abc import Callable, Collection
from contextlib import ExitStack
from typing import IO, Self

from companion.base.background.files import FileMaker
from companion.base.background.jobs import Background, asker_has_gone
from companion.base.health import Health, log
from companion.base.settings import Settings
from companion.base.text import Phrase
from companion.base.worker import Worker, wait_for_stopping_workers
from companion.boards.library import BoardLibrary
from companion.bots.odds.service import OddsService
from companion.controls.controls import Controls
from companion.devices.chosen_lights import ChosenLights
from companion.devices.pins import is_raspberry_pi
from companion.devices.rig import Rig
from companion.devices.specs import Spi, check_specs, parse_leds
from companion.errors import CompanionError, cause_of
from companion.lights.ledmap import LedMaps
from companion.lights.stage import Stage
from companion.pi import boot_files, models, power
from companion.pi.system import System
from companion.server.app import create_app
from companion.server.guard import Gate
from companion.server.replays import Replays
from companion.server.service.backup_choices import choices_of
from companion.server.service.backup_file import write_backup
from companion.server.service.caretaker import Caretaker
from companion.server.service.folder_lock import FolderLock
from companion.server.service.restoring import (
    Draft,
    finish_restore,
    from_backup,
    from_before_restore,
    make_ready,
)
from companion.server.service.speaker_watch import SpeakerWatch
from companion.server.streams import Streams
from companion.server.table_parts import TableParts
from companion.server.web_server import WebServer, listen
from companion.sound.commentary import Commentary
from companion.store import set_aside
from companion.store.copies import RESTORED_KEY
from companion.store.erasing import Erased
from companion.store.store import Store
from companion.table.access.address import TableAddress, base_url, is_loopback, join_url
from companion.table.access.doorman import Doorman
from companion.table.access.phones import Phones
from companion.table.bot_turns import BotTurns, bot_is_to_move
from companion.table.playback import Playback
from companion.table.preferences import Preferences
from companion.table.table import Table, system_die

_CHECK_STORE_AFTER_SECONDS = 30.0
_WINDING_DOWN_SECONDS = 10.0


def _warn_of_core_clock(settings: Settings, machine: System, health: Health) -> None:
    """The installer fixes the clock, but the table can be started without it."""
    health.clear("leds:clock")
    if any(isinstance(parse_leds(spec), Spi) for spec in settings.leds):
        model = models.find_model(machine)
        if model and boot_files.clock_swing(machine, model):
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
        system: System | None = None,
    ) -> None:
        check_specs(settings)
        self._settings, self._flagged = settings, flagged
        self._die, self._is_at_table, self._system = die, is_at_table, system or System()
        self._stack = ExitStack()  # Holds what a restore replaces. The port and the folder's lock outlast it.
        self._replacing = threading.Lock()
        self._is_closing = False
        self.not_taken: list[Phrase] = []
        with ExitStack() as lasting:
            listener = lasting.enter_context(listen(settings.host, settings.port))
            self.port: int = listener.getsockname()[1]
            self._folder_lock = FolderLock(settings.data)
            lasting.callback(self._folder_lock.close)
            lasting.callback(self._stack.close)
            self._server = WebServer(listener, settings.data)
            lasting.callback(self._server.stop)
            self._put_together()
            self._lasting = lasting.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._is_closing = True
        with self._replacing:
            self._caretaking.stop()
            self.streams.close()
            self._lasting.close()

    @property
    def local_url(self) -> str:
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self._settings.host, self._settings.host)
        return base_url(host, self.port)

    def make_backup(self) -> tuple[IO[bytes], list[str]]:
        def is_unwanted() -> bool:
            return self._is_closing or asker_has_gone.get()()

        with self._replacing:
            return write_backup(self._settings.data, self.parts.store, choices_of(self.parts), is_unwanted)

    def restore(self, file: IO[bytes]) -> str:
        """The file is checked and unpacked first, so one that is refused disturbs nothing."""
        with self._replacing, from_backup(file, self.parts, self._flagged) as draft:
            return self._start_again_from(draft)

    def go_back(self, name: str) -> str:
        with self._replacing, from_before_restore(name, self.parts, self._flagged) as draft:
            return self._start_again_from(draft)

    def delete_set_aside(self, name: str) -> None:
        with self._replacing:
            set_aside.delete(set_aside.find(self._settings.data, name))

    def _erase_from_set_aside(self, erased: Erased) -> None:
        with self._replacing:
            set_aside.erase(self._settings.data, erased)

    def _start_again_from(self, draft: Draft) -> str:
        """Takes the table apart and puts it together again from other files, much as a restart would."""
        self._server.hold(_WINDING_DOWN_SECONDS)
        self._stack.close()
        wait_for_stopping_workers(_WINDING_DOWN_SECONDS)
        try:
            make_ready(draft, self.parts.store)
            self.not_taken = draft.not_taken
        finally:
            aside = self._put_together()
        if aside is None:
            raise CompanionError(Phrase("error.backup.unfinished"))
        return aside

    def _put_together(self) -> str | None:
        """If a restore was waiting, it gives the name of the folder that now has the former files."""
        health, aside = Health(), None
        try:
            aside = finish_restore(self._settings.data)
        except OSError as error:
            health.fault("restore", Phrase("health.restore.unfinished", cause=cause_of(error)))
        self.parts = parts = self._assemble(health)
        if aside:
            health.ok("restore", Phrase("health.restore.done", folder=aside.name))
            parts.table.keep_only_phones([phone.id for phone in parts.phones.joined])
        self.streams = Streams(parts)
        self._stack.callback(self.streams.close)
        self._start_bots()
        self._server.serve(create_app(parts, self.streams), parts.gate.is_known_host)
        self.caretaker = Caretaker(
            parts, self._folder_lock, publish=self.streams.publish, web_is_alive=self._server.is_alive
        )
        self._caretaking = Worker("caretaker", self.caretaker.step, health)
        self._run(self._caretaking)
        self._run(Worker("erasing", parts.store.retry_erasing, health))
        self._check_store_later()
        return aside.name if aside else None

    def _assemble(self, health: Health) -> TableParts:
        settings, flagged, on_close = self._settings, self._flagged, self._stack.callback
        self._report_dying_threads(health)
        store = Store(settings.data, health)
        on_close(store.close)
        preferences = Preferences(settings, store, flagged)
        library, led_maps = BoardLibrary(settings.data / "boards", health), LedMaps(settings.data, health)
        background, files = Background(health), FileMaker(health)
        on_close(files.close)
        on_close(background.close)
        doorman, odds = Doorman(settings, health), OddsService(background, health)
        on_close(odds.close)
        table = Table(store, die=self._die, boards=library.boards)
        table.before_erasing(self._erase_from_set_aside)
        phones = Phones(store, table)
        playback = Playback(table, preferences)
        stage = Stage(playback, led_maps, health)
        power_off = power.power_off if power.can_power_off() else None

        def die_ready() -> bool:
            return rig.die_ready

        controls = Controls(
            table,
            playback,
            preferences,
            phones,
            health,
            die_ready=die_ready,
            power_off=power_off,
        )
        lights = ChosenLights(settings, flagged, health)
        _warn_of_core_clock(lights.settings, self._system, health)
        lights.subscribe(lambda: _warn_of_core_clock(lights.settings, self._system, health))
        rig = Rig(lights.settings, health, on_throw=controls.throw, on_button=controls.roll_button)
        on_close(rig.close)
        lights.subscribe(lambda: rig.change_lights(lights.settings))
        rig.set_brightness(preferences.brightness)
        preferences.subscribe(lambda: rig.set_brightness(preferences.brightness))
        stage.on_frame(rig.show)
        on_close(stage.stop)
        stage.start()
        on_close(controls.stop)
        controls.start()
        controls.open_pins(settings)
        commentary = Commentary(table, store.past, preferences)
        speaker = SpeakerWatch(
            settings, playback, preferences, commentary, files.background, health, on_pi=is_raspberry_pi()
        )
        on_close(speaker.close)
        table.subscribe_to_erasing(lambda _: speaker.forget_speech())
        address = TableAddress(settings)
        return TableParts(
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
            lights=lights,
            rig=rig,
            system=self._system,
            backups=self,
            restored=store.recall(RESTORED_KEY, str) or "",
            power_off=power_off,
            address=address,
            background=background,
            files=files,
            replays=Replays(store, background, lambda: table.people),
            join_url=lambda: join_url(address.look_up(), self.port, doorman.invitation),
            gate=Gate(settings, doorman, phones, table, self._is_at_table),
        )

    def _run(self, worker: Worker) -> None:
        self._stack.callback(worker.stop)
        worker.start()

    def _start_bots(self) -> None:
        parts = self.parts
        turns = BotTurns(parts.table, parts.preferences, parts.speaker.seconds_left)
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
