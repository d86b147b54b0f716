"""Puts a backup's files in the place of the table's own, so that a power cut leaves all of one or the other.

The new files are made ready in a folder of their own. Renaming that folder is the moment of the restore. From
then on `finish_restore` swaps the files in, and if it is cut short, it carries on at the next start.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from companion.base.health import Health
from companion.base.refusals import Missing, Refusal
from companion.base.text import Phrase
from companion.base.writing import make_folder, move
from companion.devices import chosen_lights
from companion.errors import BadInput, CompanionError, cause_of
from companion.lights import ledmap
from companion.server.service.backup_choices import (
    BEFORE,
    give_hardware_back,
    take_hardware,
    take_preferences,
)
from companion.server.service.backup_file import BOARDS, SCRATCH, unpack_backup
from companion.server.table_parts import TableParts
from companion.store import database, set_aside
from companion.store.checked import Damaged
from companion.store.copies import carry_over, check_and_migrate
from companion.store.disk import FAILURES
from companion.store.store import Store

DRAFT, READY = ".restore-draft", ".restore-ready"
_MOST_NAMED = 10


class Draft(NamedTuple):
    """A folder of files that are fit to take the place of the table's, and what had to be left out of it."""

    folder: Path
    not_taken: list[Phrase]


def some_of(names: list[str]) -> str:
    """The first few names, and how many there are in all.

    >>> some_of(list("abcdefghijkl"))
    'a, b, c, d, e, f, g, h, i, j … (12)'
    """
    return ", ".join(names[:_MOST_NAMED]) + (f" … ({len(names)})" if len(names) > _MOST_NAMED else "")


@contextmanager
def _in_plain_words() -> Iterator[None]:
    """Turns the errors of the store and the disk into sentences about the backup."""
    try:
        yield
    except database.NewerFormat:
        raise BadInput(Phrase("error.backup.newer")) from None
    except Damaged as error:
        raise BadInput(Phrase("error.backup.damaged")) from error
    except (BadInput, Refusal):
        raise
    except FAILURES as error:
        raise CompanionError(Phrase("error.backup.unwritable", cause=cause_of(error))) from error


@contextmanager
def from_backup(file: IO[bytes], parts: TableParts) -> Iterator[Draft]:
    """Unpacks and checks a backup. Its folder is deleted afterwards, unless `make_ready` has taken it."""
    folder = parts.settings.data / DRAFT
    try:
        with _in_plain_words():
            shutil.rmtree(folder, ignore_errors=True)
            make_folder(folder / BOARDS)
            choices, left_out = unpack_backup(file, folder)
            check_and_migrate(folder / database.FILE_NAME)
            not_taken = [
                *take_hardware(folder, choices.lights, choices.led_maps, parts),
                *take_preferences(folder, choices.preferences, parts),
            ]
            if left_out:
                not_taken.append(Phrase("backup.not_taken.files", names=some_of(left_out)))
            yield Draft(folder, not_taken)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def from_before_restore(name: str, parts: TableParts) -> Iterator[Draft]:
    """Checks what an earlier restore has set aside. It is not copied, so going back needs no room."""
    folder = set_aside.find(parts.settings.data, name)
    if not (name.startswith(set_aside.BEFORE_RESTORE) and (folder / database.FILE_NAME).exists()):
        raise Missing("no_such_set_aside")
    with _in_plain_words():
        check_and_migrate(folder / database.FILE_NAME)
        make_folder(folder / BOARDS)
        if give_hardware_back(folder, parts):
            yield Draft(folder, [])
            return
        settings = parts.lights.settings
        if (folder / chosen_lights.FILE_NAME).exists():
            with suppress(BadInput):
                settings = chosen_lights.with_kept_lights(parts.settings, folder, parts.flagged)
        lights, wiring = chosen_lights.lights_of(settings), ledmap.LedMaps(folder, Health()).wiring
        yield Draft(folder, list(take_hardware(folder, lights, wiring, parts)))


def make_ready(draft: Draft, closed: Store) -> None:
    """From here on the restore will happen. Phones that have joined stay joined, so the host keeps access."""
    carry_over(draft.folder / database.FILE_NAME, closed.tables_own_values(), closed.version)
    move(draft.folder, draft.folder.with_name(READY))


def finish_restore(folder: Path) -> Path | None:
    """Gives the folder that now holds the table's former files, or None if no restore was waiting."""
    shutil.rmtree(folder / DRAFT, ignore_errors=True)
    for unfinished in folder.glob(f"{SCRATCH}*"):
        with suppress(OSError):
            unfinished.unlink()
    ready = folder / READY
    if not os.path.isdir(ready):
        return None
    aside = None
    for name in (database.FILE_NAME, BOARDS, ledmap.FILE_NAME, chosen_lights.FILE_NAME):
        if (ready / name).exists():
            make_folder(ready / BEFORE)
            files = database.files_of(folder / name)  # Only a database has the first two.
            if os.path.lexists(ready / BEFORE / name):  # The table has run on since an attempt that failed.
                database.set_aside(files, "set-aside")
            for old in filter(os.path.lexists, files):
                move(old, ready / BEFORE / old.name)
            if (ready / name).is_file() and not (ready / name).stat().st_size:  # The table is to have none.
                (ready / name).unlink()
            else:
                move(ready / name, folder / name)
    if (ready / BEFORE).exists():
        move(ready / BEFORE, aside := database.next_folder(folder, set_aside.BEFORE_RESTORE))
    shutil.rmtree(ready)
    return aside
