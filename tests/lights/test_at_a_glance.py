"""What a child must see at once, in every game, on the grid and on a bare strip."""

import random

import pytest

from companion.lights.elements import ASLEEP
from companion.server.game_state import game_state
from tests.games.test_conformance import OFFERED
from tests.lights.bench import DARK, Bench, is_shade_of
from tests.lights.situations import QUICK, SITUATIONS, actions_for
from tests.lights.test_resting import seen_on

on_both = pytest.mark.parametrize("strip", [False, True], ids=["grid", "strip"])


def bench_for(tmp_path, game, strip):
    return Bench(tmp_path).lay_strip(game) if strip else Bench(tmp_path)


def standing_alone(bench):
    """The space of each piece that is not held, and shares its LEDs with no piece and no landing place."""
    state, surface = game_state(bench.game), bench.stage._scene.surface
    places = {(n, piece): name for n, team in enumerate(state["places"]) for piece, name in enumerate(team)}
    landing = [space for choice in state["choices"][:1] for space in choice["path"][-1:]]
    lit = [surface.spaces[name] for name in (*places.values(), *landing)]
    return {
        (player, piece): name
        for (player, piece), name in places.items()
        if surface.mapped[name] and lit.count(surface.spaces[name]) == 1
        if (player, piece) not in bench.game.kind.held(bench.game.position)
    }


def rank(position, player, piece):
    """The piece to move comes first, then those that could move in its place, and then the rest."""
    if player != position.turn or (position.legal and piece not in position.legal):
        return 0
    return 2 if not position.legal or piece == position.legal[0] else 1


@on_both
@pytest.mark.parametrize("game", OFFERED)
def test_the_piece_to_move_is_the_brightest_all_through_its_pulse(tmp_path, game, strip):
    bench, chance, checked = bench_for(tmp_path, game, strip).start(game, 3), random.Random(4), 0
    while checked < (30 if OFFERED[game].has_choices else 8):
        legal = bench.game.position.legal
        bench.play([chance.choice(legal)] if legal else chance.choice(bench.game.rules.throws))
        bench.now += 30
        pieces = standing_alone(bench)
        ranks = {piece: rank(bench.game.position, *piece) for piece in pieces}
        checked += len(set(ranks.values())) > 1
        for _ in range(3):
            bench.wait(0.5)
            level = {piece: max(bench.space(pieces[piece])) / max(bench.color(piece[0])) for piece in pieces}
            assert all(level[a] > level[b] + 0.1 for a in level for b in level if ranks[a] > ranks[b])


def rest_after(tmp_path, situation, strip):
    game, options, _ = SITUATIONS[situation]
    bench = bench_for(tmp_path, game, strip).start(game, 2, options).play(*actions_for(situation))
    bench.now += 30
    bench.wait()
    return bench


def sleeping_spaces(bench):
    return {int(name) for name in bench.game.kind.layout.track if bench.space(name) == ASLEEP}


@on_both
@pytest.mark.parametrize("situation", ["delayed", "stuck"])
def test_a_held_piece_turns_violet_and_has_a_light_for_each_turn_to_wait(tmp_path, situation, strip):
    bench = rest_after(tmp_path, situation, strip)
    kind, position = bench.game.kind, bench.game.position
    (((player, piece), turns),) = kind.held(position).items()
    space = int(kind.places(position)[player][piece])
    assert sleeping_spaces(bench) - {space} == set(range(space - turns, space))
    assert seen_on(bench, space, 2) >= {ASLEEP, bench.dim(player)}


def test_the_lights_count_the_turns_down(tmp_path):
    bench, counts = rest_after(tmp_path, "delayed", strip=False), []
    (((player, _), turns),) = bench.game.kind.held(bench.game.position).items()
    space = bench.game.position.spaces[player]
    for _ in range(turns + 1):
        counts.append((len(sleeping_spaces(bench) - {space}), bench.game.position.misses[player]))
        bench.play(1).finish()
    assert all(lights == left for lights, left in counts)
    assert (counts[0][0], counts[-1][0]) == (turns, 0)


@on_both
def test_a_piece_that_waits_to_be_freed_has_a_light_on_each_side(tmp_path, strip):
    bench = rest_after(tmp_path, "held", strip)
    held = bench.game.kind.held(bench.game.position)
    (space,) = (bench.game.position.spaces[player] for (player, _), turns in held.items() if not turns)
    assert sleeping_spaces(bench) - {space} == {space - 1, space + 1}


@pytest.mark.parametrize(("game", "way_home"), [("safe-point", "corridor-{}-2"), ("ludo", "home-{}-2")])
@pytest.mark.parametrize("moving", [False, True])
def test_each_teams_door_and_way_home_glow_faintly_in_its_colour(tmp_path, game, way_home, moving):
    bench = Bench(tmp_path).start(game)
    if moving:
        bench.play(1).wait(0.3)
    quarter = len(bench.game.kind.layout.track) // 4
    for player, seat in enumerate((0, 2)):
        door = (
            []
            if str(quarter * seat) in bench.game.kind.places(bench.game.position)[player]
            else [quarter * seat]
        )
        for space in (*door, way_home.format(seat)):
            assert is_shade_of(bench.space(space), bench.color(player))
            assert max(bench.space(space)) < max(bench.dim(player)) * 0.6
    assert {bench.space(quarter), bench.space(way_home.format(1))} == {DARK}


def test_on_a_bare_strip_only_the_door_glows(tmp_path):
    bench = Bench(tmp_path).lay_strip("safe-point").start("safe-point", 2, QUICK).play(2)
    bench.finish()
    assert is_shade_of(bench.space(0), bench.color(0))
    assert bench.space(43) == DARK
