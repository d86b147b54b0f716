import time

from playwright.sync_api import expect

from companion.base.text import Phrase
from companion.server import state as server_state
from tests.support import Clock, eventually
from tests.web.browsing import (
    SMALL,
    advance,
    caught_up,
    check_screen,
    host,
    join,
    piece_spaces,
    play,
    press,
    set_hidden,
    sit,
    stop_time,
    tap_space,
    watch,
)

LISTENERS = """
window.heard = { notes: 0, words: [] };
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { heard.notes += 1; start.call(this, when); };
speechSynthesis.speak = (utterance) => utterance.text && heard.words.push(utterance.text);
"""


def offer_a_choice(table):
    """Ana may bring a scientist out, or move the first one six blocks."""
    table.client.start("safe-point", options={"quick_start": True, "zombie_rounds": 4})
    return play(table, 1, 1, 6)


def test_nothing_is_given_away_before_its_beat(table, new_page):
    table.client.post("/api/settings", pace="normal")
    table.client.start()
    page = host(new_page(reduced_motion="no-preference"), table)
    stop_time(page)
    table.die.load(2)
    press(page, "Roll!")
    expect(page.get_by_role("heading", name="Ana is rolling")).to_be_visible()
    assert "rolls a" not in page.text_content("body")
    expect(page.get_by_role("img", name="The die", exact=True)).to_be_visible()
    advance(page, 0.8)
    expect(page.locator("#announcer")).to_contain_text("Ana rolls a 2.")
    assert "walks" not in page.text_content("body")
    advance(page, 0.7)
    expect(page.locator(".story")).to_contain_text("Ana walks to 3.")
    assert piece_spaces(page, 0) == ["1"]
    assert "Space 3" not in page.text_content("body")
    assert "Bo’s turn" not in page.text_content("body")
    advance(page, 0.5)
    expect(page.locator("#announcer")).to_contain_text("Ana rolls a 2.Ana walks to 3.Bo’s turn")
    assert piece_spaces(page, 0) == ["3"]


def test_a_page_joins_an_animation_where_the_table_is_and_hurries_with_it(table, new_page, monkeypatch):
    clock = Clock()
    clock.now = time.monotonic()
    monkeypatch.setattr(table.parts.playback, "clock", clock)
    monkeypatch.setattr(table.parts.stage, "_clock", clock)
    table.client.post("/api/settings", pace="slow")
    table.client.start(players=["Ana", "Bo"])
    page = watch(new_page(), table)
    stop_time(page)
    set_hidden(page, True)
    state = play(table, 4)
    clock.now += 1.5
    set_hidden(page, False)
    # The page's clock stands still, so only the table can have told it that the die has landed.
    expect(page.locator(".story")).to_contain_text("Ana rolls a 4.")
    assert "rolls again" not in page.inner_text("main")
    for down in (True, False):
        table.client.post("/api/button", down=down)
    eventually(lambda: page.evaluate("import('/static/js/live.js').then(({ live }) => live.cue.speed > 1)"))
    advance(page, 2.5)
    assert state["last"]["seconds"] > 6
    caught_up(page, table)


def test_choices_show_where_they_land_and_a_hint_picks_one(table, new_page):
    state = offer_a_choice(table)
    page, watcher = host(new_page(SMALL), table), watch(new_page(), table)
    expect(page.locator("button.choice")).to_have_text(["1 out of the lab", "2 into the mud"])
    expect(watcher.locator("div.choice")).to_have_count(2)
    x, y = table.client.get("/api/board")["points"][state["choices"][0]["path"][-1]]
    expect(page.locator(".pin").first).to_have_attribute("transform", f"translate({x} {y}) scale(.01)")
    expect(page.locator(".countdown-step")).to_have_count(3)
    press(page, "Give me a hint")
    expect(page.locator(".advice")).to_contain_text("Try move")
    expect(page.locator(".advice")).to_be_in_viewport(ratio=1)
    expect(page.locator("button.picked")).to_have_attribute(
        "data-move", str(table.client.get("/api/hint")["move"])
    )
    check_screen(page)

    tap_space(page, table.client.get("/api/board"), "7")
    expect(page.locator("button.picked")).to_contain_text("into the mud")
    assert table.client.state()["version"] == state["version"]
    tap_space(page, table.client.get("/api/board"), "7")
    expect(watcher.locator(".seat").first).to_contain_text("1 in the mud")
    expect(watcher.locator(".wait-count circle")).to_have_count(3)
    play(table, 1, 2)
    expect(watcher.locator(".story")).to_contain_text("Ana cannot move: only a 6 gets out of the mud.")


