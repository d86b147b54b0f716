"""What happens to a board's file, title, LED map and rematch when it is saved again."""

import base64
import tomllib

import pytest

from tests.support import Client

BOARD = 'name = "Moon"\nlength = 10\n'
TRACK = {"leds": 10, "spaces": {str(number + 1): [number] for number in range(10)}}


def own_titles(table):
    games = table.client.get("/api/catalog")["games"]
    return {game["name"]: game["title"]["values"]["text"] for game in games if game["own"]}


@pytest.mark.slow
def test_a_draft_does_not_overwrite_a_board_that_was_saved_meanwhile(table):
    opened = table.client.post("/api/boards", text=BOARD)["revision"]
    table.client.post("/api/boards", text=BOARD.replace("10", "11"), edits="moon", revision=opened)
    late = {"text": BOARD.replace("10", "12"), "edits": "moon", "revision": opened}
    assert table.client.request("POST", "/api/boards", late).status == 409
    assert table.parts.library.boards()["moon"].length == 11
    table.client.post("/api/boards", text=late["text"], edits=None)
    assert own_titles(table) == {"moon": "Moon", "moon-2": "Moon 2"}


@pytest.mark.slow
def test_a_renamed_board_is_still_one_board_with_its_map(table):
    table.client.post("/api/boards", text=BOARD)
    table.client.post("/api/lights/tracks/moon", **TRACK)
    table.client.post("/api/boards", text=BOARD.replace("Moon", "Mars"), edits="moon")
    table.client.post("/api/boards", text=BOARD.replace("Moon", "Mars"))
    assert own_titles(table) == {"moon": "Mars"}
    assert table.client.get("/api/board?game=moon")["spaces"] == TRACK["spaces"]


@pytest.mark.slow
@pytest.mark.parametrize("how", [{}, {"edits": None}])
def test_an_unrenamed_copy_gets_a_title_of_its_own(table, how):
    text = table.client.request("GET", "/api/boards/stay-at-home.toml").body.decode()
    assert table.client.post("/api/boards", text=text, **how)["title"] == "Our Stay at Home"


@pytest.mark.slow
def test_a_rematch_is_on_the_edited_board_and_says_that_its_strip_is_short(table):
    table.client.post("/api/boards", text=BOARD)
    table.client.post("/api/lights/tracks/moon", **TRACK)
    table.client.start("moon")
    table.client.post("/api/boards", text=BOARD.replace("10", "12"), edits="moon")
    table.client.post("/api/rematch")
    state = table.client.state()
    assert "12" in table.client.get("/api/board")["points"]
    assert state["news"][-1]["say"]["key"] == "news.board_changed"
    assert ["Moon has no LED for space 11" in part["text"] for part in state["health"] if not part["ok"]] == [
        True
    ]


@pytest.mark.slow
@pytest.mark.parametrize("file", ["broken.toml", "broken.txt"])
def test_a_broken_file_can_be_mended_or_removed(table, file):
    folder = table.parts.library.folder
    folder.mkdir()
    (folder / file).write_text("name = Moon\n")
    opened = table.client.post("/api/boards/sketch", open=file)
    table.client.post(
        "/api/boards", text=opened["text"] + "length = 9\n", edits=file, revision=opened["revision"]
    )
    assert (list(own_titles(table).values()), len(list(folder.iterdir()))) == (["Moon"], 1)
    (folder / f"other-{file}").write_bytes(b"\0\1")
    table.client.delete(f"/api/boards/other-{file}")
    assert len(list(folder.iterdir())) == 1


@pytest.mark.parametrize(
    "body",
    [
        {"open": "../table-code"},
        {"text": BOARD, "changes": {"space": 1}},
        {"text": BOARD, "changes": {"name": []}},
    ],
)
def test_a_sketch_refuses_what_is_not_a_board_or_a_change(table, body):
    assert table.client.request("POST", "/api/boards/sketch", body).status == 400


def test_a_run_of_leds_goes_through_a_lab_in_the_templates_order(table):
    lines = [line["spaces"] for line in table.client.get("/api/board?game=safe-point")["lines"]]
    assert ["lab-0-0", "lab-0-1", "lab-0-3", "lab-0-2"] in lines


