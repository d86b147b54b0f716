"""The way back from an update: the version that worked, and a copy of all that the new one may change.

The link `layout.FALLBACK` is made once the copy is whole, and deleted once the update is kept or undone.
While it is there the table starts only for its trial, so after a power cut either can simply be done again.
"""

import itertools
import os

from companion.pi import installer, layout
from companion.pi.changes import Changes
from companion.pi.system import System

BEFORE = f"{layout.CARD_STATE}/before-update"
SET_ASIDE = f"{layout.CARD_STATE}/data-after-failed-update"


def is_kept(system: System) -> bool:
    return system.exists(layout.FALLBACK)


def _copy(changes: Changes, source: str, target: str) -> None:
    changes.run("cp", "--archive", "--remove-destination", "--no-target-directory", source, target)


def keep(changes: Changes) -> None:
    """Stops the table, so that the copy of its database is whole."""
    system = changes.system
    changes.run("systemctl", "stop", layout.SERVICE)
    changes.delete(BEFORE)
    for name, place in layout.SYSTEM_FILES.items():
        if text := system.read(place):
            changes.write(f"{BEFORE}/system/{name}", text)
    _copy(changes, os.path.dirname(layout.SETTINGS), f"{BEFORE}/settings")
    if system.exists(data := installer.data_folder(system)):
        _copy(changes, f"{data}/.", f"{BEFORE}/data")
    changes.link(layout.FALLBACK, os.readlink(system.path(layout.PROGRAM)))


def drop(changes: Changes) -> None:
    changes.delete(layout.FALLBACK)
    changes.delete(BEFORE)
    if changes.system.exists(SET_ASIDE):
        _hand_over_set_aside(changes)


def _hand_over_set_aside(changes: Changes) -> None:
    """In the data folder a host can see and delete it, and a person who is deleted leaves it too."""
    system, folder = changes.system, installer.data_folder(changes.system)
    for name in os.listdir(system.path(SET_ASIDE)):
        if not name.startswith("games.sqlite3"):
            changes.delete(f"{SET_ASIDE}/{name}")
    places = (f"{folder}/set-aside-{number}" for number in itertools.count(1))
    changes.run("mv", "--no-target-directory", SET_ASIDE, next(itertools.filterfalse(system.exists, places)))


def _restore_data(changes: Changes) -> None:
    """The new version may have changed the database into a form that the old one cannot read."""
    system, folder = changes.system, installer.data_folder(changes.system)
    if not system.exists(f"{BEFORE}/data"):
        return
    if not system.exists(f"{BEFORE}/is-set-aside"):
        changes.delete(SET_ASIDE)
        _copy(changes, f"{folder}/.", SET_ASIDE)
        changes.write(f"{BEFORE}/is-set-aside", "")
    # SQLite would play a log that the new version left behind into the old database.
    for name in set(os.listdir(system.path(folder))) - set(os.listdir(system.path(f"{BEFORE}/data"))):
        changes.delete(f"{folder}/{name}")
    _copy(changes, f"{BEFORE}/data", f"{folder}/.")


def go_back(changes: Changes) -> None:
    """Puts back the old program with its files, and leaves the table stopped until `drop`."""
    system = changes.system
    changes.run("systemctl", "stop", layout.SERVICE)
    changes.link(layout.PROGRAM, os.readlink(system.path(layout.FALLBACK)))
    for name, place in layout.SYSTEM_FILES.items():
        if text := system.read(f"{BEFORE}/system/{name}"):
            changes.write(place, text)
    _copy(changes, f"{BEFORE}/settings", os.path.dirname(layout.SETTINGS))
    _restore_data(changes)
    changes.delete(layout.UNFINISHED)
    changes.run("systemctl", "daemon-reload")
