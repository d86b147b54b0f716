"""The settings, and a host's page."""

import re

from playwright.sync_api import expect

from companion.base.text import Phrase
from tests.support import CODE, Client, eventually, running_table
from tests.web.browsing import HOST_NAME, SMALL, address, check_screen, press


def in_dialog(page, name):
    page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()


def test_a_stranger_changes_only_this_phone_until_it_gives_the_code(table, new_page):
    table.parts.health.fault("die", Phrase("device.die.dark"))
    page = new_page(SMALL)
    page.goto(address(table, "#/settings"))
    expect(page.get_by_role("listitem").first).to_contain_text("Needs attention: The die kit shows no face")
    expect(page.get_by_role("slider")).to_have_count(0)
    page.get_by_role("switch", name="Sounds").uncheck()
    page.get_by_role("radio", name="Français").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Réglages")
    page.reload()
    expect(page.get_by_role("switch", name="Sons")).not_to_be_checked()
    assert table.client.state()["table"]["language"] == "en"
    check_screen(page)

    for path in ("lights/grid", "boards/copy/stay-at-home"):
        page.goto(address(table, f"#/{path}"))
        expect(
            page.get_by_text(re.compile("Seul un hôte peut (régler les lumières|ajouter)"))
        ).to_be_visible()
    page.get_by_role("link", name="Devenir hôte").click()
    code = page.get_by_label("Code de la table")
    code.fill("wrong")
    code.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("Ce code n’ouvre pas cette table.")
    check_screen(page)
    code.fill(CODE)
    code.press("Enter")
    expect(page.locator(".invitation .code")).to_have_text(table.parts.doorman.invitation)
    assert CODE not in page.content()
    expect(page.get_by_role("button", name="Éteindre la table")).to_have_count(0)


def test_a_host_sets_the_table_and_a_change_that_fails_springs_back(own_table, new_page):
    page = new_page()
    page.goto(address(own_table, "#/settings"))
    for key in ("Home", "ArrowRight", "ArrowRight"):
        page.get_by_role("slider", name="Brightness").press(key)
    page.get_by_role("radio", name="Slow").check()
    page.get_by_role("group", name="The table’s language").get_by_role("radio", name="Español").check()
    wanted = {"brightness": 3, "pace": "slow", "language": "es"}
    eventually(lambda: wanted.items() <= own_table.client.state()["table"].items())

    own_table.client.post("/api/settings", brightness=80)
    expect(page.get_by_role("slider")).to_have_value("80")
    check_screen(page)
    page.route("**/api/settings", lambda route: route.abort())
    page.get_by_role("radio", name="Quick").click()
    expect(page.get_by_text("The table does not answer.")).to_be_visible()
    expect(page.get_by_role("radio", name="Slow")).to_be_checked()


def test_the_sheets_are_downloaded_as_chosen(table, new_page):
    page = new_page()
    page.goto(address(table, "#/settings/print"))
    page.get_by_role("radio", name="16×16 panel").check()
    page.get_by_role("combobox", name="Game").select_option("safe-point")
    page.get_by_role("switch", name="Round map").check()
    expect(page.get_by_role("radio", name="16×16 panel")).to_be_disabled()
    page.get_by_role("radio", name="One big sheet").check()
    page.get_by_role("switch", name="Outlines only").check()
    with page.expect_request("**/board.pdf?*") as request, page.expect_download() as download:
        press(page, "Download the PDF")
    assert request.value.url.endswith(
        "?paper=one-sheet&pitch=30&language=en&game=safe-point&shape=round&outline=true"
    )
    assert download.value.suggested_filename == "safe-point-round-outline-one-sheet-30.pdf"
    assert download.value.path().read_bytes().startswith(b"%PDF")
    page.get_by_text("For building the table").click()
    with page.expect_download() as download:
        press(page, "Grid for a laser cutter")
    assert download.value.path().read_bytes().startswith(b"<svg")
    check_screen(page)


def test_a_host_admits_seats_and_removes_a_phone_and_pauses_and_abandons(table, new_page):
    client, guest, name = table.client, Client(table.url), "<b>Bo</b> WWWWWWWWW"
    client.start("safe-point", ["Ana", name])
    page = new_page(SMALL)
    page.goto(address(table, f"#code={CODE}"))
    page.get_by_role("heading", level=1).wait_for()
    page.goto(address(table, "#/host"))
    phone = guest.post("/api/ask", name=name)["id"]
    page.get_by_role("button", name="Let in").wait_for()
    check_screen(page)
    press(page, "Let in")
    page.get_by_role("button", name=f"Remove: {name}’s phone").wait_for()

    def seat_played_by(choice):
        press(page, f"Change: {name}")
        page.get_by_role("radio", name=choice if "Bot" in choice else name).check()
        if "Bot" not in choice:
            page.get_by_label("On which phone?").select_option(label=choice)
        in_dialog(page, "Save")
        expect(page.get_by_role("listitem").nth(1)).to_contain_text(choice)
        seat = client.state()["players"][1]
        return seat["bot"], seat["phone"]

    assert seat_played_by(f"{name}’s phone") == (None, phone)
    assert seat_played_by("Bot · Strong") == ("strong", phone)
    assert seat_played_by(f"{name}’s phone") == (None, phone)
    press(page, "Change: Ana")
    check_screen(page)
    page.keyboard.press("Escape")

    press(page, f"Remove: {name}’s phone")
    in_dialog(page, "Remove")
    expect(page.get_by_role("listitem").nth(1)).to_contain_text("At the table")
    assert not guest.get("/api/me")["joined"]

    press(page, "Pause")
    expect(page.get_by_role("button", name="Play on")).to_be_focused()
    assert client.state()["paused"]
    press(page, "Put the game away")
    in_dialog(page, "Put the game away")
    expect(page.get_by_text("No game is going on.")).to_be_visible()
    assert client.state()["game"] is None


def test_a_host_changes_the_code_opens_the_invitation_and_shuts_down(tmp_path, monkeypatch, new_page):
    shutdowns = []
    monkeypatch.setattr("companion.pi.power.can_power_off", lambda: True)
    monkeypatch.setattr("companion.pi.power.power_off", lambda: shutdowns.append(True))
    with running_table(tmp_path / "data", host_names=(HOST_NAME,)) as table:
        page = new_page()
        page.goto(address(table, "#/host"))
        expect(page.get_by_text("No phone has joined yet.")).to_be_visible()
        picture = page.locator(".invitation img").get_attribute("src")
        press(page, "Change the invitation")
        page.get_by_label("New code").fill("piñata")
        in_dialog(page, "Change")
        expect(page.get_by_text("Use letters without accents")).to_be_visible()
        check_screen(page)
        page.get_by_label("New code").fill("purple-otter")
        in_dialog(page, "Change")
        expect(page.locator(".invitation .code")).to_have_text("purple-otter")
        assert page.locator(".invitation img").get_attribute("src") != picture

        with page.expect_response("**/api/invite"):
            page.get_by_role("switch", name="Show it on the big screen").check()
        assert Client(table.url).get("/api/invite")["code"] == "purple-otter"

        press(page, "Show the table code")
        expect(page.get_by_role("dialog")).to_contain_text(CODE)
        press(page, "Change the table code")
        in_dialog(page, "Change")
        eventually(lambda: table.parts.doorman.code != CODE)

        press(page, "Shut down")
        assert shutdowns == []
        in_dialog(page, "Shut down")
        expect(page.get_by_text("Unplug the table once")).to_be_visible()
        eventually(lambda: shutdowns, "the shutdown")
