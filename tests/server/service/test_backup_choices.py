"""A backup's settings are taken, and its hardware only by a table that has none."""

import socket

import pytest

from companion.base.settings import Settings
from companion.server.service.running_table import RunningTable
from tests.pi.test_guided_test import strip  # noqa: F401
from tests.server.service.test_backup import altered, backup_of, restore
from tests.support import CODE, Client, running_table


@pytest.fixture
def wled():
    with socket.socket(type=socket.SOCK_DGRAM) as controller:
        controller.bind(("127.0.0.1", 0))
        yield f"ddp:127.0.0.1:{controller.getsockname()[1]}"


@pytest.fixture(scope="module")
def laptops(tmp_path_factory):
    """The backup of a table with no lights, whose settings file says Spanish."""
    with running_table(tmp_path_factory.mktemp("laptop"), language="es") as table:
        table.client.post("/api/settings", brightness=30)
        return backup_of(table)


def with_hardware(backup, leds, **led_maps):
    return altered(backup, lights={"leds": [leds], "color_order": "BGR"}, led_maps=led_maps)


def hardware(table):
    return (
        table.parts.lights.settings.leds,
        table.parts.lights.settings.color_order,
        table.parts.led_maps.wiring,
    )


def test_a_table_keeps_its_lights_and_says_whose_it_did_not_take(laptops, wled, tmp_path):
    with running_table(tmp_path) as table:
        table.client.post("/api/setup/lights", leds=[wled])
        table.client.post("/api/lights/grid", size=16)
        table.client.post("/api/settings", headphone_jack=True)
        own = hardware(table)
        assert (restore(table, laptops), hardware(table)) == ([], own)
        assert table.parts.preferences.headphone_jack
        assert restore(table, with_hardware(laptops, "spi", grid={"runs": "columns"})) == [
            "The backup’s lights (spi) were not taken, because this table has its own.",
            "The backup’s LED maps were not taken, because this table has its own wiring.",
        ]
        assert len(table.client.get("/api/backups")["not_taken"]) == 2
    with running_table(tmp_path) as table:
        assert hardware(table) == own


def test_lights_from_the_settings_are_not_rewired_by_another_tables_map(laptops, wled, tmp_path):
    with running_table(tmp_path, leds=(wled,)) as table:
        own = hardware(table)
        assert len(restore(table, altered(laptops, led_maps={"grid": {"runs": "columns"}}))) == 1
        assert hardware(table) == own


@pytest.mark.parametrize("leds", [(), ("spi",)])
def test_a_new_table_takes_the_backups_hardware_but_never_goes_dark(laptops, wled, tmp_path, leds, strip):  # noqa: F811
    with running_table(tmp_path / "dark", leds=leds) as table:
        assert (restore(table, laptops), hardware(table)[0]) == ([], leds)
    with running_table(tmp_path / "new", leds=leds) as table:
        assert restore(table, with_hardware(laptops, wled, grid={"runs": "columns"})) == []
        assert hardware(table)[:2] == ((wled,), "BGR")
        assert table.client.get("/api/lights")["grid"]["runs"] == "columns"


@pytest.mark.slow
def test_a_board_that_comes_back_brings_its_strips_map(wled, tmp_path):
    with running_table(tmp_path, leds=(wled,)) as table:
        table.client.post("/api/lights/grid", runs="columns")
        name = table.client.post("/api/boards", text="name = 'Moon'\nlength = 30")["name"]
        track = {"leds": 9, "spaces": {"1": [0]}}
        backup = altered(backup_of(table), led_maps={"tracks": {name: track, "stay-at-home": track}})
        table.client.delete(f"/api/boards/{name}")
        assert len(restore(table, backup)) == 1
        assert list(table.parts.led_maps.wiring.tracks) == [name]


@pytest.mark.parametrize("version", [1, 2])
def test_the_backups_settings_are_taken_whatever_the_settings_file_says(laptops, tmp_path, version):
    backup = laptops if version == 2 else altered(laptops, version=1, preferences=None)
    own = {"brightness": 70, "language": "fr", "volume": 10}
    with running_table(tmp_path, **own) as table:
        assert restore(table, backup) == []
    with running_table(tmp_path, **own) as table:
        shown = table.client.state()["table"]
    assert [shown[key] for key in own] == [30, "es" if version == 2 else "fr", 10]


def test_a_setting_that_a_flag_gives_or_that_is_unknown_is_named(laptops, tmp_path):
    settings = Settings(data=tmp_path, host="127.0.0.1", port=0, code=CODE, sound="none", brightness=70)
    with RunningTable(settings, flagged=["brightness"]) as table:
        table.client = Client(table.local_url, CODE)
        assert restore(table, altered(laptops, preferences={"brightness": 30, "language": "tlh"})) == [
            "The setting brightness = 30 was not taken, because this table was started with another.",
            'The setting language = "tlh" was not taken, because this table does not know it.',
        ]
        assert table.parts.preferences.brightness == 70


@pytest.mark.slow
@pytest.mark.parametrize("leds", [(), ("spi",)])
def test_taking_a_restore_back_takes_back_the_lights_that_it_brought(laptops, wled, tmp_path, leds, strip):  # noqa: F811
    backup = with_hardware(laptops, wled, grid={"runs": "columns"})
    with running_table(tmp_path, leds=leds) as table:
        own = hardware(table)
        restore(table, backup)
        brought = hardware(table)
        assert table.client.post("/api/set-aside/before-restore-1/restore")["not_taken"] == []
        assert hardware(table) == own != brought
        assert [part for part in table.client.state()["health"] if ".json" in part["text"]] == []
        assert (restore(table, backup), hardware(table)) == ([], brought)


def test_taking_a_restore_back_keeps_lights_that_were_set_up_since(laptops, wled, tmp_path):
    with running_table(tmp_path) as table:
        restore(table, with_hardware(laptops, wled))
        table.client.post("/api/lights/grid", size=16)
        own = hardware(table)
        table.client.post("/api/set-aside/before-restore-1/restore")
        assert hardware(table) == own
