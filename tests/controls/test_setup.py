import pytest

from companion.rules.safe_point import SHORT_GAME
from tests.lights.bench import MENU_LENGTH, Bench


def pick(bench, *taps):
    for count in taps:
        for _ in range(count):
            bench.press()
        bench.hold()


def play_out(bench):
    bench.faces.extend([1, 2, 3, 4, 5, 6, 6] * 200)
    while not bench.game.is_over:
        bench.hold()
        bench.finish()


@pytest.mark.parametrize(
    ("taps", "game", "options"),
    [
        (0, "stay-at-home", {}),
        (1, "safe-point", {}),
        (2, "safe-point", SHORT_GAME),
        (3, "snakes-and-ladders", {}),
        (4, "full", {}),
        (5, "goose", {}),
        (6, "ludo", {}),
        (MENU_LENGTH, "stay-at-home", {}),
    ],
)
def test_taps_choose_the_game(wired, taps, game, options):
    bench = wired()
    pick(bench, taps, 0)
    assert (bench.game.rules.name, bench.game.rules.options) == (game, options)
    assert (bench.game.names, bench.actions) == (["Red", "Blue"], [])


@pytest.mark.parametrize(("game", "taps", "players"), [(0, 1, 3), (0, 6, 8), (1, 2, 4), (1, 5, 2)])
def test_taps_choose_the_number_of_players(wired, game, taps, players):
    bench = wired()
    pick(bench, game, taps)
    assert [seat.bot for seat in bench.game.seats] == [None] * players


def test_one_child_plays_a_friendly_bot_in_the_tables_language(wired):
    bench = wired(language="es")
    pick(bench, 1, 4)
    assert [seat[:3] for seat in bench.game.seats] == [("Rojo", "red", None), ("Robot", "blue", "friendly")]


def test_the_lobby_is_seated_first_with_its_phones_and_colours(wired):
    bench = wired()
    sitters = [("a", "Ana", "blue"), ("b", "Bo", "green"), ("b", "Cy", "red")]
    with bench.table.seating_plan() as plan:
        for sitter in sitters:
            plan.sit(*sitter)
    pick(bench, 0, 1)
    seated = [(seat.phone, seat.name, seat.color) for seat in bench.game.seats]
    assert seated == [*sitters, (None, "Yellow", "yellow")]


def test_every_choice_has_a_picture_and_words_of_its_own(tmp_path):
    bench, seen = Bench(tmp_path, "instant"), []
    for choices in (MENU_LENGTH, 9):
        for _ in range(choices):
            bench.press()
            seen.append((bench.stage.frame, bench.playback.shown.guide.prompt))
        bench.hold()
    assert len({frame for frame, _ in seen}) == MENU_LENGTH + 9
    for language in ("en", "es", "fr"):
        assert len({prompt.say(language) for _, prompt in seen}) == MENU_LENGTH + 9


def test_the_arrow_leads_back_to_the_games(wired):
    bench = wired()
    pick(bench, 1, 3)
    assert (bench.game, bench.prompt) == (None, "game")


def test_set_up_left_alone_begins_again(wired):
    bench = wired()
    house = bench.stage.frame
    pick(bench, 2)
    bench.wait(61)
    assert bench.stage.frame == house


def test_a_board_removed_in_mid_choice_leads_back_to_the_games(wired):
    bench = wired()
    pick(bench, 4)
    del bench.boards["full"]
    bench.hold()
    assert (bench.game, bench.prompt) == (None, "game")
    pick(bench, MENU_LENGTH - 5, 0)
    assert bench.game.rules.name == "stay-at-home"


def test_a_game_started_by_phone_during_the_hold_stands(wired):
    bench = wired()
    bench.hold()
    bench.pin.drive_low()
    bench.wait(0.5)
    bench.start("safe-point", 3).wait(1)
    assert (bench.game.rules.name, bench.actions) == ("safe-point", [])


def test_a_whole_evening_by_the_roll_button_alone(wired):
    bench = wired("instant")
    pick(bench, 2, 1)
    first = bench.game
    play_out(bench)
    assert bench.prompt == "rematch"
    for _ in range(MENU_LENGTH + 1):  # Round all the games, and back to the result.
        bench.press()
    assert bench.game.id == first.id
    bench.hold()
    assert (bench.game.seats, bench.game.rules.options, bench.actions) == (first.seats, SHORT_GAME, [])
    play_out(bench)
    pick(bench, 1, 0)
    assert bench.game.rules.name == "stay-at-home"
