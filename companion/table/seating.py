"""Who would play the next game, and in which colour. Nothing here changes a seat: `SeatingPlan` does that."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from companion.base import fields
from companion.base.palette import COLORS
from companion.base.refusals import Refusal
from companion.base.text import Phrase
from companion.bots import LEVELS
from companion.rules.record import MAX_NAME_LENGTH
from companion.store.people import Person
from companion.table.game import Game, Seat
from companion.table.people import People

STAND_IN = "friendly"
"""The level of a bot that the table brings in by itself."""


class Player(NamedTuple):
    """Someone who wants a seat. With no colour, they get a free one.

    `person` is an id. With it, a `name` that is not that person's corrects their name. A `nameless`
    player is only a colour, and stays off the leaderboard. If that is not said, a player counts as nameless
    when nobody has their name and it is the word for their colour.
    """

    name: str
    color: str | None = None
    bot: str | None = None
    person: str | None = None
    nameless: bool | None = None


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
        nameless = None if values.get("nameless") is None else fields.flag(values["nameless"], "'nameless'")
        color, bot = parse_color(values.get("color")), parse_bot(values.get("bot"))
        players.append(Player(name, color, bot, person, nameless))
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


def _seat_for(person: Person) -> Seat:
    return Seat(person.name, person.color, phone=person.phone, person=person.id)


def _people_of(people: People, game: Game | None) -> list[Person]:
    """Everyone who has had a seat in the game."""
    seats = chain(game.seats, *game.earlier_seats) if game else ()
    found = dict.fromkeys(people.get(seat.person) for seat in seats)
    return [person for person in found if person and not person.nameless]


def next_up(people: People, game: Game | None, most: int = len(COLORS)) -> list[Seat]:
    """Who would play if a game began now: those of `game` who are still here, and then the newcomers.

    If they are more than `most`, bots give way first, and then whoever came last.
    """
    line = []
    for seat, dealt in zip(game.seats, (*game.earlier_seats, game.seats)[0], strict=True) if game else ():
        person = people.get(seat.person)
        if person and person.nameless:
            line.append(seat._replace(person=None, bot=None))
        elif person and not person.away:
            color = person.color if person.phone else seat.color
            line.append(seat._replace(name=person.name, color=color, bot=None, phone=person.phone))
        elif seat.person is None and dealt.person is None:  # A bot or a colour, whoever has stood in for it.
            line.append(dealt._replace(bot=dealt.bot and (seat.bot or dealt.bot)))
    seated = {seat.person for seat in line}
    here = dict.fromkeys([*people.lobby(), *(each for each in _people_of(people, game) if not each.away)])
    line += [_seat_for(person) for person in here if person.id not in seated]
    fitting = sorted(line, key=lambda seat: seat.bot is not None)[:most]
    line = [seat for seat in line if seat in fitting]
    kept = [None if seat.person or seat.bot else seat.color for seat in line]  # Red stays red.
    colors = colors_for(kept, [seat.color for seat in line])
    return [seat._replace(color=color) for seat, color in zip(line, colors, strict=True)]


def sitting_out(people: People, game: Game | None) -> list[Seat]:
    """Who could step into the next game: those who have played in this one, or have a phone here."""
    around = [*_people_of(people, game), *(each for each in people.with_phones() if each.own_phones)]
    away = [person for person in dict.fromkeys(around) if person.away]
    return [
        _seat_for(person)._replace(phone=usual_phone(person, game.seats if game else ())) for person in away
    ]


def usual_phone(person: Person, seats: Sequence[Seat]) -> str | None:
    """Where the person sits, or would sit if they came back."""
    in_game = (seat.phone for seat in seats if seat.person == person.id)
    return next(filter(None, (person.phone, *in_game, *reversed(person.own_phones))), None)


def rematch_seats(people: People, game: Game) -> list[Seat]:
    """Who plays if the game is started again now."""
    seats = next_up(people, game, game.rules.most_players)
    if len(seats) == 1:
        bot = with_opponent([Player(seats[0].name, seats[0].color)], str(Phrase("player.robot")))[1]
        seats.append(Seat(bot.name, str(bot.color), bot.bot))
    return seats


def with_opponent(players: Sequence[Player], name: str) -> list[Player]:
    """Someone who is alone gets a bot of this name to play against."""
    if len(players) != 1:
        return list(players)
    color = next(color for color in COLORS if color != players[0].color)
    return [*players, Player(name, color, STAND_IN)]
