"""A person as the store keeps them, and when two names count as one."""

import hashlib
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from companion.base.palette import COLORS
from companion.base.text import Phrase, languages
from companion.rules.record import MAX_NAME_LENGTH
from companion.store.checked import Damaged, Object, each, field, of_kind, optional

KEY_PREFIX = "person:"
_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'"))


class Person(NamedTuple):
    """Someone who plays. Seats and results refer to the `id`, which stays when the name changes."""

    id: str
    name: str
    color: str = next(iter(COLORS))
    own_phones: tuple[str, ...] = ()
    """The phones that go by this person's name."""
    phone: str | None = None
    """The phone at which they have sat down for the next game. It may be somebody else's."""
    place: int = 0
    """Those who sat down earlier have a lower place."""
    away: bool = False
    """They have stood up or left, so the next game is dealt without them."""
    claimed_by: str | None = None
    """A phone that says it is this person, and waits for someone to agree."""
    merged_into: str | None = None
    """They turned out to be this other person, who now has their games."""
    sounds_like: str | None = None
    """Their name, spelt as the voice should say it."""
    nameless: bool = False
    """Version 2 made a person of a player who was only a colour. They are hidden until the name is typed."""

    def to_json(self) -> Object:
        return {
            "id": self.id,
            "name": self.name,
            "color": self.color,
            "own_phones": self.own_phones,
            "phone": self.phone,
            "place": self.place,
            "away": self.away,
            "claimed_by": self.claimed_by,
            "merged_into": self.merged_into,
            "sounds_like": self.sounds_like,
            "nameless": self.nameless,
        }


def parse_person(kept: object) -> Person:
    stored = of_kind(kept, dict)
    if field(stored, "color", str) not in COLORS:
        raise Damaged("a person's colour is not in the palette")
    return Person(
        id=field(stored, "id", str),
        name=field(stored, "name", str),
        color=field(stored, "color", str),
        own_phones=each(stored, "own_phones", str),
        phone=optional(stored, "phone", str),
        place=field(stored, "place", int),
        away=field(stored, "away", bool),
        claimed_by=optional(stored, "claimed_by", str),
        merged_into=optional(stored, "merged_into", str),
        sounds_like=optional(stored, "sounds_like", str),
        nameless=bool(optional(stored, "nameless", bool)),
    )


def name_key(name: str) -> str:
    """What is left of a name without the differences that come from keyboards.

    >>> name_key("Zoe\u0308  D\u2019Arcy") == name_key("zo\u00eb d'arcy")
    True
    """
    folded = unicodedata.normalize("NFKD", name.translate(_APOSTROPHES)).casefold()
    seen = "".join(letter for letter in folded if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", seen).split())


def names_color(name: str, color: str) -> bool:
    """Whether a name is only the word for this colour, in any language.

    >>> names_color("rojo", "red"), names_color("Red", "blue")
    (True, False)
    """
    words = (Phrase(f"color.{color}").say(language) for language in languages() if color in COLORS)
    return name_key(name) in map(name_key, words)


def first_id(name: str) -> str:
    """The id of the first person to have a name. Version 1 games find their people by it: never change it."""
    return hashlib.sha256(name_key(name).encode(errors="replace")).hexdigest()[:12]


def told_apart(names: Sequence[str]) -> list[str]:
    """The names, with a number after each one that has come before.

    >>> told_apart(["Mum", "Bo", "mum"])
    ['Mum', 'Bo', 'mum 2']
    """
    result: dict[str, str] = {}
    given = set(map(name_key, names))
    for name in names:
        unique, number = name, 1
        while name_key(unique) in result or (number > 1 and name_key(unique) in given):
            number += 1
            unique = f"{name[: MAX_NAME_LENGTH - 3]} {number}"
        result[name_key(unique)] = unique
    return list(result.values())


def with_people(players: Sequence[Object]) -> list[Object]:
    """A game's stored players, each with a `person`. Version 1 stored only their names."""
    named = [
        index
        for index, player in enumerate(players)
        if "person" not in player and (not player.get("bot") or player.get("phone"))
    ]
    result = list(players)
    for index, name in zip(named, told_apart([field(players[n], "name", str) for n in named]), strict=True):
        result[index] = {**players[index], "name": name, "person": first_id(name)}
    return result
