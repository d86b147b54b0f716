"""Puts a backup's files in the place of the table's own, so that a power cut leaves all of one or the other.

The new files are written into a draft folder. Renaming that folder is the moment of the restore. From then
on `finish_restore` swaps the files in, and if it is cut short, it carries on at the next start.
"""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from companion.base.reading import make_folder, move, write_whole
from companion.base.text import Phrase
from companion.devices import chosen_lights
from companion.errors import BadInput, CompanionError, cause_of
from companion.lights import ledmap
from companion.store import database
from companion.store.checked import Damaged
from companion.store.copies import PHONES_KEY, RESTORED_KEY, carry_over, write_from_backup
from companion.store.disk import FAILURES
from companion.store.store import Store

if TYPE_CHECKING:
    from companion.base.settings import Settings
    from companion.server.service.backup_file import Backup

BOARDS = "boards"
DRAFT, READY, _BEFORE = ".restore-draft", ".restore-ready", "before"


@contextmanager
def drafted(backup: "Backup", settings: "Settings") -> Iterator[Path]:
    """Gives a folder with the backup's files in it, which is deleted unless `make_ready` takes it."""
    draft = settings.data / DRAFT
    try:
        shutil.rmtree(draft, ignore_errors=True)
        make_folder(draft / BOARDS)
        write_from_backup(backup.games, draft / database.FILE_NAME)
        for name, text in backup.boards.items():
            write_whole(draft / BOARDS / f"{name}.toml", text)
        write_whole(draft / ledmap.FILE_NAME, json.dumps(backup.led_maps.to_json()).encode() + b"\n")
        chosen_lights.keep_lights(draft, backup.lights, over=settings)
        yield draft
    except database.NewerFormat:
        raise BadInput(Phrase("error.backup.newer")) from None
    except Damaged as error:
        raise BadInput(Phrase("error.backup.damaged")) from error
    except FAILURES as error:
        raise CompanionError(Phrase("error.backup.unwritable", cause=cause_of(error))) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def make_ready(draft: Path, closed: Store) -> None:
    """The phones that have joined this table stay joined, or the host would lock themselves out."""
    kept = {PHONES_KEY: closed.recall(PHONES_KEY, lambda phones: phones), RESTORED_KEY: os.urandom(4).hex()}
    carry_over(draft / database.FILE_NAME, kept, closed.version)
    move(draft, draft.with_name(READY))


def finish_restore(folder: Path) -> Path | None:
    """Gives the folder that now holds the table's former files, or None if no restore was waiting."""
    shutil.rmtree(folder / DRAFT, ignore_errors=True)
    ready = folder / READY
    if not os.path.isdir(ready):
        return None
    aside = None
    for name in (database.FILE_NAME, BOARDS, ledmap.FILE_NAME, chosen_lights.FILE_NAME):
        if (ready / name).exists():
            make_folder(ready / _BEFORE)
            files = database.files_of(folder / name)  # Only a database has the first two.
            if os.path.lexists(ready / _BEFORE / name):  # The table has run on since an attempt that failed.
                database.set_aside(files, "set-aside")
            for old in filter(os.path.lexists, files):
                move(old, ready / _BEFORE / old.name)
            move(ready / name, folder / name)
    if (ready / _BEFORE).exists():
        aside = next(path for n in count(1) if not os.path.lexists(path := folder / f"before-restore-{n}"))
        move(ready / _BEFORE, aside)
    shutil.rmtree(ready)
    return aside
