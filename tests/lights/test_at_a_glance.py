"""What a child must see at once: where each piece is, and whose turn it is."""

import random
from collections import defaultdict

import pytest

from companion.lights.colors import THREAT, paled
from companion.lights.pieces import TURN_SECONDS
from companion.lights.wiring import Grid, Track
from companion.rules.board import parse_board
from tests.games.test_conformance import OFFERED
from tests.lights.bench import BASES, DARK, Bench, is_shade_of
from tests.lights.situations import QUICK, SITUATIONS, actions_for


def rolls_due(bench, count):
    """Plays at random, and stops so many times with a roll due and the last move shown."""
    chance = random.Random(4)
    while count and not bench.play_at_random(chance).game.is_over:
        if not (bench.game.position.legal or bench.game.question):
            bench.now += bench.playback.seconds_left() + 0.001
            bench.wait()
            count -= 1
            yield bench.game


def owners_of(game):
    owners = defaultdict(list)
    for player, team in enumerate(game.kind.places(game.position)):
        for space in team:
            owners[space].append(player)
    return owners


@pytest.mark.parametrize("game", OFFERED)
def test_while_a_roll_is_due_a_panel_lights_all_of_each_pieces_space_and_nothing_else(tmp_path, game):
    bench = Bench(tmp_path).lay_panel().start(game, 4)
    for position in rolls_due(bench, 40):
        assert bench.lit() == {led for space in owners_of(position) for led in bench.leds_of(space)}


def test_on_a_panel_the_countdown_is_dimmer_than_any_piece(tmp_path):
    bench = Bench(tmp_path).lay_panel().start("safe-point", 2, {**QUICK, "zombie_rounds": 20})
    for game in rolls_due(bench, 30):
        bench.wait(TURN_SECONDS)
        pieces = {led for space in owners_of(game) for led in bench.leds_of(space)}
        assert {bench.led(led) for led in bench.lit() - pieces} <= {THREAT}
        assert all(max(bench.led(led)) > max(THREAT) for led in pieces)
    assert bench.picture(THREAT)


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize("game", OFFERED)
def test_only_the_pieces_whose_turn_it_is_pulse(tmp_path, game, base):
    bench = Bench(tmp_path).lay(base, game).start(game, 3)
    for position in rolls_due(bench, 12):
        owners, held = owners_of(position), position.kind.held(position.position)
        alone = {
            space: players[0]
            for space, players in owners.items()
            if len(players) == 1 and bench.leds_of(space)
        }
        bright = {space: bench.space(space) for space in alone}
        bench.now += TURN_SECONDS
        bench.wait()
        for space, player in alone.items():
            assert is_shade_of(bench.space(space), bench.color(player))
            if player != position.mover:
                assert bench.space(space) == bright[space] != bench.color(player)
            elif not held:
                assert bright[space] == bench.color(player)
                assert max(bench.space(space)) < 0.55 * max(bright[space])


@pytest.mark.parametrize(
    ("game", "players", "grid"),
    [
        ("stay-at-home", 8, Grid()),
        ("stay-at-home", 8, Grid(16)),
        ("safe-point", 4, Grid()),
        ("ludo", 2, Grid(16, "bottom-right", "columns")),
        ("snakes-and-ladders", 3, Grid(16)),
    ],
)
def test_at_instant_each_space_shows_exactly_who_is_on_it(tmp_path, game, players, grid):
    bench = Bench(tmp_path, "instant")
    bench.maps.set_grid(grid)
    spaces = bench.start(game, players).maps.for_game(bench.game.rules).spaces
    for position in rolls_due(bench, 150):
        owners = owners_of(position)
        for space, leds in spaces.items():
            shown, wanted = set(map(bench.led, leds)), set(map(bench.color, owners[space])) or {DARK}
            assert shown == wanted if len(wanted) <= len(leds) else shown < wanted


@pytest.mark.parametrize("base", ["panel", "grid"])
@pytest.mark.parametrize(("layout", "length"), [("spiral", 7), ("spiral", 82), ("rows", 40), ("rows", 143)])
def test_any_own_board_shows_every_piece(tmp_path, base, layout, length):
    bench = Bench(tmp_path, "instant").lay(base, "own")
    bench.boards["own"] = parse_board({"name": "Own", "length": length, "start": 0, "layout": layout})
    for game in rolls_due(bench.start("own", 3), 150):
        for space, (player, *others) in owners_of(game).items():
            assert others or set(bench.under(space)) == {bench.color(player)}


