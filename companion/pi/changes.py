"""Every change that an install or a removal makes goes through here.

So a dry run cannot miss one, and each change is on the card before the next begins.
"""

import difflib
import os
import shlex
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from companion.errors import CompanionError
from companion.pi import layout
from companion.pi.system import System


class CommandFailed(CompanionError):
    """Its message quotes the command, which helps only somebody at a terminal."""


@dataclass
class Changes:
    system: System
    dry_run: bool = False
    say: Callable[[str], None] = print
    mark: str = layout.UNFINISHED  # This file is there from the first change until the last.
    count: int = 0
    resumed: bool = False  # Whether an earlier run was cut short.
    _written: dict[str, str] = field(default_factory=dict)  # So that a dry run lists each only once.

    @contextmanager
    def as_one_job(self) -> Iterator[None]:
        """Keeps a second install out, and clears the mark of unfinished work if all goes well."""
        self.resumed = self.system.exists(self.mark)
        if self.dry_run:
            yield
            return
        import fcntl  # Windows has none, and can still ask for --help.

        lock = os.open(self.system.path("/etc"), os.O_RDONLY)  # Locking a folder leaves no file behind.
        try:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise CompanionError("Another install is running: wait until it has finished.") from None
            yield
            if self.resumed or self.count:
                self.system.path(self.mark).unlink(missing_ok=True)
                self._flush()
        finally:
            os.close(lock)

    def _flush(self) -> None:
        """pip and most other programs leave their files in memory, where a power cut would empty them."""
        result = self.system.run("sync", aloud=True)
        if result.status != 0:
            raise CompanionError(f"The card cannot be written ({result.cause}).")

    def _begin(self, what: str) -> bool:
        """Announces a change, and says whether to make it."""
        if not (self.count or self.dry_run):
            self.system.write(self.mark, "")
        self.count += 1
        self.say(f"Would {what}" if self.dry_run else f"{what[0].upper()}{what[1:]}")
        return not self.dry_run

    def run(self, *words: str) -> None:
        if self._begin(f"run: {shlex.join(words)}"):
            result = self.system.run(*words, aloud=True)
            if result.status != 0:
                raise CommandFailed(
                    f"'{shlex.join(words)}' failed ({result.cause}); mend that, then try again."
                )
            self._flush()

    def link(self, name: str, target: str) -> None:
        """Points a symbolic link at `target` in one step, so that it is never missing."""
        if self._begin(f"link {name} to {target}"):
            draft = self.system.path(f"{name}.new")
            draft.unlink(missing_ok=True)
            draft.symlink_to(target)
            draft.replace(self.system.path(name))
            self._flush()

    def write(self, name: str, text: str, mode: int = 0o644) -> bool:
        """True if the file differed."""
        if self._written.get(name) == text or self._holds(name, text):
            return False
        self._written[name] = text
        if self._begin(f"write {name}"):
            self.system.write(name, text, mode)
        return True

    def _holds(self, name: str, text: str) -> bool:
        try:
            return self.system.read(name) == text
        except CompanionError:
            return False  # A dry run without sudo cannot see into polkit's folder.

    def edit(self, name: str, text: str) -> bool:
        """For a file that is not ours: also shows the lines that change."""
        before = self.system.read(name) or ""
        if not self.write(name, text):
            return False
        for line in difflib.ndiff(before.splitlines(), text.splitlines()):
            if line[0] in "+-":
                self.say(f"    {line}")
        return True

    def delete(self, name: str) -> None:
        path = self.system.path(name)
        self._written.pop(name, None)
        if os.path.lexists(path) and self._begin(f"delete {name}"):
            try:
                if path.is_dir() and not path.is_symlink():
                    shutil.rmtree(path)
                else:
                    path.unlink()
            except OSError as error:
                raise CompanionError(f"{name} cannot be deleted ({error.strerror}).") from error
            self._flush()
