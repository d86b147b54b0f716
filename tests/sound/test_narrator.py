import pytest

from companion.art.story.timeline import TUMBLE_SHARE
from companion.base.text import Phrase
from companion.lights import cards
from companion.sound.samples import RATE
from tests.sound.listening import seconds_to_say

LADDERS = "snakes-and-ladders"  # A roll of 4 from the start ends on a ladder, and one of 3 on a plain space.


def instants(beats):
    """When the die starts, when it lands, and when each step of the walk begins."""
    roll, walk = beats[:2]
    steps = len(walk["path"]) - 1
    return [0, TUMBLE_SHARE * roll["lasts"], *(walk["at"] + n * walk["lasts"] / steps for n in range(steps))]


def test_a_game_opens_with_whose_turn_it_is(ear):
    ear.client.start()
    assert ear.words() == ["Off we go. Good luck, everyone!", "Your turn, Ana!"]


@pytest.mark.parametrize("pace", ["slow", "normal"])
def test_the_roll_and_the_count_fall_on_their_beats_and_the_saying_follows(ear, pace):
    ear.client.post("/api/settings", pace=pace)
    ear.begin(LADDERS)
    beats = ear.roll(4)["last"]["beats"]
    lines = ear.lines()
    assert [line.text for line in lines[:5]] == ["Ana rolls 4.", "1", "2", "3", "4"]
    start, steps = beats[1]["at"] - 1.2, instants(beats)[2:]
    assert [line.at for line in lines[:6]] == pytest.approx([start, *steps, beats[2]["at"]], abs=0.02)
    assert lines[5].text.startswith("Ladder: ")
    assert lines[-1].text == "Your turn, Bo!"


@pytest.mark.parametrize("pace", ["slow", "normal", "quick"])
def test_with_speech_off_each_effect_starts_on_its_beat(listener, pace):
    listener.client.post("/api/settings", pace=pace, speech=False)
    listener.begin(LADDERS)
    last = listener.roll(3)["last"]
    loud = [n / RATE for n, sample in enumerate(listener.heard()) if sample]
    onsets = [at for before, at in zip([-1, *loud], loud, strict=False) if at - before > 0.035]
    assert onsets == pytest.approx([*instants(last["beats"]), last["seconds"]], abs=0.02)
    assert listener.texts == [""]


def test_a_name_too_long_for_the_roll_leaves_the_number_on_the_landing(ear):
    ear.begin(LADDERS, ["Great-grandmother Wilhelmina the Second", "Bo"])
    landing = instants(ear.roll(3)["last"]["beats"])[1]
    assert ear.lines()[0][:2] == ("3!", pytest.approx(landing, abs=0.02))


def test_steps_too_quick_to_count_are_not_counted(ear):
    ear.client.post("/api/settings", pace="quick")
    ear.begin(LADDERS)
    ear.roll(3)
    assert ear.words() == ["Ana rolls 3.", "Your turn, Bo!"]


def test_nothing_is_played_at_the_instant_pace(listener):
    listener.client.post("/api/settings", pace="instant")
    listener.client.start()
    listener.roll(4)
    listener.playback.show_asking(3)
    listener.guide(prompt=Phrase("prompt.count"))
    assert not listener.heard()


def test_why_a_piece_cannot_move_in_the_tables_language(ear):
    ear.client.post("/api/settings", language="es")
    ear.begin("safe-point")
    ear.roll(2)
    assert ear.words() == ["Ana saca 2.", "Hace falta un 6 para salir.", "¡Te toca, Bo!"]


def test_a_person_hears_why_there_was_no_choice(ear):
    ear.begin("ludo")
    for face in (6, 3, 1):
        ear.roll(face)
        ear.words()
    ear.roll(6)
    why = "Ana had no other move: a 6 must bring a piece out of the yard."
    assert ear.words()[-2:] == [why, "Roll again, Ana!"]


def test_hurrying_cuts_the_voice_and_leaves_only_whose_turn_it_is(ear):
    ear.begin(LADDERS)
    ear.roll(4)
    ear.wait(0.3)
    ear.playback.hurry()
    ends = 0.3 + ear.playback.seconds_left()
    cut, turn = ear.lines()
    assert (cut.text, cut.until) == ("Ana rolls 4.", pytest.approx(0.3, abs=0.01))
    assert (turn.text, turn.at) == ("Your turn, Bo!", pytest.approx(ends, abs=0.03))


