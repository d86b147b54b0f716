import base64
import gzip
import json

import pytest

from tests.support import run_command

DASH = 'name = "Dash <b>"\nlength = 12\nfinish = "overshoot-wins"\n[[space]]\nat = 3\ngo_to = 9\n'


@pytest.mark.parametrize(("game", "numbers"), [("stay-at-home", range(1, 64)), ("safe-point", range(44))])
def test_the_board_gives_each_space_an_led_under_its_own_point(table, game, numbers):
    table.client.start(game)
    board = table.client.get("/api/board")
    assert board["leds"] == 144
    assert [int(name) for name in sorted(filter(str.isdigit, board["spaces"]), key=int)] == list(numbers)
    for name, (led,) in board["spaces"].items():
        assert board["led_points"][led] == board["points"][name]
    assert table.client.request("GET", board["art"]).body.count(b"<svg") == 1


def test_a_table_with_a_panel_shows_the_panels_picture_unless_asked_for_the_strips(table):
    table.client.post("/api/lights/grid", size=16)
    for query, size in (("", 16), ("&size=12", 12)):
        board = table.client.get(f"/api/board?game=goose{query}")
        assert board["size"] == size
        assert f'viewBox="0 0 {size}00 {size}00"'.encode() in table.client.request("GET", board["art"]).body
    assert table.client.request("GET", "/api/board?size=13").status == 400


@pytest.mark.slow
def test_a_familys_board_plays_and_outlives_its_file(table, tmp_path):
    client = table.client
    checked = client.post("/api/boards", text=DASH, check_only=True)
    assert (checked["name"], client.request("GET", checked["art"]).status) == (None, 200)
    added = client.post("/api/boards", base64=base64.b64encode(DASH.encode("utf-16")).decode())
    assert added["report"]["mean_rolls"] < 4
    assert [game["name"] for game in client.get("/api/catalog")["games"] if game["own"]] == [added["name"]]
    game_id = client.start(added["name"], dice="real")["game_id"]
    assert client.request("POST", "/api/boards", {"text": DASH.replace("9", "8")}).status == 409
    client.delete(f"/api/boards/{added['name']}")
    position = client.post("/api/roll", value=2)["position"]
    assert position["pieces"] == [[9], [1]]
    client.start()
    assert len(client.get(f"/api/board?id={game_id}")["spaces"]) == 12
    (tmp_path / "game.json").write_bytes(client.request("GET", f"/api/history/{game_id}/record").body)
    assert json.loads(run_command("replay", tmp_path / "game.json", "--json").stdout) == position


def test_an_upload_names_the_mistake_and_its_line(table):
    answer = table.client.request("POST", "/api/boards", {"text": DASH.replace("9", "90")})
    assert answer.status == 400
    assert "Space 3 jumps to 90, which is off the board" in answer.json["error"]
    assert "line " in answer.json["error"].lower()


@pytest.mark.slow
def test_the_sheets_can_be_downloaded(table):
    assert table.client.request("GET", "/api/board.pdf?game=safe-point&paper=letter").body.startswith(b"%PDF")


def test_files_are_compressed_and_not_sent_twice(table):
    plain = table.client.request("GET", "/api/text/fr")
    packed = table.client.request("GET", "/api/text/fr", headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.body) == plain.body
    assert (
        table.client.request("GET", "/api/text/fr", headers={"If-None-Match": plain.headers["ETag"]}).status
        == 304
    )
