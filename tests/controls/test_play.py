import random

import pytest

from companion.games.registry import kind_of
from companion.lights.colors import RED, WHITE
from companion.rules.events import Captured, Saved
from companion.rules.game import AT_HOME, Choice
from companion.rules.record import make_rules
from tests.lights.bench import Bench
from tests.lights.situations import QUICK, actions_for


@pytest.fixture(params=["pin", "screen"])
def make(request, tmp_path):
    """The on-screen button goes through the same logic as the real one."""
    return request.getfixturevalue("wired") if request.param == "pin" else lambda pace: Bench(tmp_path, pace)


def choosing(bench):
    bench.start("safe-point", 2, QUICK).play(6).finish()
    return bench


def test_at_instant_every_press_rolls(make):
    bench = make("instant").start()
    for _ in range(6):
        bench.press(0.015)
    assert len(bench.actions) == 6


@pytest.mark.parametrize("seconds", [0.1, 5])
def test_the_press_that_rolled_is_neither_a_tap_nor_a_hold(make, seconds):
    bench = make("instant").start("safe-point", 2, QUICK)
    bench.faces.append(6)
    bench.press(seconds)
    assert (bench.actions, bench.cue["highlight"]) == ([{"roll": 6}], 1)


def test_taps_go_round_the_moves_that_differ_and_a_hold_plays_one(make):
    bench = choosing(make("normal"))
    highlights = []
    for _ in range(3):
        bench.press(0.69)
        highlights.append(bench.cues[-1]["highlight"])
    assert highlights == [0, 1, 0]  # The three in the lab are one choice.
    bench.press(5)
    assert bench.actions == [{"roll": 6}, {"move": 0}]


def test_a_hold_acts_at_seven_tenths_of_a_second_while_still_down(wired):
    bench = choosing(wired("instant"))
    bench.pin.drive_low()
    bench.wait(0.699)
    assert len(bench.actions) == 1
    bench.wait(0.002)
    assert len(bench.actions) == 2


def test_waiting_can_be_chosen(make):
    bench = make("instant").start("safe-point", 2, QUICK).play(*actions_for("waited")[:-1])
    for _ in bench.game.rules.distinct_moves(bench.game.position)[1:]:
        bench.press()
    bench.hold()
    assert bench.actions[-1] == {"move": "wait"}


def test_a_press_hurries_the_animation_and_does_not_roll(make):
    bench = make("slow").start().play(4)
    bench.wait(0.5)
    bench.press(2)
    assert bench.actions == [{"roll": 4}]
    assert bench.playback.seconds_left() == 0
    assert bench.cues[-1]["speed"] >= 3
    assert bench.cues[-1]["elapsed"] == pytest.approx(0.5, abs=0.05)
    bench.press()
    assert len(bench.actions) == 2


def test_mashing_on_past_the_end_does_not_roll_but_cannot_lock_the_table(make):
    bench = make("normal").start()
    bench.press()
    bench.press()
    ends = bench.now + bench.playback.seconds_left()
    while len(bench.actions) == 1:
        assert bench.now < ends + 1.4
        bench.press()
    assert bench.now > ends + 1.2


def test_a_short_pause_ends_the_mashing(make):
    bench = make("normal").start().play(1)
    while bench.playback.seconds_left():
        bench.press()
    bench.wait(0.6)
    bench.press()
    assert len(bench.actions) == 2


def test_a_press_just_after_an_unhurried_animation_rolls(make):
    bench = make("quick").start().play(1)
    bench.finish()
    bench.press()
    assert len(bench.actions) == 2


@pytest.mark.parametrize("actions", [[1], [1, 6]], ids=["to roll", "to choose"])
def test_nothing_acts_for_a_bot(make, actions):
    bench = make("instant").start("safe-point", 2, QUICK, bots=[1]).play(actions[0])
    if actions[1:]:
        bench.faces.append(6)
        bench.table.play_for_bot(None, bench.table.snapshot.version)
    version = bench.table.snapshot.version
    bench.press()
    bench.hold()
    bench.controls.throw(3)
    bench.wait()
    assert (bench.table.snapshot.version, bench.cue["highlight"]) == (version, None)


