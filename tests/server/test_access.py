import pytest

from companion.table.access.phones import ASK_SECONDS
from companion.table.table import LEFT_SECONDS
from tests.server.routes import paths
from tests.support import CODE, Client, Clock, running_table

OPEN_TO_ALL = {"/api/join", "/api/ask"}
THE_WAY_IN = {"/", "/static/1", "/api/me", "/api/release", "/api/text/1"}


def host_phone(table):
    phone = Client(table.url)
    phone.post("/api/join", code=CODE)
    return phone


def guest(table, name):
    phone = Client(table.url)
    table.client.post(f"/api/phones/{phone.post('/api/ask', name=name)['id']}/admit")
    phone.post("/api/sit", name=name)
    return phone


def test_no_change_is_made_without_the_code_even_on_loopback(table):
    before = table.client.start()
    forged = Client(table.url)
    forged.headers["Cookie"] = f"{table.parts.phones.cookie_name}=local.00.00"
    changes = [(method, path) for method, path in paths(table, "POST", "DELETE") if path not in OPEN_TO_ALL]
    assert len(changes) > 15
    for method, path in changes:
        for client in (Client(table.url), forged):
            assert client.request(method, path, {}).status == 401, path
    assert Client(table.url, "wrong").request("POST", "/api/roll").status == 401
    assert table.client.state() == before


def test_a_browser_on_the_same_machine_gets_in_by_opening_the_page(table):
    browser = Client(table.url)
    page = browser.request("GET", "/")
    assert {"HttpOnly", "SameSite=Strict", "Path=/"} <= set(page.headers["Set-Cookie"].split("; "))
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert browser.start()["game"] == "stay-at-home"
    assert browser.request("GET", "/").headers["Set-Cookie"] is None


def invited(table, **more):
    phone = Client(table.url)
    phone.post("/api/join", code=table.client.get("/api/invite")["code"], **more)
    return phone


def test_a_stranger_gets_only_the_way_in(remote_table):
    remote_table.client.start(players=["Zelda", "Bo"])
    remote_table.client.post("/api/invite", open=True)
    stranger, asker = Client(remote_table.url), Client(remote_table.url)
    asker.post("/api/ask", name="Eve")
    for client in (stranger, asker):
        answers = {each: client.request(*each) for each in paths(remote_table, "GET", "HEAD")}
        assert {path for (_, path), answer in answers.items() if answer.status != 401} == THE_WAY_IN
        assert not any(b"Zelda" in answer.body for answer in answers.values())
    assert "Cookie" not in stranger.headers


def test_a_program_on_the_tables_own_machine_reads_with_no_code(table):
    assert table.client.start() == Client(table.url).state()


@pytest.mark.slow
def test_nobody_but_a_host_reads_the_table_code(tmp_path):
    with running_table(tmp_path, loopback_is_host=False, watchers=True) as table:
        host_phone(table).start()
        watcher = Client(table.url)
        assert watcher.state()["game"] == "stay-at-home"
        assert watcher.request("GET", "/api/invite.svg").status == 401
        table.client.post("/api/invite", open=True)
        assert watcher.get("/api/invite")["url"].endswith(f"#code={table.parts.doorman.invitation}")
        for client in (watcher, invited(table)):
            for _, path in paths(table, "GET"):
                if path != "/api/events" and not path.endswith(".pdf"):
                    answer = client.request("GET", path)
                    assert (answer.status < 500, CODE.encode() in answer.body) == (True, False), path


def test_the_qr_code_makes_a_guest_who_starts_and_plays_a_game(remote_table):
    code = remote_table.client.get("/api/invite")["url"].partition("#code=")[2]
    phone = Client(remote_table.url)
    me = phone.post("/api/join", code=code.lower())
    assert (me["joined"], me["host"]) == (True, False)
    phone.post("/api/sit", name="Ana")
    phone.start("snakes-and-ladders", ["Ana", "Gran"])
    assert [phone.post("/api/roll")["roll"]["player"] for _ in range(2)] == [0, 1]
    assert Client(remote_table.url, code).request("GET", "/api/state").status == 401
    assert phone.post("/api/join", code=CODE)["host"]
    assert phone.post("/api/join", code=code) == phone.get("/api/me") | {"host": True, "id": me["id"]}


