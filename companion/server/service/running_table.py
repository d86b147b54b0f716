"""Starts the table with its web server and its workers, starts it again after a restore, and stops it."""

import threading
from collections.abc import Callable, Collection
from contextlib import ExitStack
from functools import partial
from typing import IO, Self

from companion.base.background.jobs import asker_has_gone
from companion.base.health import Health, log
from companion.base.refusals import Refusal
from companion.base.settings import Settings
from companion.base.text import Phrase
from companion.base.worker import Worker, wait_for_stopping_workers
from companion.devices.specs import check_specs
from companion.errors import CompanionError, cause_of
from companion.pi.system import System
from companion.server.app import create_app
from companion.server.service import restoring
from companion.server.service.backup_choices import choices_of
from companion.server.service.backup_file import write_backup
from companion.server.service.caretaker import Caretaker
from companion.server.service.folder_lock import FolderLock
from companion.server.streams import Streams
from companion.server.table_parts import TableParts
from companion.server.web_server import WebServer, listen
from companion.store import set_aside
from companion.store.erasing import Erased
from companion.table.access.address import base_url, is_loopback
from companion.table.bot_turns import BotTurns, bot_is_to_move
from companion.table.table import system_die

_CHECK_STORE_AFTER_SECONDS = 30.0
_WINDING_DOWN_SECONDS = 10.0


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
        self._settings, system = settings, system or System()
        self._stack = ExitStack()  # Holds what a restore replaces. The port and the folder's lock outlast it.
        self._replacing = threading.Lock()
        self._is_closing = False
        self.not_taken: list[Phrase] = []
        with ExitStack() as lasting:
            listener = lasting.enter_context(listen(settings.host, settings.port))
            self.port: int = listener.getsockname()[1]
            self._new_parts = partial(TableParts, settings, flagged, self.port, die, is_at_table, system)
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
        with self._replacing, restoring.from_backup(file, self.parts) as draft:
            return self._start_again_from(draft)

    def go_back(self, name: str) -> str:
        with self._replacing, restoring.from_before_restore(name, self.parts) as draft:
            return self._start_again_from(draft)

    def delete_set_aside(self, name: str) -> None:
        with self._replacing:
            set_aside.delete(set_aside.find(self._settings.data, name))

    def _erase_from_set_aside(self, asked_of: TableParts, erased: Erased) -> None:
        with self._replacing:
            if asked_of is not self.parts:  # A restore came first, and the person was of the table before it.
                raise Refusal("stale")
            set_aside.erase(self._settings.data, erased)

    def _start_again_from(self, draft: restoring.Draft) -> str:
        """Takes the table apart and puts it together again from other files, much as a restart would."""
        self._server.hold(_WINDING_DOWN_SECONDS)
        self._stack.close()
        wait_for_stopping_workers(_WINDING_DOWN_SECONDS)
        try:
            restoring.make_ready(draft, self.parts.store)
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
            aside = restoring.finish_restore(self._settings.data)
        except OSError as error:
            health.fault("restore", Phrase("health.restore.unfinished", cause=cause_of(error)))
        self._report_dying_threads(health)
        self.parts = parts = self._new_parts(health, self._stack.callback)
        parts.table.before_erasing(partial(self._erase_from_set_aside, parts))
        if aside:
            health.ok("restore", Phrase("health.restore.done", folder=aside.name))
            parts.table.keep_only_phones([phone.id for phone in parts.phones.joined])
        self.streams = Streams(parts)
        self._stack.callback(self.streams.close)
        self._start_bots()
        self._server.serve(create_app(parts, self.streams, self), parts.gate.is_known_host)
        self.caretaker = Caretaker(parts, self._folder_lock, self.streams, self._server.is_alive)
        self._caretaking = Worker("caretaker", self.caretaker.step, health)
        self._run(self._caretaking)
        self._run(Worker("erasing", parts.store.retry_erasing, health))
        self._check_store_later()
        return aside.name if aside else None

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
