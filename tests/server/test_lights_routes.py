import json

import pytest

from companion.lights.stage import PROBE_SECONDS
from tests.lights.bench import Bench
from tests.support import Client, eventually, running_table

RING = {"leds": 50, "shape": "round", "spaces": {str(block): [block + 3] for block in range(44)}}
USUAL = {"size": 12, "corner": "top-left", "runs": "rows", "back_and_forth": True}


def lit(table):
    frame = table.parts.stage.frame
    return {at // 3: frame[at : at + 3] for at in range(0, len(frame), 3) if any(frame[at : at + 3])}


def test_two_answers_rewire_the_grid_for_good(tmp_path):
    with running_table(tmp_path) as table:
        assert table.client.get("/api/lights") == {"grid": USUAL, "tracks": {}, "max_leds": 1024}
        table.client.start()
        table.client.post("/api/lights/grid", corner="bottom-left")
        table.client.post("/api/lights/grid", runs="Columns")
    with running_table(tmp_path) as table:
        assert table.client.get("/api/lights")["grid"] == USUAL | {"corner": "bottom-left", "runs": "columns"}
        spaces = table.client.get("/api/board")["spaces"]
        assert (spaces["1"], spaces["2"]) == ([0], [23])
        assert 0 in lit(table)


def test_a_track_map_moves_the_pieces_to_the_strip_until_it_is_deleted(table):
    client = table.client
    state = client.start("safe-point", options={"quick_start": True})
    blank = client.get("/api/lights/tracks/safe-point")
    assert (blank["needed"], blank["map"]) == ([str(block) for block in range(44)], None)
    assert "lab-0-0" in blank["optional"]
    assert client.post("/api/lights/tracks/safe-point", **RING)["tracks"] == {"safe-point": RING}
    assert client.get("/api/lights/tracks/safe-point")["map"] == RING
    board = client.get("/api/board")
    assert (board["leds"], board["shape"], board["spaces"]["22"]) == (50, "round", [25])
    assert "#" + lit(table)[25].hex() == state["players"][1]["color"]
    eventually(lambda: len(table.parts.stage.frame) == 150)
    assert client.delete("/api/lights/tracks/safe-point")["tracks"] == {}
    assert client.get("/api/board")["leds"] == 144


def test_chosen_leds_are_lit_in_place_of_the_game_until_given_back(table):
    table.client.start()
    table.client.post("/api/lights/show", leds=[200], faint=[3, 4])
    assert list(lit(table)) == [3, 4, 200]
    assert lit(table)[200] == b"\xff\xff\xff" != lit(table)[3]
    assert table.client.post("/api/lights/show") == {"seconds": 0}
    assert 200 not in lit(table)
    table.client.post("/api/lights/show", leds=[200])
    table.client.post("/api/roll")
    assert 200 not in lit(table)


def test_the_test_letter_follows_the_saved_wiring(table):
    table.client.post("/api/lights/grid", back_and_forth=False)
    table.client.post("/api/lights/show", test=True)
    rows = [
        "".join("#" if 12 * row + column in lit(table) else "." for column in range(12)) for row in (1, 5, 10)
    ]
    assert rows == ["...######...", "...####.....", "...##......."]


def test_the_test_letter_can_try_a_wiring_that_is_not_saved(table):
    tried = USUAL | {"size": 16, "runs": "columns"}
    table.client.post("/api/lights/show", test=True, grid=tried)
    letter = lit(table)
    assert table.client.get("/api/lights")["grid"] == USUAL
    table.client.post("/api/lights/grid", **tried)
    table.client.post("/api/lights/show", test=True)
    assert lit(table) == letter


@pytest.mark.parametrize(
    ("path", "was", "first", "second"),
    [
        ("grid", USUAL, {"size": 16}, {"runs": "columns"}),
        ("tracks/safe-point", None, RING, RING | {"leds": 60}),
    ],
)
def test_a_save_over_another_phones_is_refused_but_a_repeat_is_not(table, path, was, first, second):
    def save(values):
        return table.client.request("POST", f"/api/lights/{path}", values).status

    assert [save(values | {"was": was}) for values in (first, first, second)] == [200, 200, 409]
    assert save(second) == 200


def test_lit_leds_go_out_by_themselves(tmp_path):
    bench = Bench(tmp_path, "instant").start().play(1, 2)
    game = bench.lit()
    bench.stage.show_probe({7: (255, 255, 255)}, 8)
    bench.wait(PROBE_SECONDS - 1)
    assert bench.lit() == {7}
    bench.wait(1.1)
    assert bench.lit() == game


def with_spaces(**changes):
    return RING | {"spaces": RING["spaces"] | changes}


def test_a_bad_request_is_refused_in_a_sentence_and_changes_nothing(table, tmp_path):
    race = {"leds": 64, "shape": "round", "spaces": {str(number): number for number in range(1, 64)}}
    for path, body, cause in [
        ("grid", {"size": 13}, "must be 12 or 16"),
        ("grid", {"size": 12.0}, "must be 12 or 16"),
        ("grid", {"corner": "top-lfet"}, "did you mean 'top-left'?"),
        ("grid", {"size": 16, "whole": True}, "unknown key 'whole'"),
        ("grid", {"zigzag": True}, "unknown key 'zigzag'"),
        ("show", {"leds": [1024]}, "from 0 to 1023"),
        ("show", {"leds": [True]}, "not true"),
        ("show", {"test": True, "leds": [1]}, "not both"),
        ("tracks/chess", RING, "chess"),
        ("tracks/safe-point", {"leds": 50}, "needs the key 'spaces'"),
        ("tracks/safe-point", with_spaces(**{"7": [50]}), "Each LED of space '7' must be"),
        ("tracks/safe-point", with_spaces(**{"7": []}), "Space 7 has no LED"),
        ("tracks/safe-point", with_spaces(**{"coridor-0-1": [1]}), "did you mean 'corridor-0-1'?"),
        ("tracks/stay-at-home", race, "This game has no round map"),
    ]:
        answer = table.client.request("POST", f"/api/lights/{path}", body)
        assert (answer.status, cause in answer.json["error"]) == (400, True), answer.json
    assert table.client.request("DELETE", "/api/lights/tracks/safe-point").status == 400
    assert not (tmp_path / "led-maps.json").exists()


@pytest.mark.parametrize(
    ("method", "path"),
    [("POST", "grid"), ("POST", "show"), ("POST", "tracks/safe-point"), ("DELETE", "tracks/safe-point")],
)
def test_a_watcher_may_not_touch_the_lights(table, method, path):
    assert Client(table.url).request(method, f"/api/lights/{path}", {}).status == 401


@pytest.mark.parametrize("name", ["times-tables", "goose"])
def test_a_map_is_listed_and_deleted_under_the_new_name_of_a_board_whose_name_we_took(tmp_path, name):
    (tmp_path / "boards").mkdir()
    (tmp_path / f"boards/{name}.toml").write_text('name = "Ours"\nlength = 10\n')
    track = {"leds": 10, "spaces": {str(number + 1): [number] for number in range(10)}}
    (tmp_path / "led-maps.json").write_text(json.dumps({"version": 1, "tracks": {name: track}}))
    with running_table(tmp_path) as table:
        listed = table.client.get("/api/lights")["tracks"]
        assert {game: each["spaces"] for game, each in listed.items()} == {f"my-{name}": track["spaces"]}
        assert table.client.request("DELETE", f"/api/lights/tracks/my-{name}").json["tracks"] == {}
        assert table.client.get(f"/api/board?game=my-{name}")["leds"] == 144
