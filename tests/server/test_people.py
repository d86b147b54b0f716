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
    return [(item["say"]["key"], item["say"]["values"].get("name")) for item in state["news"]]


def refused(phone, path, /, **body):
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


@pytest.mark.slow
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


def finish(table, winner=0):
    """Plays a new game of Stay at Home for two to its end."""
    for face in FIRST_PLAYER_WINS if winner == 0 else (1, *FIRST_PLAYER_WINS):
        table.parts.table.roll(face)
    assert table.client.state()["position"]["ranking"] == [winner]


def line_up(state):
    return [(each["name"], each["bot"]) for each in state["players"]]


@pytest.mark.parametrize("how", ["by name", "by phone", "from the bot", "by sitting"])
def test_a_latecomer_who_takes_a_leavers_seat_gets_the_win_and_the_rematch(table, how):
    leo = guest(table, "Leo")
    table.client.start(players=["Bo", "Leo"])
    zoe = host_phone(table)
    zoe.post("/api/sit", name="Zoe")
    leo.delete(f"/api/phones/{id_of(leo)}")
    path, body = {
        "by name": ("/api/seats/1", {"name": "Zoe"}),
        "by phone": ("/api/seats/1", {"bot": None, "phone": id_of(zoe)}),
        "from the bot": ("/api/seats/1", {"bot": None}),
        "by sitting": ("/api/sit", {"name": "Zoe", "seat": 1}),
    }[how]
    assert news(zoe.post(path, **body))[-1] == ("news.replaces", "Zoe")
    finish(table, winner=1)
    assert leaders(table) == [("Zoe", 1, 1), ("Bo", 1, 0)]
    players = table.client.post("/api/rematch")["players"]
    assert [(each["name"], each["phone"]) for each in players] == [("Bo", None), ("Zoe", id_of(zoe))]


@pytest.mark.parametrize(
    ("body", "credited", "rematch"),
    [({"bot": None}, [], ("Beep", "strong")), ({"name": "Mum"}, [("Mum", 1, 0)], ("Mum", None))],
)
def test_a_bot_never_becomes_a_person(table, body, credited, rematch):
    table.client.start(players=["Ana", {"name": "Beep", "bot": "strong"}])
    table.client.post("/api/seats/1", **body)
    finish(table)
    assert leaders(table) == [("Ana", 1, 1), *credited]
    assert "Beep" not in names(table.client.get("/api/people")["people"])
    assert line_up(table.client.post("/api/rematch"))[1] == rematch


def test_a_winner_gets_no_second_result_while_the_others_play_on(table):
    table.client.start(players=["Bo", "Di", "Ed"], options={"play_on": True})
    finish(table)
    assert refused(guest(table, "Cy"), "/api/sit", name="Cy", seat=0) == (403, "seat_finished")
    table.client.post("/api/seats/0", name="Cy")
    assert refused(host_phone(table), "/api/sit", name="Bo", seat=1) == (409, "name_playing")
    merge = f"/api/people/{person(table, 'Bo')}/merge"
    assert refused(table.client, merge, into=person(table, "Di")) == (409, "two_people")
    assert leaders(table) == [("Bo", 1, 1), ("Di", 1, 0), ("Ed", 1, 0)]


def test_a_guest_can_neither_take_a_finished_seat_nor_undo_a_result_that_was_not_theirs(table):
    mum = host_phone(table)
    win(table, "Ana", "Bo")
    cy = guest(table, "Cy")
    assert refused(cy, "/api/seats/0", bot=None, phone=id_of(cy)) == (403, "seat_finished")
    assert refused(cy, "/api/sit", name="Ana", seat=0) == (403, "seat_finished")
    mum.delete(f"/api/phones/{id_of(mum)}")  # With no host left, Cy rolls for those who have no phone.
    assert refused(cy, "/api/undo") == (403, "not_your_undo")
    cy.post("/api/rematch")
    for face in FIRST_PLAYER_WINS:
        table.parts.table.roll(face)
    assert cy.post("/api/undo")["position"]["ranking"] == []


def test_anyone_who_is_there_steps_in_or_out_of_the_rematch(table):
    kit, other = guest(table, "Kit"), guest(table, "Zoe")
    table.client.start(players=["Tom", "Kit"])
    other.post("/api/sit", name="Zoe", seat=0)
    finish(table)
    kits, toms = (f"/api/people/{person(table, name)}/next" for name in ("Kit", "Tom"))
    assert refused(other, kits, plays=False) == (403, "not_your_seat")
    state = kit.post(kits, plays=False)
    assert (names(state["rematch"]), names(state["sitting_out"])) == (["Zoe", "Robot"], ["Kit", "Tom"])
    assert refused(other, kits, plays=True) == (403, "not_your_seat")
    other.post(toms, plays=True)
    shown = table.client.post(kits, plays=True)["rematch"]
    players = kit.post("/api/rematch")["players"]
    assert names(shown) == names(players) == ["Zoe", "Kit", "Tom"]
    assert players[1]["phone"] == id_of(kit)


def test_someone_who_stood_up_gets_their_phone_back_when_their_name_is_typed(table):
    mia = guest(table, "Mia")
    mia.post("/api/stand", name="Mia")
    table.client.start(players=["Mia", "Bo"])
    mia.post("/api/roll")


