"""The offer: what the table says while it waits for someone, such as "Your turn, Ana!"."""

from collections.abc import Sequence

from companion.art.story.timeline import Beat, Cue
from companion.base.text import Phrase, board_text
from companion.rules.game import Move
from companion.table.game import Game, PawnMove
from companion.table.playback import Shown

MOST_PAWNS_NAMED = 3
LAY_THE_SHEET = "prompt.sheet"
"""This prompt is part of the offer. The others are instructions, which fade."""


def offer(shown: Shown) -> list[Phrase]:
    """Which sheet to lay, what is due, and the move that a hold would play."""
    game = shown.snapshot.game
    if game is None or shown.guide.card:
        return []
    move = None if game.paused else shown.highlight
    chosen = [] if move is None else [describe(game, move)]
    sheet = [prompt for prompt in prompts(shown) if prompt.key == LAY_THE_SHEET]
    return [*sheet, *whats_due(game, shown.beats), *chosen]


def prompts(shown: Shown) -> list[Phrase]:
    prompt = shown.guide.prompt
    parts = prompt.values.values() if prompt and prompt.key == "prompt.both" else [prompt]
    return [part for part in parts if isinstance(part, Phrase)]


def whats_due(game: Game, beats: Sequence[Beat]) -> list[Phrase]:
    return [*pawn_moves(game), *question(game), *turn_call(game, beats)]


def turn_call(game: Game, beats: Sequence[Beat]) -> list[Phrase]:
    """Who is to roll, after a step with these beats. After the last step, what decided the game."""
    if game.is_over:
        verdict = game.kind.verdict(game.names, game.position)
        return [verdict] if verdict else []
    if game.paused:
        return [Phrase("ui.turn.paused")]
    seat = game.seats[game.mover]
    if game.position.legal or game.question:
        return []
    if seat.bot:  # Its roll follows at once, unless it waits for the pawns.
        return [Phrase("sound.bot_waits", name=seat.name)] if game.waits_for_pawns else []
    again = any(beat.cue == Cue.AGAIN for beat in beats)
    return [Phrase("sound.again" if again else "ui.turn.yours", name=seat.name)]


def question(game: Game) -> list[Phrase]:
    """The question that is due with its choices, or its answer once that has been shown."""
    if (due := game.question) is None or game.paused:
        return []
    if game.revealed and due.solution:
        return [Phrase("ui.question.answer", answer=due.solution)]
    keys = ["first", *["next"] * (len(due.choices) - 2), "last"]
    choices = (Phrase(f"sound.choice.{key}", text=text) for key, text in zip(keys, due.choices, strict=False))
    return [Phrase("event.asked", name=game.names[game.mover]), board_text(due.ask), *choices]


def pawn_moves(game: Game) -> list[Phrase]:
    """Which real pawns to move. A space is named if it has a number, and else its light shows it."""
    moves = () if game.paused else game.pawn_moves
    if len(moves) > MOST_PAWNS_NAMED or any(move.source is None for move in moves):
        return [Phrase("sound.pawn.all")]
    return [_pawn_move(game, move) for move in moves]


def _pawn_move(game: Game, move: PawnMove) -> Phrase:
    kind, color = game.kind, Phrase(f"color.{game.seats[move.player].color}")
    if kind.homes and move.target in kind.homes[move.player].yard:
        return Phrase("sound.pawn.back", color=color)
    if not move.target.isdigit():
        return Phrase("sound.pawn.to_light", color=color)
    if move.source and move.source.isdigit() and len(kind.pieces(game.position)[move.player]) > 1:
        return Phrase("sound.pawn.from_to", color=color, source=int(move.source), target=int(move.target))
    return Phrase("sound.pawn.to", color=color, target=int(move.target))


def describe(game: Game, move: Move) -> Phrase:
    """What a move would do, in so few words that a child will wait for them."""
    does, *more = game.kind.gist(game.names, game.position, move)
    for phrase in more:
        does = Phrase("sound.and", first=does, second=phrase)
    return Phrase("sound.move", does=does)
