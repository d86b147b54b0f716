"""One table to a data folder. The system lets go of the lock when a table dies, so none is left stale."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from companion.base.writing import make_folder
from companion.errors import CompanionError

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


def _take(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:  # A file system with no locks is no reason not to play.
        pass
    return True


class FolderLock:
    """A table that is turned away touches the lock file, so that the running one can say so too."""

    def __init__(self, folder: Path) -> None:
        self._descriptor: int | None = None
        if any(os.path.exists(each) and not os.path.isdir(each) for each in (folder, *folder.parents)):
            raise CompanionError(f"The data folder cannot be {folder}, since a file is in its place.")
        self._path = folder / "table.lock"
        self._hold()

    def _hold(self) -> None:
        path, folder = self._path, self._path.parent
        try:
            make_folder(folder)
            self._descriptor = os.open(path, os.O_RDONLY | os.O_CREAT, 0o600)
        except OSError:
            return  # The store finds the same fault, and reports it.
        if not _take(self._descriptor):
            with suppress(OSError):
                os.utime(path)
            self.close()
            raise CompanionError(
                f"Another table is already using the data folder {folder}; stop it, or choose another --data."
            )
        self._touched = os.fstat(self._descriptor).st_mtime_ns

    def was_tried(self) -> bool:
        """Whether another table has been turned away since the last call."""
        if self._descriptor is None:
            return False
        if os.fstat(self._descriptor).st_nlink == 0:  # The file was removed, perhaps with the whole folder.
            self.close()
            with suppress(CompanionError):
                self._hold()
            return False
        before, self._touched = self._touched, os.fstat(self._descriptor).st_mtime_ns
        return before != self._touched

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
