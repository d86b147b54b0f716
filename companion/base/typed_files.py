"""Reads the files that people type, a board or the settings, whatever the keyboard did to them.

These files are TOML, and tomllib reads each value. Where it cannot, the value is read as it was meant.
The file is taken a line at a time, and not tidied and parsed whole, because a mistake is pointed at by its
line, and no TOML library says on which line a key stood.

>>> form = Form(texts=["name"], lists=["at"], others=["roll_again"])
>>> read_typed("Name: “Léa’s race”\\nAt = 5, 9\\nRoll again = Yes", form).values
{'name': 'Léa’s race', 'at': [5, 9], 'roll_again': True}
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.base import fields
from companion.base.reading import STRING_OR_COMMENT, parse_toml, tidied
from companion.base.text import Phrase
from companion.errors import BadInput, Mistake

_DOUBLE, _SINGLE = '"“”„‟«»″＂', "'‘’‚‛‹›′`´"
_GAP = r"[\s\u200b-\u200f\u2060\ufeff]"  # With the spaces that cannot be seen.
_LINE = re.compile(f"(?!{_GAP}).+")  # From the first thing that can be seen.
_LINE_END = re.compile(rf"{_GAP}*+[.,;]?{_GAP}*+(?:#.*+)?", re.DOTALL)
_HEADING = rf"[\[{_DOUBLE}{_SINGLE}\s]++([^\]{_DOUBLE}{_SINGLE}]*+)[\]{_DOUBLE}{_SINGLE}\s]++"
_KEY = re.compile(f"([^=:＝：#]++)[=:＝：]{_GAP}*+")
_NESTING = rf"{STRING_OR_COMMENT}|[\[\]{{}}\n]"
_ITEM = rf"[{_DOUBLE}][^{_DOUBLE}]*+[{_DOUBLE}]|#.*|[^\s,;#][^,;#\n]*+"
_DASHES = str.maketrans("‐‒–—−", "-----")
_LONGEST_MEANT = 300  # Normalising a long run of accents takes time by the square of its length.
_FLAGS = dict.fromkeys(("true", "yes", "on", "sí", "si", "verdadero", "oui", "vrai"), True)
_FLAGS |= dict.fromkeys(("false", "no", "off", "falso", "non", "faux"), False)


class Form(NamedTuple):
    """The keys of one kind of file. `texts` hold words, `lists` may hold several values, and a key may be in
    both. `headings` are the words in the lines, such as [[space]], that start each further part of the file,
    each with the form of that part.
    """

    texts: Collection[str]
    lists: Collection[str]
    others: Collection[str]
    headings: Mapping[str, "Form"] = {}


@dataclass
class Part:
    """The keys above the first heading, or under one. `line` is that of the heading."""

    heading: str | None = None
    line: int | None = None
    values: dict[str, object] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    last_lines: dict[str, int] = field(default_factory=dict)
    """Where each key's value ends, since a list may go on over several lines."""
    parts: list["Part"] = field(default_factory=list)

    def line_of(self, key: str | None) -> int | None:
        return self.lines.get(key or "", self.line)

    def under(self, heading: str) -> list["Part"]:
        return [part for part in self.parts if part.heading == heading]


def read_typed(text: str, form: Form) -> Part:
    """The top of the file, which holds the other parts. A key that `form` lacks is kept as it was typed."""
    top = part = Part()
    for line, typed_key, typed in _statements(tidied(text)):
        try:
            if typed_key is None:
                top.parts.append(part := Part(_heading(typed, form), line))
                continue
            own = form.headings[part.heading] if part.heading else form
            known = [*own.texts, *own.lists, *own.others]
            key = fields.spelt(typed_key, known) or typed_key[:60]
            if key in part.lines:
                raise _twice(key, part.lines[key], part.heading or next(iter(form.headings), None))
            # An unknown key is for the caller to refuse, once it has seen the file's version.
            part.values[key], part.lines[key] = _value(typed, key, own) if key in known else None, line
            part.last_lines[key] = line + typed.count("\n")
        except Mistake as mistake:
            raise mistake.on_line(line) from None
    return top


def _statements(text: str) -> Iterator[tuple[int, str | None, str]]:
    """Each line that says something: its number, its key or None for a heading, and the rest."""
    at, line = 0, 1
    while found := _LINE.search(text, at):
        line += text.count("\n", at, found.start())
        at = found.end()
        if found[0].startswith("["):
            yield line, None, found[0]
        elif key := _KEY.match(text, *found.span()):
            if text.startswith(("[", '"""', "'''"), key.end()):
                at = _end_of_long_value(text, key.end())
            yield line, _key(key[1].strip()), text[key.end() : at]
            line += text.count("\n", key.end(), at)
        elif not found[0].startswith(("#", "```")):
            raise Mistake(Phrase("error.file.no_equals")).on_line(line)


