"""Reading a past game, or printing a board, never holds up the play."""

import gzip
import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.base.background import jobs
from companion.server import heavy_jobs
from tests.support import eventually


@pytest.fixture
def past(table):
    """The id of a game of three rolls that has been put away."""
    state = table.client.start()
    for _ in range(3):
        table.client.post("/api/roll")
    table.client.start()
    return state["game_id"]


@pytest.fixture
def handed_over(table, monkeypatch):
    """The names of the jobs that the child process has been given."""
    names, run = [], table.parts.background.run

    def noting(function, *args, **kwargs):
        names.append(function.__name__)
        return run(function, *args, **kwargs)

    monkeypatch.setattr(table.parts.background, "run", noting)
    return names


def page_of(game_id):
    game = f"/api/history/{game_id}"
    return [
        game,
        f"/api/board?id={game_id}",
        f"/api/board.svg?id={game_id}",
        f"{game}/odds",
        f"{game}/record",
    ]


def test_a_game_is_replayed_once_for_all_phones_and_not_at_all_for_its_board(table, past, handed_over):
    table.client.get(f"/api/board?id={past}")
    assert handed_over == []
    with ThreadPoolExecutor(12) as pool:
        answers = pool.map(lambda path: table.client.request("GET", path), page_of(past) * 12)
    assert {answer.status for answer in answers} == {200}
    assert handed_over.count("replayed") == 1


def test_a_past_game_is_read_while_a_roll_holds_its_locks(table, past):
    with table.parts.table._lock, table.parts.store._lock:
        assert {table.client.request("GET", path).status for path in page_of(past)} == {200}


def test_forty_waiting_readers_hold_up_no_roll_and_one_too_many_is_told_to_wait(table, past, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_WAITING", 41)
    background, path = table.parts.background, f"/api/history/{past}"
    with ThreadPoolExecutor(40) as pool:
        with background._turn():
            reads = [pool.submit(table.client.get, path) for _ in range(40)]
            eventually(lambda: len(background._line) == 41)
            table.client.post("/api/roll")
            assert table.parts.table.is_responsive(1)
            refused = table.client.request("GET", path)
        assert (refused.status, refused.json["say"]["key"]) == (429, "refusal.busy_working")
        assert {read.result()["rolls"] for read in reads} == {3}


def test_what_is_kept_follows_a_roll_an_undo_the_end_and_a_deletion(table):
    path = f"/api/history/{table.client.start()['game_id']}"

    def seen():
        game = table.client.get(path)
        return game["status"], len(game["turns"])

    assert seen() == ("playing", 1)
    table.client.post("/api/roll")
    table.client.post("/api/roll")
    assert seen() == ("playing", 3)
    table.client.post("/api/undo")
    assert seen() == ("playing", 2)
    table.client.start()
    assert seen() == ("unfinished", 2)
    table.client.delete(path)
    assert {table.client.request("GET", each).status for each in page_of(path.split("/")[-1])} == {404}


def test_a_browser_gets_the_same_game_compressed(table, past):
    answer = table.client.request("GET", f"/api/history/{past}", headers={"Accept-Encoding": "gzip"})
    assert answer.headers["Content-Encoding"] == "gzip"
    assert json.loads(gzip.decompress(answer.body)) == table.client.get(f"/api/history/{past}")


def endless(*_):
    time.sleep(600)


@pytest.mark.slow
def test_a_long_print_holds_up_neither_history_nor_editor_and_ends_when_its_phone_goes(
    table, past, monkeypatch
):
    monkeypatch.setattr(heavy_jobs, "guide_pdf", endless)
    phone = table.client._send("GET", "/api/guide.pdf")
    eventually(lambda: table.parts.files.background.pid)
    assert table.client.get(f"/api/history/{past}")["rolls"] == 3
    assert table.client.post("/api/boards", text='name = "A"\nlength = 9', check_only=True)["title"] == "A"
    phone.close()
    eventually(lambda: table.parts.files.background.pid is None)


@pytest.mark.slow
def test_a_file_that_a_page_has_checked_is_not_made_again_for_its_link(table):
    checked = table.client.request("GET", "/api/board.pdf?pitch=panel")
    table.parts.files.close()
    linked = table.client.request("GET", "/api/board.pdf?pitch=panel&save_as=L%C3%A9a.pdf")
    assert linked.body == checked.body
    assert linked.headers["Content-Disposition"].endswith("filename*=UTF-8''l%C3%A9a.pdf")
