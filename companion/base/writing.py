"""Writes and moves files so that a power cut leaves each one whole."""

import os
from contextlib import ExitStack, suppress
from pathlib import Path

from companion.base.text import Phrase
from companion.errors import CompanionError, cause_of


def flush(*paths: Path) -> None:
    """Waits until these files, or the names in these folders, are on the disk. Windows cannot do that."""
    for path in paths if os.name == "posix" else ():
        try:
            descriptor = os.open(path, os.O_RDONLY)
        except (FileNotFoundError, PermissionError):
            continue  # A file may be set aside for the very reason that it cannot be opened.
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def make_folder(folder: Path) -> None:
    """Makes a folder and its parents, so that a power cut cannot lose them along with what is put there."""
    missing = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    flush(*(path.parent for path in missing))


def move(source: Path, target: Path) -> None:
    """Renames a file whose contents are on the disk, so that a power cut cannot empty the target.

    FAT, the format of a Pi's boot partition, writes the target's entry only when the file itself is flushed.
    Until then the entry points at the old contents, which stay in place for as long as they are held open.
    """
    with ExitStack() as held:
        if os.name == "posix":
            with suppress(OSError):
                held.callback(os.close, os.open(target, os.O_RDONLY | os.O_NONBLOCK))
        source.replace(target)
        flush(*{source.parent, target.parent}, target)


def write_whole(path: Path, data: bytes, *, private: bool = False, executable: bool = False) -> None:
    """Replaces a file so that a power cut leaves the old one or the new one."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.new")
    try:
        make_folder(path.parent)
        try:
            draft.unlink(missing_ok=True)  # One left by a power cut would keep its mode.
            draft.touch((0o777 if executable else 0o666) & (0o700 if private else 0o777))
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            move(draft, path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CompanionError(
            Phrase("error.file.unwritable", path=str(path), cause=cause_of(error))
        ) from error
