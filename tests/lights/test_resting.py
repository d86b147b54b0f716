"""What the board shows between moves, besides the pieces."""

import random

import pytest

from companion.lights.colors import GREEN, THREAT, WHITE
from companion.lights.picture import ASKING_SECONDS, BUSY_SECONDS
from companion.lights.pieces import WAY
from tests.lights.bench import BASES, DARK, Bench, blobs, is_shade_of
from tests.lights.situations import QUICK, actions_for


@pytest.mark.parametrize("waited", [0, 600])
def test_the_pulse_goes_on_however_long_nobody_plays(tmp_path, waited):
    bench = Bench(tmp_path).start().play(1, 2)
    bench.finish()
    bench.wait(waited)
    mover = bench.seen_on(2, 2)
    assert len(mover) > 1
    assert all(is_shade_of(color, bench.color(0)) for color in mover)
    assert bench.seen_on(3, 2) == {bench.dim(1)}


def test_of_the_printed_dice_the_movers_glows_and_the_last_roll_stays(tmp_path):
    bench = Bench(tmp_path, "instant").start("safe-point").play(4)
    first, second, third, _ = (bench.cells(die) for die in bench.game.kind.layout.dice)
    assert sum(is_shade_of(color, WHITE) for color in first) == 4
    assert set(second) == {DARK}
    assert all(is_shade_of(color, bench.color(1)) for color in third)


def test_of_the_printed_lamps_the_movers_is_brightest(tmp_path):
    bench = Bench(tmp_path, "instant").start().play(1)
    first, second, third, *_ = bench.cells(bench.game.kind.layout.lamps)
    assert (is_shade_of(first, bench.color(0)), max(first) < 128) == (True, True)
    assert (second, third) == (bench.color(1), DARK)


@pytest.mark.parametrize("base", ["panel", "grid"])
@pytest.mark.parametrize("pace", ["normal", "instant"])
def test_a_choice_shows_the_piece_and_a_dot_on_each_space_of_its_way(tmp_path, pace, base):
    bench = Bench(tmp_path, pace).lay(base, "safe-point").start("safe-point", 2, QUICK).play(2, 1, 6)
    bench.finish()

    def lit_on(block):
        return [color for color in bench.under(block) if color != DARK]

    for _ in range(2):  # The two moves are offered in either order.
        if bench.playback.shown.highlight == 0:
            assert (bench.space(2), bench.space("lab-0-1")) == (bench.color(0), bench.dim(0))
            assert [lit_on(block) for block in range(3, 10)] == [[WAY]] * 5 + [[WHITE], []]
        else:
            assert (bench.space(2), bench.space("lab-0-1")) == (bench.dim(0), bench.color(0))
            assert [lit_on(block) for block in (0, *range(3, 10))] == [[WHITE]] + [[]] * 7
        bench.press()
        bench.wait(1.45)


@pytest.mark.parametrize("base", BASES)
def test_a_piece_on_the_landing_place_shows_with_the_dot(tmp_path, base):
    bench = Bench(tmp_path, "instant").lay(base, "safe-point").start("safe-point", 2, QUICK)
    bench.play(5, 1, 5, 1, 5, 1, 5, 1, 6)
    assert bench.game.position.steps == ((20, -1, -1, -1), (4, -1, -1, -1))
    assert bench.seen_on(26, 2) == {WHITE, bench.dim(1)}


def test_a_hold_fills_the_way(tmp_path):
    bench = Bench(tmp_path).start("safe-point", 2, QUICK).play(6)
    bench.finish()
    if bench.playback.shown.highlight != 0:
        bench.press()
    bench.controls.roll_button(True)
    filled = []
    for _ in range(3):
        bench.wait(0.2)
        filled.append(sum(bench.space(block) == bench.color(0) for block in range(1, 6)))
    assert filled == [0, 3, 5]


