"""A game that was put away goes on later, with others played in between."""

import pytest

from companion.base.refusals import Missing, NotAllowed, Refusal
from companion.table.actors import Actor
from companion.table.entries import replay
from companion.table.seating import Player
from tests.store.opened import ANA_WINS, Opened, edit, full_disk, rows_in


@pytest.fixture
def opened(tmp_path):
    with Opened(tmp_path) as opened:
        yield opened


def rolls(game):
    return [step.total for step in game.steps()]


def waiting(opened):
    return [game["id"] for game in opened.page()["waiting"]]


def woven(opened):
    """Two games that were each taken up while the other was on the table. The first is there now."""
    first, second = opened.play(5, 6).game.id, opened.play(1).game.id
    for game_id, face in ((first, 3), (second, 2), (first, 1)):
        opened.table.take_up(game_id)
        opened.table.roll(face)
    return first, second


def test_games_go_on_under_their_own_ids_with_all_their_undo_across_a_restart(tmp_path):
    with Opened(tmp_path) as opened:
        first, second = woven(opened)
    with Opened(tmp_path) as opened:
        assert (opened.table.snapshot.game.id, rolls(opened.table.snapshot.game)) == (first, [5, 6, 3, 1])
        assert (waiting(opened), rolls(replay(opened.store.rows(second)))) == ([second], [1, 2])
        assert [(game["id"], game["status"]) for game in opened.games()] == [
            (second, "unfinished"),
            (first, "playing"),
        ]
        assert sum(opened.page()["faces"]) == 6
        assert [rolls(opened.table.undo().game) for _ in range(4)] == [[5, 6, 3], [5, 6], [5], []]


def test_the_last_game_to_be_put_away_comes_first_and_one_with_no_roll_does_not_wait(tmp_path):
    with Opened(tmp_path) as opened:
        opened.play()
        first, second = woven(opened)
        opened.table.abandon()
    with Opened(tmp_path) as opened:
        assert (waiting(opened), opened.table.latest_game().id) == ([first, second], first)


def test_a_win_counts_once_when_the_others_play_on_another_day(opened):
    table = opened.table
    game_id = table.start("stay-at-home", list(map(Player, "ABC")), {"play_on": True}).game.id
    for face in ANA_WINS:
        table.roll(face)
    for _ in range(2):
        table.abandon()
        assert waiting(opened) == [game_id]
        table.take_up(game_id)
        assert opened.page()["leaderboard"][0] == {"name": "A", "games": 1, "wins": 1}


def test_its_people_have_the_names_and_phones_of_today(opened):
    table = opened.table
    with table.seating_plan() as plan:
        plan.sit("old", "Ana", None)
    game_id = opened.play(2).game.id
    table.pause(True)
    table.abandon()
    with table.seating_plan() as plan:
        plan.sit("new", "Ana", None, claim=True)
        plan.rename(plan.people.named("Bo").id, "Bob")
    game = table.take_up(game_id).game
    assert [(seat.name, seat.phone) for seat in game.seats] == [("Ana", "new"), ("Bob", None)]
    assert not game.paused


def test_what_cannot_be_taken_up_leaves_the_table_as_it_is(opened):
    finished, unfinished = opened.play(*ANA_WINS).game.id, opened.play(1).game.id
    before = opened.play(2)
    with pytest.raises(Refusal, match="over"):
        opened.table.take_up(finished)
    with pytest.raises(Missing):
        opened.table.take_up(finished + 1)
    with pytest.raises(NotAllowed):
        opened.table.take_up(unfinished, by=Actor("Cy", phone="c"))
    assert opened.table.take_up(before.game.id) is before


def test_a_game_whose_last_moves_are_not_on_the_disk_yet_is_not_taken_up_without_them(opened):
    game_id = opened.play(1).game.id
    with full_disk():
        opened.table.roll(2)
        opened.table.abandon()
        with pytest.raises(Refusal, match="cannot save"):
            opened.table.take_up(game_id)
    assert rolls(opened.table.take_up(game_id).game) == [1, 2]


def test_deleting_one_game_leaves_the_other_whole(opened, tmp_path):
    first, second = woven(opened)
    opened.table.abandon()
    opened.table.delete(second)
    assert rolls(opened.table.take_up(first).game) == [5, 6, 3, 1]
    opened.table.abandon()
    opened.table.delete(first)
    left = rows_in(tmp_path / "games.sqlite3")
    assert [row for row in left if row.startswith(('INSERT INTO "log"', 'INSERT INTO "breaks"'))] == []


@pytest.mark.parametrize(("damaged", "left"), [('{"roll":6}', [5]), ('{"roll":3}', [5, 6])])
def test_damage_in_one_game_is_cut_out_of_that_game_alone(tmp_path, damaged, left):
    with Opened(tmp_path) as opened:
        first, second = woven(opened)
    edit(tmp_path / "games.sqlite3", f"UPDATE log SET entry = 'x' WHERE instr(entry, '{damaged}')")
    with Opened(tmp_path) as opened:
        assert (opened.table.snapshot.game.id, rolls(opened.table.snapshot.game)) == (first, left)
        opened.table.roll(4)
    with Opened(tmp_path) as opened:
        assert rolls(opened.table.snapshot.game) == [*left, 4]
        assert rolls(opened.table.take_up(second).game) == [1, 2]


@pytest.mark.parametrize(("gone", "stays"), [("Ana", "Bo"), ("Bo", "Ana")])
def test_two_players_who_were_merged_since_can_still_be_told_apart(opened, gone, stays):
    table, game_id = opened.table, opened.play(1).game.id
    table.abandon()
    table.merge(table.people.named(gone).id, table.people.named(stays).id)
    seats = table.take_up(game_id).game.seats
    assert [(seat.name, bool(seat.person)) for seat in seats] == [
        ("Ana", stays == "Ana"),
        ("Bo", stays == "Bo"),
    ]
