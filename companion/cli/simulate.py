"""`companion simulate`: plays bots against each other."""

import argparse
import json
import random
import time
from pathlib import Path

from companion.base import fields
from companion.boards.files import built_in_boards
from companion.bots import LEVELS
from companion.bots.games import Match
from companion.cli.game_flags import add_game_arguments, chosen_rules
from companion.cli.progress import game_numbers
from companion.errors import BadInput, CompanionError
from companion.rules.game import Action, P
from companion.rules.record import MAX_ACTIONS, Record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    levels = ", ".join(LEVELS)
    parser.add_argument("--bots", metavar="NAME,NAME,...", required=True, help=f"one for each seat: {levels}")
    parser.add_argument("--games", metavar="N", type=int, default=1000, help="default 1000")
    parser.add_argument("--seed", metavar="S", type=int, help="the same seed plays the same games")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.add_argument("--records", metavar="DIR", type=Path, help="write each game's record here")
    add_game_arguments(parser)


def _save(record: Record[P], folder: Path, stem: str) -> None:
    """Never writes over another game: if the name is taken by one, the file gets a further number."""
    if len(record.actions) > MAX_ACTIONS:
        raise CompanionError(f"A game ran past the {MAX_ACTIONS:,} actions that a record can hold.")
    text = json.dumps(record.to_json(built_in_boards())).encode() + b"\n"
    path, copy = folder / f"{stem}.json", 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while path.exists() and path.read_bytes() != text:
            copy += 1
            path = folder / f"{stem}-{copy}.json"
        path.write_bytes(text)
    except OSError as error:
        raise CompanionError(f"{path} cannot be written ({error.strerror}).") from error


def run(arguments: argparse.Namespace) -> int:
    levels = [fields.one_of(name, "A bot", LEVELS) for name in arguments.bots.split(",")]
    if len(levels) < 2:
        raise BadInput("--bots needs a name for each of two or more seats, such as strong,random.")
    rules = chosen_rules(arguments, len(levels))
    games = fields.whole(arguments.games, "--games", 1, 10**9)
    seed = random.randrange(10**9) if arguments.seed is None else arguments.seed
    names = [f"{level.capitalize()} {seat}" for seat, level in enumerate(levels, start=1)]
    match, wins = Match(rules, levels, seed), [0] * len(levels)
    started = time.perf_counter()
    with game_numbers(games) as numbers:
        for number in numbers:
            actions: list[Action] = []
            end = match.play(rules.start(), actions=actions if arguments.records else None)
            if end.ranking:
                wins[end.ranking[0]] += 1
            if arguments.records:
                stem = f"game-{number + 1:0{len(str(games))}}"
                _save(Record(rules, names, actions), arguments.records, stem)
    seconds = time.perf_counter() - started
    draws = games - sum(wins)
    if arguments.json:
        result = {"wins": wins, "draws": draws, "rolls": match.rolls, "seconds": seconds, "seed": seed}
        print(json.dumps(result))
        return 0
    for name, count in zip(names, wins, strict=True):
        print(f"{name:<10} won {count:>{len(f'{games:,}')},} of {games:,} ({100 * count / games:.1f} %)")
    if draws:
        print(f"Nobody won {draws:,} of {games:,} ({100 * draws / games:.1f} %)")
    print(f"{match.rolls:,} rolls in {seconds:.2f} s, with seed {seed}.")
    return 0