def test_undo_cuts_the_voice_and_says_what_was_taken_back(ear):
    ear.begin(LADDERS)
    ear.roll(4)
    ear.wait(0.8)
    ear.client.post("/api/undo")
    lines = ear.lines()
    assert [line.text for line in lines[1:]] == ["A host took back Ana’s roll of 4.", "Your turn, Ana!"]
    assert lines[0].until == pytest.approx(0.8, abs=0.01)


def test_the_next_roll_drops_all_that_was_still_to_be_said(ear):
    ear.begin(LADDERS)
    ear.roll(3)
    ear.wait(1.3)
    ear.roll(2)
    lines = ear.lines()
    assert [line.text for line in lines] == ["Ana rolls 3.", "1", "Bo rolls 2.", "1", "2", "Your turn, Ana!"]
    assert lines[1].until == pytest.approx(1.3, abs=0.01)


@pytest.mark.parametrize("pace", ["slow", "normal", "quick"])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_step_is_shown_until_its_saying_has_been_heard(ear, pace, language):
    ear.client.post("/api/settings", pace=pace, language=language)
    ear.begin("stay-at-home")
    ear.roll(5)  # To a balcony, which has a long saying and then a jump.
    seconds = ear.playback.shown.seconds
    saying = max(ear.lines(), key=lambda line: len(line.text))
    assert saying.until - saying.at == pytest.approx(seconds_to_say(saying.text), abs=0.01)
    assert seconds - 1 < saying.until < seconds


def test_a_saying_goes_on_over_an_early_roll_but_a_press_hurries_it(ear):
    for interrupt, is_whole in ((lambda: ear.roll(1), True), (ear.playback.hurry, False)):
        ear.begin("stay-at-home")
        ear.roll(5)
        ear.wait(3.5)
        interrupt()
        saying = next(line for line in ear.lines() if line.text.startswith("Balcony"))
        assert saying.until == pytest.approx(
            saying.at + seconds_to_say(saying.text) if is_whole else 3.5, abs=0.01
        )


def test_with_speech_off_no_step_waits_for_a_saying(listener):
    listener.client.post("/api/settings", speech=False)
    listener.begin("stay-at-home")
    assert listener.roll(5)["last"]["seconds"] == listener.playback.shown.seconds


def test_a_bot_has_something_to_wait_for_until_the_last_word(ear):
    ear.begin("safe-point", ["Ana", {"name": "Robot", "bot": "friendly"}])
    ear.roll(2)
    ear.wait(ear.playback.shown.seconds + 0.1)
    assert ear.narrator.is_telling(ear.clock.now)
    assert not ear.narrator.is_telling(ear.clock.now + 60)
    ear.wait()
    assert not ear.narrator.is_telling(ear.clock.now)


def test_the_voice_says_which_pawns_to_move_also_after_an_undo(ear):
    ear.begin(LADDERS, pawns=True)
    target = ear.roll(3)["places"][0][0]
    assert ear.words()[-2:] == [f"The Red pawn goes to {target}.", "Your turn, Bo!"]
    ear.client.post("/api/moved")
    start = ear.client.post("/api/undo")["places"][0][0]
    assert ear.words()[-2:] == [f"The Red pawn goes to {start}.", "Your turn, Ana!"]


@pytest.mark.slow
def test_an_instruction_fades_and_comes_back_when_someone_hesitates(ear):
    ear.begin(LADDERS)
    prompt, times_said = Phrase("prompt.throw"), []
    for _ in range(5):
        ear.roll(1)
        ear.guide(prompt=prompt)
        times_said.append(ear.words().count(str(prompt)))
    assert times_said == [1, 1, 1, 0, 0]
    ear.idle(3)
    assert ear.words() == []
    ear.idle(600)
    assert ear.words() == [str(prompt)]
    ear.begin(LADDERS, ["Ana", "Cy"])
    ear.guide(prompt=prompt)
    assert ear.words() == [str(prompt)], "A newcomer has not heard it."


@pytest.mark.slow
def test_no_player_keeps_one_wording(varied_ear):
    varied_ear.begin(LADDERS, ["Ana", "Bo", "Cy"])
    for _ in range(9):
        varied_ear.roll(3)
        varied_ear.wait()
    words = varied_ear.words()
    assert {"Ana rolls 3.", "Ana gets 3.", "Ana throws 3."} <= set(words)


