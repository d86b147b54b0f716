"""Starting a game with the roll button: first which game, and then who plays.

Each step is a ring of choices. A tap shows the next one, and a hold takes it. What the family did last time
comes first, so two holds start the same game for the same people, with the same die and pawns.
"""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from companion.base.palette import COLORS
from companion.base.text import Phrase
from companion.controls.button import Offer
from companion.controls.line_ups import in_brief, line_ups, listed
from companion.controls.menu import Item, numbered
from companion.games.registry import on_offer
from companion.lights import cards
from companion.lights.colors import rgb
from companion.rules.board import Board
from companion.rules.game import Options
from companion.store.summary import Summary
from companion.table.game import Snapshot
from companion.table.playback import Card, Guide
from companion.table.preferences import Preferences
from companion.table.seating import Player, next_up, rematch_seats
from companion.table.table import Table

IDLE_SECONDS = 60.0
MOST_WAITING = 5
"""So many of the games that were put away are offered. A phone reaches the others."""


class Entry(NamedTuple):
    """A game as the button offers it."""

    game: str
    title: Phrase
    card: Card
    most_players: int
    options: Options


def entries(boards: Mapping[str, Board]) -> list[Entry]:
    """Every game. A short version comes before the game itself."""
    found, own_boards = [], count(1)
    for kind in on_offer(boards):
        name, most, picture = kind.rules.name, kind.rules.most_players, kind.menu_picture
        for preset in kind.presets.values():
            found.append(Entry(name, preset.title, cards.of_game(preset.menu_picture), most, preset.options))
        card = cards.of_game(picture) if picture else cards.own_board(next(own_boards))
        found.append(Entry(name, kind.title, card, most, {}))
    return found


class Setup:
    """`snapshot` is the table as it was last looked at, so a command is refused if a phone was quicker."""

    def __init__(self, table: Table, snapshot: Snapshot, preferences: Preferences) -> None:
        self._table, self.snapshot, self._preferences = table, snapshot, preferences
        self._begin_again()

    def pressed(self, at: float, *, is_mashing: bool) -> Offer:
        """Mashing starts nothing here, because nothing happens as the button goes down."""
        self.guide_ends = at + IDLE_SECONDS
        return Offer(self._next, self._shown().act)

    def guide(self, now: float) -> Guide:
        """The shown choice. Left alone until `guide_ends`, set-up goes back to where it began."""
        if now >= self.guide_ends or self._history_edits != self._table.history_edits:
            self._begin_again()
        item = self._shown()
        return Guide(prompt=item.prompt, card=item.card)

    def _begin_again(self) -> None:
        table = self._table
        self._history_edits, self.guide_ends = table.history_edits, math.inf
        self._last, self._waiting = table.latest_game(), table.waiting(MOST_WAITING)
        self._pawns = bool(self._last and self._last.pawns)
        self._real_die = bool(self._last and self._last.dice == "real")
        self._choose(None)

    def _choose(self, entry: Entry | None) -> None:
        """Goes on to the players of this game, or with None, back to the games."""
        self._entries, self._entry, self._index = entries(self._table.boards()), entry, 0

    def _next(self) -> None:
        self._entries = entries(self._table.boards())  # A board may have been added or removed.
        self._index = (self._index + 1) % len(self._choices())

    def _choices(self) -> list[Item]:
        return self._who(self._entry) if self._entry else self._which_game()

    def _shown(self) -> Item:
        choices = self._choices()
        return choices[self._index % len(choices)]

    # Which game

    def _which_game(self) -> list[Item]:
        """The last game, and the one that was put away last, come before the rest."""
        games = [
            Item(entry.card, Phrase("prompt.game", title=entry.title), partial(self._choose, entry))
            for entry in self._entries
        ]
        waiting = [self._resuming(summary) for summary in self._waiting]
        if self.snapshot.game:
            front = [*self._rematch(), *waiting[:1]]
        else:
            front = [games.pop(index)] if (index := self._last_entry()) is not None else []
            is_last_waiting = self._last and self._waiting and self._waiting[0].id == self._last.id
            front = [*waiting[:1], *front] if is_last_waiting else [*front, *waiting[:1]]
        return numbered([*front, *games, *waiting[1:]], gives_way=True)

    def _rematch(self) -> list[Item]:
        """First the result, and then a picture for "again". Both start a rematch, in case of a stray tap."""
        game = self.snapshot.game
        if not (game and (seats := rematch_seats(self._table.people, game))):
            return [Item(None, Phrase("prompt.other_game"), self._next)]
        names = in_brief([seat.name for seat in seats])
        return [
            Item(None, Phrase("prompt.rematch", title=game.kind.title, names=names), self._start_rematch),
            Item(cards.REMATCH, Phrase("prompt.again"), self._start_rematch),
        ]

    def _start_rematch(self) -> None:
        self._table.rematch(seen=self.snapshot.version)

    def _last_entry(self) -> int | None:
        """The index of the last game's entry. Of a game's versions, it is the nearest in its house rules."""
        if self._last is None:
            return None
        rules = self._last.rules
        versions = {n: entry.options for n, entry in enumerate(self._entries) if entry.game == rules.name}
        return min(versions, key=lambda n: len(versions[n].keys() ^ rules.options.keys()), default=None)

    def _resuming(self, summary: Summary) -> Item:
        pictures = [entry.card for entry in self._entries if entry.game == summary.game]
        names = in_brief([player["name"] for player in summary.players])
        return Item(
            cards.resume(pictures[-1]) if pictures else cards.RESUME,
            Phrase("prompt.go_on", title=summary.title, names=names),
            lambda: self._table.take_up(summary.id, seen=self.snapshot.version),
        )

    # Who plays, and with what

    def _who(self, entry: Entry) -> list[Item]:
        here = next_up(self._table.people, self._last, entry.most_players)
        larger, smaller = line_ups(here, entry.most_players, self._preferences.language)
        pawns, real_die = self._pawns, self._real_die
        return [
            *(self._playing(entry, players) for players in larger),
            Item(cards.BACK, Phrase("prompt.back"), partial(self._choose, None)),
            *(self._playing(entry, players) for players in smaller),
            Item(
                cards.NO_PAWNS if pawns else cards.PAWNS,
                Phrase("prompt.no_pawns" if pawns else "prompt.use_pawns"),
                partial(self._play_with, not pawns, real_die),
            ),
            Item(
                cards.TABLE_DIE if real_die else cards.REAL_DIE,
                Phrase("prompt.table_die" if real_die else "prompt.real_die"),
                partial(self._play_with, pawns, not real_die),
            ),
        ]

    def _play_with(self, pawns: bool, real_die: bool) -> None:
        self._pawns, self._real_die, self._index = pawns, real_die, 0

    def _playing(self, entry: Entry, players: Sequence[Player]) -> Item:
        who = Phrase("prompt.who", count=len(players), names=listed([player.name for player in players]))
        if things := "_".join(["pawns"] * self._pawns + ["die"] * self._real_die):
            who = Phrase(f"prompt.with.{things}", who=who)
        people_first = sorted(players, key=lambda player: player.bot is not None)
        colors = [rgb(COLORS[str(player.color)].hex) for player in people_first]
        card = cards.players(colors, sum(not player.bot for player in players))
        return Item(card, Phrase("prompt.players", who=who), partial(self._start, entry, players))

    def _start(self, entry: Entry, players: Sequence[Player]) -> None:
        self._choose(None)  # Should its board have gone, the games are offered again.
        dice, version = "real" if self._real_die else "table", self.snapshot.version
        self._table.start(entry.game, players, dict(entry.options), dice, pawns=self._pawns, seen=version)
