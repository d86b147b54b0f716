"""What the doctor says about one thing."""

from dataclasses import dataclass
from typing import Literal, TypedDict

from companion.base.text import Phrase, PhraseJson, translated

Verdict = Literal["ok", "note", "FAULT"]
Words = str | Phrase


class FindingWords(TypedDict):
    """A finding in the reader's language. What the catalogue lacks is null, and is shown in English."""

    part: PhraseJson | None
    text: PhraseJson | None
    fix: PhraseJson | None


class FindingJson(TypedDict):
    part: str
    ok: bool
    note: bool
    text: str
    fix: str
    mendable: bool
    say: FindingWords


def _phrase_json(words: Words) -> PhraseJson | None:
    return words.to_json() if isinstance(words, Phrase) else None


@dataclass(frozen=True)
class Finding:
    """A terminal shows it in English. A phone shows whatever is a `Phrase` in its own language."""

    verdict: Verdict
    about: Words
    text: Words
    fix: Words = ""
    mendable: bool = False

    @property
    def topic(self) -> str:
        return str(self.about)

    def __str__(self) -> str:
        line = f"{self.verdict:<6} {self.topic}: {self.text}"
        return "\n         ".join([line, *f"Fix: {self.fix}".splitlines()]) if self.fix else line

    def to_json(self) -> FindingJson:
        part = translated("doctor.part.", self.about) if isinstance(self.about, str) else self.about
        return {
            "part": self.topic,
            "ok": self.verdict != "FAULT",
            "note": self.verdict == "note",
            "text": str(self.text),
            "fix": str(self.fix),
            "mendable": self.mendable,
            "say": {
                "part": _phrase_json(part),
                "text": _phrase_json(self.text),
                "fix": _phrase_json(self.fix),
            },
        }


def ok(topic: Words, text: Words) -> Finding:
    return Finding("ok", topic, text)


def note(topic: Words, text: Words) -> Finding:
    return Finding("note", topic, text)


def fault(topic: Words, text: Words, fix: Words) -> Finding:
    return Finding("FAULT", topic, text, fix)


def mendable(topic: Words, text: Words, fix: Words) -> Finding:
    """A fault that `mending.mend` puts right on an installed Pi. `fix` is how to do that by hand."""
    return Finding("FAULT", topic, text, fix, mendable=True)
