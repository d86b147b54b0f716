import pytest

from companion.controls.admissions import QUESTION_SECONDS


def ask(bench, role="host"):
    bench.phones.ask("", None, "Eve", role)
    bench.wait()
    return bench.phones.asking[-1].phone.id


def roles(bench):
    return [phone.role for phone in bench.phones.joined]


@pytest.fixture
def between_games(wired):
    bench = wired("instant").start()
    bench.table.abandon()
    return bench


def test_a_new_table_asks_at_once_and_only_a_long_hold_says_yes(wired):
    bench = wired()
    ask(bench)
    assert bench.prompt == "first_host"
    bench.press(2.9)
    assert (roles(bench), bench.prompt) == ([], "first_host")
    bench.press(3.1)
    assert (roles(bench), bench.prompt) == (["host"], "host_made")
    assert str(bench.table.news[-1].say) == "Eve’s phone is now a host."


def test_a_tap_says_no_and_gives_the_button_back(wired):
    bench = wired()
    ask(bench)
    bench.press()
    assert (roles(bench), bench.prompt) == ([], "game")


@pytest.mark.parametrize("seconds", [0.1, 1, pytest.param(60, marks=pytest.mark.slow)])
def test_no_one_press_by_a_child_between_games_makes_a_stranger_the_host(between_games, seconds):
    ask(between_games)
    assert between_games.prompt != "first_host"
    between_games.press(seconds)
    assert roles(between_games) == []


def test_a_family_starts_and_plays_its_game_while_a_stranger_asks(between_games):
    ask(between_games)
    for _ in range(6):
        between_games.hold()
    assert (roles(between_games), bool(between_games.actions)) == ([], True)


def test_on_a_table_in_use_one_long_hold_brings_the_question_and_a_second_answers_it(wired):
    bench = wired("instant").start()
    ask(bench)
    bench.press(3.1)
    assert (roles(bench), bench.prompt, len(bench.actions)) == ([], "first_host", 1)
    bench.wait(QUESTION_SECONDS)
    assert bench.prompt is None
    bench.press(3.1)
    bench.press(3.1)
    assert (roles(bench), len(bench.actions)) == (["host"], 2)


def test_the_roll_button_makes_no_second_host_and_no_host_of_a_screen(wired):
    bench = wired("instant")
    ask(bench, "screen")
    assert bench.prompt == "game"
    bench.phones.join("", None, "host")
    ask(bench)
    bench.press(3.1)
    bench.press(3.1)
    assert roles(bench) == ["host"]


def test_a_phone_that_comes_during_the_hold_is_not_made_the_host(wired):
    bench = wired()
    first, _ = ask(bench), ask(bench)
    bench.pin.drive_low()
    bench.wait(1)
    bench.phones.turn_away(first)
    bench.wait(3)
    assert roles(bench) == []


@pytest.mark.parametrize(("asked", "given"), [("guest", "guest"), ("host", "guest"), ("screen", "screen")])
def test_the_menu_button_lets_in_and_makes_no_host_unasked(between_games, asked, given):
    ask(between_games, asked)
    between_games.menu(60)
    assert roles(between_games) == [given]


def test_the_menu_makes_a_host_by_a_choice_of_its_own(between_games):
    ask(between_games)
    between_games.menu()
    between_games.menu()
    assert between_games.prompt == "menu.host"
    between_games.menu(3.1)
    assert (roles(between_games), between_games.prompt) == (["host"], "host_made")


@pytest.mark.parametrize(("before", "after"), [(1, 1), (1, 0), (0, 1)])
def test_a_phone_that_was_not_shown_is_never_admitted(wired, before, after):
    bench = wired("instant").start().play(1)
    shown = [ask(bench, "guest") for _ in range(before)]
    bench.menu_pin.drive_low()
    bench.wait(0.5)
    for _ in range(after):
        ask(bench, "guest")
    for phone_id in shown:
        bench.phones.turn_away(phone_id)
    bench.wait(1)
    assert roles(bench) == []