@pytest.mark.parametrize("rolled_again", [False, True])
def test_undo_during_a_hold_lets_no_late_move_land(make, rolled_again):
    bench = choosing(make("instant"))
    bench.press()
    before = bench.actions if rolled_again else []
    bench.controls.roll_button(True)
    bench.wait(0.5)
    bench.table.undo()
    if rolled_again:
        bench.table.roll(6)
    bench.wait(2)
    bench.controls.roll_button(False)
    bench.wait(2)
    assert bench.actions == before
    assert bench.cue["highlight"] == (1 if rolled_again else None)


def test_undo_of_a_move_offers_the_choice_afresh(make):
    bench = choosing(make("normal"))
    bench.press()
    bench.hold()
    bench.table.undo()
    bench.wait(0.1)
    assert (bench.cues[-1]["highlight"], bench.prompt) == (1, "choose")
    bench.hold()
    assert bench.actions == [{"roll": 6}, {"move": 1}]


def test_no_prompt_gives_the_roll_away(make):
    bench = make("normal").start("safe-point", 2, QUICK).play(6)
    assert bench.prompt is None
    bench.finish()
    assert bench.prompt == "choose"


@pytest.mark.parametrize(("taps", "face"), [(1, 1), (4, 4), (6, 6), (8, 2)])
def test_with_real_dice_taps_count_the_pips_and_a_hold_confirms(make, taps, face):
    bench = make("instant").start(dice="real")
    for _ in range(taps):
        bench.press()
    assert bench.actions == []
    assert bench.cells(kind_of(bench.game.rules).layout.dice[0]).count(WHITE) == face
    bench.press(3)
    assert bench.actions == [{"roll": face}]


def test_only_a_long_hold_resumes_a_paused_game(make):
    bench = make("instant").start()
    bench.table.pause(True)
    bench.press()
    bench.press(1.9)
    assert (bench.game.paused, bench.prompt) == (True, "resume")
    bench.press(2.1)
    assert (bench.game.paused, bench.actions) == (False, [])


def test_a_click_of_no_length_counts_on_the_screen(tmp_path):
    bench = choosing(Bench(tmp_path, "instant"))
    bench.controls.roll_button(True)
    bench.controls.roll_button(False)
    bench.wait()
    assert bench.cue["highlight"] == 0


def report(bench, *reports, delay):
    for down, seconds in reports:
        bench.controls.screen_button(down, seconds)
        bench.wait(delay)


@pytest.mark.parametrize("delay", [0, 3])
def test_a_page_that_times_its_presses_is_believed_however_slow_the_link(tmp_path, delay):
    bench = choosing(Bench(tmp_path))
    report(bench, (True, 0), (True, 0.25), (False, 0.3), delay=delay)
    assert (bench.cue["highlight"], len(bench.actions)) == (0, 1)
    report(bench, (True, 0), (True, 0.75), delay=delay)
    assert bench.actions[1:] == [{"move": 0}]
    report(bench, (True, 1), (False, 1.2), delay=delay)
    assert len(bench.actions) == 2


def test_a_page_that_falls_silent_in_mid_press_plays_nothing_and_leaves_no_hold_showing(tmp_path):
    bench = choosing(Bench(tmp_path))
    report(bench, (True, 0), (True, 0.5), delay=0.1)
    assert bench.playback.shown.guide.hold
    bench.wait(2)
    assert (bench.playback.shown.guide.hold, len(bench.actions)) == (None, 1)


def test_a_release_that_never_comes_wedges_nothing(wired):
    bench = wired("instant").start()
    for _ in range(2):
        bench.controls.roll_button(True)
        bench.wait(5)
    bench.press()
    assert len(bench.actions) == 3
    assert bench.controls.step() is None


