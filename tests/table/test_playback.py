import pytest

from tests.lights.bench import Bench
from tests.support import running_table


@pytest.mark.parametrize("pace", ["slow", "quick"])
def test_a_step_keeps_its_pace_and_the_next_takes_the_new_one(tmp_path, pace):
    bench = Bench(tmp_path).start().play(3)
    bench.wait(1)
    bench.preferences.change({"pace": pace})
    assert bench.playback.seconds_left() == pytest.approx(1.16)
    bench.finish()
    assert bench.play(3).playback.seconds_left() == pytest.approx({"slow": 3.24, "quick": 1.296}[pace])


def test_after_a_change_of_pace_the_phones_are_sent_the_beats_that_the_lights_play(tmp_path):
    with running_table(tmp_path, pace="normal") as table:
        table.client.start()
        before = table.client.post("/api/roll")["last"]
        after = table.client.post("/api/settings", pace="slow")["last"]
        assert after == before
        assert [beat["lasts"] for beat in after["beats"]] == [
            b.lasts for b in table.parts.playback.shown.beats
        ]


def test_a_listener_that_fails_keeps_no_other_from_hearing(tmp_path):
    bench, heard = Bench(tmp_path).start(), []
    bench.playback.subscribe(lambda _: 1 / 0)
    bench.playback.subscribe(heard.append)
    bench.table.roll(3)
    assert [shown.snapshot for shown in heard] == [bench.table.snapshot]
