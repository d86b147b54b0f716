"""What companion-card.service runs: it installs the pack that it finds on the card, and tries the result.

The version that already works is in charge of an update, and runs the pack's own installer as another
process. So however broken the new version is, it cannot spoil the way back. Every step leaves a mark on the
card, and the next start carries on from those marks.
"""

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from companion.base.settings import load_settings
from companion.devices.chosen_lights import with_kept_lights
from companion.errors import CompanionError
from companion.pi import installer, layout, packages, program, radio
from companion.pi.card import fallback, pack, status, trial
from companion.pi.changes import Changes
from companion.pi.system import System

# An older version runs a newer pack's installer, so these three must never change.
INSTALL = "install"
CAUSE = f"{layout.CARD_RUN}/cause"
NEEDS_NETWORK = 75

# Not under /run, which is in memory. A Zero 2 W has so little there that systemd would refuse to reload.
UNPACKED = "/var/cache/companion-card/new"
IMAGER_SECONDS = 600
DOWNLOAD_PAUSES = (0, 45, 120)  # Wi-Fi and the clock may need a while after the start.
RED_SECONDS = 20  # For so long the panel says that an update has failed, before the old version plays again.
TRIES_AGAIN = "The Pi tries again at its next start."
OLD_VERSION_STAYS = "The table has the version that it had before, and all its games."


@contextmanager
def _job(system: System, mark: str = layout.CARD_UNFINISHED) -> Iterator[Changes]:
    changes = Changes(system, say=partial(print, flush=True), mark=mark)
    with changes.as_one_job():
        yield changes


def install_unpacked(system: System, folder: Path) -> int:
    """The pack's own part of the work. It gives an exit status, and leaves a failure's cause in a file."""
    try:
        model = installer.check_machine(system)
        with _job(system, layout.UNFINISHED) as changes:
            installer.install(changes, model, installer.Wishes(folder, unattended=True))
    except (CompanionError, OSError) as error:
        system.write(CAUSE, status.plain_cause(system, error))
        return NEEDS_NETWORK if isinstance(error, packages.NotDownloaded) else 1
    return 0


