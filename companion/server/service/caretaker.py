"""The table's housekeeping, which is done twice a second.

It ends what has run out of time, retries the disk, notices new board files and a change of network, and
tells systemd's watchdog that no thread has hung.
"""

import time
from collections.abc import Callable

from companion.base.text import Phrase
from companion.base.worker import running_workers
from companion.boards.board_file import BUILT_IN
from companion.rules.board import Board
from companion.server.service import systemd
from companion.server.service.folder_lock import FolderLock
from companion.server.streams import Streams
from companion.server.table_parts import TableParts

ROUND_SECONDS = 0.5
NOTICE_SECONDS = 120.0
STUCK_SECONDS = 20.0
RETRY_SECONDS = 2.0
CLOCK_JUMP_SECONDS = 60.0


class Caretaker:
    def __init__(
        self,
        parts: TableParts,
        lock: FolderLock,
        streams: Streams,
        web_is_alive: Callable[[], bool],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._parts = parts
        self._lock = lock
        self._streams = streams
        self._web_is_alive = web_is_alive
        self._clock = clock
        self._wall_offset = time.time() - clock()
        self._notices: dict[str, float] = {}
        self._busy_since: dict[tuple[int, int], float] = {}
        self._next_retry = clock() + RETRY_SECONDS
        self._own_boards: dict[str, Board] = {}
        self._shown = self._timed_state()

    def step(self) -> float:
        now = self._clock()
        self._parts.phones.forget_old_askers()
        if self._timed_state() != self._shown:
            self._shown = self._timed_state()
            self._streams.publish()
        if now >= self._next_retry:
            self._next_retry = now + RETRY_SECONDS
            self._parts.store.retry()
            self._look_for_boards()
            self._parts.address.look_up()
        self._watch_for_notices(now)
        # With no word from us, systemd restarts the table, and the game comes back where it was.
        if self._all_is_running(now):
            systemd.notify("WATCHDOG=1")
        return ROUND_SECONDS

    def _look_for_boards(self) -> None:
        """A board file may be dropped into the data folder, or edited there, at any time."""
        found = {name: board for name, board in self._parts.library.boards().items() if name not in BUILT_IN}
        if found != self._own_boards:
            self._own_boards = found
            self._streams.announce_edit("catalog")

    def _timed_state(self) -> tuple[object, ...]:
        """The parts of the state that change without telling anyone, and so have to be looked at."""
        parts = self._parts
        return parts.doorman.invite_open, parts.rig.die_ready, parts.address.last_seen, parts.table.is_in_use

    def _watch_for_notices(self, now: float) -> None:
        health = self._parts.health
        before, self._wall_offset = self._wall_offset, time.time() - now
        if abs(jump := self._wall_offset - before) > CLOCK_JUMP_SECONDS:
            health.fault("clock", Phrase("health.clock", minutes=round(jump / 60)))
            self._notices["clock"] = now + NOTICE_SECONDS
        if self._lock.was_tried():
            health.fault("second-table", Phrase("health.second_table"))
            self._notices["second-table"] = now + NOTICE_SECONDS
        for part in [part for part, until in self._notices.items() if until <= now]:
            del self._notices[part]
            health.clear(part)

    def _all_is_running(self, now: float) -> bool:
        busy = {
            (id(worker), worker.steps): worker for worker in running_workers() if worker.vital and worker.busy
        }
        self._busy_since = {step: self._busy_since.get(step, now) for step in busy}
        stuck = [busy[step].name for step, since in self._busy_since.items() if now - since > STUCK_SECONDS]
        if not self._web_is_alive():
            stuck.append("web")
        if not self._parts.table.is_responsive(STUCK_SECONDS):
            stuck.append("table")
        if stuck:
            self._parts.health.fault("stuck", Phrase("health.stuck", name=stuck[0]))
        else:
            self._parts.health.clear("stuck")
        return not stuck
