import pytest

from companion.errors import CompanionError
from tests.lights.bench import Bench


@pytest.fixture
def bench(wired):
    return wired("instant").start().play(1, 2)


def test_taps_alone_do_nothing_but_go_through_the_menu(bench):
    bench.phones.ask("", None, "Gran", "guest")
    bench.wait()
    board, version, prompts, frames = bench.stage.frame, bench.table.snapshot.version, [], set()
    for _ in range(5):
        bench.menu()
        prompts.append(bench.prompt)
        frames.add(bench.stage.frame)
    assert prompts == ["menu.admit", "menu.undo", "menu.leave", "menu.power_off", None]
    assert (len(frames), bench.stage.frame) == (5, board)
    assert (bench.table.snapshot.version, bench.phones.joined, bench.powered_off) == (version, (), 0)


def test_a_hold_takes_back_one_step_however_long_it_lasts(bench):
    bench.menu(0.9)
    assert len(bench.actions) == 2
    bench.menu(10)
    assert (bench.actions, bench.prompt) == ([{"roll": 1}], None)
    bench.menu(1.1)
    assert bench.actions == []


def test_undo_works_during_an_animation(wired):
    bench = wired("slow").start().play(6)
    bench.menu(1.1)
    assert (bench.actions, bench.playback.seconds_left()) == ([], 0)


def test_a_roll_made_during_the_hold_is_not_the_one_taken_back(bench):
    bench.menu_pin.drive_low()
    bench.wait(0.5)
    bench.play(5).wait(2)
    assert len(bench.actions) == 3


def test_leaving_takes_three_seconds(bench):
    bench.menu()
    bench.menu()
    bench.menu(2.9)
    assert bench.game
    bench.menu(3.1)
    assert (bench.game, bench.prompt) == (None, "go_on")


def test_something_leaning_on_the_button_neither_leaves_nor_shuts_down(wired):
    bench = wired("instant")
    bench.menu(60)
    bench.start().menu(60)
    assert bench.game
    assert bench.powered_off == 0


def test_shutting_down_works_while_the_game_goes_on(bench):
    for _ in range(3):
        bench.menu()
    bench.menu_pin.drive_low()
    bench.wait(1)
    bench.play(1).wait(2.1)
    assert bench.powered_off == 1


def test_a_refused_shutdown_is_reported(wired, monkeypatch):
    def refuse(_):
        raise CompanionError("The Pi refused.")

    monkeypatch.setattr(Bench, "power_off", refuse)
    bench = wired()
    bench.menu()
    bench.menu(3.1)
    assert str(bench.health.faults()["power"]) == "The table could not be shut down. The Pi refused."


def test_a_machine_that_cannot_shut_down_does_not_offer_to(wired):
    bench = wired(can_power_off=False)
    bench.menu()
    assert bench.prompt == "game"


def test_the_roll_button_closes_the_menu_without_rolling(bench):
    bench.menu()
    bench.press()
    assert (bench.prompt, len(bench.actions)) == (None, 2)


def test_the_menu_closes_by_itself(bench):
    board = bench.stage.frame
    bench.menu()
    bench.wait(10)
    assert (bench.stage.frame, bench.cues[-1]["prompt"]) == (board, None)
