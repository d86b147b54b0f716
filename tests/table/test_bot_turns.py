import random
from types import SimpleNamespace

import pytest

from companion.base.refusals import Refusal
from companion.table.bot_turns import THINKING_SECONDS, BotTurns
from companion.table.seating import Player
from tests.support import Clock


@pytest.fixture
def bots(table):
    scene = SimpleNamespace(clock=Clock(), animation=0.0, pace="normal")
    turns = BotTurns(table, scene, lambda: scene.animation, clock=scene.clock, chance=random.Random(1))
    scene.step = turns.step

    def take_turn():
        turns.step()
        scene.clock.now += THINKING_SECONDS + 0.01
        turns.step()

    scene.take_turn = take_turn
    table.start("safe-point", [Player("Ana"), Player("Robot", bot="strong")])
    return scene


def turn(table):
    return table.snapshot.game.position.turn


def test_a_bot_waits_for_the_animation_and_a_moment_more_and_uses_the_tables_die(table, bots, die):
    assert bots.step() is None
    table.roll(1)
    bots.animation = 2.0
    bots.take_turn()
    bots.animation = 0.0
    assert bots.step() == pytest.approx(THINKING_SECONDS)
    assert turn(table) == 1
    die.load(6)
    bots.take_turn()
    assert (turn(table), table.snapshot.game.position.steps[1]) == (0, (0, -1, -1, -1))


def test_nobody_rolls_for_a_bot(table, bots):
    table.roll(1)
    with pytest.raises(Refusal, match="a bot plays"):
        table.roll()


def test_no_late_move_lands_after_an_undo_while_the_bot_thinks(table, bots):
    table.roll(1)
    thinking_about = table.snapshot.version
    bots.step()
    undone = table.undo()
    bots.take_turn()
    with pytest.raises(Refusal):
        table.play_for_bot(lambda *_: 0, seen=thinking_about)
    assert table.snapshot is undone
    assert undone.game.last is None


def test_a_paused_bot_waits(table, bots):
    table.roll(1)
    paused = table.pause(True)
    bots.take_turn()
    assert table.snapshot is paused
    table.pause(False)
    bots.take_turn()
    assert turn(table) == 0


def test_undo_goes_back_through_the_bots_turn_to_the_persons(table, bots):
    table.roll(1)
    bots.take_turn()
    after = table.undo()
    assert (after.game.last, after.game.paused) == (None, False)
    assert "what the bots did since" in str(after.change.say)


def test_a_player_leaves_to_a_bot_and_the_game_goes_on_to_its_end(table, bots):
    table.change_seat(0, {"bot": "friendly"})
    for _ in range(3000):
        bots.take_turn()
    assert table.snapshot.game.is_over
    assert table.undo().game.paused
