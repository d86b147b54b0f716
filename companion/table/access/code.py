"""The table's two codes, which are made at the first start and kept in the data folder.

The table code makes a host, and the settings may give it. The invitation, in the QR code, makes a guest.
"""

import hashlib
import hmac
import os
import secrets
from contextlib import suppress

from companion.base.reading import read_text
from companion.base.settings import Settings, as_keyed_in, parse_code
from companion.base.text import Phrase
from companion.base.writing import move, write_whole
from companion.errors import CompanionError, cause_of

TABLE_CODE, INVITATION = "table-code", "invitation"
"""The names of their files."""
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # Without the look-alikes I, L, O, 0 and 1.
_LENGTH = 8


def random_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def keep_code(settings: Settings, name: str, code: str) -> str:
    write_whole(settings.data / name, f"{code}\n".encode(), private=True)
    return code


def invitation(settings: Settings) -> str:
    """Raises CompanionError if there is none yet and a new one cannot be kept.

    Release 1 had only a table code, and printed it on cards. So a table code with no invitation beside it
    becomes the invitation: those cards go on working, and make guests.
    """
    old, path = settings.data / TABLE_CODE, settings.data / INVITATION
    if os.path.lexists(old) and not os.path.lexists(path):
        try:
            move(old, path)
        except OSError as error:
            cause = cause_of(error)
            raise CompanionError(Phrase("error.file.unwritable", path=str(path), cause=cause)) from error
    return _kept(settings, INVITATION, unlike=settings.code)


def table_code(settings: Settings) -> str:
    """Raises as `invitation` does. That is kept first, or a new table code would pass for release 1's."""
    return settings.code or _kept(settings, TABLE_CODE, unlike=invitation(settings))


def _kept(settings: Settings, name: str, unlike: str | None) -> str:
    with suppress(CompanionError):
        code = parse_code(read_text(settings.data / name), "The code")
        if not (unlike and same_code(code, unlike)):
            return code
    return keep_code(settings, name, random_code())


def same_code(given: str, code: str) -> bool:
    """Whether someone typed the code, whatever capitals and curly quotes their keyboard chose.

    It compares in constant time, and hashing first hides the length too.
    """
    typed = (as_keyed_in(text).lower().encode(errors="backslashreplace") for text in (given, code))
    digests = [hashlib.sha256(text).digest() for text in typed]
    return hmac.compare_digest(*digests)
