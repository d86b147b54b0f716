from dataclasses import is_dataclass
from itertools import chain, combinations, pairwise

import pytest

from companion.games.registry import kind_of
from companion.lights.colors import WHITE
from companion.rules.events import Event
from tests.lights.bench import DARK, Bench, is_shade_of
from tests.lights.situations import SITUATIONS, stage_situation


def film(bench, beat, stills=12):
    bench.wait(beat.at + beat.lasts / stills / 2)
    for _ in range(stills):
        yield bench.stage.frame
        bench.wait(beat.lasts / stills)


def test_the_situations_cover_every_kind_of_event(tmp_path):
    assert {type(stage_situation(Bench(tmp_path), name).event) for name in SITUATIONS} == {
        kind for kind in Event.__subclasses__() if is_dataclass(kind) and "__slots__" in vars(kind)
    }


def look_of(bench, beat):
    """A beat's look wherever it happens and whoever plays: the kinds of light that come on, over time."""
    own = bench.color(getattr(beat.event, "player", 0))
    pieces = {bench.color(0), bench.color(1)}

    def kind(color):
        if is_shade_of(color, own):
            return "own" if max(color) > 230 else "own, dim"
        if any(is_shade_of(color, piece) for piece in pieces):
            return "rival"
        return tuple(round(3 * channel / max(color)) for channel in color)

    started, before = bench.now, bench.frames[0][1]
    frames = list(film(bench, beat))
    before = [before, *(frame for time, frame in bench.frames if time < started + beat.at)][-1]
    return [
        sorted(
            str(kind(bench.led(led, frame)))
            for led in range(144)
            if max(bench.led(led, frame)) > 64
            and max(abs(a - b) for a, b in zip(bench.led(led, frame), bench.led(led, before), strict=True))
            > 70
        )
        for frame in frames
    ]


def test_each_kind_of_event_looks_different(tmp_path):
    looks = {}
    for name in SITUATIONS.keys() - {"team won"}:
        bench = Bench(tmp_path)
        looks[name] = look_of(bench, stage_situation(bench, name))
    for one, other in combinations(looks, 2):
        differing = sum(a != b for a, b in zip(looks[one], looks[other], strict=True))
        assert differing >= 6, f"{one} and {other} look alike for most of their time"


@pytest.mark.parametrize("name", SITUATIONS)
@pytest.mark.parametrize("strip", [False, True], ids=["grid", "strip"])
def test_an_event_is_seen_and_leaves_the_bystanders_lit(tmp_path, name, strip):
    bench = Bench(tmp_path, "quick")
    if strip:
        bench.lay_strip(SITUATIONS[name][0])
    beat = stage_situation(bench, name)
    game, leds = bench.game, bench.maps.for_game(bench.game.rules).spaces
    before, after = (kind_of(game.rules).places(position) for position in (game.last.before, game.position))
    moving = {
        space for staged, _ in bench.stage._scene.show.beats for m in staged.motions for space in m.path
    }
    still = ({*chain(*before)} & {*chain(*after)}) - moving
    frames = list(film(bench, beat))
    for frame in frames:
        assert all(max(bench.space(space, frame)) > 80 for space in still if leds[space])
    assert len(set(frames)) > 2


def test_a_piece_walks_space_by_space_in_step_with_the_phones(tmp_path):
    bench = Bench(tmp_path).start().play(6, 1, 6)  # From 7 to 13: 1.2 s for the die, then 0.32 s a space.
    bench.wait(1.2)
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
    die = kind_of(bench.game.rules).layout.dice[0]
    for _ in range(13):
        assert not any(is_shade_of(color, WHITE) for color in bench.cells(die))
        bench.wait(0.05)
    bench.wait(0.05)
    assert "".join("o" if is_shade_of(color, WHITE) else "." for color in bench.cells(die)) == pattern


@pytest.mark.parametrize("game", ["full", "stay-at-home"])
def test_with_no_die_the_roll_is_counted_along_the_track(tmp_path, game):
    bench = Bench(tmp_path)
    if game != "full":
        bench.lay_strip(game)
    bench.start(game).play(3).wait(1.0)
    assert [name for name in range(1, 64) if is_shade_of(bench.space(name), WHITE)] == [2, 3, 4]


def test_a_small_die_is_counted_along(tmp_path):
    bench = Bench(tmp_path).start("snakes-and-ladders").play(5)
    bench.wait(1.0)
    assert [color != DARK for color in bench.cells(kind_of(bench.game.rules).layout.dice[0])] == [
        True
    ] * 5 + [False]


@pytest.mark.parametrize("name", ["moved", "captured", "won"])
def test_an_animation_runs_at_sixty_frames_a_second(tmp_path, name):
    bench = Bench(tmp_path)
    stage_situation(bench, name)
    seconds = bench.playback.seconds_left()
    bench.finish()
    assert 57 <= len(bench.frames) / seconds <= 62
    assert all(one != other for (_, one), (_, other) in pairwise(bench.frames))