@pytest.mark.parametrize("way", ["invitation", "table code", "asking"])
def test_a_screen_watches_and_can_do_nothing_else(remote_table, way):
    client, screen = remote_table.client, Client(remote_table.url)
    if way == "asking":
        client.post(f"/api/phones/{screen.post('/api/ask', role='screen')['id']}/admit")
    else:
        code = CODE if way == "table code" else client.get("/api/invite")["code"]
        screen.post("/api/join", code=code, screen=True)
    me, before = screen.get("/api/me"), client.start()
    assert (me["screen"], me["joined"], me["host"]) == (True, False, False)
    for method, path in paths(remote_table, "POST", "DELETE"):
        assert path in OPEN_TO_ALL or screen.request(method, path, {}).status == 403, path
    assert client.request("POST", "/api/seats/0", {"phone": me["id"]}).status == 404
    with screen.events() as events:
        assert events.next() == before
        client.delete(f"/api/phones/{me['id']}")
        client.post("/api/roll")
        assert all(state["roll"] is None for state in iter(events.next, None))


def test_a_host_makes_a_host_and_takes_that_back_and_everyone_is_told(remote_table):
    bo = guest(remote_table, "Bo")
    route = f"/api/phones/{bo.get('/api/me')['id']}/host"
    assert bo.request("POST", route, {"host": True}).status == 403
    for host, status, news in ((True, 200, "news.host"), (False, 403, "news.not_host")):
        told = remote_table.client.post(route, host=host)["news"][-1]["say"]
        assert told == {"key": news, "values": {"name": "Bo"}}
        assert bo.request("POST", "/api/settings", {"pace": "slow"}).status == status
    host_phone(remote_table)
    assert bo.state()["news"][-1]["say"]["key"] == "news.host.unnamed"


def test_a_guest_who_is_refused_as_a_host_stays_a_guest(remote_table):
    bo = guest(remote_table, "Bo")
    asked = bo.post("/api/ask", name="Bo", role="host")
    assert bo.state()["asking"][0]["role"] == "host"
    remote_table.client.delete(f"/api/phones/{asked['id']}/asking")
    assert bo.get("/api/me") == asked | {"asking": None, "first_in_line": False}


def test_each_code_is_changed_alone_and_they_are_never_the_same(remote_table):
    client, phone, old = remote_table.client, invited(remote_table), remote_table.parts.doorman.invitation
    new = client.post("/api/invite/code")["code"]
    tries = [Client(client.url).request("POST", "/api/join", {"code": code}).status for code in (old, new)]
    assert (tries, phone.get("/api/me")["joined"]) == ([401, 200], True)
    assert client.request("POST", "/api/invite/code", {"code": CODE.upper()}).status == 400
    assert client.request("POST", "/api/code", {"code": new}).status == 400
    assert client.post("/api/code", code="otter")["code"] == "otter"
    assert Client(client.url, "otter").get("/api/invite")["code"] == new


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Origin": "http://other.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ],
)
def test_foreign_hosts_and_origins_are_refused_even_with_the_code(table, headers):
    before = table.client.start()
    for method, path in (("GET", "/"), ("GET", "/api/state"), ("POST", "/api/roll")):
        answer = table.client.request(method, path, headers=headers)
        assert (answer.status, answer.headers["Set-Cookie"]) == (403, None)
    assert table.client.request("GET", "/api/state", headers={"Origin": table.url.rstrip("/")}).json == before


def test_a_phone_that_is_removed_hears_no_more(tmp_path):
    with running_table(tmp_path, loopback_is_host=False) as table:
        bo = guest(table, "Bo")
        with bo.events() as events:
            assert events.next()
            table.client.delete(f"/api/phones/{bo.get('/api/me')['id']}")
            table.client.start()
            assert all(state["game"] is None for state in iter(events.next, None))


def test_a_phone_keeps_its_seat_across_a_restart_and_acts_only_for_it(tmp_path):
    with running_table(tmp_path, loopback_is_host=False) as table:
        ana, bo = host_phone(table), guest(table, "Bo")
        ana.post("/api/sit", name="Ana", color="pink")
        assert ana.start(players=["Ana", "Bo", "Cy"])["players"][0]["color_name"] == "pink"
    with running_table(tmp_path, loopback_is_host=False) as table:
        ana.url = bo.url = table.url
        table.die.load(1, 1, 1)
        tries = [bo, table.client, ana, ana, bo, bo, ana]
        assert [phone.request("POST", "/api/roll").status for phone in tries] == [
            403,
            403,
            200,
            403,
            200,
            403,
            200,
        ]
        assert ana.request("POST", "/api/button", {"down": False}).status == 200
        assert table.client.request("POST", "/api/button", {"down": True}).status == 403
        assert ana.post("/api/undo")["last"]["say"]["values"]["who"] == "Ana"


