import random
from collections import defaultdict

import pytest

from companion.games.registry import kind_of
from companion.lights.colors import GREEN, WHITE, ZOMBIE, paled
from companion.lights.wiring import Grid
from companion.rules.board import parse_board
from tests.lights.bench import DARK, Bench, is_shade_of
from tests.lights.situations import QUICK


def seen_on(bench, name, seconds):
    seen = set()
    for _ in range(int(seconds * 10)):
        seen.add(bench.space(name))
        bench.wait(0.1)
    return seen


def play_at_random(bench, chance):
    legal = bench.game.position.legal
    bench.play([chance.choice(legal)] if legal else chance.randint(1, 6))


@pytest.mark.parametrize(
    ("game", "players", "grid"),
    [
        ("stay-at-home", 8, Grid()),
        ("safe-point", 4, Grid()),
        ("safe-point", 2, Grid(16, "bottom-right", "columns")),
        ("snakes-and-ladders", 3, Grid()),
    ],
)
def test_at_instant_each_space_shows_exactly_who_is_on_it(tmp_path, game, players, grid):
    bench, chance = Bench(tmp_path, "instant"), random.Random(2)
    bench.maps.set_grid(grid)
    bench.start(game, players)
    bench.playback.show_asking(3)
    leds = bench.maps.for_game(bench.game.rules).spaces
    while not bench.game.is_over:
        owners = defaultdict(set)
        for player, team in enumerate(kind_of(bench.game.rules).places(bench.game.position)):
            for space in team:
                owners[space].add(bench.color(player))
        if not bench.game.position.legal:
            assert all(bench.led(led) in (owners[space] or {DARK}) for space, (led,) in leds.items())
        play_at_random(bench, chance)


@pytest.mark.parametrize("layout", ["spiral", "rows"])
@pytest.mark.parametrize("length", [7, 40, 82, 120, 132, 143])
def test_any_own_board_shows_every_piece_and_whose_turn_it_is(tmp_path, layout, length):
    bench, chance = Bench(tmp_path, "instant"), random.Random(length)
    length = min(length, 82) if layout == "spiral" else length
    bench.boards["own"] = parse_board({"name": "Own", "length": length, "start": 0, "layout": layout})
    bench.start("own", 3)
    leds = bench.maps.for_game(bench.game.rules).spaces
    while not bench.game.is_over:
        position = bench.game.position
        for player, space in enumerate(position.spaces):
            assert position.spaces.count(space) > 1 or bench.space(space) == bench.color(player)
        others = bench.lit() - {leds[str(space)][0] for space in position.spaces}
        shades = [
            [max(bench.led(led)) for led in others if is_shade_of(bench.led(led), bench.color(p))]
            for p in range(3)
        ]
        assert max(range(3), key=lambda player: max(shades[player], default=0)) == position.turn
        assert shades[position.turn]
        play_at_random(bench, chance)


@pytest.mark.parametrize("pace", ["normal", "instant"])
def test_pieces_that_share_a_space_show_in_turn(tmp_path, pace):
    bench = Bench(tmp_path, pace).start(players=8)
    bench.wait(60)
    assert seen_on(bench, 1, 6.5) == {
        bench.color(0),
        *map(bench.dim if pace == "normal" else bench.color, range(1, 8)),
    }


@pytest.mark.parametrize("pace", ["normal", "instant"])
def test_pieces_that_share_an_led_show_in_turn(tmp_path, pace):
    bench = Bench(tmp_path, pace).lay_strip("stay-at-home", spaces_an_led=4).start().play(1, 2)
    bench.wait(30)
    seen = seen_on(bench, 2, 3)
    assert all(any(is_shade_of(color, bench.color(player)) for color in seen) for player in (0, 1))


def test_a_blockade_shows_that_it_is_two(tmp_path):
    bench = Bench(tmp_path).start("safe-point", 2, QUICK).play(6, [1])
    bench.finish()
    assert seen_on(bench, 0, 2) == {bench.dim(0), paled(bench.dim(0))}


def test_a_corridor_with_no_leds_shows_its_pieces_at_its_mouth(tmp_path):
    bench = Bench(tmp_path, "instant").lay_strip("safe-point").start("safe-point", 2, QUICK)
    bench.play(*[5, 1] * 3, 5, 1, 5, 1, 5, 1, 5, 1, 3, 1, 5, 1, 2)
    while bench.game.position.steps[0][0] < 44:
        bench.play(2)
    assert 44 <= bench.game.position.steps[0][0] < 48
    assert bench.color(0) in seen_on(bench, 43, 2)


