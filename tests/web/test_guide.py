"""A parent's first evening, on a phone: from the roll button through the six steps, and then a backup."""

import time

from playwright.sync_api import expect

from companion.pi import device_checks
from tests.pi.test_guided_test import strip  # noqa: F401
from tests.pi.test_home_wifi import HOME, PASSWORD, on_its_hotspot
from tests.support import eventually, running_table
from tests.web.browsing import HOST_NAME, address, check_screen, host, press, watch


def heading(page, name):
    page.get_by_role("heading", name=name).wait_for()


def look(page):
    check_screen(page, ["light"])


def onward(page, name):
    look(page)
    page.get_by_role("link", name="Next").click()
    heading(page, name)


def tap(pins, number, until):
    pins.pin(number).drive_low()
    until.wait_for()
    pins.pin(number).drive_high()
    time.sleep(0.05)  # Or the next press would be taken for a bounce.


def test_the_first_phone_sets_the_table_up(tmp_path, new_page, mock_pins, strip, monkeypatch):  # noqa: F811
    monkeypatch.setattr(device_checks, "find_spec", lambda name: object())
    strip.order = "RGB"
    (tmp_path / "bufsiz").write_text("32768")
    with (
        on_its_hotspot(tmp_path / "pi") as pi,
        running_table(
            tmp_path / "data",
            loopback_is_host=False,
            host_names=(HOST_NAME,),
            system=pi.system,
            sound=f"wav:{tmp_path}/heard.wav",
        ) as table,
    ):
        pi.put("/boot/firmware/config.txt", "core_freq_min=500\n")
        page = new_page()
        page.goto(address(table))
        page.get_by_label("Your name").fill("Mum")
        press(page, "Be the first host")
        heading(page, "Now hold the table’s roll button")
        look(page)
        tap(mock_pins, 17, page.get_by_role("heading", name="Which language?"))

        onward(page, "Which lights?")
        page.get_by_role("radio", name="A USB controller").check()
        page.get_by_text("No controller is plugged in").wait_for()
        page.get_by_role("radio", name="The Pi’s pins").check()
        page.get_by_role("radio", name="16×16 panel", exact=True).check()
        page.locator(".page .notice.good").wait_for()

        onward(page, "What colour are the LEDs?")
        eventually(lambda: strip.color == "g")
        look(page)
        press(page, "Green")
        eventually(lambda: strip.color == "r")
        press(page, "Red")
        page.get_by_text("the table has put that right").wait_for()
        for color, answer in (("r", "Red"), ("g", "Green"), ("b", "Yes, all of them")):
            eventually(lambda color=color: strip.color == color)
            press(page, answer)
        page.get_by_text("They all show red, green and blue.").wait_for()

        onward(page, "In which corner is the white light?")
        press(page, "Top left")
        press(page, "Up or down")
        page.get_by_text("Now set for columns").wait_for()
        press(page, "Yes, it does")
        heading(page, "Press the roll button")
        tap(mock_pins, 17, page.get_by_role("heading", name="Press the menu button"))
        tap(mock_pins, 17, page.get_by_text("swap the two signal wires"))

        onward(page, "Does the table speak?")
        onward(page, "Print the sheets")
        expect(page.locator('input[data-key$=":panel"]')).to_be_checked()
        onward(page, "Your home Wi-Fi")
        page.get_by_role("radio", name=HOME).check()
        page.get_by_label("Wi-Fi password").fill("not-the-password")
        press(page, "Join this Wi-Fi")
        page.get_by_text("did not accept that password").wait_for()
        look(page)
        page.get_by_label("Wi-Fi password").fill(f"{PASSWORD} ")
        press(page, "Join this Wi-Fi")
        page.get_by_text("will join it at each start").wait_for()

        onward(page, "Ready to play")
        page.get_by_role("link", name="Check-up").click()
        page.get_by_text("SPI is turned off.").wait_for()
        look(page)
        assert table.client.state()["game"] is None


def test_open_pages_follow_a_restore(table, new_page, tmp_path):
    table.client.start("snakes-and-ladders", ("Cy", "Di"))
    page, watcher = host(new_page(), table), watch(new_page(), table)
    page.goto(address(table, "#/backup"))
    with page.expect_download() as saved:
        press(page, "Save a backup")
    table.client.start()
    watcher.get_by_text("Ana").first.wait_for()
    (tmp_path / "photo.jpg").write_bytes(b"not a backup")

    for file, answer in (
        (tmp_path / "photo.jpg", "not a Companion backup"),
        (saved.value.path(), "before-restore-1"),
    ):
        page.locator("input[type=file]").set_input_files(file)
        page.get_by_role("button", name="Restore", exact=True).click()
        page.get_by_text(answer).wait_for()

    look(page)
    watcher.get_by_text("Cy").first.wait_for()
    expect(watcher.get_by_text("Ana")).to_have_count(0)
    assert saved.value.url.startswith(address(table, "api/backup"))
    assert saved.value.suggested_filename.startswith("companion-20")

    press(page, "Take the restore back")
    page.get_by_role("button", name="Go back", exact=True).click()
    watcher.get_by_text("Ana").first.wait_for()
