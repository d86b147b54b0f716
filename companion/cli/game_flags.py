"""The arguments that `odds` and `simulate` share: a game and its house rules."""

import argparse
from pathlib import Path

from companion.boards.files import boards_folder, find_board
from companion.errors import BadInput
from companion.games.registry import all_kinds, kind_of
from companion.rules.game import Position, Rules
from companion.rules.record import check_players, rules_for

_HOUSE_RULES = {rule.name: rule for kind in all_kinds() for rule in kind.house_rules}
_PRESETS = {name: preset for kind in all_kinds() for name, preset in kind.presets.items()}


def _flag(rule: str) -> str:
    return f"--{rule.replace('_', '-')}"


def numbers(text: str) -> int | list[int]:
    """One number for everybody, or one for each player.

    >>> numbers("2"), numbers("1,2,2")
    (2, [1, 2, 2])
    """
    return [int(number) for number in text.split(",")] if "," in text else int(text)


def add_folder_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", metavar="FILE", type=Path, help="the table's settings file")
    parser.add_argument("--data", metavar="DIR", help="the table's data folder, which holds your own boards")


def add_game_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a game's name, or the path of a board file")
    add_folder_arguments(parser)
    rules = parser.add_argument_group("house rules")
    for name, rule in _HOUSE_RULES.items():
        if rule.counts:
            rules.add_argument(
                _flag(name), metavar="N", type=numbers if rule.per_player else int, help=rule.help
            )
        else:
            rules.add_argument(_flag(name), action="store_true", default=None, help=rule.help)
    for name, preset in _PRESETS.items():
        rules.add_argument(_flag(name), action="store_true", default=None, help=str(preset.title))


def chosen_rules(arguments: argparse.Namespace, players: int) -> Rules[Position]:
    folder = boards_folder(arguments.config, arguments.data) if arguments.config or arguments.data else None
    name, board = find_board(arguments.game, folder)
    kind = kind_of(for_two := rules_for(name, board, 2))
    given = {key: v for key in (*_PRESETS, *_HOUSE_RULES) if (v := getattr(arguments, key)) is not None}
    options: dict[str, object] = {}
    for key, value in given.items():
        if key in kind.presets:
            options |= kind.presets[key].options
        elif any(rule.name == key for rule in kind.house_rules):
            options[key] = value
        else:
            raise BadInput(f"{_flag(key)} is not a house rule of {for_two.title.rstrip('!.')}.")
    check_players(for_two.title, players, for_two.fewest_players, for_two.most_players)
    return rules_for(name, board, players, options)
