import json
from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.base.health import Health
from companion.boards.files import find_rules
from companion.errors import BadInput, CompanionError
from companion.games.registry import kind_of
from companion.lights.ledmap import FILE_NAME, LedMaps, map_of
from companion.lights.wiring import CORNERS, RUNS, Grid, Track, Wiring, check_fit, parse_track, parse_wiring
from companion.rules.board import parse_board
from companion.rules.race import Race
from tests.lights.bench import Bench

HOME, LUDO = find_rules("stay-at-home", 2), find_rules("safe-point", 2)
RING = Track(90, "round", {str(block): (2 * block, 2 * block + 1) for block in range(44)})
FILE = {"version": 3, "grid": Grid(16).to_json(), "tracks": {"safe-point": RING.to_json()}}


def opened(folder, content=None):
    if content is not None:
        (folder / FILE_NAME).write_bytes(content)
    health = Health()
    return LedMaps(folder, health), health


def test_the_usual_grid_starts_top_left_and_runs_back_and_forth(tmp_path):
    led_map = opened(tmp_path)[0].for_game(LUDO)
    assert (led_map.count, led_map.shape) == (144, "grid")
    assert [led_map.spaces[name] for name in ("0", "43", "6", "corridor-0-1")] == [(6,), (5,), (12,), (18,)]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("corner", "runs"), list(product(CORNERS, RUNS)))
def test_a_strip_starts_in_its_corner_and_never_leaps(corner, runs):
    cells = Grid(12, corner, runs).cells()
    path = sorted(cells, key=cells.get)
    assert sorted(cells.values()) == list(range(144))
    assert path[0] == (11 * corner.startswith("bottom"), 11 * corner.endswith("right"))
    assert (path[0][0] == path[1][0]) == (runs == "rows")
    assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(path))


def test_a_space_on_a_panel_has_every_led_under_it():
    assert map_of(Wiring(Grid(16)), HOME).spaces["1"] == (224, 225, 255, 254)
    assert map_of(Wiring(Grid(16, back_and_forth=False)), HOME).spaces["1"] == (224, 225, 240, 241)


@pytest.mark.parametrize(
    ("version", "grid", "is_told"),
    [
        (1, {"size": 16}, True),
        (2, {"size": 16, "whole": True}, True),
        (1, {"size": 12}, False),
        (3, {"size": 16}, False),
    ],
)
def test_a_panel_from_an_earlier_release_keeps_its_wiring_and_asks_for_new_sheets(
    tmp_path, version, grid, is_told
):
    content = json.dumps({"version": version, "grid": grid | {"corner": "top-right"}}).encode()
    maps, health = opened(tmp_path, content)
    assert (maps.wiring, health.faults()) == (Wiring(Grid(grid["size"], "top-right"), {}, is_told), {})
    maps.set_track(LUDO, RING)
    assert opened(tmp_path)[0].wiring.reprint == is_told
    maps.drop_reprint()
    assert not opened(tmp_path)[0].wiring.reprint


def test_a_game_with_a_strip_of_its_own_gets_a_strips_sheet_on_a_table_with_a_panel():
    wiring = Wiring(Grid(16), {"safe-point": replace(RING, shape="grid")})
    assert [map_of(wiring, rules).sheet_pitch(None) for rules in (HOME, LUDO, None)] == [
        "panel",
        "30",
        "panel",
    ]


def test_maps_are_kept_announced_and_removed(tmp_path):
    maps, _ = opened(tmp_path)
    revisions = [maps.revision]
    maps.subscribe(lambda: revisions.append(maps.revision))
    maps.set_grid(Grid(16))
    maps.set_track(LUDO, RING)
    again, _ = opened(tmp_path)
    assert json.loads((tmp_path / FILE_NAME).read_text()) == FILE
    assert again.revision == maps.revision
    assert len(set(revisions)) == 3
    led_map = again.for_game(LUDO)
    assert (led_map.count, led_map.shape, led_map.cells) == (90, "round", {})
    assert (led_map.spaces["43"], led_map.spaces["lab-0-0"]) == ((86, 87), ())
    assert again.for_game(HOME).count == again.for_game(None).count == 256
    again.delete_track("safe-point")
    assert opened(tmp_path)[0].for_game(LUDO).count == 256


def test_a_table_with_only_a_strip_shows_its_menu_on_the_strip(tmp_path):
    bench = Bench(tmp_path).lay_strip("safe-point")
    bench.wait(1)
    frames = set()
    for _ in range(5):
        frames.add(bench.stage.frame)
        bench.press()
        bench.wait(1)
    assert len(frames) == 5
    assert all(len(frame) == 3 * 44 and any(frame) for frame in frames)


