"""People come, go and come back, as the routes see it."""

import pytest

from tests.server.test_access import guest, host_phone
from tests.support import Client, running_table

FIRST_PLAYER_WINS = (5, 6, 3, 1, 4)


@pytest.fixture
def table(remote_table):
    return remote_table


def admitted(table, name):
    phone = Client(table.url)
    table.client.post(f"/api/phones/{phone.post('/api/ask', name=name)['id']}/admit")
    return phone


def id_of(phone):
    return phone.get("/api/me")["id"]


def person(table, name):
    return next(each["id"] for each in table.client.get("/api/people")["people"] if each["name"] == name)


def names(players):
    return [player["name"] for player in players]


def news(state):
    return [(item["say"]["key"], item["say"]["values"]["name"]) for item in state["news"]]


def refused(phone, path, **body):
    answer = phone.request("POST", path, body)
    return answer.status, answer.json["say"]["key"].removeprefix("refusal.")


def win(table, *players):
    game_id = table.client.start(players=players)["game_id"]
    table.die.load(*FIRST_PLAYER_WINS)
    for _ in FIRST_PLAYER_WINS:
        table.parts.table.roll()
    return game_id


def leaders(table):
    return [
        (line["name"], line["games"], line["wins"])
        for line in table.client.get("/api/history")["leaderboard"]
    ]


def test_a_bot_plays_on_for_a_leaver_and_the_rematch_is_for_those_who_are_there(table):
    bo = guest(table, "Bo")
    table.client.start(players=["Ana", "Bo", {"name": "Beep", "bot": "random"}])
    di = guest(table, "Di")
    bo.delete(f"/api/phones/{id_of(bo)}")
    state = di.state()
    assert (state["players"][1]["bot"], state["players"][1]["phone"]) == ("friendly", None)
    assert news(state)[-3:] == [("news.sat_late", "Di"), ("news.left", "Bo"), ("news.bot_plays", "Bo")]
    players = table.client.post("/api/rematch")["players"]
    assert [(each["name"], each["bot"], each["phone"]) for each in players] == [
        ("Ana", None, None),
        ("Beep", "random", None),
        ("Di", None, id_of(di)),
    ]


def test_a_smaller_team_stays_with_its_player_when_others_come_and_go(table):
    bo = guest(table, "Bo")
    table.client.start("safe-point", players=["Bo", "Ana", "Cy"], options={"scientists": [3, 1, 2]})
    guest(table, "Di")
    bo.delete(f"/api/phones/{id_of(bo)}")
    state = table.client.post("/api/rematch")
    assert (names(state["players"]), state["options"]) == (["Ana", "Cy", "Di"], {"scientists": [1, 2, 3]})


def test_a_rematch_finds_one_person_a_bot_and_tells_whoever_does_not_fit(table):
    ana, bo = guest(table, "Ana"), guest(table, "Bo")
    table.client.start("safe-point")
    assert names(bo.post("/api/stand", name="Bo")["rematch"]) == ["Ana", "Robot"]
    assert names(table.client.post("/api/rematch")["players"]) == ["Ana", "Robot"]
    for name in ("Cy", "Di", "Ed", "Flo"):
        ana.post("/api/sit", name=name)
    state = table.client.post("/api/rematch")
    assert (names(state["players"]), news(state)[-1]) == (["Ana", "Cy", "Di", "Ed"], ("news.left_out", "Flo"))


def test_whoever_lets_a_bot_play_for_a_while_is_in_the_rematch(table):
    kit = guest(table, "Kit")
    table.client.start(players=["Ana", "Kit"])
    kit.post("/api/seats/1", bot="friendly")
    players = table.client.post("/api/rematch")["players"]
    assert [players[1][key] for key in ("name", "bot", "phone")] == ["Kit", None, id_of(kit)]


def test_finishing_the_game_for_a_leaver_does_not_bring_them_back(table):
    ana, bo = guest(table, "Ana"), guest(table, "Bo")
    table.client.start()
    bo.delete(f"/api/phones/{id_of(bo)}")
    assert names(ana.post("/api/seats/1", bot=None, phone=id_of(ana))["next_up"]) == ["Ana"]


def test_a_name_is_not_taken_from_another_phone_until_that_phone_or_a_host_agrees(table):
    sam, other, bystander = guest(table, "Sam"), admitted(table, "Sam"), guest(table, "Bo")
    table.client.start(players=["Sam", "Bo"])
    for phone in (other, host_phone(table)):
        assert refused(phone, "/api/sit", name="sam") == (409, "name_taken")
    answer = f"/api/people/{person(table, 'Sam')}/claim"
    assert other.post("/api/sit", name="sam", claim=True)["players"][0]["phone"] == id_of(sam)
    assert [refused(phone, answer, agree=True)[0] for phone in (other, bystander)] == [403, 403]
    assert sam.post(answer, agree=False)["claims"] == []
    other.post("/api/sit", name="sam", claim=True)
    sam.post(answer, agree=True)
    assert refused(sam, "/api/roll") == (403, "not_your_turn")
    other.post("/api/roll")
    assert table.client.post("/api/rematch")["players"][0]["phone"] == id_of(other)


