import pytest

from companion.boards.files import built_in_boards
from companion.rules.record import FIXED_GAMES, parse_record
from tests.rules.cases import CASES


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['record']['game']}: {case['case']}")
def test_rule_case(case):
    record = parse_record(case["record"], built_in_boards())
    assert record.rules.describe(record.position()) == case["expect"]


def test_every_game_have_cases():
    assert {case["record"]["game"] for case in CASES} == {"stay-at-home", *FIXED_GAMES}
