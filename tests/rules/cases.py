"""The rule cases: each a record and the position that it must give."""

import json
from pathlib import Path

CASES = [
    json.loads(line)
    for path in sorted(Path(__file__).with_name("rule-cases").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


def case(name, games=("stay-at-home", "safe-point")):
    return next(case for case in CASES if case["case"] == name and case["record"]["game"] in games)
