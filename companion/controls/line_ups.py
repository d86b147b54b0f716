"""Who can play a game that the button starts. With no keyboard, anyone new is known by their colour."""

from collections.abc import Sequence

from companion.base.palette import COLORS
from companion.base.text import Phrase
from companion.table.game import Seat
from companion.table.seating import Player, with_opponent

_LONGEST_BRIEF_LIST = 40


def line_up(here: Sequence[Seat], count: int, language: str) -> list[Player]:
    """`count` people: first those `here` who have names, and then colours. One alone gets a bot."""
    humans = [seat for seat in here if not seat.bot]
    chosen = sorted(humans, key=lambda seat: seat.person is None)[:count]
    seats = [seat for seat in humans if seat in chosen]
    free = [color for color in COLORS if all(seat.color != color for seat in seats)]
    seats += [Seat(Phrase(f"color.{color}").say(language), color) for color in free[: count - len(seats)]]
    return _players(seats, language)


def line_ups(here: Sequence[Seat], most: int, language: str) -> tuple[list[list[Player]], list[list[Player]]]:
    """The line-ups from the likeliest up to the largest, and then the smaller ones.

    The likeliest is whoever is `here` (the last game's players and bots, and anyone who has sat down since).
    """
    humans = sum(not seat.bot for seat in here)
    has_company = len(here) > 1 and humans > 0
    first = _players(here, language) if has_company else line_up(here, 2, language)
    size = sum(not player.bot for player in first)
    others = {count: line_up(here, count, language) for count in range(1, most + 1)}
    larger = [players for count, players in others.items() if count > size]
    smaller = [players for count, players in others.items() if count <= size and players != first]
    return [first, *larger], smaller


def _players(seats: Sequence[Seat], language: str) -> list[Player]:
    players = [
        Player(seat.name, seat.color, seat.bot, nameless=None if seat.bot else seat.person is None)
        for seat in seats
    ]
    return with_opponent(players, Phrase("player.robot").say(language))


def listed(names: Sequence[str]) -> Phrase:
    """Each name stays a value of its own, so that the voice can say it properly.

    >>> print(listed(["Ana", "Bo", "Cy"]))
    Ana, Bo and Cy
    """
    said, *others = (Phrase("names.one", name=name) for name in names)
    for name in others:
        said = Phrase("names.and" if name is others[-1] else "names.comma", first=said, last=name)
    return said


def in_brief(names: Sequence[str]) -> Phrase:
    """The names, or only their number if they would take long to say."""
    is_short = len(str(said := listed(names))) <= _LONGEST_BRIEF_LIST
    return said if is_short else Phrase("names.count", count=len(names))
