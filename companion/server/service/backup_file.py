"""A backup: one zip file that holds the database, and a JSON file with the boards, LED maps and lights.

No name in a backup is ever used as a path. Its two members are read by their fixed names.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import IO, NamedTuple

from companion.base.reading import parse_json
from companion.base.text import Phrase
from companion.boards.library import MAX_BOARDS, BoardLibrary, slug_of
from companion.devices.chosen_lights import Lights, lights_of, parse_lights
from companion.errors import BadInput, CompanionError
from companion.lights import wiring
from companion.pi.offers import check_offered
from companion.server.requests import MAX_BACKUP_BYTES
from companion.server.table_parts import TableParts
from companion.store import database

FORMAT = "companion-backup"
FORMAT_VERSION = 1
CONTENTS = "backup.json"
_LARGEST = {CONTENTS: 8 * 2**20, database.FILE_NAME: 64 * 2**20}  # Unpacked. A Pi Zero has 512 MB.
_ZIP_START, _ZIP_LISTING = b"PK\x03\x04", b"PK\x01\x02"
_NAME_AT = 30  # Where a zip file has the name of its first member.
_MOST_MEMBERS = 100
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, KeyError)


class Backup(NamedTuple):
    """`boards` has the text of each of the family's boards, under a name that is safe as a file's."""

    games: bytes
    boards: Mapping[str, bytes]
    led_maps: wiring.Wiring
    lights: Lights


def _own_boards(library: BoardLibrary) -> dict[str, str]:
    """A board with a mistake in it is the family's work too."""
    texts = {}
    for slug in library.own_slugs():
        with suppress(CompanionError):
            texts[slug] = library.source(slug)
    return texts


def make_backup(parts: TableParts) -> bytes:
    contents = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "boards": _own_boards(parts.library),
        "led_maps": parts.led_maps.wiring.to_json(),
        "lights": lights_of(parts.lights.settings)._asdict(),
    }
    members = {CONTENTS: json.dumps(contents, indent=1).encode(), database.FILE_NAME: parts.store.copy()}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    if file.tell() >= MAX_BACKUP_BYTES or any(len(members[name]) > most for name, most in _LARGEST.items()):
        raise CompanionError(Phrase("error.backup.cannot_hold"))  # Better now than on the day it is needed.
    return file.getvalue()


def read_backup(file: IO[bytes]) -> Backup:
    """Refuses a file that is foreign, damaged, newer or too large, and says which."""
    content = file.read()
    looks_ours = content.startswith(_ZIP_START) and content.startswith(CONTENTS.encode(), _NAME_AT)
    try:
        # Opening a zip file makes an object for each member that it lists, and it could list a million.
        if content.count(_ZIP_LISTING) > _MOST_MEMBERS:
            raise zipfile.BadZipFile("It lists too many members.")
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            looks_ours = looks_ours or CONTENTS in archive.namelist()
            values = _parse_contents(_member(archive, CONTENTS))
            games = _member(archive, database.FILE_NAME)
    except _ZIP_ERRORS as error:
        raise BadInput(Phrase("error.backup.damaged" if looks_ours else "error.backup.foreign")) from error
    try:
        led_maps, lights = wiring.parse_wiring(values.get("led_maps")), parse_lights(values.get("lights"))
        return Backup(games, _parse_boards(values.get("boards")), led_maps, lights)
    except BadInput as error:
        raise BadInput(Phrase("error.backup.damaged")) from error


def with_usable_lights(backup: Backup, parts: TableParts) -> Backup:
    """The table keeps its own lights unless a phone could have chosen the backup's."""
    try:
        check_offered(backup.lights, parts.system, parts.lights)
    except BadInput:
        return backup._replace(lights=lights_of(parts.lights.settings))
    return backup


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    member = archive.getinfo(name)
    if member.file_size > _LARGEST[name]:
        raise BadInput(Phrase("error.backup.too_large", limit=_LARGEST[name] // 2**20))
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("Other methods unpack without a bound.")
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def _parse_contents(content: bytes) -> Mapping[str, object]:
    try:
        values = parse_json(content.decode())
    except BadInput as error:
        raise BadInput(Phrase("error.backup.damaged")) from error
    if not isinstance(values, dict) or values.get("format") != FORMAT:
        raise BadInput(Phrase("error.backup.foreign"))
    if type(version := values.get("version")) is not int or version < 1:
        raise BadInput(Phrase("error.backup.damaged"))
    maps = values.get("led_maps")
    maps_version = wiring.version_of(maps) if isinstance(maps, dict) else None
    if version > FORMAT_VERSION or (type(maps_version) is int and maps_version > wiring.FORMAT_VERSION):
        raise BadInput(Phrase("error.backup.newer"))
    return values


def _parse_boards(boards: object) -> dict[str, bytes]:
    if not isinstance(boards, dict) or len(boards) > 2 * MAX_BOARDS:  # More can be copied in by hand.
        raise BadInput(Phrase("error.backup.damaged"))
    if not all(isinstance(text, str) for text in boards.values()):
        raise BadInput(Phrase("error.backup.damaged"))
    return {slug_of(name): text.encode(errors="replace") for name, text in boards.items()}
