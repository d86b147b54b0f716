"""Checks who sits where, and gives everyone a colour of their own."""

from collections.abc import Sequence
from typing import NamedTuple

from companion import fields
from companion.bots import LEVELS
from companion.palette import COLORS
from companion.refusals import Refusal
from companion.rules.record import MAX_NAME_LENGTH
from companion.table.game import Seat
from companion.text import Phrase


class Player(NamedTuple):
    """Someone who wants a seat. With no colour, they get a free one."""

    name: str
    color: str | None = None
    bot: str | None = None


def parse_name(value: object, what: fields.What = "The name") -> str:
    return fields.visible(fields.line(value, what, MAX_NAME_LENGTH), what)


def parse_color(value: object) -> str | None:
    return None if value is None else fields.one_of(value, "The colour", COLORS)


def parse_bot(value: object) -> str | None:
    return None if value is None else fields.one_of(value, "The bot", LEVELS)


def parse_players(value: object) -> list[Player]:
    players = []
    for number, entry in enumerate(fields.listed(value, "'players'", 100), start=1):
        what = Phrase("subject.player", number=number)
        values = fields.keyed(entry, what, Player._fields) if isinstance(entry, dict) else {"name": entry}
        name = parse_name(fields.required(values, "name", what), Phrase("subject.player_name", number=number))
        players.append(Player(name, parse_color(values.get("color")), parse_bot(values.get("bot"))))
    return players


def color_taken(color: str) -> Refusal:
    return Refusal("color_taken", color=Phrase(f"color.{color}"))


def seat(players: Sequence[Player], lobby: Sequence[Seat] = ()) -> tuple[Seat, ...]:
    """A player who is in the lobby by name brings their phone, and their colour if it is free."""
    asked = [player.color for player in players if player.color]
    for color in asked:
        if asked.count(color) > 1:
            raise color_taken(color)
    free = [color for color in COLORS if color not in asked]
    waiting = {sitter.name.casefold(): sitter for sitter in lobby}
    sitters = [None if player.bot else waiting.pop(player.name.casefold(), None) for player in players]
    colors = [player.color for player in players]
    for index, sitter in enumerate(sitters):
        if sitter and not colors[index] and sitter.color in free:
            colors[index] = sitter.color
            free.remove(sitter.color)
    return tuple(
        Seat(player.name, color or free.pop(0), player.bot, sitter.phone if sitter else None)
        for player, color, sitter in zip(players, colors, sitters, strict=True)
    )
