"""With real pawns, a white dot marks each space to leave and to reach."""

from itertools import chain

import pytest

from companion.lights.colors import BLUE
from companion.lights.picture import BUSY_SECONDS
from companion.lights.pieces import DOT
from tests.lights.bench import BASES, Bench, is_shade_of
from tests.lights.situations import QUIZ, SITUATIONS, actions_for


def with_pawns(tmp_path, base, game, options=None):
    bench = Bench(tmp_path).lay(base, game)
    bench.table.start(game, bench.players(2), options, "table", pawns=True)
    return bench


def marked(bench):
    """The spaces that have a dot, long after the move."""
    bench.now += 600
    bench.wait(1.5)
    spaces, dots = bench.maps.for_game(bench.game.rules).spaces, set()
    for _ in range(4):
        dots |= {led for led in bench.lit() if bench.led(led) == DOT}
        bench.wait(0.75)
    return {name for name, leds in spaces.items() if dots.intersection(leds)}


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize("situation", ["moved", "jumped back", "captured", "swapped", "won"])
def test_both_ends_stay_marked_until_the_pawns_are_moved_and_again_after_an_undo(tmp_path, situation, base):
    game, options, _ = SITUATIONS[situation]
    bench = with_pawns(tmp_path, base, game, options).play(*actions_for(situation))
    game = bench.game
    before, after = (chain(*game.kind.places(position)) for position in (game.last.before, game.position))
    ends = {space for pair in zip(before, after, strict=True) if pair[0] != pair[1] for space in pair}
    ends = set(filter(bench.leds_of, ends))
    assert marked(bench) == ends != set()
    bench.table.moved()
    assert marked(bench) == set()
    bench.table.undo()
    assert marked(bench) == ends


def test_the_space_to_reach_shines_in_the_pawns_colour_while_the_next_player_pulses(tmp_path):
    bench = with_pawns(tmp_path, "panel", "stay-at-home").play(1, 2, 2)
    bench.wait(10)
    assert bench.under(4) == [DOT, *[bench.dim(0)] * 3]
    assert all(is_shade_of(color, bench.color(1)) for color in bench.seen_on(3, 2))
    assert len(bench.lit()) == 1 + 4 + 4


def test_a_question_does_not_hide_the_marks_for_long(tmp_path):
    bench = with_pawns(tmp_path, "panel", QUIZ).play(2)
    bench.finish()
    assert bench.picture(BLUE)
    bench.wait(BUSY_SECONDS)
    assert marked(bench) == {"1", "3"}
    bench.table.moved()
    assert bench.picture(BLUE)