def test_the_chant_the_exercise_and_the_hand_washing_hold_nobody_up(table, new_page):
    table.client.start()
    page = host(new_page(SMALL), table)
    stop_time(page)
    play(table, 4)
    expect(page.locator(".bubble")).to_have_text("Roll to roll and the dice I roll!")
    play(table, 5, 1)
    expect(page.locator(".exercise")).to_contain_text("Ana, ")
    expect(page.locator(".seat").first).to_contain_text("Misses 1 turn")
    play(table, 4, 5, 5, 5, 6)
    expect(page.locator(".wash-hands")).to_contain_text("Bo, wash your hands!")
    expect(page.get_by_role("timer")).to_have_text("20")
    check_screen(page)
    table.die.load(1)
    with page.expect_response("**/api/roll"):
        press(page, "Roll!")
    caught_up(page, table)
    advance(page, 19.5)
    expect(page.get_by_role("timer")).to_have_text("1")
    advance(page, 1)
    expect(page.locator(".wash-hands")).to_contain_text("Squeaky clean, Bo!")


def test_a_space_explains_itself_by_touch_and_by_keyboard(table, new_page):
    table.client.start()
    page = watch(new_page(), table)
    page.locator(".piece").first.wait_for()
    tap_space(page, table.client.get("/api/board"), "52")
    expect(page.get_by_role("dialog", name="52 · Jail")).to_contain_text("Miss 3 turns.")
    check_screen(page)
    press(page, "Next space")
    expect(page.get_by_role("dialog")).to_contain_text("Go back to 26. Roll again.")
    page.keyboard.press("Escape")
    expect(page.locator(".board")).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#announcer")).to_contain_text("54 · Paper roll. Go on to 59.")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="54 · Paper roll")).to_be_visible()


def test_the_keyboard_keeps_its_place_from_turn_to_turn(table, new_page):
    table.client.start("safe-point", options={"quick_start": True})
    page = host(new_page(), table)
    table.die.load(6, 2)
    page.get_by_role("button", name="Roll!").focus()
    for expected in ("1 out of the lab", "Roll!", "Roll!"):
        with page.expect_response("**/api/{roll,move}"):
            page.keyboard.press("Enter")
        caught_up(page, table)
        expect(page.locator(":focus")).to_contain_text(expected)
    assert table.client.get("/api/record")["actions"] == [{"roll": 6}, {"move": 1}, {"roll": 2}, {"move": 0}]


def test_undo_pause_and_putting_the_game_away(table, new_page):
    table.client.start()
    page, watcher = new_page(), watch(new_page(), table)
    join(page, table)
    sit(page, "Gran")
    play(table, 2)
    caught_up(page, table)
    press(page, "Undo")
    expect(page.get_by_role("dialog")).to_contain_text("This takes back Ana’s roll of 2.")
    check_screen(page)
    play(table, 3)
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Undo")
    press(page, "Take it back")
    expect(watcher.locator(".story")).to_have_text("Gran took back Bo’s roll of 3.")
    assert piece_spaces(watcher, 1) == ["1"]

    press(page, "Pause")
    expect(watcher.get_by_role("heading", name="The game is paused")).to_be_visible()
    press(page, "Play on")
    expect(watcher.get_by_role("heading", name="Bo’s turn")).to_be_visible()
    press(page, "Seats, rules and more")
    press(page, "Put the game away")
    page.get_by_role("dialog", name="Put the game away").get_by_role(
        "button", name="Put the game away"
    ).click()
    expect(watcher.locator(".welcome")).to_contain_text("Gran put the game away.")
    check_screen(watcher)