@pytest.mark.parametrize("waited", [0, 600])
def test_only_the_movers_piece_pulses(tmp_path, waited):
    bench = Bench(tmp_path).start().play(1, 2)
    bench.finish()
    bench.wait(waited)
    mover = seen_on(bench, 2, 2)
    assert len(mover) > 1
    assert all(is_shade_of(color, bench.color(0)) for color in mover)
    assert seen_on(bench, 3, 2) == {bench.dim(1)}


def test_in_safe_point_the_movers_die_glows_and_the_last_roll_stays(tmp_path):
    bench = Bench(tmp_path, "instant").start("safe-point").play(4)
    first, second, third, _ = (bench.cells(die) for die in kind_of(bench.game.rules).layout.dice)
    assert sum(is_shade_of(color, WHITE) for color in first) == 4
    assert set(second) == {DARK}
    assert all(is_shade_of(color, bench.color(1)) for color in third)


@pytest.mark.parametrize("pace", ["normal", "instant"])
def test_a_choice_shows_the_piece_its_way_and_where_it_lands(tmp_path, pace):
    bench = Bench(tmp_path, pace).start("safe-point", 2, QUICK).play(2, 1, 6)
    bench.finish()
    red = bench.color(0)
    assert max(bench.space(2)) > max(bench.space("lab-0-1")) > 0
    assert all(is_shade_of(bench.space(block), paled(red)) for block in range(3, 8))
    assert is_shade_of(bench.space(8), paled(red))
    bench.press()
    assert max(bench.space("lab-0-1")) > max(bench.space(2)) > 0
    assert is_shade_of(bench.space(0), paled(red))
    assert {bench.space(block) for block in range(3, 9)} == {DARK}


def test_a_piece_under_the_landing_place_still_shows(tmp_path):
    bench = Bench(tmp_path, "instant").start("safe-point", 2, QUICK).play(5, 1, 5, 1, 5, 1, 5, 1, 6)
    assert bench.game.position.steps == ((20, -1, -1, -1), (4, -1, -1, -1))
    seen = seen_on(bench, 26, 2)
    assert any(is_shade_of(color, paled(bench.color(0))) for color in seen)
    assert any(is_shade_of(color, bench.color(1)) for color in seen)


def test_a_hold_fills_the_way(tmp_path):
    bench = Bench(tmp_path).start("safe-point", 2, QUICK).play(6)
    bench.finish()
    bench.controls.roll_button(True)
    filled = []
    for _ in range(3):
        bench.wait(0.2)
        filled.append(sum(bench.space(block) == bench.color(0) for block in range(1, 6)))
    assert filled == [0, 3, 5]


def test_the_zombies_close_in(tmp_path):
    bench = Bench(tmp_path, "instant").start("safe-point", 2, {"zombie_rounds": 4})
    counts = []
    for _ in range(4):
        counts.append(bench.cells(patch[:2] for patch in bench.game.kind.layout.countdown).count(ZOMBIE))
        bench.play(1, 1)
    assert counts == [0, 3, 6, 9]


def test_the_winners_colour_takes_the_track(tmp_path):
    bench, chance = Bench(tmp_path).start(), random.Random(1)
    while not bench.game.is_over:
        play_at_random(bench, chance)
    bench.wait(20)
    winner, loser = (
        bench.game.position.ranking[0],
        bench.game.position.spaces.index(min(bench.game.position.spaces)),
    )
    assert sum(is_shade_of(bench.space(name), bench.color(winner)) for name in range(1, 64)) == 62
    assert bench.space(min(bench.game.position.spaces)) == bench.color(loser)


def test_a_paused_board_is_dim_and_still(tmp_path):
    bench = Bench(tmp_path).start().play(1, 2)
    bench.finish()
    bench.table.pause(True)
    (color,) = seen_on(bench, 2, 3)
    assert is_shade_of(color, bench.color(0))
    assert color != bench.color(0)


@pytest.mark.parametrize("game", [None, "stay-at-home", "safe-point"])
def test_an_asking_phones_face_is_shown_in_green(tmp_path, game):
    bench = Bench(tmp_path)
    if game:
        bench.start(game)
    bench.wait()

    def green():
        return sum(bench.led(led) == GREEN for led in bench.lit())

    bench.playback.show_asking(5)
    assert green() == 5
    bench.playback.show_asking(None)
    assert green() == 0
