"""Who plays the next game, and in which colour."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.base import fields
from companion.base.palette import COLORS
from companion.base.refusals import Refusal
from companion.base.text import Phrase
from companion.bots import LEVELS
from companion.rules.record import MAX_NAME_LENGTH
from companion.table.game import Seat
from companion.table.people import People

STAND_IN = "friendly"
"""The level of a bot that the table brings in by itself."""


class Player(NamedTuple):
    """Someone who wants a seat. With no colour, they get a free one.

    `person` is an id. With it, a `name` that is not that person's corrects their name.
    """

    name: str
    color: str | None = None
    bot: str | None = None
    person: str | None = None


def parse_name(value: object, what: fields.What = "The name") -> str:
    return fields.visible(fields.line(value, what, MAX_NAME_LENGTH), what)


def parse_color(value: object) -> str | None:
    return None if value is None else fields.one_of(value, "The colour", COLORS)


def parse_bot(value: object) -> str | None:
    return None if value is None else fields.one_of(value, "The bot", LEVELS)


def parse_person_id(value: object) -> str:
    return fields.line(value, "'person'", 64)


def parse_players(value: object) -> list[Player]:
    players = []
    for number, entry in enumerate(fields.listed(value, "'players'", 100), start=1):
        what = Phrase("subject.player", number=number)
        values = fields.keyed(entry, what, Player._fields) if isinstance(entry, dict) else {"name": entry}
        name = parse_name(fields.required(values, "name", what), Phrase("subject.player_name", number=number))
        person = None if values.get("person") is None else parse_person_id(values["person"])
        players.append(Player(name, parse_color(values.get("color")), parse_bot(values.get("bot")), person))
    return players


def color_taken(color: str) -> Refusal:
    return Refusal("color_taken", color=Phrase(f"color.{color}"))


def colors_for(asked: Sequence[str | None], liked: Sequence[str | None]) -> list[str]:
    """Each player gets the colour that was asked for, or else the one they like if it is free, or else any.

    >>> colors_for([None, None, "green"], ["green", "red", None])
    ['blue', 'red', 'green']
    """
    for color in filter(None, asked):
        if asked.count(color) > 1:
            raise color_taken(color)
    colors = list(asked)
    for index, wish in enumerate(liked):
        if colors[index] is None and wish not in colors:
            colors[index] = wish
    free = (color for color in COLORS if color not in colors)
    return [color or next(free) for color in colors]


def next_up(people: People, seats: Sequence[Seat], most: int = len(COLORS)) -> list[Seat]:
    """Who would play if a game began now: those in `seats` who are still here, and then the newcomers.

    If they are more than `most`, bots give way first, and then whoever came last.
    """
    staying = []
    for seat in seats:
        person = people.get(seat.person)
        if person is None:
            staying.append(seat)
        elif not person.away:
            color = person.color if person.phone else seat.color
            staying.append(seat._replace(color=color, bot=None, phone=person.phone))
    seated = {seat.person for seat in seats}
    newcomers = [each for each in people.lobby() if each.id not in seated]
    line = staying + [Seat(each.name, each.color, phone=each.phone, person=each.id) for each in newcomers]
    fitting = sorted(line, key=lambda seat: seat.bot is not None)[:most]
    line = [seat for seat in line if seat in fitting]
    colors = colors_for([None] * len(line), [seat.color for seat in line])
    return [seat._replace(color=color) for seat, color in zip(line, colors, strict=True)]


def with_opponent(players: Sequence[Player], name: str) -> list[Player]:
    """Someone who is alone gets a bot of this name to play against."""
    if len(players) != 1:
        return list(players)
    color = next(color for color in COLORS if color != players[0].color)
    return [*players, Player(name, color, STAND_IN)]