def test_odds_are_shown_only_when_the_table_says_so(table, new_page):
    table.client.start()
    page = watch(new_page(), table)
    assert page.locator(".odds").count() == 0
    table.client.post("/api/settings", show_odds=True)
    expect(page.locator(".odds")).to_have_text(["Chance of winning:50%"] * 2)
    check_screen(page)
    table.client.post("/api/settings", show_odds=False)
    expect(page.locator(".odds")).to_have_count(0)


def test_a_game_with_two_dice_needs_no_script_of_its_own(table, new_page, monkeypatch):
    one_die = server_state.game_state
    two_dice = {"dice_count": 2, "roll": {"player": 1, "face": 9, "faces": [4, 5]}}
    monkeypatch.setattr(server_state, "game_state", lambda game: one_die(game) | two_dice)
    table.client.start(dice="real")
    page = host(new_page(SMALL), table)
    expect(page.locator(".die-tray .die")).to_have_count(2)
    expect(page.locator(".die-tray circle")).to_have_count(9)
    first, second = page.locator(".faces div").all()
    press(first, "2")
    press(first, "3")
    expect(first.get_by_role("button", pressed=True)).to_have_accessible_name("3")
    check_screen(page)
    with page.expect_request("**/api/roll") as sent:
        press(second, "6")
    assert sent.value.post_data_json["value"] == [3, 6]


def test_sounds_and_speech_can_be_muted(table, new_page):
    table.client.start()
    page = new_page()
    page.add_init_script(LISTENERS)
    host(page, table)
    press(page, "Menu")
    page.get_by_role("switch", name="Read the game aloud").check()
    check_screen(page)
    page.keyboard.press("Escape")
    table.die.load(1, 1)
    press(page, "Roll!")
    eventually(lambda: page.evaluate("heard.words") == ["Ana rolls a 1. Ana walks to 2.", "Bo’s turn"])
    assert page.evaluate("heard.notes") > 0
    press(page, "Turn the sound off")
    page.reload()
    press(page, "Roll!")
    expect(page.locator("#announcer")).to_contain_text("Bo walks to 2.")
    assert page.evaluate("heard") == {"notes": 0, "words": []}


def test_undo_takes_back_what_a_bot_did_since(table, new_page):
    table.client.start(players=["Ana", {"name": "Beep", "bot": "random"}])
    page = host(new_page(), table)
    table.die.load(1, 2)
    press(page, "Roll!")
    expect(page.locator(".story")).to_contain_text("Beep walks to 3.")
    press(page, "Undo")
    expect(page.get_by_role("dialog")).to_contain_text("Ana’s roll of 1, and what the bots did since")
    press(page, "Take it back")
    expect(page.locator(".seat")).to_contain_text(["Space 1", "Space 1"])


def test_a_win_throws_confetti_unless_motion_is_reduced(table, new_page):
    table.client.start("safe-point", options={"zombie_rounds": 1})
    lively, still = watch(new_page(reduced_motion="no-preference"), table), watch(new_page(), table)
    stop_time(lively)
    play(table, 6, 1)
    expect(lively.locator(".confetti")).to_have_count(1)
    expect(still.locator(".finish")).to_contain_text("Ana wins!The zombies take the building.")
    assert still.locator(".confetti").count() == 0
    assert still.locator(".finish").evaluate("(card) => card.getAnimations({ subtree: true }).length") == 0


def test_an_ignored_throw_and_a_failing_device_are_shown(table, new_page):
    offer_a_choice(table)
    page = watch(new_page(SMALL), table)
    table.parts.controls.throw(3)
    expect(page.locator("#toasts")).to_contain_text("That throw did not count")
    table.parts.health.fault("clock", Phrase("health.clock", minutes=90))
    expect(page.locator("#notices")).to_contain_text("The clock jumped by 90 min.")
    check_screen(page)
    press(page, "Hide this")
    expect(page.locator("#notices")).to_be_empty()
