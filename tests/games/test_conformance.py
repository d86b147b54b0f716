"""What must hold for every game in the registry: rules, layout, lights, sheet, view, bots and texts agree."""

import json
import random
import re
from dataclasses import astuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.base.text import Phrase, languages
from companion.boards.files import built_in_boards, find_rules
from companion.bots import LEVELS, choose, hint
from companion.controls.setup import entries
from companion.games.registry import all_kinds, kind_of, on_offer
from companion.games.screen import board_svg, named_pictures
from companion.lights.ledmap import map_of
from companion.lights.wiring import Wiring
from companion.rules.events import Drawn
from companion.rules.game import Answer, Choice, Roll
from companion.rules.record import Record, parse_record
from companion.server.catalog import board_of, catalog_of
from companion.server.game_state import game_state, last_change
from companion.sheets.board import board_pdf
from tests.art.drawings import pdf_texts
from tests.lights.bench import DARK, Bench
from tests.support import ROOT

OFFERED = {kind.rules.name: kind for kind in on_offer(built_in_boards())}
every_game = pytest.mark.parametrize("name", OFFERED)


@st.composite
def any_rules(draw, name):
    kind = OFFERED[name]
    players = draw(st.integers(2, kind.rules.most_players))

    def values(rule):
        one = st.integers(rule.counts.least, min(rule.counts.most, 60)) if rule.counts else st.booleans()
        return one | st.lists(one, min_size=players, max_size=players) if rule.per_player else one

    options = {rule.name: values(rule) for rule in kind.house_rules}
    return find_rules(name, players, draw(st.fixed_dictionaries({}, optional=options)))


def play(rules, seed):
    chance, position = random.Random(seed), rules.start()
    for _ in range(20_000):
        if position.turn is None:
            return
        action = chance.choice(rules.actions(position))
        after, events = rules.apply(position, action)
        yield position, action, after, events
        position = after
    raise AssertionError("The game did not end.")


def phrases_in(value):
    """Every phrase in some JSON, as a `Phrase` again."""
    if isinstance(value, dict) and value.keys() == {"key", "values"}:
        yield Phrase(value["key"], **{k: next(phrases_in(v), v) for k, v in value["values"].items()})
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from phrases_in(item)


def assert_can_be_said(value):
    phrases = list(phrases_in(value))
    assert phrases
    assert all(phrase.say(language).strip() for phrase in phrases for language in languages())


def test_every_kind_is_on_offer_with_a_menu_picture_and_a_title_of_its_own():
    assert {type(kind) for kind in OFFERED.values()} == set(all_kinds())
    menu = entries(built_in_boards())
    assert len({entry.card for entry in menu}) == len({str(entry.title) for entry in menu}) == len(menu)
    assert_can_be_said(catalog_of(built_in_boards()))


@every_game
@settings(max_examples=20)
@given(st.data(), st.integers(0, 10**6))
def test_a_game_ends_and_its_record_replays_to_the_same_position(name, data, seed):
    rules = data.draw(any_rules(name))
    steps = list(play(rules, seed))
    end = steps[-1][2]
    assert len(set(end.ranking)) == len(end.ranking)
    assert bool(end.ranking) != isinstance(steps[-1][3][-1], Drawn)
    names = [f"P{number}" for number in range(rules.players)]
    saved = json.dumps(Record(rules, names, [step[1] for step in steps]).to_json(built_in_boards()))
    assert parse_record(json.loads(saved), built_in_boards()).position() == end
    for before, action, after, _ in steps:
        without_events = {Roll: rules.roll, Choice: rules.move, Answer: rules.answer}[type(action)]
        assert after == without_events(before, *astuple(action))


@every_game
@settings(max_examples=20)
@given(st.data(), st.integers(0, 10**6))
def test_no_piece_is_lost_and_the_events_account_for_every_step(name, data, seed):
    kind = kind_of(rules := data.draw(any_rules(name)))
    shown = kind.places(rules.start())
    for _, _, after, events in play(rules, seed):
        for player, piece, path in (motion for event in events for motion in kind.beat(event).motions):
            assert shown[player][piece] == path[0]
            assert all(space in kind.layout.spaces for space in path)
            shown[player][piece] = path[-1]
        assert shown == kind.places(after)
        assert rules.describe(after)["pieces"] == [list(team) for team in kind.pieces(after)]
        assert all(0 <= share <= 1 for share in kind.progress(after))
        assert after.turn not in after.ranking