def test_a_move_to_another_browser_is_no_leaving(table):
    old, new = guest(table, "Grandma"), host_phone(table)
    table.client.start(players=["Grandma", "Bo"])
    before = new.post("/api/sit", name="Grandma", claim=True)
    old.delete(f"/api/phones/{id_of(old)}")
    assert (new.state()["news"], new.state()["players"]) == (before["news"], before["players"])


def test_taking_a_seat_gives_no_two_people_one_colour(table):
    table.client.start()
    admitted(table, "Cy").post("/api/sit", name="Cy", color="blue")
    state = admitted(table, "Di").post("/api/sit", name="Di", seat=1)
    assert {each["name"]: each["color_name"] for each in state["lobby"]} == {"Cy": "yellow", "Di": "blue"}


def test_the_same_people_play_again_after_a_restore_on_a_new_table(table, tmp_path_factory):
    guest(table, "Ana"), guest(table, "Bo")
    table.client.start()
    backup = table.client.request("GET", "/api/backup").body
    with running_table(tmp_path_factory.mktemp("new")) as new:
        assert new.client.request("POST", "/api/restore", backup).status == 200
        finish(new)
        assert line_up(new.client.post("/api/rematch")) == [("Ana", None), ("Bo", None)]


def test_past_games_and_records_have_todays_names_to_the_letter(table):
    first = win(table, "Mummy", "bo")
    win(table, "Mum", "bo")
    table.client.post(f"/api/people/{person(table, 'bo')}/rename", name="Bo")
    table.client.post(f"/api/people/{person(table, 'Mummy')}/merge", into=person(table, "Mum"))
    assert [names(game["players"]) for game in table.client.get("/api/history")["games"]] == [
        ["Mum", "Bo"]
    ] * 2
    for path in (f"/api/history/{first}/record", "/api/record"):
        assert table.client.get(path)["players"] == ["Mum", "Bo"]


def test_a_player_who_is_only_a_colour_is_in_the_history_but_not_on_the_leaderboard(table):
    rosa = {"name": "Rosa", "color": "pink"}
    win(table, rosa | {"nameless": False}, {"name": "Blue", "color": "blue"})
    win(table, rosa | {"nameless": True}, "Bo")
    table.client.post("/api/rematch")
    finish(table)
    win(table, "Red", "Azul")
    assert leaders(table) == [("Rosa", 1, 1), ("Bo", 2, 0)]
    assert names(table.client.get("/api/people")["people"]) == ["Bo", "Rosa"]
    assert names(table.client.get("/api/history")["games"][0]["players"]) == ["Red", "Azul"]


def test_a_person_says_how_their_own_name_sounds(table):
    siobhan, other = guest(table, "Siobhan"), guest(table, "Bo")
    path = f"/api/people/{person(table, 'Siobhan')}/sound"
    assert refused(other, path, sounds_like="Poo") == (403, "not_your_seat")
    assert siobhan.post(path, sounds_like=" Shivawn ")["next_up"][0]["sounds_like"] == "Shivawn"
    assert table.client.post(path, sounds_like=None)["next_up"][0]["sounds_like"] is None


def test_a_deleted_persons_name_is_nowhere_in_the_data_folder(tmp_path):
    with running_table(tmp_path, loopback_is_host=False) as table:
        phone = guest(table, "Zebedee")
        win(table, "Zebbie", "Bo")
        table.client.post(f"/api/people/{person(table, 'Zebbie')}/merge", into=person(table, "Zebedee"))
        table.client.delete(f"/api/history/{win(table, 'Zebedee', 'Cy')}")
        backup = table.client.request("GET", "/api/backup").body
        assert table.client.request("POST", "/api/restore", backup).status == 200
        zeb = person(table, "Zebedee")
        first = win(table, "Zebedee", "Bo")
        table.client.post(f"/api/people/{zeb}/rename", name="Zebulon")
        table.client.post(f"/api/people/{zeb}/sound", sounds_like="Zebbyoulon")
        table.client.start(players=["Bo", "Zebulon"])
        table.client.get(f"/api/history/{first}")
        (tmp_path / "speech").mkdir(exist_ok=True)
        (tmp_path / "speech/line.wav").write_text("Zebulon rolls")
        assert phone.request("DELETE", f"/api/people/{zeb}").status == 403
        state = table.client.delete(f"/api/people/{zeb}")
        assert names(state["players"]) == ["Bo", "Red"]
        assert leaders(table) == [("Bo", 2, 0)]
        for path in ("state", "history", f"history/{first}", f"history/{first}/record", "phones", "people"):
            assert b"Zeb" not in table.client.request("GET", f"/api/{path}").body
        files = [file for file in tmp_path.rglob("*") if file.is_file()]
        assert [
            file for file in files if b"Zeb" in file.read_bytes() or zeb.encode() in file.read_bytes()
        ] == []
        table.client.post("/api/roll")


def test_a_deleted_name_leaves_a_game_that_was_read_even_if_its_result_was_nobodys(table):
    leo = guest(table, "Zebedee")
    game_id = table.client.start(players=["Bo", "Zebedee"])["game_id"]
    leo.delete(f"/api/phones/{id_of(leo)}")
    assert table.client.post("/api/seats/1", bot=None)["players"][1]["person"] is None
    table.client.post("/api/abandon")
    assert names(table.client.get(f"/api/history/{game_id}")["players"]) == ["Bo", "Zebedee"]
    table.client.delete(f"/api/people/{person(table, 'Zebedee')}")
    for path in (f"/api/history/{game_id}", f"/api/history/{game_id}/record"):
        assert b"Zeb" not in table.client.request("GET", path).body