@pytest.mark.slow
@pytest.mark.parametrize("how", ["on a phone", "in mid-game", "by hand"])
def test_a_new_board_does_not_inherit_the_map_of_a_removed_one(table, how):
    table.client.post("/api/boards", text=BOARD)
    table.client.post("/api/lights/tracks/moon", **TRACK)
    if how == "in mid-game":
        table.client.start("moon")
    if how == "by hand":
        (table.parts.library.folder / "moon.toml").unlink()
    else:
        table.client.delete("/api/boards/moon")
        assert ("moon" in table.parts.led_maps.wiring.tracks) == (how == "in mid-game")
    table.client.post("/api/boards", text=BOARD.replace("10", "9"), edits=None)
    assert table.client.get("/api/lights/tracks/moon")["map"] is None


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_table_turns_an_uploaded_file_into_text(table, encoding):
    text = BOARD.replace("Moon", "Léa’s")
    upload = base64.b64encode(text.encode(encoding)).decode()
    assert table.client.post("/api/boards/sketch", base64=upload)["text"] == text


def test_a_board_in_a_folder_can_be_removed(table):
    (path := table.parts.library.folder / "old" / "moon.toml").parent.mkdir(parents=True)
    path.write_text(BOARD)
    table.client.delete("/api/boards/old%2Fmoon.toml")
    assert not path.exists()


QUIZ = (
    BOARD
    + "[[space]]\nat = 4\nask = true\n"
    + '# Not Lyon!\n[[question]]\nask = "Where?"\nanswers = ["Paris", "Lyon"]\n'
)


def test_only_a_host_is_given_the_questions_in_a_boards_file(remote_table):
    table = remote_table
    table.client.post("/api/boards", text=QUIZ)
    (table.parts.library.folder / "broken.toml").write_text(QUIZ.replace("[[question]]", ""))
    guest = Client(table.url)
    guest.post("/api/join", code=table.client.get("/api/invite")["code"])
    assert not guest.get("/api/me")["host"]
    assert table.client.request("GET", "/api/boards/moon.toml").body.decode() == QUIZ
    given = tomllib.loads(guest.request("GET", "/api/boards/moon.toml").body.decode())
    assert (given["space"], "question" in given) == ([{"at": 4, "ask": True}], False)
    answers = [
        *(guest.request("GET", f"/api/boards/{name}.toml") for name in ("moon", "broken", "times-tables")),
        guest.request("POST", "/api/boards/sketch", {"open": "moon"}),
        guest.request("POST", "/api/boards", {"text": BOARD, "check_only": True}),
        guest.request("POST", "/api/boards/spreadsheet", {"text": "Why?"}),
        guest.request("GET", "/api/state"),
    ]
    assert [answer.status for answer in answers] == [200, 403, 200, 403, 403, 403, 200]
    assert not any(word in answer.body for answer in answers for word in (b"Paris", b"Lyon", b"answers ="))


@pytest.mark.slow
def test_the_most_questions_in_any_script_go_from_a_spreadsheet_to_a_game(table):
    rows = [[f"{number}?".rjust(200, "问"), *(letter * 80 for letter in "一二三四")] for number in range(500)]
    upload = base64.b64encode("\n".join(map(",".join, rows)).encode()).decode()
    found = table.client.post("/api/boards/spreadsheet", base64=upload)["questions"]
    added = [{"ask": each["ask"], "answers": each["answers"]} for each in found]
    asking = {"space": [3, 6], "changes": {"ask": True}}
    text = table.client.post("/api/boards/sketch", text=BOARD, questions={"add": added}, **asking)["text"]
    table.client.post("/api/boards", text=text, edits=None)
    table.client.start("moon")
    table.die.load(2)
    assert "问问" in table.client.post("/api/roll")["question"]["ask"]


def test_a_workbook_is_refused_with_what_to_do_instead(table):
    answer = table.client.request("POST", "/api/boards/spreadsheet", {"base64": "UEsDBBQABgAI"})
    assert (answer.status, "Save it as CSV" in answer.json["error"]) == (400, True)
