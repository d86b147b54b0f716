"""The pictures that cover the board."""

from itertools import combinations

import pytest

from companion.boards.files import built_in_boards
from companion.games.registry import on_offer
from companion.lights import cards, signs
from companion.lights.colors import BLUE, GOLD, GREEN, RED
from companion.lights.pieces import TURN_SECONDS
from companion.table.playback import Card, Guide
from tests.lights.bench import BASES, Bench, blobs
from tests.lights.situations import QUIZ, stage_situation

KINDS = on_offer(built_in_boards())
GAMES = [each.menu_picture for kind in KINDS for each in (kind, *kind.presets.values())]
CARDS = [
    *map(cards.of_game, GAMES),
    *(card for card in vars(cards).values() if isinstance(card, Card)),
    *map(cards.own_board, (1, 12)),
    *(cards.players([RED] * count, count) for count in range(2, 9)),
    *(cards.answer(offer, 4) for offer in (0, 3, True, False)),
]


def offer(bench, **guide):
    bench.playback.show_guide(Guide(bench.table.snapshot.change.id, **guide))


@pytest.mark.parametrize("size", [12, 16])
def test_every_card_is_large_and_fits_above_the_last_row(size):
    for card in CARDS:
        rows, columns = zip(*signs.enlarged(dict(card.icon), size), strict=True)
        assert 0 <= min(rows) <= max(rows) < size - 1
        assert 0 <= min(columns) <= max(columns) < size
        assert max(rows) - min(rows) + 1 >= 5 * (size // 8)


def test_no_two_cards_have_the_same_picture():
    assert not [one for one, other in combinations(CARDS, 2) if dict(one.icon) == dict(other.icon)]


@pytest.mark.parametrize("size", [12, 16])
def test_the_test_letter_is_one_solid_shape(size):
    letter = signs.letter_f(size)
    rows = [sorted(column for row, column in letter if row == line) for line in range(size)]
    assert blobs(letter) == 1
    assert all(row == list(range(size // 4, size // 4 + len(row))) for row in rows)


def test_a_game_to_take_up_again_takes_turns_with_the_sign_for_play(tmp_path):
    bench, seen = Bench(tmp_path).lay_panel(), []
    offer(bench, card=cards.resume(cards.POWER_OFF))
    for _ in range(2):
        seen.append(bool(bench.picture(RED)))
        assert bool(bench.picture(GREEN)) != seen[-1]
        bench.now += bench.stage.step()
        bench.stage.step()
    assert (set(seen), bench.stage.step()) == ({True, False}, pytest.approx(TURN_SECONDS))


@pytest.mark.parametrize("base", BASES)
def test_a_question_and_each_answer_on_offer_have_a_light_of_their_own(tmp_path, base):
    bench, frames = Bench(tmp_path, "instant").lay(base, QUIZ).start(QUIZ), set()
    frames.add(bench.stage.frame)
    bench.play(2)
    for answer in (None, 0, 1, 2, True, False):
        offer(bench, answer=answer)
        assert {bench.led(led) for led in bench.lit()} & {BLUE, GOLD}
        frames.add(bench.stage.frame)
    assert len(frames) == 7


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize(("name", "color"), [("right", GREEN), ("wrong", RED)])
def test_right_is_green_and_wrong_is_red(tmp_path, name, color, base):
    bench = Bench(tmp_path).lay(base, QUIZ)
    stage_situation(bench, name)
    assert {bench.led(led) for led in bench.lit()} == {color}
    assert len(bench.lit()) > 12
