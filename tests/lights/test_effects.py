from itertools import chain, pairwise

import pytest

from companion.art.story.timeline import TUMBLE_SHARE, Cue
from companion.lights.colors import WHITE
from tests.lights.bench import BASES, DARK, Bench, blobs, is_shade_of
from tests.lights.situations import SITUATIONS, stage_situation


def film(bench, beat, stills=12):
    bench.wait(beat.at + beat.lasts / stills / 2)
    for _ in range(stills):
        yield bench.stage.frame
        bench.wait(beat.lasts / stills)


@pytest.mark.slow
def test_the_situations_cover_every_cue(tmp_path):
    assert {stage_situation(Bench(tmp_path), name).cue for name in SITUATIONS} == set(Cue)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in SITUATIONS if name not in ("asked", "right", "wrong")])
@pytest.mark.parametrize("base", BASES)
def test_an_event_is_seen_and_leaves_the_bystanders_lit(tmp_path, name, base):
    bench = Bench(tmp_path, "quick").lay(base, SITUATIONS[name][0])
    beat = stage_situation(bench, name)
    game = bench.game
    before, after = (game.kind.places(position) for position in (game.last.before, game.position))
    moving = {space for each in bench.playback.shown.beats for m in each.motions for space in m.path}
    still = [bench.leds_of(space) for space in ({*chain(*before)} & {*chain(*after)}) - moving]
    frames = list(film(bench, beat))
    if base != "panel" or beat.cue != Cue.ROLL:
        assert all(max(bench.led(led, frame)) > 80 for frame in frames for led in chain(*still))
    assert len(set(frames)) > 2 or not any(still)


def test_a_piece_walks_space_by_space_in_step_with_the_phones(tmp_path):
    bench = Bench(tmp_path).start().play(6, 1, 6)  # From 7 to 13: 1.2 s for the die, then 0.32 s a space.
    bench.wait(1.21)
    for space in range(7, 13):
        assert [name for name in range(3, 20) if bench.space(name) == bench.color(0)] == [space]
        bench.wait(0.32)
    assert bench.space(13) == bench.dim(0)


@pytest.mark.parametrize(
    ("face", "pattern"),
    list(enumerate(["....o....", "..o...o..", "..o.o.o..", "o.o...o.o", "o.o.o.o.o", "o.oo.oo.o"], 1)),
)
def test_the_die_shows_its_face_only_after_the_tumble(tmp_path, face, pattern):
    bench = Bench(tmp_path).start().play(face)
    die = bench.game.kind.layout.dice[0]
    for _ in range(int(1.2 * TUMBLE_SHARE / 0.05)):
        assert not any(is_shade_of(color, WHITE) for color in bench.cells(die))
        bench.wait(0.05)
    bench.wait(0.05)
    assert "".join("o" if is_shade_of(color, WHITE) else "." for color in bench.cells(die)) == pattern


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize(("base", "game", "dot"), [("panel", "stay-at-home", 9), ("grid", "full", 4)])
def test_with_no_printed_die_the_roll_covers_the_board_once(tmp_path, base, game, dot, face):
    bench = Bench(tmp_path).lay(base, game).start(game)
    bench.frames.clear()
    bench.play(face).wait(0.5)
    assert (blobs(bench.picture(WHITE)), len(bench.lit())) == (face, dot * face)
    assert bench.wait(0.65) == 2  # It stands still, and is not drawn again.
    bench.wait(10)
    assert sum(bytes(WHITE) in frame for _, frame in bench.frames) == 1


def test_two_large_dice_each_lie_on_a_square(tmp_path):
    bench = Bench(tmp_path).lay_panel().start("goose").play((3, 5))
    bench.wait(0.5)
    dots = bench.picture(WHITE)
    assert (
        blobs(cell for cell in dots if max(cell) < 8),
        blobs(cell for cell in dots if min(cell) >= 8),
    ) == (3, 5)
    assert len(bench.lit()) == 2 * 8 * 8


def test_along_a_strip_the_roll_is_counted_in_spaces(tmp_path):
    bench = Bench(tmp_path).lay_strip("stay-at-home").start().play(3)
    bench.wait(1.0)
    assert [name for name in range(1, 64) if is_shade_of(bench.space(name), WHITE)] == [2, 3, 4]


def test_a_small_die_is_counted_along(tmp_path):
    bench = Bench(tmp_path).start("snakes-and-ladders").play(5)
    bench.wait(1.0)
    assert [color != DARK for color in bench.cells(bench.game.kind.layout.dice[0])] == [True] * 5 + [False]


@pytest.mark.parametrize("base", ["panel", "grid"])
@pytest.mark.parametrize("name", ["moved", "captured", "jumped back"])
def test_an_animation_runs_at_sixty_frames_a_second(tmp_path, name, base):
    bench = Bench(tmp_path).lay(base, None)
    beat = stage_situation(bench, name)
    bench.wait(beat.at)
    bench.frames.clear()
    bench.wait(beat.lasts)
    assert 57 <= len(bench.frames) / beat.lasts <= 62
    assert all(one != other for (_, one), (_, other) in pairwise(bench.frames))