def test_with_an_electronic_die_the_button_chooses_but_does_not_roll(make):
    bench = make("instant").start("safe-point", 2, QUICK)
    bench.die_ready = True
    bench.press()
    assert (bench.actions, bench.prompt) == ([], "throw")
    bench.controls.throw(6)
    bench.wait()
    bench.hold()
    assert bench.actions == [{"roll": 6}, {"move": 1}]
    bench.die_ready = False
    bench.press()
    assert bench.actions[2] == {"roll": 1}


@pytest.mark.parametrize("when", ["no game", "animation", "choice", "pause"])
def test_a_throw_when_no_roll_is_due_is_ignored_and_shown(tmp_path, when):
    bench = Bench(tmp_path)
    if when != "no game":
        bench.start("safe-point", 2, QUICK).play(1 if when != "choice" else 6)
    if when != "animation":
        bench.wait(5)
    if when == "pause":
        bench.table.pause(True)
    version = bench.table.snapshot.version
    bench.controls.throw(4)
    bench.wait(0.1)
    assert (bench.table.snapshot.version, bench.cues[-1]["ignored_throws"]) == (version, 1)
    assert bench.cells([(2, 2), (8, 8)]) == [RED, RED]
    bench.wait(1)
    assert bench.cells([(2, 2), (8, 8)]) != [RED, RED]


@pytest.mark.parametrize("name", ["safe-point", "ludo"])
def test_the_first_move_offered_is_a_capture_a_rescue_or_a_piece_brought_out(name):
    rules, chance, met = make_rules(name, 4, {}, {}), random.Random(1), set()
    kind = kind_of(rules)

    def rank(position, move):
        kinds = set(map(type, rules.apply(position, Choice(move))[1]))
        comes_out = move != "wait" and kind.pieces(position)[position.turn][move] == AT_HOME
        return [Captured in kinds, Saved in kinds, comes_out, True].index(True)

    for _ in range(3):
        position = rules.start()
        while position.turn is not None:
            if offered := kind.offered_moves(position):
                assert sorted(offered, key=str) == sorted(rules.distinct_moves(position), key=str)
                met.add(best := min(rank(position, move) for move in position.legal))
                assert rank(position, offered[0]) == best
            position, _ = rules.apply(position, chance.choice(rules.actions(position)))
    assert met == {0, 1, 2, 3}


@pytest.mark.parametrize(("counts", "rolled"), [(1, [1]), (4, [4]), (6, [6]), (7, []), (9, [2]), (100, [])])
def test_one_hold_counts_up_to_a_real_throw_and_letting_go_plays_it(make, counts, rolled):
    bench = make("instant").start(dice="real")
    bench.press(0.7 * counts + 0.3)
    assert bench.actions == [{"roll": face} for face in rolled]


def test_a_page_plays_the_count_that_it_was_shown_however_late_it_lets_go(tmp_path):
    bench = Bench(tmp_path).start(dice="real")
    report(bench, (True, 0), (True, 1), (True, 2.2), delay=0.1)
    assert (bench.playback.shown.guide.pips, bench.actions) == ((3,), [])
    report(bench, (False, 2.9), delay=0.1)
    assert bench.actions == [{"roll": 3}]


def test_a_count_plays_nothing_once_a_phone_has_rolled(make):
    bench = make("instant").start(dice="real")
    bench.controls.roll_button(True)
    bench.wait(1.5)
    bench.play(1).wait(1.5)
    bench.controls.roll_button(False)
    bench.wait()
    assert bench.actions == [{"roll": 1}]


def test_a_press_says_that_the_pawn_is_moved_but_hurrying_does_not(make):
    bench = make("normal")
    bench.table.start("snakes-and-ladders", bench.players(2, bots=[1]), pawns=True)
    bench.play(2)
    while bench.playback.seconds_left():
        bench.press()
    bench.press()
    assert (bench.game.waits_for_pawns, bench.prompt) == (True, "pawns")
    bench.wait(1)
    bench.press()
    assert (bench.game.waits_for_pawns, bench.prompt, len(bench.actions)) == (False, None, 1)
