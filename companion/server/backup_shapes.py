"""What the backup page is sent. `.ci/lint-js` checks its script against this."""

from typing import TypedDict

from companion.base.text import PhraseJson
from companion.store.set_aside import SetAside


class Backups(TypedDict):
    """`refusal` says why no backup can be made now, and `left_out` names what one would lack.

    `not_taken` is about the latest restore since the table started.
    """

    refusal: PhraseJson | None
    left_out: PhraseJson | None
    free_bytes: int
    not_taken: list[PhraseJson]
    set_aside: list[SetAside]
