from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.base.text import Phrase, languages
from companion.boards.files import built_in_boards
from companion.rules.record import parse_record
from tests.rules.cases import case
from tests.server.test_access import guest
from tests.support import Client, eventually, running_table


def said(phrase, language="en"):
    def rebuilt(value):
        if not isinstance(value, dict):
            return value
        return Phrase(value["key"], **{name: rebuilt(each) for name, each in value["values"].items()})

    return rebuilt(phrase).say(language)


def test_with_no_game(table):
    state = table.client.state()
    assert (state["game"], state["players"], state["position"]) == (None, [], None)
    assert table.client.request("POST", "/api/roll").status == 409
    assert table.client.request("GET", "/api/record").status == 404


@pytest.mark.slow
@pytest.mark.parametrize("game", ["stay-at-home", "safe-point", "snakes-and-ladders"])
def test_a_whole_game_matches_its_record_and_is_told_in_every_language(table, game):
    options = {"zombie_rounds": 40, "quick_start": True} if game == "safe-point" else {}
    client = table.client
    table.die.load(*[(n * n // 7 + n // 3) % 6 + 1 for n in range(3000)])
    state = client.start(game, ["Ana", "Bo", "Cy"], options=options)
    while state["position"]["turn"] is not None:
        before, state = state, client.act(state)
        assert state["version"] > before["version"]
        assert state["last"]["before"] == before["places"]
        assert all(said(beat["say"], language) for beat in state["last"]["beats"] for language in languages())
    record = parse_record(client.get("/api/record"), built_in_boards())
    assert record.rules.describe(record.position()) == state["position"]
    assert client.state() == state
    stored = client.get(f"/api/history/{state['game_id']}")
    assert (stored["status"], stored["turns"][-1]["places"]) == ("finished", state["places"])
    assert len(stored["turns"]) == stored["rolls"] + 1


def test_the_youngest_goes_first_and_the_seating_order_stays(table):
    players = table.client.start(players=["Ana", "Bo", {"name": "Cy", "color": "Green"}], first=2)["players"]
    assert [player["name"] for player in players] == ["Cy", "Ana", "Bo"]
    assert players[0]["color_name"] == "green"


def test_each_choice_says_where_it_lands_and_what_it_does(table):
    client = table.client
    client.start("safe-point", options={"quick_start": True}, dice="real")
    for value in (5, 1, 5, 1, 5, 1, 5, 1, 3, 3):
        client.post("/api/roll", value=value)
    choices = client.post("/api/roll", value=6)["choices"]
    assert [(c["path"][-1], c["same_as"], [said(say) for say in c["says"]]) for c in choices] == [
        *[("0", 1, ["out of the lab"])] * 3,
        ("29", 0, ["into the mud"]),
    ]
    assert client.get("/api/hint")["move"] in (0, 1)


def test_a_roll_with_no_move_says_why(table):
    table.client.start("safe-point")
    table.die.load(2)
    beats = table.client.post("/api/roll")["last"]["beats"]
    assert said(beats[-1]["say"]) == "Ana cannot move: it takes a 6 to leave the lab."


def test_real_dice_reach_a_rule_cases_position(table):
    example = case("whole game of 8")
    table.client.start(players=example["record"]["players"], dice="real")
    for action in example["record"]["actions"]:
        state = table.client.post("/api/roll", value=action["roll"])
    assert state["position"] == example["expect"]


def test_twelve_phones_tapping_at_once_roll_once(table):
    version = table.client.start()["version"]
    with ThreadPoolExecutor(12) as pool:
        answers = pool.map(
            lambda _: table.client.request("POST", "/api/roll", {"version": version}), range(12)
        )
        assert sorted(answer.status for answer in answers) == [200] + [409] * 11
    assert len(table.client.get("/api/record")["actions"]) == 1


def test_bots_play_a_game_through_the_table(table):
    bots = [{"name": "One", "bot": "strong"}, {"name": "Two", "bot": "random"}]
    table.client.start("safe-point", bots, options={"zombie_rounds": 10})
    eventually(lambda: table.client.state()["position"]["turn"] is None)
    assert table.client.get("/api/history")["leaderboard"] == []


@pytest.mark.slow
def test_odds_come_when_they_are_worked_out(table):
    table.client.start()
    odds = eventually(lambda: table.client.get("/api/odds")["odds"])
    assert odds["win"][0] == pytest.approx(0.504562887, abs=max(1e-6, 2 * odds["margin"]))


def test_settings_change_the_pace_of_the_beats(table):
    table.client.start()
    assert table.client.post("/api/roll")["last"]["seconds"] == 0
    assert table.client.post("/api/settings", pace="slow")["last"]["seconds"] > 2


def test_a_host_shuts_the_pi_down_only_where_the_install_allowed_it(table, tmp_path, monkeypatch):
    assert table.client.request("POST", "/api/power-off").status == 409
    calls = []
    monkeypatch.setattr("companion.pi.power.can_power_off", lambda: True)
    monkeypatch.setattr("companion.pi.power.power_off", lambda: calls.append("off"))
    with running_table(tmp_path / "pi") as pi:
        assert Client(pi.url).request("POST", "/api/power-off").status == 401
        pi.client.post("/api/power-off")
    assert calls == ["off"]


def test_a_smaller_team_stays_with_its_player_when_someone_else_goes_first(table):
    state = table.client.start("safe-point", options={"scientists": [2, 1]}, first=1)
    assert (state["options"], state["position"]["pieces"]) == ({"scientists": [1, 2]}, [[-1], [-1, -1]])
    assert [said(each["where"]) for each in state["standings"]] == ["0 of 1 safe", "0 of 2 safe"]
    assert table.client.post("/api/rematch")["options"] == {"scientists": [1, 2]}


def test_the_state_says_why_a_move_was_forced_and_what_decided_the_ending(table):
    table.client.start("safe-point", options={"quick_start": True, "zombie_rounds": 1}, dice="real")
    assert table.client.post("/api/roll", value=2)["forced"] is None
    verdict = table.client.post("/api/roll", value=5)["results"]["verdict"]
    assert said(verdict).endswith("but Bo was 3 steps closer.")
    table.client.start("ludo", dice="real")
    states = [table.client.post("/api/roll", value=value) for value in (6, 3, 1, 6)]
    assert said(states[-1]["forced"]) == "Ana had no other move: a 6 must bring a piece out of the yard."


def test_a_bot_rolls_once_any_phone_has_said_that_the_pawn_is_moved(remote_table):
    table, phone = remote_table, guest(remote_table, "Cy")
    table.client.start(players=["Ana", {"name": "Beep", "bot": "random"}], pawns=True)
    table.die.load(2, 1)
    state = table.client.post("/api/roll")
    assert state["pawn_moves"] == [{"player": 0, "piece": 0, "source": "1", "target": "3"}]
    phone.post("/api/moved", version=state["version"])
    eventually(lambda: phone.state()["players"][1]["rolls"], "the bot to roll")
    assert phone.request("POST", "/api/moved", {"version": state["version"]}).status == 409
    assert [move["player"] for move in phone.state()["pawn_moves"]] == [1]


def test_a_home_made_die_plays_on_any_table_one_die_at_a_time(remote_table):
    client = remote_table.client
    client.start()
    assert client.post("/api/throw", face=2)["places"] == [["3"], ["1"]]
    client.start("goose")
    assert client.post("/api/throw", face=1)["roll"] is None
    assert client.post("/api/throw", face=3)["roll"]["faces"] == [1, 3]
    assert [client.request("POST", "/api/throw", {"face": face}).status for face in (7, [1, 2])] == [400, 400]
    assert guest(remote_table, "Cy").request("POST", "/api/throw", {"face": 1}).status == 403


@pytest.mark.slow
def test_a_host_takes_up_a_game_and_its_page_in_the_history_follows(table):
    client = table.client
    game_id = client.start()["game_id"]
    for rolls in (1, 2):
        client.post("/api/roll")
        client.start("ludo")
        assert client.get(f"/api/history/{game_id}")["rolls"] == rolls
        state = client.post(f"/api/history/{game_id}/resume")
        assert (state["game_id"], state["last"]["kind"], bool(state["undo"])) == (game_id, "resume", True)


def test_a_draw_in_the_goose_names_the_well_and_the_prison_and_counts_the_turns_spent_there(table):
    table.client.start("goose", dice="real")
    for faces in ([3, 6], [1, 1], [2, 3], [6, 5], [6, 6], [6, 6], [6, 4], [2, 3]):
        state = table.client.post("/api/roll", value=faces)
    assert state["places"] == [["31"], ["52"]]
    assert state["results"]["verdict"] == {"key": "goose.draw", "values": {"well": "Ana", "prison": "Bo"}}
    assert [each["missed"] for each in state["players"]] == [4, 0]
