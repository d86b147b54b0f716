"""The pack: one zip file with the program and the Python libraries that it needs.

The libraries are taken from the running environment, so making a pack needs no network. Their compiled
parts are left out, which makes the pack the same for every Pi, whichever computer made it.
"""

import io
import re
import tomllib
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path, PurePath

import companion
from companion.base.shipped_files import shipped
from companion.base.text import Phrase
from companion.errors import CompanionError
from companion.pi.installer import find_clone

FORMAT_VERSION = 1
VERSION_FILE = "pack-version"
MAIN = b"from companion.pi.card.service import main\n\nraise SystemExit(main())\n"

# Pillow is compiled, so the Pi takes it from apt. colorzero asks for setuptools, and never uses it.
NOT_PACKED = {"pillow", "setuptools"}
# The libraries that have compiled parts use them only for speed, and carry the same code in Python.
_COMPILED = (".pyc", ".so", ".pyd", ".dll", ".dylib")
# These tell of the builder's own computer, or list files that were left out.
_PRIVATE = {"direct_url.json", "INSTALLER", "RECORD", "REQUESTED"}

Files = dict[str, bytes]


def zipped(files: Files) -> bytes:
    """The same files always give the same bytes."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # An ordinary Unix file.
            writer.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _is_wanted(path: PurePath) -> bool:
    clutter = ("__pycache__", "node_modules", "docs")  # uniseg ships 10 MB of its manual.
    is_clutter = any(part.startswith(".") or part in clutter for part in path.parts)
    return not (is_clutter or path.is_absolute() or path.suffix in _COMPILED or path.name in _PRIVATE)


def _folder(folder: Path, name: str) -> Files:
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {f"{name}/{path.as_posix()}": (folder / path).read_bytes() for path in paths if _is_wanted(path)}


def _own_requirements() -> list[str]:
    if clone := find_clone():
        project = tomllib.loads((clone / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        return list(project["dependencies"])
    return metadata.requires("companion") or []


def _names(requirements: Iterable[str]) -> Iterator[str]:
    """Those with a condition are left out: they are for extras, for Windows or for an older Python."""
    for requirement in requirements:
        if ";" not in requirement:
            yield re.split(r"[^\w.-]", requirement)[0].lower().replace("-", "_")


def libraries(requirements: Iterable[str]) -> dict[str, metadata.Distribution]:
    """The installed libraries that these requirements name, with all that those need in turn."""
    found: dict[str, metadata.Distribution] = {}
    waiting = list(_names(requirements))
    while waiting:
        name = waiting.pop()
        if name not in found and name not in NOT_PACKED:
            try:
                found[name] = metadata.distribution(name)
            except metadata.PackageNotFoundError:
                raise CompanionError(Phrase("error.card.library", name=name)) from None
            waiting += _names(found[name].requires or ())
    return found


def _library_files(name: str, library: metadata.Distribution) -> Files:
    if library.read_text("RECORD"):
        paths = (path for path in library.files or () if _is_wanted(path))
        return {path.as_posix(): Path(path.locate()).read_bytes() for path in paths}
    # A library from apt comes with no list of its files.
    files: Files = {}
    for package in (library.read_text("top_level.txt") or name).split():
        files |= _folder(Path(str(library.locate_file(package))), package)
    about = {
        "METADATA": library.read_text("METADATA") or library.read_text("PKG-INFO"),
        "entry_points.txt": library.read_text("entry_points.txt"),
    }
    folder = f"{name}-{library.version}.dist-info"
    return files | {f"{folder}/{file}": text.encode() for file, text in about.items() if text}


def contents() -> Files:
    """Laid out as in site-packages, so that the Pi has only to copy them there."""
    requirements = [each for each in _own_requirements() if ";" not in each]
    files = _folder(Path(companion.__file__).parent, "companion")
    for folder in ("web", "firmware", "hardware"):
        files |= _folder(shipped(folder), f"companion/shipped/{folder}")
    for name, library in libraries(requirements).items():
        files |= _library_files(name, library)
    about = ["Metadata-Version: 2.1", "Name: companion", f"Version: {companion.__version__}"]
    about += [f"Requires-Dist: {each}" for each in requirements]
    return files | {
        f"companion-{companion.__version__}.dist-info/METADATA": "\n".join([*about, ""]).encode(),
        VERSION_FILE: f"{FORMAT_VERSION}\n".encode(),
        "__main__.py": MAIN,
    }


def unpack(pack: Path, folder: Path) -> None:
    """Every file in a zip has a checksum, so a pack that was copied badly is found out here."""
    try:
        with zipfile.ZipFile(pack) as archive:
            if int(archive.read(VERSION_FILE)) > FORMAT_VERSION:
                raise CompanionError(f"{pack.name} is in a newer format than this table can read.")
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError):
        raise CompanionError(
            f"{pack.name} is damaged or was not copied whole: copy it again, and eject the card properly."
        ) from None
