"""`companion board`: list, copy, check, add and remove board files."""

import argparse
import json
import os
import sys
from pathlib import Path

from companion.base.health import Health
from companion.base.reading import decode, naming, read_bytes
from companion.base.writing import write_whole
from companion.boards.board_file import read_board
from companion.boards.files import boards_folder, find_board
from companion.boards.library import RESERVED, BoardExists, BoardLibrary, slug_of
from companion.boards.report import BoardReport, check_board
from companion.cli.game_flags import add_folder_arguments
from companion.errors import BadInput, CompanionError
from companion.lights.ledmap import LedMaps
from companion.rules.record import FIXED_GAMES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    listing = actions.add_parser("list", help="show the boards that the table offers")
    copy = actions.add_parser("copy", help="copy a board's file, to make a game of your own from it")
    copy.add_argument("board", metavar="BOARD", help="a board's name, as `board list` shows it")
    copy.add_argument("file", metavar="FILE", nargs="?", type=Path, help="the new file; default: print it")
    check = actions.add_parser("check", help="name any mistake, and say how long a game will take")
    check.add_argument("boards", metavar="FILE", nargs="+", help="a board file, or a board's name")
    add = actions.add_parser("add", help="check a board file and give it to the table")
    add.add_argument("file", metavar="FILE", type=Path)
    add.add_argument("--replace", action="store_true", help="take the place of your board of the same name")
    remove = actions.add_parser("remove", help="take one of your boards off the table, and delete its file")
    remove.add_argument("board", metavar="BOARD")
    for action in (listing, check):
        action.add_argument("--json", action="store_true", help="print a line of JSON for each board")
    for action in (listing, copy, check, add, remove):
        add_folder_arguments(action)


def _library(arguments: argparse.Namespace) -> BoardLibrary:
    return BoardLibrary(boards_folder(arguments.config, arguments.data))


def _in_words(report: BoardReport) -> str:
    lines = [f"{report.name}: {report.length} spaces, and no mistakes."]
    for players, game in report.games.items():
        who = "One player alone needs" if players == 1 else f"{players} players need about"
        rolls = f"{game.rolls:,.1f} rolls on average" if players == 1 else f"{game.rolls:,.0f} rolls"
        minutes = game.minutes()
        lines.append(f"{who} {rolls}: {minutes} minute{'s' * (minutes != 1)} at normal pace.")
    if report.unvisited:
        spaces = report.unvisited_in_words()
        lines.append(f"Note: no roll ever ends on {spaces}, so nothing happens there.")
    return "\n".join(lines)


def _list(arguments: argparse.Namespace) -> int:
    library = _library(arguments)
    boards = library.boards()
    width = max(map(len, boards))
    for slug, board in boards.items():
        own = slug not in RESERVED
        if arguments.json:
            print(json.dumps({"game": slug, "name": board.name, "length": board.length, "own": own}))
        else:
            print(f"{slug:<{width}}  {board.name}, {board.length} spaces{' (your own)' * own}")
    for name, mistake in library.mistakes().items():
        print(f"companion: skipped {library.folder / name}: {mistake}", file=sys.stderr)
    return 0


def _copy(arguments: argparse.Namespace) -> int:
    text = _library(arguments).source(slug_of(arguments.board))
    if arguments.file is None:
        print(text, end="")
    elif os.path.lexists(arguments.file):
        raise BadInput(f"{arguments.file} is there already; choose another name for the copy.")
    else:
        write_whole(arguments.file, text.encode())
        print(f"Wrote {arguments.file}. Give it a new 'name', edit it, then run: companion board add FILE")
    return 0


def _check(arguments: argparse.Namespace) -> int:
    folder = _library(arguments).folder if arguments.config or arguments.data else None
    status = 0
    for game in arguments.boards:
        try:
            name, board = find_board(game, folder)
            if board is None:
                raise BadInput(f"{FIXED_GAMES[name].title} has no board file to check.")
            report = check_board(board)
            print(json.dumps(report.to_json()) if arguments.json else _in_words(report))
        except CompanionError as error:
            print(f"companion: {error}", file=sys.stderr)
            status = 2
    return status


def _add(arguments: argparse.Namespace) -> int:
    library = _library(arguments)
    with naming(arguments.file):
        text = decode(read_bytes(arguments.file))
        report = check_board(read_board(text))
    try:
        slug, _ = library.add(text, replace=arguments.replace)
    except BoardExists as error:
        raise BadInput(f"{str(error).rstrip('.')} with --replace.") from error
    print(f"{_in_words(report)}\nAdded as '{slug}', in {library.folder}.")
    return 0


def _remove(arguments: argparse.Namespace) -> int:
    slug = slug_of(arguments.board)
    library = _library(arguments)
    library.remove(slug)
    led_maps = LedMaps(library.folder.parent, Health())
    if slug in led_maps.wiring.tracks:
        led_maps.delete_track(slug)
    print(f"Removed '{slug}'. Games that were played on it are kept.")
    return 0


def run(arguments: argparse.Namespace) -> int:
    actions = {"list": _list, "copy": _copy, "check": _check, "add": _add, "remove": _remove}
    return actions[arguments.action](arguments)
