"""A backup: a zip file of the database, the folder of boards, and `backup.json` for the lights and settings.

It is written and read a piece at a time. Large files wait in the data folder, because a Pi's temporary folder
may be in memory.
"""

import errno
import io
import json
import os
import shutil
import struct
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from werkzeug.security import safe_join

from companion.base.reading import parse_json
from companion.base.text import Phrase
from companion.base.writing import flush, write_whole
from companion.boards.library import slug_of
from companion.devices.chosen_lights import Lights, parse_lights
from companion.errors import BadInput, CompanionError, cause_of
from companion.lights import wiring
from companion.store import database
from companion.store.checked import Damaged, field, of_kind, optional
from companion.store.disk import FAILURES
from companion.store.store import Store

FORMAT = "companion-backup"
FORMAT_VERSION = 2
CONTENTS, BOARDS = "backup.json", "boards"
SCRATCH = ".backup-draft"
IN_MEMORY_BYTES = 8 * 2**20
"""If the disk is full or read-only, a backup up to this size is made in memory. It is most wanted then."""
SPARE_BYTES = 8 * 2**20
"""This much of the disk is always left free, for the game that is being played."""
MOST_FILES = 10_000
_MOST_NAMED = 1000
_PIECE_BYTES = 64 * 1024
_LARGEST_IN_MEMORY = 8 * 2**20  # Of `backup.json`, and of the zip file's own list of its members.
_ZIP_START, _ZIP_END = b"PK\x03\x04", b"PK\x05\x06"
_NAME_AT = 30  # Where a zip file has the name of its first member.
_MADE_ON_WINDOWS, _NAME_IS_UTF8 = 0, 0x800
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, KeyError)


class Choices(NamedTuple):
    """What a table was set to. A backup of version 1 has its `preferences` only in its database."""

    lights: Lights
    led_maps: wiring.Wiring
    preferences: Mapping[str, object] | None


class Plan(NamedTuple):
    """The files of `boards/` by their names in the backup, the names of any left out, and its size."""

    boards: dict[str, Path]
    left_out: list[str]
    size: int


def free_bytes(data: Path) -> int:
    try:
        return max(0, shutil.disk_usage(data).free - SPARE_BYTES)
    except OSError:
        return 0


