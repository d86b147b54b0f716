"""A button for each player, and the lamp in the roll button."""

import pytest
from gpiozero import InputDevice

from companion.base.settings import NO_PIN, Settings, load_settings, parse_settings
from companion.base.text import Phrase
from companion.errors import BadInput
from tests.lights.situations import QUICK, actions_for

LAMP = 12


@pytest.fixture
def fitted(wired, mock_pins):
    def make(pace):
        bench = wired(pace)
        extras = {"player_buttons": (22, 23), "button_light": LAMP}
        bench.controls.open_pins(Settings(data=bench.folder, button=NO_PIN, menu_button=NO_PIN, **extras))
        bench.own = mock_pins.pin(22), mock_pins.pin(23)
        return bench

    return make


@pytest.fixture
def is_lit(mock_pins):
    return lambda: bool(mock_pins.pin(LAMP).state)


def test_a_players_button_rolls_only_on_their_turn(fitted):
    bench, rolls = fitted("instant").start(players=3), []
    for pin in (bench.own[1], bench.own[0], bench.own[0], bench.own[1], *bench.own, bench.pin):
        bench.press(pin=pin)
        rolls.append(len(bench.actions))
    assert rolls == [0, 1, 1, 2, 2, 2, 3]


def test_a_sibling_can_neither_hurry_nor_choose(fitted):
    bench = fitted("normal").start("safe-point", 2, QUICK).play(6)
    bench.press(pin=bench.own[1])
    assert bench.cue["speed"] == 1
    bench.finish()
    bench.press(pin=bench.own[1])
    bench.press(1, bench.own[1])
    assert (bench.cue["highlight"], len(bench.actions)) == (1, 1)
    bench.press(pin=bench.own[0])
    bench.press(1, bench.own[0])
    assert bench.actions[-1] == {"move": 0}


def test_one_players_mashing_hurries_their_move_and_does_not_lock_the_next_out(fitted):
    bench = fitted("normal").start().play(1)
    while bench.playback.seconds_left():
        bench.press(pin=bench.own[0])
    assert bench.cue["speed"] > 1
    bench.press(pin=bench.own[1])
    assert len(bench.actions) == 2


def test_with_no_game_it_is_nobodys_turn(fitted):
    bench = fitted("instant")
    for _ in range(2):
        bench.press(1, bench.own[0])
    assert bench.game is None


def test_the_lamp_is_lit_while_a_person_must_roll_or_choose(fitted, is_lit):
    bench = fitted("normal")
    bench.wait()
    seen = [is_lit()]
    for happens in (
        lambda: bench.start("safe-point", 2, QUICK, bots=[1]),
        lambda: bench.table.pause(True),
        lambda: bench.table.pause(False),
        lambda: bench.play(6),
        bench.finish,
        lambda: bench.play([0]).finish(),
    ):
        happens()
        bench.wait()
        seen.append(is_lit())
    assert seen == [False, True, False, True, False, True, False]


def test_the_lamp_is_dark_when_the_electronic_die_must_be_thrown(fitted, is_lit):
    bench = fitted("instant").start()
    bench.die_ready = True
    bench.health.ok("die", Phrase("device.die.kit"))
    bench.wait()
    assert not is_lit()


def test_the_lamp_goes_out_with_the_game_and_with_the_table(fitted, is_lit, mock_pins):
    bench = fitted("instant").start().play(*actions_for("won"))
    assert not is_lit()
    bench.start()
    assert is_lit()
    mock_pins.pin(LAMP).clear_states()
    bench.controls.stop()
    assert mock_pins.pin(LAMP).states[1].state is False


def test_a_pin_in_use_is_a_fault_and_the_rest_still_work(fitted):
    with InputDevice(23), InputDevice(LAMP):
        bench = fitted("instant").start()
        assert list(bench.health.faults()) == ["player_button:2", "button_light"]
        bench.press(pin=bench.own[0])
        assert len(bench.actions) == 1


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("[22, 23]", (22, 23)),
        ("22, 23", (22, 23)),
        ('"22,23"', (22, 23)),
        ("4", (4,)),
        ("None", ()),
        ("[]", ()),
    ],
)
def test_the_pins_may_be_typed_in_any_likely_way(typed, meant):
    assert parse_settings(f"player_buttons = {typed}") == {"player_buttons": meant}


@pytest.mark.parametrize("flag", ["", "22,", "22,none", "22,28", "-1", "0,1,2,3,4,5,6,12,13"])
def test_a_bad_list_of_pins_is_refused(flag):
    with pytest.raises(BadInput, match="--player-buttons"):
        load_settings(flags={"player_buttons": flag})