def test_names_are_said_as_names(ear):
    players = ear.client.start(LADDERS, ["MUM", "Ana 🦄", "🦄", "Siobhan"])["players"]
    ear.client.post(f"/api/people/{players[3]['person']}/sound", sounds_like="Shivawn")
    ear.heard()
    rolls = [ear.roll(3) and ear.words()[0] for _ in players]
    assert rolls == [
        f"{name} rolls 3." for name in ("Mum", "Ana", players[2]["color_name"].title(), "Shivawn")
    ]


def test_lines_are_made_before_the_roll_so_a_slow_voice_keeps_up(ear):
    ear.begin(LADDERS)
    ear.voice_is_stuck = True
    ear.roll(4)
    words = ear.words()
    assert words[:5] == ["Ana rolls 4.", "1", "2", "3", "4"]
    assert words[-1] == "Your turn, Bo!"


def test_waiting_for_a_slow_voice_asks_for_the_lines_again_only_if_their_words_change(ear):
    ear.voice_is_stuck = True
    person = ear.client.start(LADDERS)["players"][0]["person"]
    ear.wait(4)
    wanted = ear.recordings.wanted
    ear.wait(1)
    assert ear.recordings.wanted is wanted
    ear.client.post(f"/api/people/{person}/sound", sounds_like="Annie")
    ear.voice_is_stuck = False
    assert ear.words() == ["Your turn, Annie!"]


def test_lines_that_are_not_ready_in_time_are_dropped(ear):
    ear.voice_is_stuck = True
    ear.client.start(LADDERS)
    ear.roll(3)
    ear.wait(2)
    ear.voice_is_stuck = False
    assert ear.words() == ["Your turn, Bo!"]


def test_a_tap_says_the_next_move_and_the_prompt_is_said_once(ear):
    ear.begin("safe-point", options={"quick_start": True})
    ear.roll(6)
    first, second = ear.playback.shown.snapshot.game.offered_moves
    ear.guide(prompt=Phrase("prompt.choose"), highlight=first)
    assert ear.words()[1:] == ["out of the lab?", str(Phrase("prompt.choose"))]
    ear.guide(prompt=Phrase("prompt.choose"), highlight=second)
    assert ear.words() == ["moves 6 blocks?"]


def test_an_ending_by_zombies_is_explained(ear):
    ear.begin("safe-point", options={"quick_start": True, "zombie_rounds": 1})
    ear.roll(2)
    ear.words()
    ear.roll(5)
    assert ear.words()[-1].endswith("but Bo was 3 steps closer.")


def test_a_menu_is_read_at_once_and_each_tap_cuts_the_last_item(ear):
    ear.begin(LADDERS)
    ear.roll(4)
    for key in ("prompt.menu.leave", "prompt.menu.power_off"):
        ear.wait(0.3)
        ear.guide(prompt=Phrase(key), card=cards.LEAVE)
    lines = ear.lines()
    assert [line.text.split()[0] for line in lines] == ["Ana", "Put", "Shut"]
    assert [line.at for line in lines] == pytest.approx(
        [0, 0.4, 0.7], abs=0.11
    )  # Each is made when it is wanted.


def test_a_knock_waits_for_the_count_and_is_said_once(ear):
    ear.begin(LADDERS)
    ear.roll(3)
    ear.wait(1.3)
    ear.playback.show_asking(5)
    assert ear.words()[1:] == ["1", "2", "3", str(Phrase("sound.knock", face=5)), "Your turn, Bo!"]


def test_a_pause_is_said_and_so_is_the_turn_after_it(ear):
    ear.begin()
    for paused, words in ((True, "The game is paused"), (False, "Your turn, Ana!")):
        ear.client.post("/api/pause", paused=paused)
        assert ear.words() == [words]


def test_the_volume_scales_all_that_is_played(listener):
    listener.client.post("/api/settings", speech=False)
    peaks = []
    for volume in (100, 50, 0):
        listener.client.post("/api/settings", volume=volume)
        listener.feeder.to_announce.append((Phrase("sound.test"), "cheer"))
        peaks.append(max(listener.heard()))
    assert peaks[0] > 3000
    assert peaks == pytest.approx([peaks[0], peaks[0] / 4, 0], rel=0.05)