@pytest.mark.parametrize("how", [{"claim": True}, {"seat": 0}])
def test_a_host_in_another_browser_takes_its_own_seat_back(table, how):
    guest(table, "Ana")
    table.client.start()
    again = host_phone(table)
    again.post("/api/sit", name="Ana", **how)
    assert again.post("/api/roll")["lobby"][0]["phone"] == id_of(again)


def test_two_players_with_one_name_are_told_apart(table):
    win(table, "Mum", "mum")
    assert leaders(table) == [("Mum", 1, 1), ("mum 2", 1, 0)]


def test_a_name_corrected_in_set_up_is_the_same_person(table):
    sam = guest(table, "Smauel")
    corrected = [{"name": "Samuel", "person": person(table, "Smauel")}, "Bo"]
    assert refused(guest(table, "Bo"), "/api/games", game="stay-at-home", players=corrected)[0] == 403
    state = table.client.start(players=corrected)
    assert state["players"][0]["phone"] == id_of(sam)
    assert names(state["lobby"]) == names(state["next_up"]) == ["Samuel", "Bo"]
    assert sam.get("/api/me")["name"] == "Samuel"


def test_a_name_corrected_to_one_that_has_played_before_brings_its_phone_along(table):
    win(table, "Ana", "Bo")
    ana = guest(table, "Anna")
    state = table.client.start(players=[{"name": "Ana", "person": person(table, "Anna")}, "Bo"])
    assert (state["players"][0]["phone"], names(state["next_up"])) == (id_of(ana), ["Ana", "Bo"])


def test_a_phone_that_is_handed_a_seat_keeps_its_name(table):
    cy = admitted(table, "Cy")
    table.client.start()
    table.client.post("/api/seats/0", phone=id_of(cy))
    cy.post("/api/roll")
    assert cy.post("/api/undo")["last"]["say"]["values"]["who"] == cy.get("/api/me")["name"] == "Cy"


def test_a_guest_who_starts_a_game_rolls_and_undoes_for_the_typed_names(table):
    mum, other = guest(table, "Mum"), guest(table, "Bo")
    mum.start(players=["Tom", "Mum"])
    assert refused(other, "/api/roll") == (403, "not_your_turn")
    mum.post("/api/roll")
    mum.post("/api/undo")
    mum.delete(f"/api/phones/{id_of(mum)}")
    other.post("/api/roll")


def test_everyone_hears_of_someone_who_finds_the_table_full(table):
    phone = host_phone(table)
    for name in "ABCDEFGH":
        phone.post("/api/sit", name=name)
    assert refused(phone, "/api/sit", name="Ivy") == (409, "lobby_full")
    assert news(phone.state())[-1] == ("news.no_room", "Ivy")
    assert len(phone.get("/api/people")["people"]) == 8


def test_the_leaderboard_has_everyone_once_however_their_names_were_typed(table):
    win(table, "Zo\u00eb", "D'Arcy")
    win(table, "Zoe\u0308", "D\u2019Arcy")
    assert leaders(table) == [("Zo\u00eb", 2, 2), ("D'Arcy", 2, 0)]
    for game in range(3):
        win(table, *(f"P{game}{seat}" for seat in range(8)))
    assert len(leaders(table)) == 26


def test_a_new_name_shows_on_old_wins_and_frees_the_old_name(table):
    first = win(table, "Anna", "Bo")
    win(table, "Anna", "Bo")
    assert table.client.get(f"/api/history/{first}")["players"][0]["name"] == "Anna"
    rename = f"/api/people/{person(table, 'Anna')}/rename"
    assert refused(admitted(table, "Cy"), rename, name="Ana") == (403, "hosts_only")
    assert refused(table.client, rename, name="bo") == (409, "name_in_use")
    assert table.client.post(rename, name="Ana")["results"]["players"][0]["name"] == "Ana"
    games = [*table.client.get("/api/history")["games"], table.client.get(f"/api/history/{first}")]
    assert [game["players"][0]["name"] for game in games] == ["Ana"] * 3
    win(table, "Anna", "Bo")
    assert leaders(table) == [("Ana", 2, 2), ("Anna", 1, 1), ("Bo", 3, 0)]


def test_merged_people_share_their_games_and_seat_for_good(tmp_path):
    with running_table(tmp_path, loopback_is_host=False) as table:
        first = win(table, "Mummy", "Bo")
        win(table, "Mum", "Bo")
        mum = guest(table, "Mama")
        table.client.start(players=["Mama", "Cy"])
        for name, other in (("Mummy", "Bo"), ("Mama", "Cy")):
            merge = f"/api/people/{person(table, name)}/merge"
            assert refused(table.client, merge, into=person(table, other)) == (409, "two_people")
        for name, into in (("Mummy", "Mama"), ("Mama", "Mum")):
            table.client.post(f"/api/people/{person(table, name)}/merge", into=person(table, into))
    with running_table(tmp_path, loopback_is_host=False) as table:
        mum.url = table.url
        assert leaders(table) == [("Mum", 2, 2), ("Bo", 2, 0)]
        assert names(mum.post("/api/roll")["lobby"]) == [mum.get("/api/me")["name"]] == ["Mum"]
        table.client.delete(f"/api/history/{first}")
        assert leaders(table) == [("Mum", 1, 1), ("Bo", 1, 0)]
