"""The installed program: two venvs side by side, and a link that says which one is in use.

A new version is built in the venv that is not in use. The link moves only once that version has been tried
and is safely on the card, so a power cut leaves either the old program or the new one.
"""

import hashlib
import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from companion.errors import CompanionError
from companion.pi import layout
from companion.pi.changes import Changes
from companion.pi.system import System

SLOTS = ("a", "b")
FINGERPRINT = "source-fingerprint"
CHECKSUMS = "checksums"  # As sha256sum writes them, so that the launcher can check them without Python.
_VENV = ("/usr/bin/python3", "-m", "venv", "--system-site-packages")
_COMMAND = "from companion.cli import main\n\nraise SystemExit(main())\n"


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _checksums(folder: Path, paths: Iterable[Path]) -> str:
    return "".join(f"{_checksum(path)}  {path.relative_to(folder)}\n" for path in paths if path.is_file())


def _fingerprint(source: Path, paths: Iterable[Path]) -> str:
    own = (path for path in paths if not {"__pycache__", "node_modules"} & set(path.parts))
    return hashlib.sha256(os.fsencode(_checksums(source, own))).hexdigest()


def is_whole(system: System) -> bool:
    """Whether every file of the program in use is still as it was installed."""
    folder = system.path(layout.PROGRAM)
    listed = system.read(f"{layout.PROGRAM}/{CHECKSUMS}") or ""
    paths = (folder / line.partition("  ")[2] for line in listed.splitlines())
    try:
        return bool(listed) and _checksums(folder, paths) == listed
    except OSError:
        return False


def _why_it_cannot_start(system: System, folder: str) -> str | None:
    result = system.run(f"{folder}/bin/companion", "play", "--help")
    return result.cause if result.status else None


def is_usable(system: System) -> bool:
    """A new release of the OS brings a new Python, which cannot start even a program that is whole."""
    return is_whole(system) and not _why_it_cannot_start(system, layout.PROGRAM)


def spare_slot(system: System) -> str:
    """The venv that is not in use. After an update it holds the version before."""
    in_use = os.path.basename(os.path.realpath(system.path(layout.PROGRAM)))
    return next(slot for slot in SLOTS if slot != in_use)


def _keep_apts_pillow(system: System) -> str:
    """Left alone, pip takes the newest reportlab, and a Pillow of its own to suit that."""
    version = system.run("dpkg-query", "--show", "--showformat=${source:Upstream-Version}", "python3-pil")
    return f"pillow=={version.output.strip()}\n"


def _build_with_pip(changes: Changes, folder: str, *, requirement: str) -> None:
    changes.run(*_VENV, folder)
    changes.write(f"{folder}/constraints.txt", _keep_apts_pillow(changes.system))
    pip = (f"{folder}/bin/python", "-I", "-m", "pip", "install", "--no-cache-dir")
    changes.run(*pip, "--constraint", f"{folder}/constraints.txt", requirement)


def _build_by_copying(changes: Changes, folder: str, *, source: Path) -> None:
    """A pack is already laid out as site-packages, so it needs neither pip nor a network."""
    python = f"{folder}/bin/python"
    libraries = f"{folder}/lib/python{sys.version_info.major}.{sys.version_info.minor}/site-packages"
    changes.run(*_VENV, "--without-pip", folder)
    changes.run("cp", "--recursive", "--no-target-directory", str(source), libraries)
    changes.write(f"{folder}/bin/companion", f"#!{python}\n{_COMMAND}", mode=0o755)
    # The table may not write here, so it would otherwise compile every module again at each start.
    changes.run(python, "-I", "-m", "compileall", "-q", libraries)


def _put_to_use(changes: Changes, fingerprint: str, build: Callable[[Changes, str], None]) -> None:
    """Builds the program and moves the link to it, unless the one in use is the same and sound."""
    system = changes.system
    if system.read(f"{layout.PROGRAM}/{FINGERPRINT}") == f"{fingerprint}\n" and is_usable(system):
        return
    slot = spare_slot(system)
    folder = f"{layout.PROGRAMS}/{slot}"
    changes.delete(folder)
    build(changes, folder)
    if not changes.dry_run and (cause := _why_it_cannot_start(system, folder)):
        raise CompanionError(f"The new program does not start ({cause}), so it was not put to use.")
    changes.write(f"{folder}/{FINGERPRINT}", f"{fingerprint}\n")
    files = (path for path in sorted(system.path(folder).rglob("*")) if not path.is_symlink())
    changes.write(f"{folder}/{CHECKSUMS}", _checksums(system.path(folder), files))
    changes.link(layout.PROGRAM, slot)


def install(changes: Changes, clone: Path, *, piper: bool = False) -> None:
    folders = (clone / name for name in ("companion", "firmware", "hardware", "web"))
    paths = [clone / "pyproject.toml", *sorted(path for folder in folders for path in folder.rglob("*"))]
    fingerprint = _fingerprint(clone, paths) + ("+piper" if piper else "")
    requirement = f"{clone}[pi,piper]" if piper else f"{clone}[pi]"
    _put_to_use(changes, fingerprint, partial(_build_with_pip, requirement=requirement))


def install_unpacked(changes: Changes, source: Path) -> None:
    fingerprint = _fingerprint(source, sorted(source.rglob("*")))
    _put_to_use(changes, fingerprint, partial(_build_by_copying, source=source))


def delete_strays(changes: Changes) -> None:
    """The first release kept its one venv directly in the folder that now holds the two."""
    for name in changes.system.glob(f"{layout.PROGRAMS}/*"):
        if name not in (layout.PROGRAM, layout.FALLBACK) and os.path.basename(name) not in SLOTS:
            changes.delete(name)