def test_two_pieces_lie_side_by_side_and_stay_there(tmp_path):
    bench = Bench(tmp_path).lay_panel().start()
    assert bench.under(1) == [bench.color(0), bench.dim(1)] * 2
    bench.wait(TURN_SECONDS)
    assert bench.under(1)[1::2] == [bench.dim(1)] * 2
    assert all(is_shade_of(color, bench.color(0)) for color in bench.under(1)[::2])


def test_pieces_take_turns_when_they_outnumber_the_leds_and_the_mover_keeps_one(tmp_path):
    bench, seen = Bench(tmp_path).lay_panel().start(players=7), set()
    for _ in range(2):
        assert is_shade_of(bench.space(1), bench.color(0))
        seen.update(bench.under(1)[1:])
        bench.wait(TURN_SECONDS)
    assert seen == set(map(bench.dim, range(1, 7)))


@pytest.mark.parametrize("pace", ["normal", "instant"])
def test_on_one_led_all_take_turns(tmp_path, pace):
    bench = Bench(tmp_path, pace).start(players=8)
    bench.wait(60)
    waiting = map(bench.dim if pace == "normal" else bench.color, range(1, 8))
    assert bench.seen_on(1, 6.5) == {bench.color(0), *waiting}


def test_spaces_that_share_an_led_take_turns_on_it(tmp_path):
    bench = Bench(tmp_path, "instant").start()
    spaces = {name: (0, 1) if name == "2" else (1,) for name in bench.game.kind.layout.track}
    bench.maps.set_track(bench.game.rules, Track(2, "grid", spaces))
    assert bench.play(1, 2).seen_on(3, 2) == {bench.color(0), bench.color(1)}


@pytest.mark.parametrize("pace", ["normal", "instant"])
def test_on_a_panel_a_blockade_is_its_colour_beside_a_paler_one(tmp_path, pace):
    bench = Bench(tmp_path, pace).lay_panel().start("safe-point", 2, QUICK).play(6, [1])
    bench.wait(10)
    first, second, *_ = bench.under(0)
    assert is_shade_of(first, bench.color(0))
    assert second == paled(first, 0.8)


def test_on_one_led_a_blockade_turns_pale_and_back(tmp_path):
    bench = Bench(tmp_path).start("safe-point", 2, QUICK).play(6, [1])
    bench.finish()
    assert bench.seen_on(0, 2) == {bench.dim(0), paled(bench.dim(0), 0.8)}


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize("situation", ["delayed", "stuck"])
def test_a_held_piece_is_dimmer_and_steady(tmp_path, situation, base):
    game, options, _ = SITUATIONS[situation]
    bench = Bench(tmp_path).lay(base, game).start(game, 2, options).play(*actions_for(situation))
    bench.now += 30
    bench.wait(1.5)
    ((player, piece),) = bench.game.kind.held(bench.game.position)
    (color,) = bench.seen_on(bench.game.kind.places(bench.game.position)[player][piece], 2)
    assert is_shade_of(color, bench.color(player))
    assert max(color) < max(bench.dim(player))


def test_a_corridor_with_no_leds_shows_its_pieces_at_its_mouth(tmp_path):
    bench = Bench(tmp_path, "instant").lay_strip("safe-point").start("safe-point", 2, QUICK)
    bench.play(*[5, 1] * 3, 5, 1, 5, 1, 5, 1, 5, 1, 3, 1, 5, 1, 2)
    while bench.game.position.steps[0][0] < 44:
        bench.play(2)
    assert 44 <= bench.game.position.steps[0][0] < 48
    assert bench.color(0) in bench.seen_on(43, 2)


def test_a_team_with_no_piece_on_the_strip_pulses_faintly_where_it_comes_in(tmp_path):
    bench = Bench(tmp_path).lay_strip("safe-point").start("safe-point").play(1)
    bench.finish()
    assert bench.lit() == set(bench.leds_of(23))
    assert is_shade_of(bench.space(23), bench.color(1))
    assert len(bench.seen_on(23, 2)) > 1
