"""The machine's files, accounts and programs, behind one door so that tests can put a fake tree there."""

import os
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from companion.base.writing import write_whole
from companion.errors import CompanionError

NOT_FOUND = 127


class Result(NamedTuple):
    status: int
    output: str = ""
    errors: str = ""

    @property
    def cause(self) -> str:
        """Why the program failed, in its own last words."""
        lines = (self.errors.strip() or self.output.strip()).splitlines()
        return lines[-1].strip().rstrip(".") if lines else f"exit status {self.status}"


def run_program(words: Sequence[str], aloud: bool) -> Result:
    """With `aloud`, the program writes to the terminal and may take as long as it needs."""
    try:
        done = subprocess.run(
            words,
            stdin=subprocess.DEVNULL,
            capture_output=not aloud,
            text=True,
            errors="replace",
            timeout=None if aloud else 120,
            umask=0o022,
            env={**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "", "DEBIAN_FRONTEND": "noninteractive"},
        )
    except OSError as error:
        return Result(NOT_FOUND, errors=f"{words[0]} cannot be run: {error.strerror}")
    except subprocess.TimeoutExpired:
        return Result(1, errors=f"{words[0]} did not answer")
    return Result(done.returncode, done.stdout or "", done.stderr or "")


class Account(NamedTuple):
    name: str
    uid: int
    gid: int


class Group(NamedTuple):
    name: str
    gid: int
    members: tuple[str, ...]


class Ownership(NamedTuple):
    uid: int
    gid: int
    mode: int


def _own_uid() -> int:
    return os.geteuid() if hasattr(os, "geteuid") else -1


@dataclass(frozen=True)
class System:
    """Paths are given as they are on the Pi, such as "/etc/group"."""

    root: Path = Path("/")
    runner: Callable[[Sequence[str], bool], Result] = run_program
    uid: int = field(default_factory=_own_uid)

    def path(self, name: str | Path) -> Path:
        return self.root / str(name).lstrip("/")

    def exists(self, name: str | Path) -> bool:
        return os.path.exists(self.path(name))

    def ownership(self, name: str | Path) -> Ownership | None:
        try:
            status = self.path(name).stat()
        except OSError:
            return None
        return Ownership(status.st_uid, status.st_gid, status.st_mode & 0o777)

    def allows(self, account: Account, name: str | Path, wanted: int) -> bool:
        """Whether the file's mode gives the account all of `wanted`, such as os.R_OK | os.W_OK."""
        file = self.ownership(name)
        if file is None or account.uid == 0:
            return file is not None
        gids = {
            account.gid,
            *(group.gid for group in self.groups().values() if account.name in group.members),
        }
        shift = 6 if file.uid == account.uid else 3 if file.gid in gids else 0
        return file.mode >> shift & wanted == wanted

    def is_read_only(self, name: str | Path) -> bool:
        return hasattr(os, "statvfs") and bool(os.statvfs(self.path(name)).f_flag & os.ST_RDONLY)

    def read(self, name: str) -> str | None:
        """None for a missing file. Odd bytes and line ends survive, so an edit changes nothing else."""
        try:
            return self.path(name).read_bytes().decode(errors="surrogateescape")
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise CompanionError(f"{name} cannot be read ({error.strerror}).") from error

    def write(self, name: str, text: str, mode: int = 0o644) -> None:
        """Whole or not at all. A secret is never readable by others, not even for a moment."""
        before = os.umask(0o022)
        try:
            data = text.encode(errors="surrogateescape")
            write_whole(self.path(name), data, private=not mode & 0o044, executable=bool(mode & 0o100))
        finally:
            os.umask(before)

    def glob(self, pattern: str) -> list[str]:
        found = self.root.glob(pattern.lstrip("/"))
        return sorted(f"/{path.relative_to(self.root).as_posix()}" for path in found)

    def run(self, *words: str, aloud: bool = False) -> Result:
        return self.runner(words, aloud)

    def _rows(self, name: str) -> list[list[str]]:
        rows = [line.split(":") for line in (self.read(name) or "").splitlines()]
        return [row for row in rows if len(row) >= 4 and row[2].isdecimal()]

    def accounts(self) -> dict[str, Account]:
        rows = self._rows("/etc/passwd")
        return {row[0]: Account(row[0], int(row[2]), int(row[3])) for row in rows if row[3].isdecimal()}

    def groups(self) -> dict[str, Group]:
        rows = self._rows("/etc/group")
        return {row[0]: Group(row[0], int(row[2]), tuple(filter(None, row[3].split(",")))) for row in rows}

    def local_name(self) -> str:
        """The name that Avahi announces."""
        return f"{(self.read('/etc/hostname') or 'raspberrypi').strip().split('.')[0]}.local"
