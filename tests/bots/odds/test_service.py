import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.base.background import jobs
from companion.base.background.jobs import Background
from companion.base.health import Health
from companion.boards.files import find_rules
from companion.bots.games import people_match
from companion.bots.odds import service as service_module
from companion.bots.odds.service import OddsService
from companion.rules.board import parse_board
from companion.rules.game import Roll
from companion.rules.race import Race
from companion.rules.record import Record
from tests.support import Clock, eventually

SMALL = parse_board({"name": "Small", "length": 7, "finish": "wasted"})


def small(players, *faces):
    return Record(Race("small", SMALL, players), ["P"] * players, [Roll(face) for face in faces])


def long_game():
    rules, actions = find_rules("safe-point", 4), []
    people_match(rules, 1).play(rules.start(), actions=actions)
    return Record(rules, "abcd", actions)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def health():
    return Health()


@pytest.fixture
def background(health, clock):
    background = Background(health, clock)
    yield background
    background.close()


@pytest.fixture
def service(background, health, clock):
    service = OddsService(background, health, clock)
    yield service
    service.close()


def chances(service, record):
    return service.chances(record.rules, record.position())


def test_nothing_runs_until_someone_asks(background):
    before = set(threading.enumerate())
    service = OddsService(background, Health())
    assert set(threading.enumerate()) <= before
    service.close()
    assert chances(service, small(2)) is None
    assert set(threading.enumerate()) <= before


def test_a_board_is_solved_once_and_then_answers_without_a_process(service, background):
    assert chances(service, small(2)) is None
    answer = eventually(lambda: chances(service, small(2)))
    assert answer == {"win": pytest.approx([6 / 11, 5 / 11]), "draw": 0, "exact": True, "margin": 0}
    chart = eventually(lambda: service.course("won", small(2, 1, 6)))
    assert (chart["win"][-1], chart["exact"]) == ([0, 1], True)
    background.close()
    assert chances(service, small(2, 1))["win"] == pytest.approx([5 / 11, 6 / 11])


@pytest.mark.slow
def test_a_simulated_answer_stands_in_for_a_slow_solution(service, monkeypatch):
    monkeypatch.setattr(service_module, "SOLVING_SECONDS", 0)
    record = Record(find_rules("snakes-and-ladders", 2), "ab", [])
    chances(service, record)
    assert {id(job.answers) for job in service._jobs.values()} == {id(service._duels), id(service._chances)}
    eventually(lambda: (chances(service, record) or {}).get("exact"))


@pytest.mark.slow
def test_many_threads_asking_about_different_positions_are_all_answered(service):
    records = [small(3), small(3, 1), small(3, 6)] * 3
    with ThreadPoolExecutor(len(records)) as pool:
        answers = list(pool.map(lambda record: eventually(lambda: chances(service, record)), records))
    assert answers[0]["win"][0] == pytest.approx(36 / 91, abs=2 * answers[0]["margin"])
    assert answers[1]["win"][1] == pytest.approx(36 / 91, abs=2 * answers[1]["margin"])
    assert (answers[0]["exact"], answers[2]["win"], answers[2]["exact"]) == (False, [1, 0, 0], True)


@pytest.mark.slow
def test_a_newer_position_supersedes_the_work_on_older_ones(service):
    game = long_game()
    records = [Record(game.rules, game.players, game.actions[:length]) for length in range(30)]
    for record in records:
        chances(service, record)
    eventually(lambda: chances(service, records[-1]))
    assert len(service._chances) < 5
    assert len(service._jobs) <= service_module.MOST_JOBS


@pytest.mark.slow
def test_work_stops_when_nobody_is_looking(service, background, clock):
    service.course("long", long_game())
    eventually(lambda: background.pid)

    def gone():
        clock.now += jobs.IDLE_SECONDS
        return background.pid is None

    eventually(gone)
    assert service.course("long", long_game()) is None


@pytest.mark.slow
def test_work_that_a_dead_process_took_with_it_is_begun_again(service, background, health):
    record = Record(find_rules("safe-point", 2), "ab", [])
    chances(service, record)
    eventually(lambda: any(job.is_begun for job in service._jobs.values()))
    os.kill(background.pid, signal.SIGKILL)
    assert sum(eventually(lambda: chances(service, record))["win"]) == pytest.approx(1)
    eventually(lambda: not health.faults())


def test_closing_in_the_middle_of_the_work_is_no_fault(service, background, health):
    service.course("long", long_game())
    eventually(lambda: background.pid)
    service.close()
    background.close()
    eventually(lambda: not service._worker.busy)
    assert health.faults() == {}


def test_a_board_that_never_ends_gets_no_odds_and_holds_nothing_up(service):
    endless = parse_board({"name": "X", "length": 20, "space": [{"at": [5, 6, 7, 8, 9, 10], "go_to": 1}]})
    record = Record(Race("x", endless, 3), "abc", [])
    chances(service, record)
    eventually(lambda: not service._jobs)
    assert chances(service, record) is None
