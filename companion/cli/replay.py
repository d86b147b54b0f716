"""`companion replay`: plays records through the rules."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from companion.base.reading import naming, parse_json, read_text
from companion.base.text import Phrase, languages
from companion.boards.files import built_in_boards
from companion.errors import CompanionError
from companion.games.registry import kind_of
from companion.rules.events import Rolled
from companion.rules.game import P
from companion.rules.record import Record, parse_record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="a record, as JSON")
    parser.add_argument("--json", action="store_true", help="print each final position, not the story")
    parser.add_argument("--language", type=str.lower, choices=languages(), default="en", help="of the story")


def _story(record: Record[P], language: str) -> Iterator[str]:
    """A line for each roll with all that came of it."""
    kind = kind_of(record.rules)
    line = [Phrase("story.title", title=kind.title, names=", ".join(record.players))]
    position = record.rules.start()
    for position, events in record.replay():  # noqa: B007
        if isinstance(events[0], Rolled):
            yield " ".join(phrase.say(language) for phrase in line)
            line = []
        line += [kind.sentence(record.players, event) for event in events]
    yield " ".join(phrase.say(language) for phrase in line)
    if position.turn is not None:
        key = "story.to_choose" if position.legal else "story.to_roll"
        key = "story.to_answer" if record.rules.asks(position) else key
        yield Phrase(key, name=record.players[position.turn]).say(language)


def run(arguments: argparse.Namespace) -> int:
    status = 0
    for path in arguments.files:
        try:
            with naming(path):
                record = parse_record(parse_json(read_text(path)), built_in_boards())
                if arguments.json:
                    print(json.dumps(record.rules.describe(record.position())))
                else:
                    print("\n".join(_story(record, arguments.language)))
        except CompanionError as error:
            print(f"companion: {error}", file=sys.stderr)
            status = 2
    return status
