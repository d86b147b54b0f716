import random
from dataclasses import replace

import pytest

from companion.base.refusals import Refusal
from companion.boards.files import built_in_boards
from companion.errors import BadInput, IllegalAction
from companion.rules.game import Choice, Roll
from companion.server.app import status_of
from companion.store import database
from companion.store.store import Store
from companion.table import table as table_module
from companion.table.actors import Actor
from companion.table.game import Score
from companion.table.seating import Player
from companion.table.table import Table, system_die

TWO = [Player("Ana"), Player("Bo")]
HOST = Actor("Host", host=True)


def actions(table):
    return list(table.snapshot.game.record().actions)


def rolls(table, *faces):
    for face in faces:
        table.roll(face)


def refusal(table, command):
    before = table.snapshot
    with pytest.raises(Refusal) as caught:
        command()
    assert table.snapshot is before
    return status_of(caught.value), caught.value.phrase.key.removeprefix("refusal.")


def test_the_built_in_die_draws_every_face_from_the_operating_system(monkeypatch):
    drawn, source = [], random.Random(1)
    monkeypatch.setattr(random, "_urandom", lambda count: drawn.append(count) or source.randbytes(count))
    assert {system_die() for _ in range(200)} == {1, 2, 3, 4, 5, 6}
    assert len(drawn) >= 200


def test_a_change_is_on_disk_before_anyone_hears_of_it(table, tmp_path):
    heard = []

    def look(snapshot):
        other = Store(tmp_path)
        heard.append(Table(other).snapshot.game.position == snapshot.game.position)
        other.close()

    table.subscribe(look)
    table.start("stay-at-home", TWO)
    rolls(table, 2, 3)
    assert heard == [True, True, True]


def test_a_failing_listener_does_not_keep_the_change_from_the_others(table, caplog):
    heard = []
    table.subscribe(lambda _: 1 / 0)
    table.subscribe(heard.append)
    assert [table.start("stay-at-home", TWO)] == heard
    assert "ZeroDivisionError" in caplog.text


def test_a_forced_move_is_played_and_a_real_choice_waits(table):
    table.start("safe-point", TWO)
    rolls(table, 6, 1, 6)
    assert actions(table) == [Roll(6), Choice(0), Roll(1), Roll(6)]
    assert table.snapshot.game.position.legal == (0, 1, 2, 3)
    assert refusal(table, table.roll) == (409, "choose_first")
    with pytest.raises(IllegalAction):
        table.move("wait")


def test_undo_takes_back_a_choice_then_its_roll_and_so_on_to_the_start(table):
    table.start("safe-point", TWO)
    rolls(table, 6, 1, 6)
    table.move(2)
    lengths, versions = [], [table.snapshot.version]
    for _ in range(4):
        versions.append(table.undo().version)
        lengths.append(len(actions(table)))
    assert lengths == [4, 3, 2, 0]
    assert versions == sorted(set(versions))
    assert refusal(table, table.undo) == (409, "nothing_to_undo")


def test_a_restart_comes_back_between_a_roll_and_its_choice(table, store, tmp_path):
    table.start("safe-point", TWO, {"quick_start": True})
    rolls(table, 2, 2, 3)
    table.undo()
    table.roll(6)
    store.close()
    again = Table(Store(tmp_path))
    assert again.snapshot.version == table.snapshot.version
    assert again.snapshot.game.position == table.snapshot.game.position
    assert again.snapshot.game.position.legal
    assert again.undo().game.position.legal == ()


def test_a_stored_game_keeps_its_board_when_the_file_changes(store, tmp_path):
    board = replace(built_in_boards()["stay-at-home"], name="Mine", spaces={})
    table = Table(store, boards=lambda: {"mine": board})
    table.start("mine", TWO)
    table.roll(4)
    store.close()
    game = Table(Store(tmp_path), boards=dict).snapshot.game
    assert (game.rules.board, game.position.spaces) == (board, (5, 1))


def test_captures_and_missed_turns_are_counted_and_uncounted(table):
    table.start("stay-at-home", TWO)
    rolls(table, 4, 5, 1, 2)
    assert table.snapshot.game.scores == (Score(rolls=3, missed=1), Score(rolls=1))
    table.start("safe-point", TWO, {"quick_start": True})
    rolls(table, 5, 1, 5, 1, 5, 1, 5, 1, 4, 1, 3)
    assert table.snapshot.game.scores == (Score(6, captures=1), Score(5, captured=1))
    assert table.undo().game.scores == (Score(5), Score(5))


