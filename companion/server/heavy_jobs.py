"""The work that the routes hand to the child process.

This module is loaded there, so it imports nothing of the web server. The sheets and the installer are
imported inside their jobs, so that the table's own process never loads them, nor reportlab and Pillow.
"""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypedDict

from companion.base.text import PhraseJson
from companion.boards.board_file import read_board
from companion.boards.files import built_in_boards
from companion.boards.report import BoardReport, check_board
from companion.rules.board import Board
from companion.rules.game import Position, Roll, Rules
from companion.rules.record import Record
from companion.server.game_state import missed_questions, results_of
from companion.server.shapes import MissedQuestion
from companion.table.entries import replay
from companion.table.game import Game
from companion.table.history import current_summary, summary_of

_GZIP_FORMAT = 31
_to_json = json.JSONEncoder(separators=(",", ":")).encode


class Packed(NamedTuple):
    """JSON that is already compressed, and its `length` in bytes before that."""

    gzipped: bytes
    length: int


class Replayed(NamedTuple):
    """All that the routes need of a stored game, from one replay. `story` is its summary with its turns."""

    story: Packed
    record_file: Packed
    record: Record[Position]
    missed: list[MissedQuestion]


class Turn(TypedDict):
    """One roll with its move, and where that left the pieces. The first turn is the start, with no roll."""

    player: int | None
    face: int | None
    faces: Sequence[int]
    says: list[PhraseJson]
    places: list[list[str]]
    progress: list[float]


def replayed(
    versions: Sequence[int], texts: Sequence[str], names: Mapping[str | None, str], *, is_on_table: bool
) -> Replayed:
    game = replace(replay(zip(versions, texts, strict=True)), new_names=names)
    story, record = _packed(_story(game, is_on_table)), game.record()
    missed = missed_questions(game)
    del game  # A very long game and its record's JSON should not be in memory together.
    return Replayed(
        story, _packed([_to_json(record.to_json(built_in_boards(), questions=False))]), record, missed
    )


def _story(game: Game, is_on_table: bool) -> Iterator[str]:
    """The JSON comes a turn at a time, because all the turns of a very long game would fill the memory."""
    summary = current_summary(game) if is_on_table else summary_of(game)
    yield _to_json(summary.to_json() | {"results": results_of(game)}).removesuffix("}") + ',"turns":['
    for index, turn in enumerate(_turns(game)):
        yield ("," if index else "") + _to_json(turn)
    yield "]}"


def _turns(game: Game) -> Iterator[Turn]:
    kind, names = game.kind, [seat.name for seat in game.credited_seats()]

    def turn_to(position: Position, player: int | None, faces: Sequence[int], says: list[PhraseJson]) -> Turn:
        return Turn(
            player=player,
            face=sum(faces) or None,
            faces=faces,
            says=says,
            places=kind.places(position),
            progress=[round(share, 3) for share in kind.progress(position)],
        )

    turn = turn_to(game.rules.start(), None, (), [])
    for step in game.steps():
        events = game.events_of(step)
        says = [kind.sentence(names, event).to_json() for event in events]
        if isinstance(step.actions[0], Roll):
            yield turn
            turn = turn_to(step.after, step.player, step.faces, says)
        else:
            turn = turn_to(step.after, turn["player"], turn["faces"], turn["says"] + says)
    yield turn


def _packed(texts: Iterable[str]) -> Packed:
    packer, pieces, length = zlib.compressobj(wbits=_GZIP_FORMAT), bytearray(), 0
    for text in texts:
        length += len(data := text.encode())
        pieces += packer.compress(data)
    return Packed(bytes(pieces) + packer.flush(), length)


def board_pdf(
    rules: Rules[Position], *, paper: str, pitch: str, language: str, shape: str, outline: bool
) -> bytes:
    from companion.sheets import board

    return board.board_pdf(rules, paper=paper, pitch=pitch, language=language, shape=shape, outline=outline)


def questions_pdf(
    rules: Rules[Position], *, answers: bool, paper: str, language: str, outline: bool
) -> bytes:
    from companion.sheets import questions

    return questions.questions_pdf(rules, answers=answers, paper=paper, language=language, outline=outline)


def template_pdf(kind: str, paper: str, pitch: str, language: str, shape: str) -> bytes:
    from companion.sheets.grid import grid_pdf
    from companion.sheets.strip import strip_pdf

    if kind == "grid":
        return grid_pdf(paper=paper, pitch=pitch, language=language)
    return strip_pdf(paper=paper, pitch=pitch, language=language, shape=shape)


def machine_grid(form: str, pitch: str, thickness: float | None) -> bytes:
    from companion.sheets.machines import grid_stl, grid_svg

    return grid_svg(pitch, thickness) if form == "svg" else grid_stl(pitch)


def guide_pdf(paper: str, language: str) -> bytes:
    from companion.sheets import guide

    return guide.guide_pdf(paper=paper, language=language)


def card_pdf(link: str, hotspot: bool | None, paper: str, language: str) -> bytes:
    from companion.sheets.card import card_for_link

    return card_for_link(link, hotspot, paper=paper, language=language)


def card_zip() -> bytes:
    from companion.pi.card import files

    return files.card_zip()


def checked_board(text: str) -> tuple[Board, BoardReport]:
    board = read_board(text)
    return board, check_board(board)
