"""A whole game as data: who played what, and every action in order."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, NotRequired, TypedDict

from companion.base import fields
from companion.base.text import Phrase, board_text
from companion.errors import BadInput, CompanionError
from companion.rules import goose, ludo, race, safe_point
from companion.rules.board import Board, parse_board
from companion.rules.events import Event
from companion.rules.game import (
    Action,
    Answer,
    Choice,
    Options,
    P,
    Position,
    Roll,
    Rules,
    parse_move,
    parse_throw,
)

FORMAT_VERSION = 1
MAX_ACTIONS = 100_000
MAX_NAME_LENGTH = 40
_KEYS = ("version", "game", "players", "options", "actions", "board")
_ACTIONS = ("roll", "move", "answer")


FIXED_GAMES: Mapping[str, type[Rules[Any]]] = {
    rules.name: rules for rules in (safe_point.SafePoint, goose.Goose, ludo.Ludo)
}
"""The one list of games, by name. Every other game is a race on a board file."""


def check_players(title: str, players: int, fewest: int, most: int) -> None:
    if not fewest <= players <= most:
        raise BadInput(
            Phrase("error.players", game=board_text(title), fewest=fewest, most=most, players=players)
        )


def rules_for(
    name: str, board: Board | None, players: int, options: Mapping[str, object] | None = None
) -> Rules[Position]:
    """A race on `board`, or with no board the game of that name."""
    rules: Rules[Any] = (
        race.Race(name, board, players, options) if board else FIXED_GAMES[name](players, options)
    )
    return rules


def make_rules(game: object, players: int, options: object, boards: Mapping[str, Board]) -> Rules[Position]:
    """The rules of a race on one of `boards`, or of a game with no board file, for two or more players."""
    name = fields.one_of(game, "The game", [*boards, *FIXED_GAMES])
    if not isinstance(options, Mapping):
        raise BadInput(Phrase("error.not_mapping", what="'options'", value=fields.quoted(options)))
    for_two = rules_for(name, boards.get(name), 2)
    check_players(for_two.title, players, 2, for_two.most_players)
    return rules_for(name, boards.get(name), players, options)


def parse_action(value: object) -> Action:
    values = fields.keyed(value, "An action", _ACTIONS, others=True)
    if not values:
        fields.keyed(value, "An action", _ACTIONS)
    if len(values) != 1:
        raise BadInput(Phrase("error.action_kind"))
    if "answer" in values:
        return Answer(fields.flag(values["answer"], "'answer'"))
    return Roll(parse_throw(values["roll"])) if "roll" in values else Choice(parse_move(values["move"]))


def action_to_json(action: Action) -> dict[str, int | str | list[int]]:
    if isinstance(action, Choice):
        return {"move": action.move}
    if isinstance(action, Answer):
        return {"answer": action.right}
    return {"roll": list(action.faces) if len(action.faces) > 1 else action.faces[0]}


class RecordJson(TypedDict):
    """A record as it is saved. `docs/formats.md` explains each key."""

    version: int
    game: str
    players: list[str]
    options: Options
    actions: list[dict[str, int | str | list[int]]]
    board: NotRequired[Mapping[str, object]]


@dataclass(frozen=True)
class Record(Generic[P]):
    rules: Rules[P]
    players: Sequence[str]
    actions: Sequence[Action]

    def replay(self) -> Iterator[tuple[P, list[Event]]]:
        """The position and the events after each action. An error counts the actions from 1."""
        position = self.rules.start()
        for number, action in enumerate(self.actions, start=1):
            try:
                position, events = self.rules.apply(position, action)
            except CompanionError as error:
                raise BadInput(Phrase("error.action", number=number, cause=error.phrase)) from error
            yield position, events

    def position(self) -> P:
        position = self.rules.start()
        for after, _ in self.replay():
            position = after
        return position

    def to_json(self, boards: Mapping[str, Board], *, questions: bool = True) -> RecordJson:
        """A race carries its board along, unless the reader has the same one in `boards`.

        A record replays without the board's `questions`, so they can be kept from those who play.
        """
        record: RecordJson = {
            "version": FORMAT_VERSION,
            "game": self.rules.name,
            "players": list(self.players),
            "options": dict(self.rules.options),
            "actions": [action_to_json(action) for action in self.actions],
        }
        if self.rules.board and boards.get(self.rules.name) != self.rules.board:
            board = self.rules.board if questions else replace(self.rules.board, questions=())
            record["board"] = board.to_json()
        return record


def _required(record: Mapping[str, Any], values: Mapping[str, Any], key: str) -> Any:
    """A record may hold more keys, so a misspelt one shows only as the lack of the right one."""
    if key not in values and (meant := fields.misspelling(key, record)):
        fields.keyed({meant: None}, "The record", [key])  # Refuses it, and suggests the right key.
    return values.get(key, {}) if key == "options" else fields.required(values, key, "The record")


def parse_record(data: Any, boards: Mapping[str, Board]) -> Record[Position]:
    """Checks a record's form; `Record.replay` checks its actions against the rules."""
    values = fields.keyed(data, "The record", _KEYS, others=True)
    fields.check_version(values, "The record", FORMAT_VERSION)
    game, players, options, entries = (_required(data, values, key) for key in _KEYS[1:5])
    names = [
        fields.line(name, Phrase("subject.player_name", number=number), MAX_NAME_LENGTH)
        for number, name in enumerate(fields.listed(players, "'players'", 100), start=1)
    ]
    if "board" in values:
        boards = {fields.line(game, "The game", 80): parse_board(values["board"], needs_questions=False)}
    rules = make_rules(game, len(names), options, boards)
    actions = []
    for number, entry in enumerate(fields.listed(entries, "'actions'", MAX_ACTIONS), start=1):
        try:
            actions.append(parse_action(entry))
        except BadInput as error:
            raise BadInput(Phrase("error.action", number=number, cause=error.phrase)) from error
    return Record(rules, names, actions)