def _check_room(data: Path, needed: int, key: str) -> None:
    if needed > (free := free_bytes(data)):
        raise BadInput(Phrase(key, needed=needed // 2**20 + 1, free=free // 2**20))


def plan_backup(data: Path) -> Plan:
    """Refuses at once if the disk has no room to make the backup."""
    boards: dict[str, Path] = {}
    left_out = []
    for path, can_be_read in _walk(data / BOARDS):
        # A name from an old Windows drive may not be UTF-8, and a zip file's must be.
        name = "/".join(map(_legible, path.relative_to(data).parts))
        if can_be_read and name not in boards and len(boards) < MOST_FILES:
            boards[name] = path
        else:
            left_out.append(name)
    database_bytes = sum(map(_size, database.files_of(data / database.FILE_NAME)))
    boards_bytes = sum(map(_size, boards.values()))
    if database_bytes + boards_bytes > IN_MEMORY_BYTES:
        # The database is copied, and then packs to under a quarter of its size.
        _check_room(data, database_bytes * 5 // 4 + boards_bytes, "error.backup.no_room_to_make")
    return Plan(boards, left_out, database_bytes + boards_bytes)


def _walk(folder: Path) -> Iterator[tuple[Path, bool]]:
    """Everything in a folder, and whether it can be read. A link to a folder is not followed."""
    try:
        paths = sorted(folder.iterdir())
    except FileNotFoundError:
        return
    except OSError:
        yield folder, False
        return
    for path in paths:
        is_folder = os.path.isdir(path) and not path.is_symlink()
        yield path, is_folder or (os.path.isfile(path) and os.access(path, os.R_OK))
        if is_folder:
            yield from _walk(path)


def _legible(name: str) -> str:
    raw = os.fsencode(name)
    with suppress(UnicodeDecodeError):
        return raw.decode()
    return raw.decode("cp1252", errors="replace")


def _size(path: Path) -> int:
    return path.stat().st_size if os.path.isfile(path) else 0


def write_backup(
    data: Path, store: Store, choices: Choices, is_unwanted: Callable[[], bool]
) -> tuple[IO[bytes], list[str]]:
    """Gives the backup as an open file that goes when it is closed, and the names of what is not in it."""
    plan = plan_backup(data)
    write = partial(_write, store=store, choices=choices, plan=plan, is_unwanted=is_unwanted)
    try:
        try:
            return write(tempfile.TemporaryFile(dir=data), data / SCRATCH), plan.left_out
        except FAILURES:
            if plan.size > IN_MEMORY_BYTES:
                raise
            return write(io.BytesIO(), None), plan.left_out
    except FAILURES as error:
        raise CompanionError(Phrase("error.backup.not_made", cause=cause_of(error))) from error


def _write(
    file: IO[bytes],
    scratch: Path | None,
    store: Store,
    choices: Choices,
    plan: Plan,
    is_unwanted: Callable[[], bool],
) -> IO[bytes]:
    def pack(source: IO[bytes], name: str) -> None:
        with archive.open(name, "w", force_zip64=plan.size > 2**30) as member:
            while piece := source.read(_PIECE_BYTES):
                if is_unwanted():
                    raise InterruptedError(errno.EINTR, "it was interrupted")
                member.write(piece)

    contents = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "led_maps": choices.led_maps.to_json(),
        "lights": choices.lights._asdict(),
        "preferences": choices.preferences,
        "left_out": plan.left_out[:_MOST_NAMED],
    }
    with ExitStack() as on_failure:
        on_failure.enter_context(file)
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(CONTENTS, json.dumps(contents))
            with store.copy(scratch, is_unwanted) as games:
                pack(games, database.FILE_NAME)
            for name, path in plan.boards.items():
                with suppress(FileNotFoundError):  # It has just been removed.
                    if path.is_dir():
                        archive.mkdir(name)
                    else:
                        with path.open("rb") as board:
                            pack(board, name)
        on_failure.pop_all()
    return file


def unpack_backup(file: IO[bytes], draft: Path) -> tuple[Choices, list[str]]:
    """Writes a backup's database and boards into `draft`, and gives its choices and the files that it lacks.

    It refuses a file that is foreign, newer or too large for the disk. Bad contents raise `Damaged`.
    """
    start = file.read(_NAME_AT + len(CONTENTS))
    looks_ours = start.startswith(_ZIP_START) and start.endswith(CONTENTS.encode())
    try:
        with _opened(file) as archive:
            members = _members(archive)
            looks_ours = looks_ours or CONTENTS in members
            values = _parse_contents(archive, members[CONTENTS])
            choices, lacked = _parse_choices(values), of_kind(values.get("left_out", []), list)
            left_out = [str(name).encode(errors="replace").decode() for name in lacked]
            wanted = {name: each for name, each in members.items() if name.startswith(f"{BOARDS}/")}
            games = members[database.FILE_NAME]
            needed = sum(each.file_size for each in (games, *wanted.values()))
            _check_room(draft, needed, "error.backup.no_room_to_restore")
            (draft / database.FILE_NAME).touch(0o600)
            with _reading(archive, games) as source, (draft / database.FILE_NAME).open("wb") as target:
                shutil.copyfileobj(source, target)
            left_out += [name for name, each in wanted.items() if not _unpack(archive, each, draft, name)]
    except _ZIP_ERRORS as error:
        raise BadInput(Phrase("error.backup.damaged" if looks_ours else "error.backup.foreign")) from error
    for name, text in of_kind(values.get("boards", {}), dict).items():  # Version 1 has its boards in here.
        write_whole(draft / BOARDS / f"{slug_of(name)}.toml", of_kind(text, str).encode(errors="replace"))
    flush(*draft.rglob("*"), draft)
    return choices, left_out


def _opened(file: IO[bytes]) -> zipfile.ZipFile:
    """Opening a zip file makes an object for each member, so the length of their list is looked at first."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - 2**16))
    _, found, end = file.read().rpartition(_ZIP_END)
    if not found or len(end) < 12 or struct.unpack_from("<I", end, 8)[0] > _LARGEST_IN_MEMORY:
        raise zipfile.BadZipFile("It has no list of members, or too long a one.")
    archive = zipfile.ZipFile(file)
    if any(member.header_offset < 0 for member in archive.infolist()):
        raise zipfile.BadZipFile("Its beginning is missing.")
    return archive


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """The members by their names within the backup, which lies in a folder if someone has zipped it again."""
    members = {_name_of(member): member for member in archive.infolist()}
    places = [name.removesuffix(CONTENTS) for name in members if name.rpartition("/")[2] == CONTENTS]
    top = min(places, key=len, default="")
    return {name.removeprefix(top): member for name, member in members.items() if name.startswith(top)}


def _name_of(member: zipfile.ZipInfo) -> str:
    """A Mac writes UTF-8 without saying so, and Windows may write backslashes."""
    name = member.filename
    if not member.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/") if member.create_system == _MADE_ON_WINDOWS else name


def _reading(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadInput(Phrase("error.backup.odd_zip"))  # Python unpacks the others without a bound on memory.
    return archive.open(member)


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, draft: Path, name: str) -> bool:
    """False if the name leads out of the boards' folder, is taken, or is one that this disk cannot have."""
    if (joined := safe_join(str(draft / BOARDS), name.removeprefix(f"{BOARDS}/"))) is None:
        return False
    path, is_folder = Path(joined), name.endswith("/")
    try:
        (path if is_folder else path.parent).mkdir(parents=True, exist_ok=True)
        if is_folder:
            return True
        target = path.open("xb")
    except OSError:
        return False
    with target, _reading(archive, member) as source:
        shutil.copyfileobj(source, target)
    return True


def _parse_contents(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Mapping[str, object]:
    if member.file_size > _LARGEST_IN_MEMORY:
        raise Damaged(f"{CONTENTS} is too large")
    with _reading(archive, member) as stream:
        text = stream.read(member.file_size + 1).decode()
    try:
        values = parse_json(text)
    except BadInput as error:
        raise Damaged(str(error)) from error
    if not isinstance(values, dict) or values.get("format") != FORMAT:
        raise BadInput(Phrase("error.backup.foreign"))
    if (version := field(values, "version", int)) < 1:
        raise Damaged(f"there is no version {version}")
    maps = values.get("led_maps")
    maps_version = wiring.version_of(maps) if isinstance(maps, dict) else None
    if version > FORMAT_VERSION or (type(maps_version) is int and maps_version > wiring.FORMAT_VERSION):
        raise BadInput(Phrase("error.backup.newer"))
    return values


def _parse_choices(values: Mapping[str, object]) -> Choices:
    try:
        lights, led_maps = parse_lights(values.get("lights")), wiring.parse_wiring(values.get("led_maps"))
    except BadInput as error:
        raise Damaged(str(error)) from error
    return Choices(lights, led_maps, optional(values, "preferences", dict))
