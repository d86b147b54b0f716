"""Reads TOML and JSON as people's editors save them, and writes files whole or not at all."""

import codecs
import json
import os
import tomllib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

from companion.errors import BadInput, CompanionError
from companion.fields import shown

MAX_FILE_BYTES = 4 * 1024 * 1024
MAX_NESTING = 16
_SLIPS = (
    (("“", "‘"), 'use straight quotes (") in place of curly ones'),
    (("\u00a0",), "use plain spaces in place of no-break ones"),
    (("```",), "remove the ``` lines"),
)


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Starts any error raised inside with the file or place that it is about."""
    try:
        yield
    except CompanionError as error:
        raise BadInput(f"{source}: {error}") from error


def decode(data: bytes) -> str:
    """UTF-8, or what Notepad writes: UTF-16 with a byte-order mark, or Windows-1252."""
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if is_utf16 else ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise BadInput("This is not a text file; save it as UTF-8.")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"The file cannot be read ({error.strerror}).") from error
    if len(data) > MAX_FILE_BYTES:
        raise BadInput(f"The file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
    return decode(data)


def _tidied(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _too_deep() -> BadInput:
    return BadInput(f"Lists and tables are nested more than {MAX_NESTING} deep.")


def _not_valid(language: str, text: str, error: ValueError) -> BadInput:
    """The parser's own words, and what a word processor or a web page may have slipped in unseen."""
    advice = "".join(f"; {fix}" for marks, fix in _SLIPS if any(mark in text for mark in marks))
    cause = str(error)[:160] if text.strip() else "it is empty"
    return BadInput(f"This is not valid {language}: {cause}{advice}.")


def _check_nesting(value: object, depth: int = 0) -> None:
    if isinstance(value, dict | list):
        if depth >= MAX_NESTING:
            raise _too_deep()
        for item in value.values() if isinstance(value, dict) else value:
            _check_nesting(item, depth + 1)


def parse_toml(text: str) -> dict[str, Any]:
    try:
        values = tomllib.loads(_tidied(text))
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise _not_valid("TOML", text, error) from error
    _check_nesting(values)
    return values


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in pairs:
        if key in values:
            raise ValueError(f"the key {shown(key)} stands twice")
        values[key] = value
    return values


def parse_json(text: str) -> Any:
    try:
        value = json.loads(_tidied(text), parse_constant=_refuse_constant, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise _not_valid("JSON", text, error) from error
    _check_nesting(value)
    return value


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
        raise CompanionError(f"{path} cannot be written ({error.strerror}).") from error
