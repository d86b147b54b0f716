"""A game as the store keeps it: its set-up, and a log entry for each change."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from companion.rules.board import parse_board
from companion.rules.events import Event
from companion.rules.record import make_rules, parse_action
from companion.table.game import Game, Seat

Entry = Mapping[str, Any]


def setup_of(game: Game) -> dict[str, Any]:
    """It holds the board itself, so the game opens the same whatever becomes of the board's file."""
    return {
        "game": game.rules.name,
        "board": game.rules.board.to_json() if game.rules.board else None,
        "options": dict(game.rules.options),
        "seats": [seat._asdict() for seat in game.seats],
        "dice": game.dice,
        "started_at": game.started_at,
    }


def game_from(game_id: int, setup: Mapping[str, Any]) -> Game:
    seats = tuple(Seat(**seat) for seat in setup["seats"])
    boards = {setup["game"]: parse_board(setup["board"])} if setup["board"] else {}
    rules = make_rules(setup["game"], len(seats), setup["options"], boards)
    return Game(game_id, rules, seats, setup["dice"], setup["started_at"])


def advance(game: Game, entry: Entry) -> tuple[Game, tuple[Event, ...]]:
    """The game after one entry. Live play and a restart both come through here, so they cannot differ."""
    if "play" in entry:
        return game.after([parse_action(action) for action in entry["play"]])
    if "undo" in entry:
        last = game.last
        while last and last.length > entry["undo"]:
            last = last.previous
        game = replace(game, last=last)
    if "seats" in entry:
        game = replace(game, seats=tuple(Seat(**seat) for seat in entry["seats"]))
    if "paused" in entry:
        game = replace(game, paused=entry["paused"])
    return game, ()
