import pytest

from companion.rules.safe_point import SHORT_GAME
from companion.table.seating import Player
from tests.controls.hands import play_out, said, take
from tests.lights.bench import MENU_LENGTH, Bench
from tests.lights.situations import actions_for
from tests.support import eventually, running_table


def pick(bench, *taps):
    for count in taps:
        for _ in range(count):
            bench.press()
        bench.hold()


@pytest.mark.parametrize(
    ("taps", "game", "options"),
    [
        (0, "stay-at-home", {}),
        (1, "safe-point", SHORT_GAME),
        (2, "safe-point", {}),
        (3, "snakes-and-ladders", {}),
        (4, "goose", {}),
        (5, "ludo", {}),
        (6, "times-tables", {}),
        (MENU_LENGTH - 1, "full", {}),
        (MENU_LENGTH, "stay-at-home", {}),
    ],
)
def test_taps_choose_the_game(wired, taps, game, options):
    bench = wired()
    pick(bench, taps, 0)
    assert (bench.game.rules.name, bench.game.rules.options) == (game, options)
    assert (bench.game.names, bench.actions) == (["Red", "Blue"], [])


@pytest.mark.parametrize(("game", "taps", "players"), [(0, 1, 3), (0, 6, 8), (1, 2, 4), (1, 7, 2)])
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
    for choices in (MENU_LENGTH, 11):
        for _ in range(choices):
            bench.press()
            seen.append((bench.stage.frame, bench.playback.shown.guide.prompt))
        bench.hold()
    assert len({frame for frame, _ in seen}) == MENU_LENGTH + 11
    for language in ("en", "es", "fr"):
        assert len({prompt.say(language) for _, prompt in seen}) == MENU_LENGTH + 11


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
    pick(bench, MENU_LENGTH - 1)
    del bench.boards["full"]
    bench.hold()
    assert (bench.game, bench.prompt) == (None, "game")
    pick(bench, 0, 0)
    assert bench.game.rules.name == "stay-at-home"


def test_a_game_started_by_phone_during_the_hold_stands(wired):
    bench = wired()
    bench.hold()
    bench.pin.drive_low()
    bench.wait(0.5)
    bench.start("safe-point", 3).wait(1)
    assert (bench.game.rules.name, bench.actions) == ("safe-point", [])


FAMILY = [Player("Ana"), Player("Bo", "green"), Player("Beep", bot="strong")]


@pytest.mark.slow
def test_a_whole_evening_with_pawns_and_a_bot_by_the_roll_button_alone(wired):
    bench = wired("instant")
    take(bench, "short game")
    take(bench, "Move real pawns?")
    take(bench, "Red and Robot, with pawns")
    first = bench.game
    play_out(bench)
    bench.hold()
    assert (bench.game.seats, bench.game.rules.options, bench.actions) == (first.seats, SHORT_GAME, [])
    play_out(bench)
    take(bench, "Snakes")
    bench.hold()
    assert (bench.game.rules.name, bench.game.seats, bench.game.pawns) == (
        "snakes-and-ladders",
        first.seats,
        True,
    )
    play_out(bench)
    assert [seat.person for seat in bench.game.seats] == [None, None]


def test_the_last_game_and_its_people_come_first_after_a_restart(tmp_path):
    with running_table(tmp_path) as table:
        table.parts.table.start("safe-point", FAMILY, dict(SHORT_GAME), "real", pawns=True)
        seats = table.parts.table.snapshot.game.seats
        table.client.post("/api/abandon")
    with running_table(tmp_path) as table:
        for words in ("(short game)", "Ana, Bo and Beep, with pawns and a real die"):
            eventually(lambda words=words: words in str(table.parts.playback.shown.guide.prompt), words)
            table.client.post("/api/button", down=True, seconds=0)
            table.client.post("/api/button", down=False, seconds=0.8)
        game = eventually(lambda: table.parts.table.snapshot.game)
        assert (game.seats, game.rules.options, game.dice, game.pawns) == (seats, SHORT_GAME, "real", True)


def test_the_last_people_keep_their_names_in_a_larger_or_smaller_game(wired):
    bench = wired("instant")
    bench.table.start("goose", FAMILY)
    bench.table.abandon()
    bench.hold()
    offers = []
    for _ in range(10):
        offers.append(said(bench).partition(". ")[0])
        bench.press()
    assert offers[:2] == ["3 players: Ana, Bo and Beep", "3 players: Ana, Bo and Blue"]
    assert offers[-2:] == ["2 players: Ana and Robot", "2 players: Ana and Bo"]


def test_a_real_die_is_chosen_and_put_away_again(wired):
    bench = wired("instant")
    for words, dice in (("Throw a real die?", "real"), ("Let the button roll", "table")):
        bench.hold()
        take(bench, words)
        bench.hold()
        assert (bench.game.dice, bench.game.pawns) == (dice, False)
        bench.table.abandon()


def test_the_table_says_which_sheet_to_lay_only_when_it_changes(wired):
    bench = wired("instant").start("safe-point")
    bench.table.abandon()
    take(bench, "short game")
    bench.hold()
    assert bench.prompt is None
    bench.start("goose", dice="real")
    assert said(bench).startswith("Lay the sheet for “The Game of the Goose” on the table to play. Hold")
    bench.press()
    assert "sheet" not in said(bench)


def test_a_stray_tap_at_the_end_does_not_lose_the_rematch(wired):
    bench = wired("instant").start("snakes-and-ladders", 3)
    play_out(bench)
    first = bench.game
    assert "“Snakes and Ladders” again, with P0, P1 and P2?" in said(bench)
    bench.press()
    bench.hold()
    assert (bench.game.rules, bench.game.seats, bench.actions) == (first.rules, first.seats, [])


def test_a_run_of_taps_never_leaves_the_winners_picture(wired):
    bench = wired().start().play(*actions_for("won"))
    for _ in range(60):
        bench.press()
    assert (bench.prompt, bench.playback.shown.guide.card) == ("rematch", None)


def test_each_game_that_was_put_away_can_be_taken_up_and_the_last_comes_first(wired):
    bench, games = wired("instant"), []
    for name in ("stay-at-home", "snakes-and-ladders"):
        games.append(bench.start(name).play(2, 3).game)
        bench.table.abandon()
    bench.wait()
    assert said(bench).startswith("Go on with “Snakes and Ladders”, for P0 and P1?")
    take(bench, "Go on with “Stay at Home”")
    assert (bench.game.id, bench.game.position, bench.prompt) == (games[0].id, games[0].position, "sheet")
    bench.menu(1.1)
    assert bench.actions == [{"roll": 2}]


def test_a_game_that_is_deleted_is_offered_no_longer(wired):
    bench = wired("instant").start().play(2)
    game = bench.game
    bench.table.abandon()
    bench.wait()
    bench.table.delete(game.id)
    bench.wait()
    assert bench.prompt == "game"