def test_the_offer_to_wait_makes_the_held_piece_pulse(tmp_path):
    *lead_up, _ = actions_for("waited")
    bench = Bench(tmp_path).lay_panel().start("safe-point", 2, QUICK).play(*lead_up)
    bench.wait(10)
    while bench.playback.shown.highlight != "wait":
        bench.press()
    game = bench.game
    piece = next(piece for player, piece in game.kind.held(game.position) if player == game.mover)
    assert len(bench.seen_on(game.kind.places(game.position)[game.mover][piece], 2)) > 2
    assert not bench.picture(WAY)


def test_the_countdown_closes_in(tmp_path):
    bench, counts = Bench(tmp_path, "instant").start("safe-point", 2, {"zombie_rounds": 4}), []
    for _ in range(4):
        counts.append(len(bench.picture(THREAT)))
        bench.play(1, 1)
    assert counts == [0, 3, 6, 9]


@pytest.mark.parametrize("base", BASES)
def test_the_winners_colour_takes_the_track(tmp_path, base):
    bench, chance = Bench(tmp_path).lay(base, "stay-at-home").start(), random.Random(1)
    while not bench.game.is_over:
        bench.play_at_random(chance)
    bench.now += 20
    bench.wait(1.5)
    winner, behind = bench.game.position.ranking[0], min(bench.game.position.spaces)
    assert sum(is_shade_of(bench.space(name), bench.color(winner)) for name in range(1, 64)) == 62
    assert bench.space(behind) == bench.dim(1 - winner)


def test_a_paused_board_is_dim_and_still_under_two_bars(tmp_path):
    bench = Bench(tmp_path).lay_panel().start().play(1, 2)
    bench.finish()
    bench.table.pause(True)
    (color,) = bench.seen_on(2, 3)
    assert (is_shade_of(color, bench.color(0)), color != bench.color(0)) == (True, True)
    assert blobs(bench.picture(bench.cells([(7, 3)])[0])) == 2


@pytest.mark.parametrize("game", ["stay-at-home", "safe-point"])
def test_an_asking_phones_face_stays_on_a_printed_die(tmp_path, game):
    bench = Bench(tmp_path).start(game)
    bench.playback.show_asking(5)
    bench.wait(10)
    assert len(bench.picture(GREEN)) == 5
    bench.playback.show_asking(None)
    assert not bench.picture(GREEN)


def test_on_a_panel_an_asking_phones_face_covers_the_board_once_when_the_move_has_been_shown(tmp_path):
    bench = Bench(tmp_path).lay_panel().start().play(2)
    bench.playback.show_asking(5)
    assert not bench.picture(GREEN)
    bench.finish()
    assert (blobs(bench.picture(GREEN)), len(bench.lit())) == (5, 5 * 16)
    bench.wait(ASKING_SECONDS)
    bench.frames.clear()
    bench.wait(20)
    assert all(bench.space(3, frame) == bench.dim(0) for _, frame in bench.frames)


@pytest.mark.parametrize("base", ["panel", "grid"])
def test_between_games_the_face_then_stays_in_a_corner(tmp_path, base):
    bench = Bench(tmp_path).lay(base, None)
    bench.wait()
    bench.playback.show_asking(4)
    assert blobs(bench.picture(GREEN)) == 4 < len(bench.picture(GREEN))
    bench.wait(ASKING_SECONDS)
    assert bench.picture(GREEN) == {(0, 0), (0, 4), (4, 0), (4, 4)}


def test_on_a_panel_a_real_dies_count_covers_the_board_for_a_moment(tmp_path):
    bench = Bench(tmp_path).lay_panel().start(dice="real")
    for count in (1, 2, 3):
        bench.press()
        bench.wait(0.6)
        assert (blobs(bench.picture(WHITE)), len(bench.lit())) == (count, 9 * count)
    bench.wait(BUSY_SECONDS)
    assert bench.lit() == set(bench.leds_of(1))
