import threading

import pytest

from companion.base.health import Health
from companion.lights.stage import Stage
from companion.lights.wiring import Grid
from companion.table.playback import Playback
from tests.lights.bench import DARK, Bench


def test_at_instant_the_frame_is_out_before_the_next_listener_hears(tmp_path):
    bench = Bench(tmp_path, "instant").start()
    seen = []
    bench.table.subscribe(lambda _: seen.append(bench.space(4, bench.frames[-1][1])))
    bench.table.roll(3)
    assert seen == [bench.color(0)]
    assert bench.playback.seconds_left() == 0


@pytest.mark.parametrize(("pace", "seconds"), [("slow", 3.24), ("normal", 2.16), ("quick", 1.296)])
def test_a_step_lasts_as_long_as_its_beats(tmp_path, pace, seconds):
    bench = Bench(tmp_path, pace).start().play(3)
    assert bench.playback.seconds_left() == pytest.approx(seconds)
    bench.wait(1)
    assert bench.cue["elapsed"] == 1


def test_a_step_counts_before_the_stage_has_heard_of_it(tmp_path, monkeypatch):
    bench, left = Bench(tmp_path).start(), []
    with monkeypatch.context() as patch:
        patch.setattr(bench.table._listeners, "tell", lambda _: left.append(bench.playback.seconds_left()))
        bench.table.roll(3)
    assert left == [2.16]


def test_a_new_step_cuts_the_old_one_short(tmp_path):
    bench = Bench(tmp_path).start().play(6)
    bench.wait(0.5)
    bench.play(1)
    assert bench.space(7) == bench.dim(0)
    assert bench.playback.seconds_left() == pytest.approx(1.8)


def test_undo_during_an_animation_shows_the_earlier_board_and_nothing_lands_late(tmp_path):
    bench = Bench(tmp_path).start().play(1, 2)
    bench.finish()
    bench.play(6).wait(2)
    bench.table.undo()
    assert bench.playback.seconds_left() == 0
    assert (bench.space(2), bench.space(3)) == (bench.color(0), bench.dim(1))
    bench.frames.clear()
    bench.wait(5)
    assert {bench.space(name, frame) for _, frame in bench.frames for name in range(4, 9)} == {DARK}


def test_a_restart_shows_the_position_and_replays_nothing(tmp_path):
    bench = Bench(tmp_path).start().play(6)
    playback = Playback(bench.table, bench.preferences, lambda: bench.now)
    stage = Stage(playback, bench.maps, Health())
    assert playback.seconds_left() == 0
    assert bench.space(7, stage.frame) == bench.dim(0)


def test_a_change_of_seat_leaves_the_animation_running(tmp_path):
    bench = Bench(tmp_path).start().play(3)
    bench.wait(1)
    bench.table.change_seat(0, {"color": "green"})
    assert bench.playback.seconds_left() == pytest.approx(1.16)
    bench.finish()
    assert bench.space(4) == bench.dim(0) == (0, 128, 51)


def test_a_change_to_instant_ends_the_animation(tmp_path):
    bench = Bench(tmp_path).start().play(3)
    bench.preferences.change({"pace": "instant"})
    bench.wait(0.1)
    assert bench.space(4) == bench.color(0)
    assert bench.cues[-1]["elapsed"] == 2.16


@pytest.mark.parametrize("pace", ["normal", "instant"])
@pytest.mark.parametrize("dice", ["table", "real"])
def test_an_ordinary_step_sends_no_cue(tmp_path, pace, dice):
    bench = Bench(tmp_path, pace).start(dice=dice)
    bench.wait(1)
    bench.cues.clear()
    for face in (1, 2, 1):
        bench.play(face).wait(5)
    # A real die's prompt goes while the piece walks, and comes back.
    assert len(bench.cues) == (6 if (pace, dice) == ("normal", "real") else 0)


def test_an_idle_table_sleeps(tmp_path):
    bench = Bench(tmp_path, "instant")
    assert bench.wait(3600) <= 3
    bench.start().play(1, 2).wait(1)
    assert (bench.stage.step(), bench.controls.step()) == (None, None)


def test_a_waiting_turn_wakes_little_more_than_once_a_second(tmp_path):
    bench = Bench(tmp_path).start().play(1)
    bench.wait(10)
    assert bench.wait(60) <= 83


def test_a_shorter_strip_darkens_the_leds_that_it_leaves(tmp_path):
    bench = Bench(tmp_path, "instant").start().play(1, 2)
    bench.maps.set_grid(Grid(16))
    bench.wait(1)
    assert max(bench.lit()) > 144
    bench.maps.set_grid(Grid(12))
    assert (len(bench.stage.frame), max(bench.lit()) < 144) == (3 * 256, True)
    bench.wait(1)
    assert len(bench.stage.frame) == 3 * 144


@pytest.mark.slow
def test_on_its_own_thread_it_plays_a_step_and_ends_dark(tmp_path):
    bench = Bench(tmp_path, "quick", real_time=True).start()
    arrived = threading.Event()
    bench.stage.on_frame(lambda frame: bench.space(2, frame) == bench.color(0) and arrived.set())
    bench.stage.start()
    bench.table.roll(1)
    assert arrived.wait(20)
    bench.stage.stop()
    bench.table.roll(1)
    assert bench.frames[-1][1] == bytes(3 * 144)
    assert bench.health.faults() == {}
