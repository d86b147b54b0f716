import pytest

from companion.boards.files import find_rules
from companion.bots.games import people_match
from companion.bots.odds import duel
from companion.bots.odds.sampling import Tally
from companion.bots.odds.work import finish
from companion.games.race.solo import rolls_left, routes
from companion.rules.board import parse_board
from companion.rules.game import FACES
from companion.rules.race import Race


def race(*spaces, length, **keys):
    return Race("test", parse_board({"name": "Test", "length": length, "space": list(spaces), **keys}), 2)


def mean_rolls(rules):
    return finish(finish(duel.explore(rules)).mean_rolls())


def test_snakes_and_ladders_alone_takes_the_published_number_of_rolls():
    assert rolls_left(routes(find_rules("snakes-and-ladders", 1)))[0] == pytest.approx(
        39.2251223082, abs=5e-11
    )


@pytest.mark.slow
def test_stay_at_home_has_its_known_values():
    rules = find_rules("stay-at-home", 2)
    solved = finish(duel.solve(rules))
    assert solved.chances(rules.start())["win"][0] == pytest.approx(0.5045628870, abs=5e-11)
    assert mean_rolls(rules) == pytest.approx(43.0240138, abs=5e-8)


def test_a_board_that_can_be_solved_by_hand():
    """Every roll wins with chance 1/6, so the first player has (1/6) / (1 - 25/36)."""
    rules = race(length=7, finish="wasted")
    solved = finish(duel.solve(rules))
    assert solved.chances(rules.start())["win"] == pytest.approx([6 / 11, 5 / 11], abs=1e-11)
    assert mean_rolls(rules) == pytest.approx(6, abs=1e-10)


def test_a_slow_board_is_still_exact():
    """Only four sixes in a row win."""
    rules = race({"at": [at for at in range(2, 25) if at % 6 != 1], "go_to": 1}, length=25)
    assert rolls_left(routes(rules))[1] == pytest.approx(6 + 6**2 + 6**3 + 6**4, rel=1e-12)
    solved = finish(duel.solve(rules))
    after = [solved.chances(rules.roll(rules.start(), (face,)))["win"][0] for face in FACES]
    assert solved.chances(rules.start())["win"][0] == pytest.approx(sum(after) / 6, abs=1e-11)


def test_exact_and_simulated_odds_agree_with_swaps_and_missed_turns():
    rules = race({"at": [3, 9], "swap": True}, {"at": 5, "miss": 4}, {"at": 11, "go_to": 2}, length=14)
    position = rules.roll(rules.start(), (4,))
    match, tally = people_match(rules, 1), Tally(2)
    for _ in range(8000):
        tally.count(match.play(position))
    exact, found = finish(duel.solve(rules)).chances(position), tally.chances()
    assert exact["win"] == pytest.approx(found["win"], abs=1.5 * found["margin"])


@pytest.mark.slow
def test_a_chance_too_small_for_the_solver_is_still_a_chance():
    rules = race(length=100, finish="overshoot-wins")
    position = rules.start()
    for face in [6, 1] * 16:
        position = rules.roll(position, (face,))
    first, second = finish(duel.solve(rules)).chances(position)["win"]
    assert 0 < second < 1e-9
    assert first < 1


@pytest.mark.parametrize("limit", ["MAX_POSITIONS", "MAX_UPDATES"])
def test_the_solver_gives_up_at_its_limits(monkeypatch, limit):
    monkeypatch.setattr(duel, limit, 100)
    assert finish(duel.solve(race(length=20))) is None