def test_a_stale_version_is_refused(table):
    seen = table.start("stay-at-home", TWO).version
    table.roll(seen=seen)
    assert refusal(table, lambda: table.roll(seen=seen)) == (409, "stale")


def test_only_a_real_die_gives_its_value(table):
    table.start("stay-at-home", TWO)
    assert refusal(table, lambda: table.roll(6, by=HOST)) == (400, "value_refused")
    table.start("stay-at-home", TWO, dice="real")
    assert refusal(table, lambda: table.roll(by=HOST)) == (400, "value_needed")
    with pytest.raises(BadInput):
        table.roll(7, by=HOST)
    assert table.roll(2, by=HOST).game.position.spaces == (3, 1)


def test_nobody_plays_while_paused_or_after_the_end(table):
    table.start("stay-at-home", TWO)
    table.pause(True)
    assert refusal(table, table.roll) == (409, "paused")
    table.pause(False)
    rolls(table, 5, 6, 3, 1, 4)
    assert table.snapshot.game.position.ranking == (0,)
    assert refusal(table, table.roll) == (409, "game_over")
    assert table.rematch().game.position.spaces == (1, 1)


def test_a_phone_acts_only_for_its_own_seat(store):
    table = Table(store)
    with table.seating_plan() as plan:
        plan.sit("a", "ana", "green")
        plan.sit("c", "Cy", "red")
    ana, other = Actor("Ana", phone="a"), Actor("Cy", phone="c")
    seats = table.start("stay-at-home", TWO).game.seats
    assert [seat[:4] for seat in seats] == [("Ana", "green", None, "a"), ("Bo", "red", None, None)]
    assert refusal(table, lambda: table.roll(by=HOST)) == (403, "not_your_turn")
    table.roll(1)
    assert refusal(table, lambda: table.roll(by=ana)) == (403, "not_your_turn")
    assert refusal(table, lambda: table.undo(by=other)) == (403, "not_your_undo")
    assert refusal(table, lambda: table.rematch(by=ana)) == (403, "hosts_only")
    assert refusal(table, lambda: table.change_seat(0, {"phone": "c"}, by=other)) == (403, "not_your_seat")
    assert str(table.undo(by=ana).change.say) == "Ana took back their roll of 1."
    assert table.change_seat(1, {"phone": "c"}, by=other).game.seats[1].phone == "c"


def test_two_players_cannot_share_a_colour(table):
    twins = [Player("Ana", "blue"), Player("Bo", "blue")]
    assert refusal(table, lambda: table.start("stay-at-home", twins)) == (409, "color_taken")
    seats = table.start(
        "stay-at-home", [Player(str(n), "red" if n == 7 else None) for n in range(8)]
    ).game.seats
    assert len({seat.color for seat in seats}) == 8


def test_a_game_never_outgrows_what_a_record_may_hold(table, monkeypatch):
    monkeypatch.setattr(table_module, "MAX_ACTIONS", 4)
    table.start("stay-at-home", TWO)
    rolls(table, 1, 1, 1)
    assert refusal(table, table.roll) == (409, "too_long")


@pytest.mark.parametrize("command", ["start", "seat"])
def test_people_and_their_seats_are_saved_in_one_commit(table, monkeypatch, command):
    table.start("stay-at-home", TWO)
    commits, commit = [], database.commit
    monkeypatch.setattr(database, "commit", lambda *given: commits.append(commit(*given)))
    if command == "start":
        table.start("stay-at-home", [Player("Cy"), Player("Di")])
    else:
        table.change_seat(0, {"name": "Cy"})
    assert (len(commits), table.people.named("Cy").id) == (1, table.snapshot.game.seats[0].person)


def test_someone_who_comes_back_sits_at_their_newest_phone_even_after_handing_one_on(table):
    with table.seating_plan() as plan:
        for phone in "abcdefgh":
            plan.sit(phone, "Ana", None, claim=True)
        plan.sit("a", "Bo", None)
        plan.stand("Ana")
        plan.step_in(plan.people.named("Ana").id)
    ana = table.people.named("Ana")
    assert (ana.phone, ana.own_phones) == ("h", tuple("bcdefgh"))