@dataclass(frozen=True)
class CardService:
    system: System
    sleep: Callable[[float], None] = time.sleep

    def run(self) -> None:
        system = self.system
        is_update = fallback.is_kept(system)
        try:
            if system.exists(layout.TRIAL_DUE):
                self._try_the_table()
            elif is_update:
                self._go_back()
            if system.exists(layout.PACK):
                self._install()
            elif not is_update:  # The list of packages must be that of the version in use.
                self._fetch_packages()
        except (CompanionError, OSError) as error:
            cause = status.plain_cause(system, error)
            if self._has_a_working_version():
                status.write(system, f"The table was not updated. {cause}", playable=True, log=True)
                self._start_the_old_table()
            else:
                self._say_not_ready(cause)
        if not fallback.is_kept(system):
            with suppress(CompanionError), _job(system) as changes:
                fallback.drop(changes)  # A power cut or a full card can leave half a copy behind.

    def _light(self, state: Literal["working", "failed", ""]) -> None:
        """A table whose lights are not on the Pi's pins may have something else there."""
        system = self.system
        with suppress(CompanionError):
            if state and system.exists(layout.SETTINGS):
                settings = load_settings(system.path(layout.SETTINGS))
                if "spi" not in with_kept_lights(settings, system.path(settings.data), ()).leds:
                    return
            system.write(layout.LIGHT, state)

    def _say_not_ready(self, cause: str) -> None:
        self._light("failed")
        status.write(self.system, f"The table is not ready. {cause} {TRIES_AGAIN}", log=True)

    def _has_a_working_version(self) -> bool:
        system = self.system
        is_unsettled = system.exists(layout.TRIAL_DUE) or fallback.is_kept(system)
        is_enabled = system.run("systemctl", "is-enabled", layout.SERVICE).status == 0
        return is_enabled and not is_unsettled and program.is_usable(system)

    def _start_the_old_table(self) -> None:
        if self.system.run("systemctl", "is-active", layout.SERVICE).status != 0:
            self._light("failed")
            self.sleep(RED_SECONDS)
        self._light("")
        if not self.system.exists(layout.RESTART_DUE):
            self.system.run("systemctl", "start", "--no-block", layout.SERVICE)

    def _install(self) -> None:
        system = self.system
        status.write(system, status.WORKING)
        shutil.rmtree(system.path(UNPACKED), ignore_errors=True)
        pack.unpack(system.path(layout.PACK), system.path(UNPACKED))
        if self._has_a_working_version():
            with _job(system) as changes:
                fallback.keep(changes)
            self._light("working")
        else:
            self._light("working")
            # Imager's settings come first: they name the account, and a restart would cut them short.
            system.run("timeout", str(IMAGER_SECONDS), "cloud-init", "status", "--wait", aloud=True)
            system.run("sync", aloud=True)
            radio.switch_on(system)
            radio.keep_spare_profiles(system)
        if exit_status := system.run("/usr/bin/python3", "-IB", UNPACKED, INSTALL, aloud=True).status:
            self._give_up(system.read(CAUSE) or "The new version's installer does not work.", exit_status)
            return
        with _job(system) as changes:
            changes.write(layout.TRIAL_DUE, "")
            changes.delete(layout.PACK)
        if system.exists(layout.RESTART_DUE):
            system.run("systemctl", "reboot")
        else:
            self._try_the_table()

    def _give_up(self, cause: str, exit_status: int) -> None:
        """A first install is always worth another try. An update is so only if it lacked the network."""
        if not fallback.is_kept(self.system):
            raise CompanionError(cause)
        if exit_status == NEEDS_NETWORK:
            cause += f" {TRIES_AGAIN}"
        else:
            with _job(self.system) as changes:
                changes.delete(layout.PACK)
        self._go_back(f"The table was not updated. {cause}")

    def _go_back(self, why: str = "The last update did not work.") -> None:
        with _job(self.system) as changes:
            changes.delete(layout.TRIAL_DUE)
            fallback.go_back(changes)
            status.write(self.system, f"{why} {OLD_VERSION_STAYS}", playable=True, log=True)
            fallback.drop(changes)
        self._start_the_old_table()
        if self.system.exists(layout.RESTART_DUE):
            self.system.run("systemctl", "reboot")
        else:
            self.system.run("systemctl", "restart", "--no-block", layout.HOTSPOT_SERVICE)

    def _try_the_table(self) -> None:
        system, is_update = self.system, fallback.is_kept(self.system)
        self._light("")
        complaint = trial.complaint(system, self.sleep)
        if complaint and is_update:
            self._go_back(f"The new version did not work: {complaint}.")
        elif complaint:
            self._say_not_ready(f"It is installed, but {complaint}.")
        else:
            with _job(system) as changes:
                fallback.drop(changes)
                ready = status.readiness(system)
                status.write(system, f"The update worked. {ready}" if is_update else ready, playable=True)
                changes.delete(layout.TRIAL_DUE)

    def _fetch_packages(self) -> None:
        """Fetches what an install without a network had to leave out. The table plays meanwhile."""
        for pause in DOWNLOAD_PAUSES:
            if not self.system.exists(layout.PACKAGES_DUE):
                return
            self.sleep(pause)
            with suppress(CompanionError), _job(self.system) as changes:
                if packages.install_what_can_be_had(changes) and self._has_a_working_version():
                    status.write(self.system, status.readiness(self.system), playable=True)


def _install_from(folder: Path) -> int:
    if folder.is_relative_to(layout.CARD_RUN):  # That is where release 1 unpacks an update.
        shutil.rmtree(UNPACKED, ignore_errors=True)
        shutil.move(folder, UNPACKED)
        os.execv(sys.executable, [sys.executable, "-IB", UNPACKED, INSTALL])
    try:
        return install_unpacked(System(), folder)
    finally:
        shutil.rmtree(UNPACKED, ignore_errors=True)


def main() -> int:
    if sys.argv[1:] == [INSTALL]:
        return _install_from(Path(sys.argv[0]))
    CardService(System()).run()
    return 0


if __name__ == "__main__":
    sys.exit(main())
