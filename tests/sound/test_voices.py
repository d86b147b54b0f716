from array import array
from contextlib import closing

import pytest

from companion.base.background.jobs import Background
from companion.base.health import Health
from companion.base.refusals import Busy
from companion.sound import piper as piper_module
from companion.sound import recordings
from companion.sound.piper import Piper
from companion.sound.recordings import Recordings
from companion.sound.samples import RATE, seconds_of
from companion.sound.voices import NoVoice, Words, espeak, fitted
from tests.sound import fake_piper
from tests.sound.listening import Listener, seconds_to_say
from tests.support import Clock, eventually, running_table


@pytest.fixture
def piper(tmp_path):
    models, background = dict.fromkeys(("en", "es"), fake_piper.install(tmp_path)), Background(Health())
    yield lambda: Piper(models, tmp_path, tmp_path / "speech", background)
    background.close()


def said(piper, *words):
    piper.make(Words(*words))
    return piper.kept(Words(*words))


@pytest.mark.usefixtures("has_espeak")
@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_espeak_fits_every_number_into_a_step(language):
    for number in range(1, 13):
        assert 0.1 < seconds_of(espeak(Words(str(number), language, 0.32))) <= 0.32


@pytest.mark.usefixtures("has_espeak")
def test_a_name_is_only_ever_words(tmp_path):
    assert seconds_of(espeak(Words(f"-w {tmp_path}/out.wav", "en"))) > 1
    assert list(tmp_path.iterdir()) == []


def test_words_that_cannot_fit_are_left_out_and_not_chopped():
    assert not fitted(lambda speed: array("h", [999]) * int(3 * RATE / speed), 0.6)


def test_a_missing_voice_is_a_notice_until_it_is_back(tmp_path, monkeypatch, piper):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "voice.onnx").rename(tmp_path / "away")
    health, clock = Health(), Clock()
    lines = Recordings(espeak, piper(), health, clock)

    def made(text):
        lines.want([Words(text, "en")])
        lines.make_next()
        lines.improve_next()
        return lines.get(Words(text, "en")).samples

    assert not made("One")
    assert [say.key for say in health.faults().values()] == ["sound.espeak.missing", "sound.piper.missing"]
    (tmp_path / "away").rename(tmp_path / "voice.onnx")
    clock.now += recordings.RETRY_SECONDS
    assert made("Two")
    assert list(health.faults()) == ["sound:espeak"]


@pytest.mark.slow
def test_pipers_clauses_are_kept_over_a_restart_and_come_at_our_rate(tmp_path, piper):
    assert seconds_of(said(piper(), "Hello!", "en")) == pytest.approx(1, abs=0.001)
    assert seconds_of(said(piper(), "Hello! Goodbye.", "en")) == pytest.approx(2.25, abs=0.001)
    assert (tmp_path / "said").read_text() == "Hello!\nGoodbye.\n"
    assert 0.6 < seconds_of(said(piper(), "Hello", "en", 0.7)) <= 0.7


@pytest.mark.slow
def test_old_clauses_make_room(tmp_path, piper, monkeypatch):
    monkeypatch.setattr(piper_module, "MOST_KEPT_BYTES", 3 * RATE)
    for text in "ABCD":
        said(piper(), text, "en")
    assert len(list((tmp_path / "speech").iterdir())) == 2


def test_a_voice_of_another_language_or_a_damaged_one_says_so(tmp_path, piper):
    with pytest.raises(NoVoice, match="another language"):
        said(piper(), "Hola", "es")
    (tmp_path / "voice.onnx").write_text("half of it")
    with pytest.raises(NoVoice, match="not a model"):
        said(piper(), "Hello", "en")


class SlowPiper:
    """It needs three seconds for each one that it says, which is twenty times as long as on a laptop.

    The game goes on meanwhile. Its lines are marked with a ♪.
    """

    def __init__(self):
        self.lines, self.meanwhile, self.listener = {}, None, None

    def speaks(self, _):
        return True

    def kept(self, words):
        return self.lines.get(words)

    def make(self, words):
        samples = self.listener.hum(words)
        self.listener.texts[-1] += "♪"
        self.meanwhile(3 * seconds_to_say(words.text))
        self.lines[words] = samples


@pytest.mark.slow
def test_with_piper_twenty_times_slower_nothing_is_late_or_lost_and_it_catches_up(tmp_path, varied_ear):
    def play(natural):
        with running_table(tmp_path / f"{natural is None}") as table:
            listener, faces = (
                Listener(table, tmp_path / f"{natural is None}.wav", natural=natural),
                [1, 1, 2] * 8,
            )
            listener.client.start("snakes-and-ladders")
            turns = []

            def meanwhile(seconds):
                until = listener.clock.now + seconds
                while listener.clock.now < until and len(turns) <= len(faces):
                    listener.wait(until - listener.clock.now)
                    if listener.feeder.step() is None:
                        turns.append(listener.lines())
                        listener.roll([*faces, 1][len(turns) - 1])

            if natural:
                natural.meanwhile, natural.listener = meanwhile, listener
            while len(turns) <= len(faces):
                if listener.recordings.improve_next() is None:
                    meanwhile(1)
            listener.feeder.close()
            return turns[1:]

    plain, slow = play(None), play(SlowPiper())
    for expected, heard in zip(plain, slow, strict=True):
        assert [line.text.rstrip("♪") for line in heard] == [line.text for line in expected]
        assert [line.at for line in heard[:2]] == pytest.approx([line.at for line in expected[:2]], abs=0.001)
    first, last = (
        [line.text.endswith("♪") for turn in part for line in turn] for part in (slow[:4], slow[-8:])
    )
    assert sum(first) / len(first) < 0.5 < sum(last) / len(last)


@pytest.mark.usefixtures("has_espeak")
def test_a_piper_that_is_stuck_holds_up_neither_espeak_nor_the_tables_end(tmp_path, monkeypatch):
    model, wav = fake_piper.install(tmp_path / "piper"), tmp_path / "heard.wav"
    monkeypatch.syspath_prepend(model.parent)
    monkeypatch.setattr("companion.sound.narrator.effect", lambda _: array("h"))
    model.with_name("stuck").touch()
    with running_table(tmp_path / "data", sound=f"wav:{wav}", voice=f"piper:{model}") as table:
        table.client.post("/api/sound/test")
        eventually(model.with_name("said").exists, "Piper to start")
        eventually(lambda: any(wav.read_bytes()[44:]), "espeak to speak")


def test_piper_makes_room_for_a_pdf_and_goes_on_after_it(tmp_path):
    model, own, printing = fake_piper.install(tmp_path), Background(Health()), Background(Health())
    own.give_way_to(printing)
    piper = Piper({"en": model}, tmp_path, tmp_path / "speech", own)
    with closing(own):
        said(piper, "One", "en")
        with closing(printing):
            printing.run(int)
            assert own.pid is None
            with pytest.raises(Busy):
                said(piper, "Two", "en")
            assert piper.kept(Words("One", "en"))
        assert said(piper, "Two", "en")
