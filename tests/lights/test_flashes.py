"""WCAG's measure, taken on each LED alone: a flash is a rise and a fall of a tenth of full luminance.

Each channel by itself must keep to it too, since red or blue can flash hard with little luminance.
"""

import random
from collections import defaultdict

import pytest

from companion.lights.flash_guard import FlashGuard
from tests.lights.bench import DARK, MENU_LENGTH, Bench
from tests.lights.situations import QUICK, SITUATIONS, stage_situation

LINEAR = [v / 255 / 12.92 if v / 255 <= 0.04045 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in range(256)]
MEASURES = (
    lambda r, g, b: 0.2126 * LINEAR[r] + 0.7152 * LINEAR[g] + 0.0722 * LINEAR[b],
    lambda r, g, b: LINEAR[max(r, g, b)],
)


def swing_times(levels):
    times, rising = [], None
    low = high = levels[0][1]
    for time, level in levels:
        low, high = min(low, level), max(high, level)
        up, down = rising is not True and level - low >= 0.1, rising is not False and high - level >= 0.1
        if up or down:
            times.append(time)
            rising, low, high = up, level, level
    return times


def most_flashes(frames):
    """Of any LED, in any one second."""
    histories, before = defaultdict(list), b""
    for time, frame in frames:
        for at in range(0, len(frame), 3):
            if frame[at : at + 3] != before[at : at + 3]:
                histories[at].append((time, frame[at : at + 3]))
        before = frame
    most = 0
    for history in histories.values():
        for measure in MEASURES:
            times = swing_times([(time, measure(*color)) for time, color in history])
            most = max([most, *(sum(start <= time <= start + 1 for time in times) for start in times)])
    return most / 2


@pytest.fixture
def unguarded(monkeypatch):
    monkeypatch.setattr(FlashGuard, "calmed", lambda self, canvas, now: canvas)


def test_the_measure_counts_a_strobe():
    assert most_flashes([(n / 10, bytes([0, 0, 255 * (n % 2)])) for n in range(30)]) >= 5


@pytest.mark.slow
@pytest.mark.parametrize("name", SITUATIONS)
@pytest.mark.parametrize(
    ("pace", "base"), [("normal", "track"), ("quick", "panel"), ("quick", "grid"), ("quick", "track")]
)
@pytest.mark.usefixtures("unguarded")
def test_an_animation_is_calm_by_itself(tmp_path, name, pace, base):
    bench = Bench(tmp_path, pace).lay(base, SITUATIONS[name][0])
    stage_situation(bench, name)
    bench.wait(bench.playback.seconds_left() + 1)
    assert most_flashes(bench.frames) <= 3


@pytest.mark.parametrize("name", SITUATIONS)
def test_a_hurried_animation_is_calm(tmp_path, name):
    bench = Bench(tmp_path, "quick").lay_panel()
    stage_situation(bench, name)
    bench.press(0.05)
    bench.wait(2)
    assert most_flashes(bench.frames) <= 3


def rampage(bench, game):
    """Drums through the menu, and then plays with phones, undo and a die all far too fast."""
    chance = random.Random(1)
    for _ in range(20):
        bench.press(0.02)
    bench.start(game, 4, QUICK if game == "safe-point" else {})
    for _ in range(120):
        position = bench.game.position
        if chance.random() < 0.3 and bench.game.last:
            bench.table.undo()
        elif position.legal:
            bench.table.move(chance.choice(position.legal))
        elif position.turn is not None:
            bench.table.roll(chance.randint(1, 6))
        bench.press(chance.choice([0.02, 0.02, 0.2]))
        bench.controls.throw(1)


@pytest.mark.parametrize(
    ("game", "base"), [("stay-at-home", "panel"), ("safe-point", "grid"), ("full", "grid")]
)
def test_no_rampage_makes_an_led_flash(tmp_path, game, base):
    bench = Bench(tmp_path, "quick").lay(base, game)
    rampage(bench, game)
    assert most_flashes(bench.frames) <= 3


@pytest.mark.usefixtures("unguarded")
def test_without_the_guard_a_rampage_would(tmp_path):
    bench = Bench(tmp_path, "quick")
    rampage(bench, "safe-point")
    assert most_flashes(bench.frames) > 3


def test_the_guard_holds_an_led_lit_and_never_dark():
    guard, red = FlashGuard(), (255, 0, 0)
    shown = [guard.calmed({} if tick % 2 else {0: red}, tick / 20).get(0, DARK) for tick in range(60)]
    assert set(shown[::2]) == {red}
    assert red in shown[1::2]


def test_a_held_led_catches_up(tmp_path):
    bench = Bench(tmp_path)
    bench.wait()
    house = bench.stage.frame
    for _ in range(3 * MENU_LENGTH):  # Three times round the games.
        bench.press(0.02)
    assert bench.stage.frame != house
    bench.wait(1.2)
    assert bench.stage.frame == house
