"""A game as the store keeps it: its set-up, and then a log entry for each change.

The stored names are spelt out here and nowhere else, so renaming a field in the code cannot change them.

>>> parse_entry('{"undo": 4, "paused": true}') == Entry(undo_to=4, paused=True)
True
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from companion.base.palette import COLORS
from companion.base.refusals import Refusal
from companion.bots import LEVELS
from companion.errors import BadInput, IllegalAction
from companion.rules import board as boards
from companion.rules.events import Event
from companion.rules.game import Action
from companion.rules.record import action_to_json, make_rules, parse_action
from companion.store.checked import Damaged, Object, each, field, optional, parse_object, to_text
from companion.store.people import with_people
from companion.store.tables import Row
from companion.table.game import DICE, Game, Seat


class Entry(NamedTuple):
    """One change to a game. A field that is None leaves that part of the game as it was.

    `undo_to` is the number of actions that remain. `started_at` is a date that was learnt after the start.
    `pawns` is "moved" when someone says that the real pawns have been, and "box" when they must be set out.
    """

    play: tuple[Action, ...] | None = None
    undo_to: int | None = None
    seats: tuple[Seat, ...] | None = None
    paused: bool | None = None
    started_at: int | None = None
    pawns: str | None = None
    revealed: bool | None = None


class Unreadable(Refusal):
    """A stored game that this release cannot play back. Unless it is a `DamagedLog`, a later one may."""


class DamagedLog(Unreadable):
    """A game's log makes no sense from `version` on."""

    def __init__(self, version: int) -> None:
        super().__init__("game_damaged")
        self.version = version


def _seat_to_json(seat: Seat) -> Object:
    return {
        "name": seat.name,
        "color": seat.color,
        "bot": seat.bot,
        "phone": seat.phone,
        "person": seat.person,
        "helper": seat.helper,
    }


def _parse_seat(stored: Object) -> Seat:
    color, bot = field(stored, "color", str), optional(stored, "bot", str)
    if color not in COLORS or bot not in (None, *LEVELS):
        raise Damaged("a seat's colour or bot is unknown")
    phone, person, helper = (optional(stored, key, str) for key in ("phone", "person", "helper"))
    return Seat(field(stored, "name", str), color, bot, phone, person, helper)


def _parse_seats(stored: Object) -> tuple[Seat, ...]:
    return tuple(map(_parse_seat, with_people(each(stored, "seats", dict))))


def setup_text(game: Game) -> str:
    """How a game began. It holds the board itself, so the game opens whatever becomes of the board's file."""
    return to_text(
        {
            "game": game.rules.name,
            "board": game.rules.board.to_json() if game.rules.board else None,
            "options": dict(game.rules.options),
            "seats": [_seat_to_json(seat) for seat in game.seats],
            "dice": game.dice,
            **({"deck": game.deck} if game.deck else {}),
            "started_at": game.started_at,
            **({"pawns": True} if game.pawns else {}),
        }
    )


def parse_setup(game_id: int, text: str) -> Game:
    """The game before its first roll."""
    stored = parse_object(text)
    name, board = field(stored, "game", str), optional(stored, "board", dict)
    options, seats = field(stored, "options", dict), _parse_seats(stored)
    dice, started_at = field(stored, "dice", str), optional(stored, "started_at", int)
    deck, pawns = optional(stored, "deck", str) or "", bool(optional(stored, "pawns", bool))
    if (optional(board or {}, "version", int) or 1) > boards.FORMAT_VERSION or dice not in DICE:
        raise Unreadable("game_newer")
    try:
        rules = make_rules(name, len(seats), options, {name: boards.parse_board(board)} if board else {})
    except BadInput as error:  # Such as a game or a house rule that this release does not have.
        raise Unreadable("game_newer") from error
    return Game(game_id, rules, seats, dice, started_at, deck=deck, pawns=pawns)


def entry_text(entry: Entry) -> str:
    stored = {
        "play": entry.play and [action_to_json(action) for action in entry.play],
        "undo": entry.undo_to,
        "seats": entry.seats and [_seat_to_json(seat) for seat in entry.seats],
        "paused": entry.paused,
        "revealed": entry.revealed,
        "started_at": entry.started_at,
        "pawns": entry.pawns,
    }
    return to_text({key: value for key, value in stored.items() if value is not None})


@lru_cache(maxsize=256)  # The steps of a long game share their entries, which saves time and memory.
def parse_entry(text: str) -> Entry:
    stored = parse_object(text)
    try:
        play = tuple(map(parse_action, field(stored, "play", list))) if "play" in stored else None
    except BadInput as error:
        raise Damaged(str(error)) from error
    entry = Entry(
        play=play,
        undo_to=optional(stored, "undo", int),
        seats=_parse_seats(stored) if "seats" in stored else None,
        paused=optional(stored, "paused", bool),
        revealed=optional(stored, "revealed", bool),
        started_at=optional(stored, "started_at", int),
        pawns=optional(stored, "pawns", str),
    )
    if play == () or not stored:
        raise Damaged("an entry is empty")
    if entry == Entry():  # It is well formed, but of a kind that this release does not know.
        raise Unreadable("game_newer")
    return entry


def advance(game: Game, entry: Entry) -> tuple[Game, tuple[Event, ...]]:
    """The game after one entry. Live play and a restart both come through here, so they cannot differ."""
    pieces_move = bool(entry.play) or entry.undo_to is not None
    if entry.started_at is not None:
        game = replace(game, started_at=entry.started_at)
    if entry.pawns is not None:
        game = replace(game, pawns_left_at="box" if entry.pawns == "box" else None)
    elif game.pawns and pieces_move:  # Any such press says "moved" too.
        game = replace(game, pawns_left_at=game.position)
    if entry.undo_to is not None:
        game = game.back_to(entry.undo_to)
    if entry.seats is not None:
        if len(entry.seats) != len(game.seats):
            raise Damaged("the number of seats has changed")
        game = replace(game, seats=entry.seats, earlier_seats=(*game.earlier_seats, game.seats))
    if entry.revealed or (game.revealed and pieces_move):
        game = replace(game, revealed=bool(entry.revealed))
    if entry.paused is not None:
        game = replace(game, paused=entry.paused)
    return game.after(entry.play) if entry.play else (game, ())


def replay_without_rolls(rows: Sequence[Row]) -> Game:
    """A stored game with its rules and its last seats, but none of its rolls, which may be very many."""
    try:
        return replay([*rows[:1], *(row for row in rows[1:] if parse_entry(row[1]).play is None)])
    except Damaged as error:
        raise Unreadable("game_damaged") from error


def replay(rows: Iterable[Row]) -> Game:
    """The game that a stored log describes. It touches nothing else, so any thread or process may call it."""
    game = None
    for version, text in rows:
        try:
            game = advance(game, parse_entry(text))[0] if game else parse_setup(version, text)
        except (Damaged, IllegalAction) as error:
            raise DamagedLog(version) from error
    if game is None:
        raise Unreadable("no_such_game")
    return game
