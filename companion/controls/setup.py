"""Starting a game with the roll button: a tap shows the next choice, and a hold takes it."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from companion.base.palette import COLORS
from companion.base.text import Phrase
from companion.games.registry import on_offer
from companion.lights import cards
from companion.lights.colors import rgb
from companion.rules.board import Board
from companion.rules.game import Options
from companion.store.people import Person
from companion.table.playback import Card
from companion.table.seating import Player, colors_for, with_opponent
from companion.table.table import Table

_BACK = 0


class Entry(NamedTuple):
    game: str
    title: Phrase
    card: Card
    most_players: int
    options: Options


def entries(boards: Mapping[str, Board]) -> list[Entry]:
    """Every game, each followed by its presets, such as a short game."""
    found, own_boards = [], count(1)
    for kind in on_offer(boards):
        name, most, picture = kind.rules.name, kind.rules.most_players, kind.menu_picture
        card = cards.of_game(picture) if picture else cards.own_board(next(own_boards))
        found.append(Entry(name, kind.title, card, most, {}))
        for preset in kind.presets.values():
            found.append(Entry(name, preset.title, cards.of_game(preset.menu_picture), most, preset.options))
    return found


def line_up(people: int, lobby: Sequence[Person], language: str) -> list[Player]:
    """Those who sat down by phone come first, and the rest are named by colour. One alone gets a bot."""
    sitters = lobby[:people]
    liked = [sitters[n].color if n < len(sitters) else None for n in range(people)]
    players = [
        Player(sitters[n].name if n < len(sitters) else Phrase(f"color.{color}").say(language), color)
        for n, color in enumerate(colors_for([None] * people, liked))
    ]
    return with_opponent(players, Phrase("player.robot").say(language))


class Setup:
    """First the game, then the number of people. After a game, its result is one more choice: a rematch."""

    def __init__(self, table: Table, *, after_game: bool) -> None:
        self._table = table
        self._after_game = after_game
        self._entries = [] if after_game else entries(table.boards())
        self._index: int | None = None if after_game else 0
        self._people: int | None = None

    def tap(self) -> None:
        if self._index is not None and self._people is not None:
            self._people = (self._people + 1) % (self._entries[self._index].most_players + 1)
            return
        self._entries = entries(self._table.boards())
        self._index = 0 if self._index is None else self._index + 1
        if self._index >= len(self._entries):
            self._index = None if self._after_game else 0

    def hold(self, language: str, seen: int) -> None:
        if self._index is None:
            self._table.rematch(seen=seen)
            return
        entry = self._entries[self._index]
        if self._people is None:
            self._people = min(max(2, len(self._table.people.lobby())), entry.most_players)
        elif self._people == _BACK:
            self._people = None
        else:
            people, self._people = self._people, None  # Should its board have gone, back to the games.
            players = line_up(people, self._table.people.lobby(), language)
            self._table.start(entry.game, players, dict(entry.options), seen=seen)

    def view(self, language: str) -> tuple[Card | None, Phrase]:
        if self._index is None:
            return None, Phrase("prompt.rematch")
        entry = self._entries[self._index]
        if self._people is None:
            card = entry.card._replace(page=(self._index, len(self._entries)), gives_way=True)
            return card, Phrase("prompt.game", title=entry.title)
        if self._people == _BACK:
            return cards.BACK, Phrase("prompt.back")
        players = line_up(self._people, self._table.people.lobby(), language)
        card = cards.players([rgb(COLORS[str(player.color)].hex) for player in players], self._people)
        return card, Phrase("prompt.alone") if self._people == 1 else Phrase(
            "prompt.players", count=self._people
        )