@every_game
@pytest.mark.parametrize("size", [12, 16])
def test_everything_in_the_layout_has_cells_of_its_own_on_the_base(name, size):
    layout = OFFERED[name].layout_on(size)
    assert layout.spaces.keys() == OFFERED[name].layout.spaces.keys()
    assert len(set(layout.lit)) == len(layout.lit)
    assert all(0 <= row < size and 0 <= column < size for row, column in layout.lit)
    assert sorted(space for run in layout.runs for space in run) == sorted(layout.spaces)
    assert {*layout.track, *layout.beside.values(), *(s for way in layout.ways for s in way)} <= {
        *layout.spaces
    }
    assert all(loose.points.keys() == layout.spaces.keys() for loose in layout.loose_maps.values())


@every_game
def test_every_space_and_house_rule_is_explained_in_every_language(name):
    kind = OFFERED[name]
    board = board_of(kind, map_of(Wiring(), kind.rules), "grid", "")
    assert_can_be_said(board)
    assert len({str(kind.label(space)) for space in kind.layout.spaces}) == len(kind.layout.spaces)
    pictures = {kind.picture, *(about["picture"] for about in board["about"].values())}
    assert pictures <= {*named_pictures(), None}
    for rule in kind.house_rules:
        assert_can_be_said([Phrase(f"ui.rule.{rule.name}{end}", count=2).to_json() for end in ("", ".help")])


@pytest.mark.slow
@every_game
def test_the_sheet_and_the_phones_picture_number_the_track(name):
    kind = OFFERED[name]
    printed = set(re.findall(r"\d+", " ".join(pdf_texts(board_pdf(kind.rules)))))
    for shape in kind.layout.shapes:
        numbered = set(re.findall(r">(\d+)</text>", board_svg(kind.rules, "en", shape)))
        assert set(kind.layout.track) <= numbered & printed


@every_game
def test_every_bot_plays_legal_moves_and_the_hint_is_the_strong_bots(name):
    rules, chance = find_rules(name, 2), random.Random(0)
    choices = [before for before, *_ in play(rules, seed=1) if before.legal]
    assert bool(choices) == OFFERED[name].has_choices
    for position in choices:
        assert all(choose(level, rules, position, chance) in position.legal for level in LEVELS)
        move, reason = hint(rules, position, ["Ana", "Bo"])
        assert move == choose("strong", rules, position, chance)
        assert_can_be_said(reason.to_json())


@pytest.mark.slow
@every_game
def test_at_the_table_the_lights_show_each_piece_where_the_phones_do(name, tmp_path):
    bench, chance = Bench(tmp_path, "instant").start(name, 2), random.Random(2)
    while not bench.game.is_over:
        legal = bench.game.position.legal
        if question := bench.game.question:
            bench.table.answer(chance.randrange(len(question.choices)))
            bench.wait()
        else:
            bench.play([chance.choice(legal)] if legal else chance.choice(bench.game.rules.throws))
        state = game_state(bench.game)
        assert_can_be_said([state, last_change(bench.table.snapshot, bench.playback.shown.beats)])
        if numbered := [choice["move"] for choice in state["choices"] if choice["move"] == choice["same_as"]]:
            assert numbered == bench.game.offered_moves
            assert numbered[0] == bench.playback.shown.highlight
        if bench.game.question:  # It covers the board.
            continue
        assert all(bench.space(space) != DARK for team in state["places"] for space in team)
        if not state["choices"] and not bench.game.is_over:
            for player, (own, others) in enumerate((state["places"], state["places"][::-1])):
                assert all(bench.space(space) == bench.color(player) for space in {*own} - {*others})


def test_nothing_outside_the_games_their_rules_and_the_board_files_names_a_game():
    names = {
        *OFFERED,
        *(type(kind.rules).__name__ for kind in OFFERED.values()),
        *(kind.__name__ for kind in all_kinds()),
    }
    modules = {kind.__module__.split(".")[2] for kind in all_kinds()}
    naming = re.compile(rf"\b({'|'.join(names)})\b|(rules|games)\.({'|'.join(modules)})\b")
    allowed = [ROOT / "companion" / package for package in ("games", "rules", "boards")]
    sources = [*(ROOT / "companion").rglob("*.py"), *(ROOT / "web").rglob("*.js")]
    assert len(sources) > 100
    found = [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for path in sources
        if not any(path.is_relative_to(folder) for folder in allowed)
        for line in path.read_text(encoding="utf-8").splitlines()
        if naming.search(line) and not line.lstrip().startswith(">>>")
    ]
    assert found == []
