"""Real pawns: which must be moved, and who waits for that."""

from dataclasses import replace

import pytest

from companion.base.refusals import Refusal
from companion.boards.board_file import read_board
from companion.table.actors import Actor
from companion.table.bot_turns import bot_is_to_move
from companion.table.game import PawnMove
from companion.table.seating import Player
from companion.table.table import Table

TWO = [Player("Ana"), Player("Bo")]
WITH_BOT = [Player("Ana"), Player("Beep", bot="random")]
GUEST = Actor("Cy", phone="c")


def test_a_bot_waits_until_anyone_says_that_the_pawn_has_been_moved_even_after_a_restart(store, table, die):
    table.start("stay-at-home", WITH_BOT, pawns=True)
    rolled = table.roll(2)
    assert rolled.game.pawn_moves == (PawnMove(0, 0, "1", "3"),)
    table = Table(store, die=die)
    assert not bot_is_to_move(table.snapshot)
    with pytest.raises(Refusal):
        table.play_for_bot(None, rolled.version)
    moved = table.moved(by=GUEST)
    assert (moved.game.pawn_moves, bot_is_to_move(moved), moved.change.id) == ((), True, rolled.change.id)
    assert table.moved() is moved
    assert bot_is_to_move(Table(store).snapshot)


def test_a_persons_roll_says_so_too_and_an_undo_marks_the_way_back(table):
    table.start("stay-at-home", TWO, pawns=True)
    table.roll(2)
    assert table.roll(4).game.pawn_moves == (PawnMove(1, 0, "1", "9"),)  # It walked to 5, and jumped.
    assert table.undo().game.pawn_moves == (PawnMove(1, 0, "9", "1"),)
    assert table.rematch().game.pawns


def test_a_capture_moves_two_pawns_and_a_roll_with_no_move_none(table):
    table.start("safe-point", TWO, pawns=True)
    assert table.roll(1).game.pawn_moves == ()
    table.start("safe-point", TWO, {"quick_start": True}, pawns=True)
    for face in (5, 1, 5, 1, 5, 1, 5, 1, 4, 1, 3):
        table.roll(face)
    own, captured = table.snapshot.game.pawn_moves
    assert (own.player, captured.player, captured.source) == (0, 1, own.target)
    assert captured.target == table.snapshot.game.kind.places(table.snapshot.game.position)[1][captured.piece]


def test_a_swap_moves_both_pawns(store):
    board = read_board('name = "Swap"\nlength = 20\n[[space]]\nat = 3\nswap = true\n')
    table = Table(store, boards=lambda: {"swap": replace(board, start=1)})
    table.start("swap", TWO, pawns=True)
    table.roll(6)
    assert table.roll(2).game.pawn_moves == (PawnMove(1, 0, "1", "7"), PawnMove(0, 0, "7", "3"))


def test_a_game_that_is_taken_up_has_every_pawn_set_out_before_a_bot_plays(table):
    game_id = table.start("stay-at-home", WITH_BOT, pawns=True).game.id
    table.roll(2)
    table.moved()
    table.abandon()
    taken_up = table.take_up(game_id)
    assert taken_up.game.pawn_moves == (PawnMove(0, 0, None, "3"), PawnMove(1, 0, None, "1"))
    assert not bot_is_to_move(taken_up)


def test_without_pawns_nobody_waits(table):
    table.start("stay-at-home", WITH_BOT)
    assert (table.roll(2).game.pawn_moves, bot_is_to_move(table.snapshot)) == ((), True)
