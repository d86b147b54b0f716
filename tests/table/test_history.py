import pytest

from companion.base.refusals import Refusal
from companion.server.game_state import game_state
from companion.store.store import Store
from companion.table.entries import replay
from companion.table.history import PAGE, history_page, summary_of
from companion.table.seating import Player
from companion.table.table import Table
from tests.store.opened import Opened, edit

FIRST_PLAYER_WINS = (5, 6, 3, 1, 4)


def win(table, *names):
    game = table.start("stay-at-home", [Player(name) for name in names]).game
    for face in FIRST_PLAYER_WINS:
        table.roll(face)
    return game.id


def page(store, table, before=None):
    return history_page(store, table.people, table.snapshot.game, before)


def standings(store, table):
    return [tuple(row.values()) for row in page(store, table)["leaderboard"]]


def test_the_leaderboard_and_tally_count_stored_games_and_the_one_on_the_table(store, table):
    win(table, "Ana", "Bo")
    win(table, "Bo", "ANA")
    win(table, "Ana", "Cy")
    assert standings(store, table) == [("Ana", 3, 2), ("Bo", 2, 1), ("Cy", 1, 0)]
    assert page(store, table)["faces"] == [3, 0, 3, 3, 3, 3]
    table.undo()
    assert [row[1:] for row in standings(store, table)] == [(2, 1), (2, 1)]
    assert [game["status"] for game in page(store, table)["games"]] == ["playing", "finished", "finished"]


def test_a_deleted_game_leaves_no_trace_and_versions_still_grow(store, table, tmp_path):
    first, second = win(table, "Ana", "Bo"), win(table, "Cy", "Bo")
    table.delete(first)
    assert standings(store, table) == [("Cy", 1, 1), ("Bo", 1, 0)]
    version = table.delete(second).version
    assert page(store, table) == {
        "games": [],
        "more": False,
        "waiting": [],
        "leaderboard": [],
        "faces": [0] * 6,
        "fair": None,
    }
    assert store.rows(first) == []
    store.close()
    assert Table(Store(tmp_path)).snapshot[:2] == (version, None)


def test_a_game_being_played_is_not_deleted(table):
    game = table.start("stay-at-home", [Player("Ana"), Player("Bo")]).game
    with pytest.raises(Refusal, match="still being played"):
        table.delete(game.id)
    assert table.snapshot.game is game


def test_pages_reach_every_game_once_and_each_opens_whole(store, table):
    ids = [win(table, "Ana", "Bo") for _ in range(PAGE + 3)]
    first = page(store, table)
    second = page(store, table, first["games"][-1]["id"])
    assert (first["more"], second["more"]) == (True, False)
    assert [game["id"] for game in first["games"] + second["games"]] == ids[::-1]
    assert tuple(step.total for step in replay(store.rows(ids[1])).steps()) == FIRST_PLAYER_WINS


def win_with_others_playing_on(table):
    table.start("stay-at-home", [Player("Ana"), Player("Bo"), Player("Cy")], {"play_on": True})
    for face in FIRST_PLAYER_WINS:
        table.roll(face)
    game = table.snapshot.game
    assert (game.position.ranking, game.is_over) == ((0,), False)
    return game.id


@pytest.mark.parametrize("newcomer", [{"bot": "friendly"}, {"name": "Dee", "phone": "d"}])
@pytest.mark.parametrize("play", [win_with_others_playing_on, lambda table: win(table, "Ana", "Bo")])
def test_a_win_stays_with_whoever_earned_it(store, table, play, newcomer):
    game_id = play(table)
    table.change_seat(0, newcomer)
    assert standings(store, table)[0] == ("Ana", 1, 1)
    table.abandon()
    assert standings(store, table)[0] == ("Ana", 1, 1)
    (listed,) = page(store, table)["games"]
    assert (listed["status"], listed["players"][0]["name"], listed["players"][0]["bot"]) == (
        "finished",
        "Ana",
        None,
    )
    assert summary_of(replay(store.rows(game_id))).to_json() == listed


def test_the_results_on_the_phones_name_whoever_earned_the_win(table):
    win(table, "Ana", "Bo")
    state = game_state(table.change_seat(0, {"name": "Dee"}).game)
    assert (state["players"][0]["name"], state["results"]["players"][0]["name"]) == ("Dee", "Ana")


def test_a_win_that_is_taken_back_goes_to_whoever_wins_it_again(store, table):
    win(table, "Ana", "Bo")
    table.change_seat(1, {"name": "Eve"})
    assert standings(store, table) == [("Ana", 1, 1), ("Bo", 1, 0)]
    table.change_seat(0, {"name": "Dee"})
    table.undo()
    table.roll(FIRST_PLAYER_WINS[-1])
    assert standings(store, table) == [("Dee", 1, 1), ("Eve", 1, 0)]


def test_a_finished_game_that_nobody_won_counts_as_played(store, table):
    win(table, "Ana", "Bo")
    store.put_away(summary_of(table.snapshot.game)._replace(ranking=()))
    assert standings(store, table) == [("Ana", 1, 0), ("Bo", 1, 0)]


def test_wins_that_the_first_release_did_not_count_are_counted_once(store, table, tmp_path):
    game_id = win_with_others_playing_on(table)
    store.put_away(summary_of(table.snapshot.game)._replace(status="unfinished"))
    store.close()
    edit(tmp_path / "games.sqlite3", "DELETE FROM kept WHERE key = 'migrations'")
    with Opened(tmp_path) as opened:
        assert standings(opened.store, opened.table) == [("Ana", 1, 1), ("Bo", 1, 0), ("Cy", 1, 0)]
        opened.table.delete(game_id)
        assert (opened.page()["leaderboard"], opened.page()["faces"]) == ([], [0] * 6)


def test_colours_that_version_2_made_people_of_leave_the_leaderboard_until_the_name_is_typed(tmp_path):
    rosa, red = Player("Rosa", "pink", nameless=False), Player("Red", "red", nameless=False)
    with Opened(tmp_path) as opened:
        for players in ([rosa, Player("Blue", "green")], [red, Player("Bo")]):
            opened.table.start("stay-at-home", players)
            for face in FIRST_PLAYER_WINS:
                opened.table.roll(face)
    file = tmp_path / "games.sqlite3"
    edit(file, "UPDATE kept SET value = json_remove(value, '$.nameless') WHERE key LIKE 'person:%'")
    edit(file, "UPDATE kept SET value = '3' WHERE key = 'migrations'")
    with Opened(tmp_path) as opened:
        opened.table.rematch()
        assert standings(opened.store, opened.table) == [("Blue", 1, 0), ("Bo", 1, 0)]
        assert [game["players"][0]["name"] for game in opened.games()] == ["Red", "Red", "Rosa"]
        opened.table.start("stay-at-home", [rosa, Player("Bo")])
        assert standings(opened.store, opened.table)[0] == ("Rosa", 1, 1)


def test_a_name_that_could_not_be_wiped_from_the_file_is_wiped_after_the_next_start(tmp_path, monkeypatch):
    with Opened(tmp_path) as opened:
        win(opened.table, "Zebedee", "Bo")
        monkeypatch.setattr(opened.store._disk, "compact", lambda _: False)
        opened.table.erase(opened.table.people.named("Zebedee").id, "fr")
        assert opened.faults() == ["health.store.erasing"]
    with Opened(tmp_path) as opened:
        opened.store.retry_erasing()
        assert not any(b"Zebedee" in file.read_bytes() for file in tmp_path.iterdir())
        assert (opened.games()[0]["players"][0]["name"], opened.faults()) == ("Rouge", [])
