"""Reads from a request's query which board it is about, on which map, and in which language."""

import secrets
from collections import deque
from dataclasses import dataclass, field, replace

from flask import request

from companion.base.refusals import Missing
from companion.base.text import languages
from companion.boards.board_file import BUILT_IN
from companion.boards.library import BoardLibrary
from companion.games.registry import kind_of
from companion.lights.ledmap import LedMaps
from companion.rules.board import Board
from companion.rules.game import Position, Rules
from companion.rules.record import make_rules, rules_for
from companion.server.replays import Replays
from companion.server.requests import number_in_query, word_in_query
from companion.table.preferences import Preferences
from companion.table.table import Table


@dataclass(frozen=True)
class BoardQuery:
    """What the query leaves out is as the table has it now."""

    table: Table
    library: BoardLibrary
    replays: Replays
    led_maps: LedMaps
    preferences: Preferences
    _drafts: deque[tuple[int, Board]] = field(default_factory=lambda: deque(maxlen=24))

    def keep_draft(self, board: Board) -> int:
        """Gives the number by which a board that is not yet saved can be asked for, for a while."""
        self._drafts.append((number := secrets.randbits(48), replace(board, questions=())))
        return number

    def named(self, name: str) -> Rules[Position]:
        return make_rules(name, 2, {}, self.library.boards())

    def rules(self) -> tuple[Rules[Position], dict[str, str | int]]:
        """The rules that the query names, and a query that names them for good."""
        game = self.table.snapshot.game
        if (draft := number_in_query("draft")) is not None:
            for number, board in tuple(self._drafts):
                if number == draft:
                    return rules_for("draft", board, 2), {"draft": draft}
            raise Missing("no_such_draft")
        if (game_id := number_in_query("id")) is not None:
            return game.rules if game and game.id == game_id else self.replays.rules(game_id), {"id": game_id}
        if "game" in request.args or game is None:
            rules = self.named(request.args.get("game", BUILT_IN[0]))
            return rules, {"game": rules.name}
        return game.rules, {"id": game.id}

    def shape(self, rules: Rules[Position]) -> str:
        return kind_of(rules).checked_shape(request.args.get("shape", self.led_maps.for_game(rules).shape))

    def language(self) -> str:
        return word_in_query("language", languages(), self.preferences.language)
