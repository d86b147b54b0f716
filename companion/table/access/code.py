"""The table code: made at the first start and kept, unless the settings give one."""

import hashlib
import hmac
import secrets
from contextlib import suppress
from pathlib import Path

from companion.base.reading import read_text, write_whole
from companion.base.settings import Settings, as_keyed_in, parse_code
from companion.errors import CompanionError

_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # Without the look-alikes I, L, O, 0 and 1.
_LENGTH = 8


def _path(settings: Settings) -> Path:
    return settings.data / "table-code"


def random_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def keep_code(settings: Settings, code: str) -> None:
    write_whole(_path(settings), f"{code}\n".encode(), private=True)


def table_code(settings: Settings) -> str:
    """Raises CompanionError if there is none yet and a new one cannot be kept."""
    if settings.code:
        return settings.code
    with suppress(CompanionError):
        return parse_code(read_text(_path(settings)), "The code")
    code = random_code()
    keep_code(settings, code)
    return code


def same_code(given: str, code: str) -> bool:
    """Whether someone typed the code, whatever capitals and curly quotes their keyboard chose.

    It compares in constant time, and hashing first hides the length too.
    """
    typed = (as_keyed_in(text).lower().encode(errors="backslashreplace") for text in (given, code))
    digests = [hashlib.sha256(text).digest() for text in typed]
    return hmac.compare_digest(*digests)
