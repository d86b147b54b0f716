import sys

import pytest

from companion.pi.hotspot import Hotspot
from companion.sheets import card
from tests.art.drawings import pdf_texts
from tests.support import Client


def first_page(client, path):
    answer = client.request("GET", path)
    assert (answer.status, answer.headers["Content-Type"]) == (200, "application/pdf")
    return pdf_texts(answer.body)[0]


@pytest.mark.slow
def test_a_screen_gets_the_templates_and_only_a_host_the_card(remote_table):
    watcher, code = Client(remote_table.url), remote_table.parts.doorman.invitation
    watcher.post("/api/join", code=code, screen=True)
    assert "Where the LEDs go" in first_page(watcher, "/api/template.pdf?kind=strip&pitch=60&paper=letter")
    assert "26 strips" in first_page(watcher, "/api/template.pdf?kind=grid")
    assert watcher.request("GET", "/api/template.pdf?kind=card").status == 400
    assert watcher.request("GET", "/api/card.pdf").status == 403
    assert f":{remote_table.port} Invitation {code}" in first_page(remote_table.client, "/api/card.pdf")


@pytest.mark.parametrize(
    ("address", "hotspot", "has_wifi"),
    [("10.42.0.1", None, True), ("10.0.0.7", None, False), ("10.0.0.7", True, True)],
)
def test_the_card_has_the_hotspot_when_the_table_is_on_it_or_is_asked(
    monkeypatch, address, hotspot, has_wifi
):
    monkeypatch.setattr(card, "read_hotspot", lambda: Hotspot(password="our-secret"))
    (text,) = pdf_texts(
        card.card_for_link(f"http://{address}/#code=a%20b", hotspot, paper="a4", language="en")
    )
    assert ("our-secret" in text, "10.42.0.1 Invitation a b" in text) == (has_wifi, has_wifi)
    assert "Scan with the Camera app" in text


@pytest.mark.slow
def test_the_sheets_follow_the_panel_and_warn_of_a_sign_that_no_font_has(table):
    table.client.post("/api/lights/grid", size=16)
    draft = table.client.post("/api/boards", text='name = "Go \U0001faff"\nlength = 9', check_only=True)[
        "art"
    ]
    answer = table.client.request("GET", draft.replace(".svg", ".pdf") + "&outline=true")
    assert "For a 16×16 panel" in pdf_texts(answer.body)[0]
    assert answer.headers["Companion-Missing-Signs"] == "U+1FAFF"


def test_the_grid_comes_for_a_laser_and_a_3d_printer(table):
    assert b"4 mm thick" in table.client.request("GET", "/api/grid.svg?thickness=4").body
    assert table.client.request("GET", "/api/grid.svg?thickness=thin").status == 400
    assert table.client.request("GET", "/api/grid.stl?pitch=60").body.startswith(
        b"Companion's grid, pitch 60"
    )


def test_a_pi_that_has_not_fetched_pillow_says_why_it_cannot_print(table, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    refusal = table.client.request("GET", "/api/board.pdf")
    assert (refusal.status, b"needs one download" in refusal.body) == (409, True)
    assert table.client.request("GET", "/api/grid.svg").status == 200
