import json

import pytest

from tests.support import Client, eventually, running_table

BOARD = """
name = "Quiz"
length = 20
[[space]]
at = [4, 9]
ask = true
move = 2
[[question]]
ask = "{ask}"
answers = {answers}
[[question]]
ask = "{ask} Again."
answers = {answers}
"""
CHOICES = ["Zebra", "Yak", "Emu"]


def start(table, answers=CHOICES, players=("Ana", "Bo")):
    """Brings the first player to a question."""
    table.parts.library.add(BOARD.format(ask="Which has stripes?", answers=json.dumps(answers)))
    table.client.start("quiz", players)
    table.die.load(3)
    return table.client.post("/api/roll")


def guest(table):
    phone = Client(table.url)
    phone.post("/api/join", code=table.client.get("/api/invite")["code"])
    assert not phone.get("/api/me")["host"]
    return phone


def test_a_choice_is_judged_by_the_table_and_a_wrong_one_is_followed_by_the_right_one(table):
    question = start(table)["question"]
    assert sorted(question["choices"]) == sorted(CHOICES)
    for path, body, status in (
        ("roll", {}, 409),
        ("answer", {"right": True}, 400),
        ("answer", {"choice": 3}, 400),
        ("reveal", {}, 409),
    ):
        assert table.client.request("POST", f"/api/{path}", body).status == status
    state = table.client.post("/api/answer", choice=question["choices"].index("Yak"))
    assert (state["places"][0], state["question"], state["last"]["beats"][0]["solution"]) == (
        ["4"],
        None,
        "Zebra",
    )
    assert table.client.post("/api/undo")["question"] == question
    state = table.client.post("/api/answer", choice=question["choices"].index("Zebra"))
    assert state["places"][0] == ["6"]
    assert table.client.get("/api/record")["actions"] == [{"roll": 3}, {"answer": True}]


def test_an_open_questions_answer_is_shown_only_when_it_is_asked_for(table):
    state = start(table, ["Zebra"])
    assert (state["question"]["choices"], "Zebra" in str(state)) == ([], False)
    assert table.client.request("POST", "/api/answer", {"choice": 0}).status == 400
    assert table.client.post("/api/reveal")["revealed"] == "Zebra"
    table.client.post("/api/answer", right=False)
    table.die.load(3)
    assert "Zebra" not in str(table.client.post("/api/roll"))


def test_a_restart_asks_the_same_question_in_the_same_way(tmp_path):
    with running_table(tmp_path) as table:
        question = start(table)["question"]
    with running_table(tmp_path) as table:
        assert table.client.state()["question"] == question


def test_no_route_tells_a_guest_the_answer(remote_table):
    number, phone = start(remote_table, ["Zebra"])["game_id"], guest(remote_table)
    past = f"history/{number}"
    for path in (
        "state",
        "record",
        "board",
        "catalog",
        "history",
        past,
        f"{past}/record",
        f"{past}/questions",
        "boards/quiz",
    ):
        assert b"Zebra" not in phone.request("GET", f"/api/{path}").body, path
    assert "Zebra" in str(remote_table.client.get(f"/api/{past}/record"))


@pytest.mark.parametrize("by_a_bot", [False, True])
def test_only_a_host_undoes_an_answer_even_a_bots(remote_table, by_a_bot):
    table, phone = remote_table, guest(remote_table)
    table.parts.library.add(BOARD.format(ask="Hop!", answers=[]))
    phone.post("/api/sit", name="Ana")
    phone.start("quiz", ["Ana", {"name": "Bo", "bot": "friendly"} if by_a_bot else "Bo"])
    table.die.load(*([1, 3, 6] if by_a_bot else [3]))
    phone.post("/api/roll")
    if not by_a_bot:
        phone.post("/api/answer", right=False)
    eventually(lambda: phone.state()["undo"]["hosts_only"])
    assert "Only a host" in phone.request("POST", "/api/undo").json["error"]
    table.client.post("/api/undo")


def test_the_results_count_right_answers_and_a_host_sees_what_was_missed(table):
    state = start(table, ["Zebra"])
    missed = state["question"]["ask"]
    table.client.post("/api/answer", right=False)
    table.die.load(3, 6, 6, 6, 6, 4)
    state = table.client.state()
    while state["position"]["turn"] is not None:
        state = table.client.act(state)
    assert state["results"]["columns"][-1]["key"] == "ui.result.right"
    assert {row["player"]: row["counts"][-1] for row in state["results"]["rows"]} == {0: 0, 1: 1}
    assert table.client.get(f"/api/history/{state['game_id']}/questions") == {
        "missed": [{"ask": missed, "answer": "Zebra", "names": ["Ana"]}]
    }