def test_a_board_that_has_grown_since_it_was_mapped_keeps_its_pieces_in_sight(tmp_path):
    bench = Bench(tmp_path, "instant")
    bench.boards["own"] = parse_board({"name": "Own", "length": 7})
    bench.lay_strip("own").boards["own"] = parse_board({"name": "Own", "length": 20})
    bench.start("own").play(6, 1, 6)
    assert bench.led(6) == bench.color(0)


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + json.dumps(FILE, indent=1).replace("\n", "\r\n").encode(),
        json.dumps(FILE).encode("utf-16"),
        json.dumps(FILE).upper().replace("TRUE", "true").encode(),
        json.dumps(FILE).replace("back_and_forth", "back-and-forth").encode(),
    ],
    ids=["bom-crlf", "utf-16", "capitals", "dashes"],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, content):
    maps, health = opened(tmp_path, content)
    assert (maps.wiring, health.faults()) == (parse_wiring(FILE), {})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"grid": {"corner": "top-le', "not valid JSON"),
        (b"\0\0\0\0", "not a text file"),
        (b'{"grid": {"cornre": "top-left"}}', "did you mean 'corner'?"),
        (b'{"tracks": {"mine": {"leds": 3, "spaces": {"1": [3]}}}}', "mine: Each LED of space '1' must be"),
    ],
)
def test_a_damaged_file_is_a_fault_and_is_set_aside_by_a_save(tmp_path, content, cause):
    (tmp_path / "led-maps.damaged-1.json").write_text("older")
    maps, health = opened(tmp_path, content)
    assert cause in str(health.faults()["led-maps"])
    assert maps.for_game(HOME).count == 144
    assert (tmp_path / FILE_NAME).read_bytes() == content
    maps.set_grid(Grid(16))
    assert (tmp_path / "led-maps.damaged-2.json").read_bytes() == content
    assert "led-maps.damaged-2.json" in health.to_json()[0]["text"]
    assert opened(tmp_path)[0].for_game(HOME).count == 256


def test_a_newer_file_is_never_touched(tmp_path):
    content = b'{"version": 4, "hexagons": true}'
    maps, health = opened(tmp_path, content)
    assert "update Companion" in str(health.faults()["led-maps"])
    with pytest.raises(CompanionError, match="newer release"):
        maps.set_grid(Grid(16))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [content]


def test_a_save_that_fails_changes_nothing(tmp_path):
    (tmp_path / "file").touch()
    maps, _ = opened(tmp_path / "file")
    with pytest.raises(CompanionError, match="cannot be written"):
        maps.set_grid(Grid(16))
    assert maps.for_game(None).count == 144


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 2000) | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)
PLACES = [
    *[(key,) for key in FILE],
    *[("grid", key) for key in FILE["grid"]],
    ("tracks", "safe-point"),
    *[("tracks", "safe-point", key) for key in ("leds", "shape", "spaces")],
    ("tracks", "safe-point", "spaces", "7"),
    ("tracks", "safe-point", "spaces", "7", 0),
]


@pytest.mark.parametrize("place", PLACES, ids=str)
@settings(max_examples=25)
@given(junk=JUNK)
def test_junk_anywhere_is_refused_in_a_sentence_or_gives_a_sound_map(place, junk):
    parent = document = json.loads(json.dumps(FILE))
    for key in place[:-1]:
        parent = parent[key]
    parent[place[-1]] = junk
    try:
        wiring = parse_wiring(document)
    except BadInput as error:
        message = str(error)
        assert "\n" not in message
        assert len(message.encode()) < 400
    else:
        led_map = map_of(wiring, LUDO)
        assert all(0 <= led < led_map.count for leds in led_map.spaces.values() for led in leds)
        assert parse_wiring(wiring.to_json()) == wiring


@given(at=st.integers(0, 700), cut=st.integers(0, 3), junk=st.binary(max_size=3))
def test_no_damage_to_the_file_stops_the_table(tmp_path_factory, at, cut, junk):
    content = json.dumps(FILE).encode()
    maps, health = opened(tmp_path_factory.mktemp("maps"), content[:at] + junk + content[at + cut :])
    assert maps.for_game(HOME).count == (144 if health.faults() else 256)


@settings(max_examples=20)
@given(count=st.integers(1, 120), seed=st.randoms(use_true_random=True), game=st.sampled_from([HOME, LUDO]))
def test_any_map_that_is_taken_can_be_played_on(tmp_path_factory, count, seed, game):
    names = [name for name in kind_of(game).layout.spaces if name.isdigit() or seed.random() < 0.5]
    spaces = {name: [seed.randrange(count) for _ in range(seed.randint(1, 3))] for name in names}
    bench = Bench(tmp_path_factory.mktemp("maps"), "quick")
    bench.maps.set_track(game, parse_track({"leds": count, "spaces": spaces}))
    bench.start(game.name, 4)
    for _ in range(30):
        legal = bench.game.position.legal
        if not bench.game.is_over:
            bench.play([seed.choice(legal)] if legal else seed.choice([1, 2, 3, 4, 5, 6, 6, 6]))
            bench.now += seed.random() * 3
            bench.wait()
    assert len(bench.stage.frame) == 3 * count


def test_the_manuals_example_is_a_map_that_fits_its_board():
    manual = (Path(__file__).parents[2] / "docs/formats.md").read_text("utf-8").partition("## LED maps")[2]
    wiring = parse_wiring(json.loads(manual.split("```json")[1].split("```")[0]))
    rules = Race("my-game", parse_board({"name": "My game", "length": 7}), 2)
    check_fit(wiring.tracks["my-game"], kind_of(rules).layout)
    assert map_of(wiring, rules).spaces["7"] == (7, 8)
