"""What the Goose brings to the table: two dice, pieces that are held, and the draw."""

import json

import pytest

from companion.boards.files import find_rules
from companion.cli import main
from companion.errors import BadInput
from companion.games.registry import kind_of
from companion.lights.colors import WHITE
from companion.lights.signs import PIPS
from companion.rules.game import Roll
from tests.lights.bench import DARK, Bench
from tests.rules.cases import case
from tests.support import running_table

DRAW = [action["roll"] for action in case("a draw", ["goose"])["record"]["actions"]]


def story(*throws):
    """What is said of the last throw."""
    rules = find_rules("goose", 2)
    position = rules.start()
    for throw in throws:
        position, events = rules.apply(position, Roll(throw))
    return [str(kind_of(rules).sentence(["Ana", "Bo"], event)) for event in events]


@pytest.mark.slow
def test_the_odds_for_two_are_the_published_ones(capsys):
    assert main(["odds", "goose", "--players", "2", "--json"]) == 0
    odds = json.loads(capsys.readouterr().out)
    assert odds["exact"]
    assert [round(chance, 10) for chance in odds["win"]] == [0.3936251374, 0.3799853121]
    assert odds["draw"] == pytest.approx(1 - 0.3936251374 - 0.3799853121, abs=2e-10)
    assert round(odds["mean_rolls"], 7) == 29.0650628


def test_a_move_onto_another_piece_is_shown_and_then_taken_back():
    assert story((5, 5), (2, 3)) == [
        "Bo rolls 2 and 3, which makes 5.",
        "Bo walks to 5.",
        "Goose: “Honk, honk! Hold on tight!”",
        "Bo jumps to 10.",
        "Bo cannot stay: somebody is already there.",
        "Bo goes back to 0.",
    ]


def test_everyone_is_told_who_is_held_and_who_is_freed():
    throws = [(6, 3), (1, 3), (4, 1), (6, 5), (5, 3), (2, 3)]
    assert story(*throws[:3])[-1] == "Ana must wait here until someone else comes."
    assert story(*throws[:4])[-1] == "Ana is still waiting for someone to come."
    assert story(*throws[:5])[-1] == "Ana is free again!"
    assert "Bo must wait here until someone else comes." in story(*throws)


@pytest.mark.parametrize(
    ("game", "throw", "cause"),
    [("goose", 4, "two dice"), ("goose", (4, 7), "not 7"), ("stay-at-home", (4, 5), "one die")],
)
def test_a_roll_with_the_wrong_dice_is_refused(game, throw, cause):
    rules = find_rules(game, 2)
    with pytest.raises(BadInput, match=cause):
        rules.apply(rules.start(), Roll(throw))


@pytest.mark.slow
def test_a_drawn_game_is_kept_with_both_dice_and_no_winner(tmp_path):
    with running_table(tmp_path) as table:
        table.client.start("goose", dice="real")
        for value in (45, 4, [4], [1, 2, 3]):
            assert table.client.request("POST", "/api/roll", {"value": value}).status == 400
        for throw in DRAW:
            state = table.client.post("/api/roll", value=throw)
        assert (state["roll"]["faces"], state["last"]["beats"][-1]["kind"]) == (DRAW[-1], "drawn")
    with running_table(tmp_path) as table:
        assert table.client.state()["position"] == case("a draw", ["goose"])["expect"]
        assert [action["roll"] for action in table.client.get("/api/record")["actions"]] == DRAW
        table.client.post("/api/rematch")
        history = table.client.get("/api/history")
        past = table.client.get(f"/api/history/{state['game_id']}")
    assert (past["status"], past["rolls"], sum(history["faces"])) == ("finished", 7, 14)
    assert [(row["games"], row["wins"]) for row in history["leaderboard"]] == [(1, 0), (1, 0)]


def test_the_button_throws_both_dice_and_the_lights_show_each(tmp_path):
    bench = Bench(tmp_path).start("goose")
    bench.faces += (3, 4)
    bench.press()
    bench.wait(0.9)
    assert bench.actions == [{"roll": [3, 4]}]
    layout = bench.game.kind.layout
    for cells, face in ((layout.dice[0], 3), (layout.second_die, 4)):
        assert tuple(pip for pip, color in enumerate(bench.cells(cells)) if color != DARK) == PIPS[face]


def test_two_real_dice_are_counted_one_after_the_other(tmp_path):
    bench = Bench(tmp_path, "instant").start("goose", dice="real")
    for _ in range(3):
        bench.press()
    bench.hold()
    assert (bench.actions, bench.prompt) == ([], "count_second")
    assert bench.cells(bench.game.kind.layout.dice[0]).count(WHITE) == 3
    bench.hold()  # The shortest hold counts to one.
    assert bench.actions == [{"roll": [3, 1]}]


def test_an_electronic_die_is_thrown_twice_and_an_undo_forgets_half_a_roll(tmp_path):
    bench = Bench(tmp_path, "instant").start("goose")
    bench.die_ready = True
    for face in (6, 2, 5):
        bench.controls.throw(face)
        bench.wait()
    assert (bench.actions, bench.prompt) == ([{"roll": [6, 2]}], "throw_second")
    bench.table.undo()
    bench.table.pause(True)
    bench.controls.throw(4)
    bench.wait()
    bench.table.pause(False)
    for face in (1, 3):
        bench.controls.throw(face)
        bench.wait()
    assert bench.actions == [{"roll": [1, 3]}]


def test_a_familys_own_board_called_goose_keeps_its_place_and_its_strip(tmp_path):
    (tmp_path / "boards").mkdir()
    (tmp_path / "boards/goose.toml").write_text('name = "Goose"\nlength = 10\n')
    track = {"leds": 10, "spaces": {str(number + 1): [number] for number in range(10)}}
    (tmp_path / "led-maps.json").write_text(json.dumps({"version": 1, "tracks": {"goose": track}}))
    with running_table(tmp_path) as table:
        assert table.client.get("/api/board?game=my-goose")["spaces"] == track["spaces"]
        assert table.client.get("/api/board?game=goose")["leds"] == 144
