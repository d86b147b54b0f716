from pathlib import Path

import pytest

from companion.base.settings import NO_PIN, load_settings
from companion.errors import BadInput
from companion.table.access.code import same_code


def load(tmp_path, text, encoding="utf-8", **flags):
    (tmp_path / "settings.toml").write_bytes(text.encode(encoding))
    return load_settings(tmp_path / "settings.toml", flags)


def test_a_flag_overrides_the_file_and_the_file_the_defaults(tmp_path):
    settings = load(tmp_path, 'port = 9000\npace = "slow"\nleds = "spi"', pace="quick", leds=["none"])
    assert (settings.port, settings.pace, settings.leds, settings.die) == (9000, "quick", (), "built-in")


def test_a_relative_data_folder_is_beside_the_file_and_a_flags_is_where_you_are(tmp_path):
    assert load(tmp_path, 'data = "games"').data == tmp_path / "games"
    assert load(tmp_path, "", data="games").data == Path.cwd() / "games"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_marks_line_ends_and_letter_case_make_no_difference(tmp_path, encoding):
    settings = load(tmp_path, 'Pace = "SLOW"\r\nMenu-Button = "None"\r\ncode = 1234\r\n', encoding)
    assert (settings.pace, settings.menu_button, settings.code) == ("slow", NO_PIN, "1234")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("brigthness = 3", "unknown key 'brigthness'; did you mean 'brightness'"),
        ('pace = "quik"', "did you mean 'quick'"),
        ("port = 70000", "'port' must be a whole number from 0 to 65535"),
        ("gamma = nan", "'gamma' must be a number"),
        ("port = 1\nPort = 2", "line 2: 'port' stands twice"),
        ("current_limit_ma = 1,500", "whole number from 300 to 20000, not '1,500'"),
        ("[settings]", "line 1: This file has no headings"),
        ("\nport = = 1", "line 2"),
        ("version = 2\nnew_thing = 1", "update Companion"),
        ("button = 4\nmenu_button = 4", "cannot share pin 4"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, cause):
    with pytest.raises(BadInput) as caught:
        load(tmp_path, text)
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("watchers = False", "watchers", False),
        ("Watchers: no", "watchers", False),
        ("pace = slow  # for the little ones", "pace", "slow"),
        ("Pace = “Slow”", "pace", "slow"),
        ("port =\u00a01", "port", 1),
        ("Menu button = None", "menu_button", NO_PIN),
        ("gamma = 2,4", "gamma", 2.4),
        ("code = 0123", "code", "0123"),
        ("code = “sesame’s”", "code", "sesame's"),
        ("die = gpio:5,6,13,19", "die", "gpio:5,6,13,19"),
        ("leds = [“spi”,  # the strip\n  ddp:[::1]:4048,\n]", "leds", ("spi", "ddp:[::1]:4048")),
        ("leds = spi, ddp:wled.local", "leds", ("spi", "ddp:wled.local")),
        ("host names = table.lan", "host_names", ("table.lan",)),
    ],
)
def test_a_line_reads_as_it_was_meant(tmp_path, text, key, value):
    assert getattr(load(tmp_path, text), key) == value


@pytest.mark.parametrize("typed", ["Sesame's--1...", "sesame’s—1…", " SESAME‘S--1...\u00a0"])
def test_the_code_is_known_whatever_the_keyboard_did(typed):
    assert same_code(typed, "sesame's--1...")
    assert not same_code(typed, "sesames--1...")


def test_a_bad_code_is_not_quoted(tmp_path):
    with pytest.raises(BadInput) as caught:
        load(tmp_path, 'code = "sésame"')
    assert "same" not in str(caught.value).replace(str(tmp_path), "")


def test_a_file_that_was_asked_for_must_be_there(tmp_path):
    with pytest.raises(BadInput, match=r"missing\.toml: The file cannot be read"):
        load_settings(tmp_path / "missing.toml")