def test_a_guest_cannot_run_the_table(remote_table):
    bo = guest(remote_table, "Bo")
    before = remote_table.client.start()
    for path, body in {
        "/api/pause": {"paused": True},
        "/api/abandon": {},
        "/api/rematch": {},
        "/api/code": {},
        "/api/invite/code": {},
        "/api/restore": {},
        "/api/power-off": {},
        "/api/setup/wifi": {"name": "Ours"},
        "/api/invite": {"open": True},
        "/api/settings": {"pace": "slow"},
        "/api/button": {"down": True},
        "/api/boards": {"text": ""},
        "/api/lights/grid": {},
    }.items():
        assert bo.request("POST", path, body).status == 403, path
    assert bo.request("GET", "/api/invite").status == 403
    assert bo.request("DELETE", f"/api/history/{before['game_id']}").status == 403
    assert bo.state() == before


def test_a_host_reassigns_a_seat_and_removes_a_phone(remote_table):
    client, bo, cy = remote_table.client, guest(remote_table, "Bo"), guest(remote_table, "Cy")
    cy_id = cy.get("/api/me")["id"]
    client.start(players=["Bo", "Di"])
    assert cy.request("POST", "/api/sit", {"name": "Cy", "seat": 0}).status == 409
    client.post("/api/seats/0", phone=cy_id)
    assert bo.request("POST", "/api/roll").status == 403
    assert client.start(players=["Bo", "Di"])["players"][0]["phone"] == cy_id
    client.delete(f"/api/phones/{cy_id}")
    assert cy.request("POST", "/api/roll").status == 401
    assert client.post("/api/roll")["lobby"] == []


def test_a_phone_takes_a_free_seat_under_its_own_name_and_can_leave_it_to_a_bot(remote_table):
    remote_table.client.start(players=["Red", "Blue"])
    phone = host_phone(remote_table)
    assert phone.request("POST", "/api/sit", {"name": "Bo", "color": "red", "seat": 1}).status == 409
    assert phone.state()["lobby"] == []
    player = phone.post("/api/sit", name="Bo", color="green", seat=1)["players"][1]
    assert (player["name"], player["color_name"], player["phone"]) == (
        "Bo",
        "green",
        phone.get("/api/me")["id"],
    )
    assert phone.post("/api/seats/1", bot="friendly")["players"][1]["bot"] == "friendly"


def test_asking_never_holds_up_the_game(remote_table):
    version = remote_table.client.start()["version"]
    first, second = Client(remote_table.url), Client(remote_table.url)
    faces = [phone.post("/api/ask", name="Bo")["asking"] for phone in (first, second)]
    assert faces[0] != faces[1]
    assert first.request("POST", "/api/roll").status == 401
    assert len(remote_table.client.post("/api/roll", version=version)["asking"]) == 2


def test_only_six_may_ask_at_once_and_they_are_forgotten(remote_table, monkeypatch):
    answers = [Client(remote_table.url).request("POST", "/api/ask", {"name": "Bo"}) for _ in range(7)]
    assert [answer.status for answer in answers] == [200] * 6 + [429]
    phones = remote_table.parts.phones
    later = phones._clock() + ASK_SECONDS
    monkeypatch.setattr(phones, "_clock", lambda: later)
    phones.forget_old_askers()
    assert remote_table.client.state()["asking"] == []


def test_a_new_code_shuts_out_the_old_one_but_not_the_phones_that_joined(remote_table):
    phone = host_phone(remote_table)
    code = phone.post("/api/code")["code"]
    assert Client(remote_table.url).request("POST", "/api/join", {"code": CODE}).status == 401
    assert Client(remote_table.url, code).start()["version"] < phone.post("/api/roll")["version"]


def test_a_guest_cannot_take_a_seat_in_the_next_game_by_taking_its_name(remote_table):
    guest(remote_table, "Ana")
    bo = guest(remote_table, "Bo")
    before = remote_table.client.start()
    assert bo.request("POST", "/api/sit", {"name": "ana", "seat": 1}).status == 409
    assert bo.state() == before


def test_a_new_code_ends_the_old_ones_streams(tmp_path):
    with running_table(tmp_path) as table, table.client.events() as events:
        Client(table.url, table.client.post("/api/code")["code"]).start()
        assert all(state["game"] is None for state in iter(events.next, None))


def test_a_game_that_was_left_keeps_no_guest_from_starting_another(tmp_path):
    another = {"game": "goose", "players": ["Bo", "Cy"]}
    with running_table(tmp_path, loopback_is_host=False) as table:
        table.client.start()
        left = table.client.post("/api/roll")["game_id"]
    with running_table(tmp_path, loopback_is_host=False) as table:
        table.parts.table.calendar.stopwatch = clock = Clock()
        phone = invited(table)
        phone.start(**another)
        assert table.client.post(f"/api/history/{left}/resume")["table"]["in_use"]
        assert phone.request("POST", "/api/games", another).status == 403
        clock.now += LEFT_SECONDS
        assert not phone.state()["table"]["in_use"]
        assert phone.start(**another)["game"] == "goose"
