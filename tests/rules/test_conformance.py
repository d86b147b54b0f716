"""What must hold for every game, whatever is rolled and chosen."""

import ast
import json
import random
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

import companion.rules
from companion.boards.files import built_in_boards, find_rules
from companion.games.registry import kind_of
from companion.rules.game import Choice, Roll
from companion.rules.record import Record, parse_record

RACES = st.builds(
    find_rules,
    st.sampled_from(["stay-at-home", "snakes-and-ladders"]),
    st.integers(2, 8),
    st.fixed_dictionaries({"play_on": st.booleans(), "last_roll_wins": st.booleans()}),
)
SAFE_POINTS = st.builds(
    find_rules,
    st.just("safe-point"),
    st.integers(2, 4),
    st.fixed_dictionaries(
        {"six_rolls_again": st.booleans(), "exact_finish": st.booleans(), "quick_start": st.booleans()},
        optional={"zombie_rounds": st.integers(1, 60)},
    ),
)
GAMES = given(RACES | SAFE_POINTS, st.integers(0, 10**6))


def play(rules, seed):
    chance, position = random.Random(seed), rules.start()
    for _ in range(20_000):
        if position.turn is None:
            return
        action = Choice(chance.choice(position.legal)) if position.legal else Roll(chance.randint(1, 6))
        after, events = rules.apply(position, action)
        yield position, action, after, events
        position = after
    raise AssertionError("The game did not end.")


@GAMES
def test_a_game_ends_and_its_record_replays_to_the_same_position(rules, seed):
    steps = list(play(rules, seed))
    end = steps[-1][2]
    assert len(set(end.ranking)) == len(end.ranking) >= 1
    names = [f"P{number}" for number in range(rules.players)]
    saved = json.dumps(Record(rules, names, [step[1] for step in steps]).to_json(built_in_boards()))
    assert parse_record(json.loads(saved), built_in_boards()).position() == end


@GAMES
def test_no_piece_is_lost_and_the_events_account_for_every_step(rules, seed):
    spaces = kind_of(rules).layout.spaces
    shown = kind_of(rules).places(rules.start())
    for _, _, after, events in play(rules, seed):
        for player, piece, path in (motion for event in events for motion in kind_of(rules).motions(event)):
            assert shown[player][piece] == path[0]
            assert all(name in spaces for name in path)
            shown[player][piece] = path[-1]
        assert shown == kind_of(rules).places(after)
        assert after.turn not in after.ranking


@GAMES
def test_playing_without_events_gives_the_same_positions(rules, seed):
    for before, action, after, _ in play(rules, seed):
        quiet = (
            rules.roll(before, action.face) if isinstance(action, Roll) else rules.move(before, action.move)
        )
        assert quiet == after


def test_the_rules_import_nothing_that_reads_a_file_a_clock_or_a_random_number():
    allowed = {"abc", "collections.abc", "dataclasses", "difflib", "functools", "itertools", "math", "typing"}
    allowed |= {"unicodedata", "companion.errors", "companion.fields"}
    package = Path(companion.rules.__file__).parent
    for path in [*package.glob("*.py"), package.parent / "fields.py", package.parent / "errors.py"]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                parent = getattr(node, "module", None)
                for name in (f"{parent}.{alias.name}" if parent else alias.name for alias in node.names):
                    assert {name, parent} & allowed or name.startswith("companion.rules."), f"{path}: {name}"
            assert not (isinstance(node, ast.Name) and node.id in ("open", "print", "input", "__import__"))
