from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.base.settings import NO_PIN, Settings
from companion.devices.specs import Ddp, DieKit, Serial, Spi, check_specs, parse_die, parse_leds
from companion.errors import BadInput

BY_PATH = "/dev/serial/by-path/platform-xhci-hcd.0-usb-0:1:1.0-port0"


@pytest.mark.parametrize(
    ("parse", "text", "spec"),
    [
        (parse_leds, " SPI ", Spi()),
        (parse_leds, "none", None),
        (parse_leds, f"serial:{BY_PATH}", Serial(BY_PATH)),
        (parse_leds, "Serial:COM3@921600", Serial("COM3", 921_600)),
        (parse_leds, "ddp:192.168.1.50", Ddp("192.168.1.50", 4048)),
        (parse_leds, "ddp:WLED.local:5000", Ddp("wled.local", 5000)),
        (parse_leds, "ddp:[fd00::5]:1", Ddp("fd00::5", 1)),
        (parse_die, "Built_In", None),
        (parse_die, "serial:/dev/ttyACM0@9600", Serial("/dev/ttyACM0", 9600)),
        (parse_die, "gpio:5, 6, 13, 19:low", DieKit((5, 6, 13, 19))),
    ],
)
def test_good_specs(parse, text, spec):
    assert parse(text) == spec


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"leds": ("dpp:wled",)}, "did you mean 'ddp'"),
        ({"leds": ("/dev/ttyUSB0",)}, "write serial:/dev/ttyUSB0"),
        ({"leds": ("spi:0",)}, "takes nothing after it"),
        ({"leds": ("serial:",)}, "needs the port's path"),
        ({"leds": ("serial:x@5",)}, "baud rate must be"),
        ({"leds": ("ddp",)}, "needs a host"),
        ({"leds": ("ddp:a..b",)}, "needs a host"),
        ({"leds": ("ddp:http://wled.local",)}, "port must be"),
        ({"leds": ("ddp:wled:65536",)}, "port must be"),
        ({"leds": ("ddp:wled", "ddp:WLED:4048")}, "given twice"),
        ({"leds": ("serial:x", "serial:x@9600")}, "given twice"),
        ({"leds": ("serial:x",), "die": "serial:x@9600"}, "same baud rate"),
        ({"leds": ("spi",), "button": 10}, "the roll button and the SPI lights"),
        ({"leds": ("spi",), "die": "gpio:5,6,8,19"}, "the die kit and the SPI lights"),
        ({"die": "spi"}, "use one of: built-in, serial, gpio"),
        ({"die": "gpio:5,6,13"}, "four BCM pins"),
        ({"die": "gpio:5,6,13,28"}, "from 0 to 27"),
        ({"die": "gpio:5,6,13,²"}, "from 0 to 27"),
        ({"die": "gpio:5,6,6,19"}, "pin 6 twice"),
        ({"die": "gpio:5,6,13,19:hihg"}, "did you mean 'high'"),
        ({"die": "gpio:2,6,13,19:high"}, "always pulled up"),
        ({"die": "gpio:5,6,13,17"}, "the die kit and the roll button"),
        ({"die": "gpio:5,6,13,19", "menu_button": 5}, "the die kit and the menu button"),
        ({"player_buttons": (22, 17)}, "player 2's button and the roll button"),
        ({"player_buttons": (22, 23, 22)}, "player 3's button and player 1's button"),
        ({"player_buttons": (22, 9), "leds": ("spi",)}, "player 2's button and the SPI lights"),
        ({"player_buttons": (5,), "die": "gpio:5,6,13,19"}, "the die kit and player 1's button"),
        ({"player_buttons": (22,), "button_light": 22}, "the button's lamp and player 1's button"),
        ({"button_light": 27}, "the button's lamp and the menu button"),
    ],
)
def test_a_bad_spec_is_refused_with_its_cause(settings, cause):
    with pytest.raises(BadInput, match=cause):
        check_specs(Settings(**settings))


def test_a_pin_is_free_once_its_button_is_set_to_none():
    assert check_specs(Settings(die="gpio:5,6,17,27", button=NO_PIN, menu_button=NO_PIN)) is None


@given(
    st.sampled_from(["", "ddp:", "ddp:[", "serial:", "gpio:", "gpio:1,2,3,"]),
    st.text() | st.text("09:@,.[]a"),
)
def test_any_text_is_a_spec_or_bad_input(start, rest):
    with suppress(BadInput):
        assert isinstance(parse_leds(start + rest), Spi | Serial | Ddp | None)
    with suppress(BadInput):
        assert isinstance(parse_die(start + rest), Serial | DieKit | None)