def _end_of_long_value(text: str, start: int) -> int:
    """A list, or words between triple quotes, may go on over several lines."""
    depth = 0
    for token in re.compile(_NESTING).finditer(text, start):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if token[0] == "\n" and depth <= 0:
            return token.start()
    return len(text)


def _key(typed: str) -> str:
    return str(_as_toml(typed) or typed) if typed.startswith('"') else typed.strip(_DOUBLE + _SINGLE)


def _heading(typed: str, form: Form) -> str:
    if not form.headings:
        raise Mistake(Phrase("error.file.no_headings"))
    found = re.match(_HEADING, typed)
    if found and _LINE_END.fullmatch(typed, found.end()):
        for heading in form.headings:
            if fields.spelt(found[1], [heading, f"{heading}s"]):
                return heading
    headings = ", ".join(f"[[{heading}]]" for heading in form.headings)
    raise Mistake(Phrase("error.file.other_heading", headings=headings))


def _twice(key: str, line: int, heading: str | None) -> Mistake:
    name = fields.shown(key).strip("'")
    if heading:
        return Mistake(Phrase("error.file.key_twice_in_part", name=name, line=line, heading=heading), key)
    return Mistake(Phrase("error.file.key_twice", name=name, line=line), key)


def _as_toml(typed: str) -> object:
    with suppress(BadInput):
        return parse_toml(f"value = {typed}")["value"]
    return None


def _value(typed: str, key: str, form: Form) -> object:
    if not typed or typed.startswith("#"):
        raise Mistake(Phrase("error.file.no_value", name=key), key)
    is_text = key in form.texts
    value = _as_toml(typed)
    if value is None and key in form.lists:
        value = _list(typed, key, is_text)
    if not is_text:
        value = _words(typed, key) if value is None else value
        return [_meant(item) for item in value] if isinstance(value, list) else _meant(value)
    if not isinstance(value, list):
        text = _digits(value)
        return text if isinstance(text, str) else _words(typed, key)
    texts = [_digits(item) for item in value]
    if all(isinstance(text, str) for text in texts):
        return texts
    return _list(typed, key, is_text) or texts  # Among words, 1.50 must stay as it is, and not become 1.5.


def _digits(value: object) -> object:
    return str(value) if type(value) is int and abs(value) < 10**64 else value


def _list(typed: str, key: str, is_text: bool) -> object:
    """The entries of a list that TOML cannot read, or None if it is one value. Brackets may be left out."""
    if "{" in typed:  # Whole spaces between braces: a program's way to write them, which few people type.
        straight = re.sub(_GAP + "(?<!\n)", " ", re.sub(f"[{_DOUBLE}]", '"', typed))
        return _as_toml(straight)
    bracketed = typed.startswith("[")
    items = [item for item in re.findall(_ITEM, typed.removeprefix("[")) if not item.startswith("#")]
    if bracketed:
        last, bracket, rest = items.pop().rpartition("]") if items else ("", "", "")
        if not bracket or not _LINE_END.fullmatch(rest):
            raise Mistake(Phrase("error.file.open_list", name=key), key)
        items.append(last)
    words = [_words(item, key) for item in map(_trimmed, items) if item]
    if not is_text:
        words = [number for word in words for number in word.split()]
    return words if bracketed or len(words) > 1 else None


def _trimmed(text: str) -> str:
    """Like `strip`, but also for the spaces that cannot be seen."""
    found = re.search(f"(?!{_GAP}).+(?<!{_GAP})", text, re.DOTALL)
    return found[0] if found else ""


def _words(typed: str, key: str) -> str:
    """What stands between quotes of any shape. With no quotes, a # starts a note only if it stands apart."""
    quotes = next((marks for marks in (_DOUBLE, _SINGLE) if typed[0] in marks), None)
    if quotes is None:
        return _trimmed(re.split(r"\s#(?!\d)", typed, maxsplit=1)[0])
    for closing in re.finditer(f"[{quotes}]", typed.partition("\n")[0]):
        if closing.start() and _LINE_END.fullmatch(typed, closing.end()):
            words = re.sub(rf"\\[{_DOUBLE}]", r'\\"', typed[1 : closing.start()])
            unescaped = _as_toml(f'"{words}"') if quotes == _DOUBLE else None
            return unescaped if isinstance(unescaped, str) else words
    raise Mistake(Phrase("error.file.open_quote", name=key), key)


def _meant(value: object) -> object:
    """The number, or the yes or no, that some words stand for. Anything else stays as it is."""
    if not isinstance(value, str):
        return value
    plain = unicodedata.normalize("NFKC", value.strip()[:_LONGEST_MEANT]).translate(_DASHES)
    word = plain.partition("#")[0].strip().rstrip(".,;").lower()
    if re.fullmatch(r"[+-]?\d{1,18}", word):
        return int(word)
    if re.fullmatch(r"\d{1,9}[.,]\d{1,2}", word):  # With three digits, the mark might part the thousands.
        return float(word.replace(",", "."))
    return _FLAGS.get(word, value)
