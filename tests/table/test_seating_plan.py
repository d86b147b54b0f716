"""People arrive, play, swap seats, leave, change names and change phones, in any order."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from companion.base.refusals import Refusal
from companion.boards.files import built_in_boards
from companion.store.people import name_key
from companion.store.store import Store
from companion.table.actors import Actor
from companion.table.history import history_page, summary_of
from companion.table.seating import Player, next_up
from companion.table.table import Table

NAMES = ("Ana", "ana", "Bo", "Cy", "Di", "Ed", "Flo")
HAPPENINGS = (
    *("arrive", "sit", "sit", "agree", "stand", "leave", "let_a_bot_play", "hand_over", "take_back", "undo"),
    *("take_seat", "take_seat", "take_seat", "take_over", "swap_out", "play", "play", "play", "play"),
    *("rename", "merge", "set_up", "rematch", "restart", "name_a_player", "step_in", "take_up", "erase"),
)
DASH = {"dash": replace(built_in_boards()["stay-at-home"], length=9, spaces={})}


class Evening:
    """Keeps its own notes, to hold the table to.

    They say which `phones` are in the room and who has `gone` home. For each game, `playing` has the id of
    whoever is in each seat, and `earned` that of whoever played when the seat got its result.
    """

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.store = Store(None)
        self.open()
        self.phones, self.gone, self.arrivals = [], set(), 0
        self.playing, self.earned = {}, {}
        self.arrive()

    def open(self):
        self.table = Table(self.store, boards=lambda: DASH, die=lambda: self.chance.randint(1, 6))

    @property
    def game(self):
        return self.pick(filter(None, [self.table.snapshot.game]))

    @property
    def seats(self):
        game = self.table.snapshot.game
        return game.seats if game else ()

    def pick(self, things):
        if not (things := list(things)):
            raise Refusal("nobody_here")
        return self.chance.choice(things)

    def today(self, person_id):
        person = self.table.people.get(person_id)
        return person and person.id

    def now_plays(self, index, name):
        person = self.table.people.named(name).id
        self.playing[self.game.id][index] = person
        self.gone.discard(person)

    def arrive(self):
        self.arrivals += 1
        self.phones.append(Actor("", host=self.chance.random() < 0.3, phone=f"phone-{self.arrivals}"))

    def sit(self):
        by, name = self.pick(self.phones), self.pick(NAMES)
        with self.table.seating_plan(by) as plan:
            plan.sit(by.phone, name, None, claim=self.chance.random() < 0.5)
        if (person := self.table.people.named(name)).phone == by.phone:
            self.gone.discard(person.id)

    def take_seat(self):
        by, name, index = self.pick(self.phones), self.pick(NAMES), self.pick(range(len(self.seats)))
        with self.table.seating_plan(by) as plan:
            plan.take_seat(by.phone, index, name, None)
        assert by.host or not self.game.is_over, "a guest took a seat in a finished game"
        self.now_plays(index, name)

    def name_a_player(self):
        name, index = self.pick(NAMES), self.pick(range(len(self.seats)))
        self.table.change_seat(index, {"name": name}, by=self.pick(self.phones))
        self.now_plays(index, name)

    def take_over(self):
        """A latecomer sits down, and then takes a free seat without saying who they are."""
        index = self.pick(n for n, seat in enumerate(self.seats) if seat.phone is None)
        self.arrive()
        by, name = self.phones[-1], f"Zoe {self.arrivals}"
        with self.table.seating_plan(by) as plan:
            plan.sit(by.phone, name, None)
        self.table.change_seat(index, {"bot": None, "phone": by.phone}, by=by)
        self.now_plays(index, name)

    def swap_out(self):
        """A host seats someone else in place of a player, who then finishes the game for another."""
        by, first = (
            self.pick(each for each in self.phones if each.host),
            self.pick(each for each in self.seats if each.person),
        )
        for index, name in (
            (self.seats.index(first), self.pick(NAMES)),
            (self.pick(range(len(self.seats))), first.name),
        ):
            self.table.change_seat(index, {"name": name, "bot": None}, by=by)
            self.now_plays(index, name)

    def take_back(self):
        index = self.pick(n for n, seat in enumerate(self.seats) if seat.bot and seat.phone and seat.person)
        self.table.change_seat(index, {"bot": None}, by=self.pick(self.phones))
        self.gone.discard(self.seats[index].person)

    def let_a_bot_play(self):
        index = self.pick(n for n, seat in enumerate(self.seats) if not seat.bot)
        self.table.change_seat(index, {"bot": "friendly"}, by=self.pick(self.phones))

    def hand_over(self):
        index = self.pick(n for n, seat in enumerate(self.seats) if not seat.bot)
        by = self.pick(self.phones)
        phone = self.pick([None, *(each.phone for each in self.phones if each != by)])
        self.table.change_seat(index, {"phone": phone}, by=by)
        self.gone.discard(self.seats[index].person)

    def play(self):
        self.table.pause(False)
        for _ in range(self.chance.randint(1, 12)):
            game = self.game
            if not game.is_over and game.seats[game.mover].bot:
                self.table.play_for_bot(None, self.table.snapshot.version)
            else:
                self.table.roll()
            self.note_results()

    def undo(self):
        self.table.undo(by=self.pick(self.phones))
        self.note_results()

    def note_results(self):
        game = self.game
        settled = range(len(game.seats)) if game.is_over else game.position.ranking
        now = [None if seat.bot else who for seat, who in zip(game.seats, self.playing[game.id], strict=True)]
        self.earned[game.id] = {index: self.earned[game.id].get(index, now[index]) for index in settled}

    def agree(self):
        person = self.pick(each for each in self.table.people if each.claimed_by)
        with self.table.seating_plan(self.pick(self.phones)) as plan:
            plan.answer_claim(person.id, agree=True)
        self.gone.discard(person.id)

    def stand(self):
        person = self.pick(self.table.people.lobby())
        with self.table.seating_plan(self.pick(self.phones)) as plan:
            plan.stand(person.name)
        self.gone.add(person.id)

    def step_in(self):
        person = self.pick(self.table.people)
        with self.table.seating_plan(self.pick(self.phones)) as plan:
            plan.step_in(person.id)
        self.gone.discard(person.id)

    def leave(self):
        leaver = self.pick(self.phones[1:] and self.phones)
        self.phones.remove(leaver)
        by = self.pick([leaver, *(each for each in self.phones if each.host)])
        self.gone |= {each.id for each in self.table.people.lobby() if each.phone == leaver.phone}
        held = [n for n, seat in enumerate(self.seats) if seat.phone == leaver.phone]
        heir = None if any(each.host for each in self.phones) else self.phones[0].phone
        with self.table.seating_plan(by) as plan:
            plan.phone_left(leaver.phone, None, heir)
        assert by is not leaver or all(self.seats[n].bot or n in self.earned[self.game.id] for n in held)

    def rename(self):
        with self.table.seating_plan(self.pick(self.phones)) as plan:
            plan.rename(self.pick(self.table.people).id, self.pick(NAMES))

    def merge(self):
        person, into = self.pick(self.table.people), self.pick(self.table.people)
        self.table.merge(person.id, into.id, by=self.pick(self.phones))
        if not {person.id, into.id} <= self.gone:
            self.gone.discard(into.id)

    def erase(self):
        person = self.pick(self.table.people)
        ids = self.table.people.ids_of(person)
        self.table.erase(person.id, "en", by=self.pick(self.phones))
        self.gone -= set(ids)
        for game_id, playing in self.playing.items():
            playing[:] = [None if who in ids else who for who in playing]
            self.earned[game_id] = {n: None if who in ids else who for n, who in self.earned[game_id].items()}

    def set_up(self):
        line = next_up(self.table.people, self.table.snapshot.game, 5)
        players = [Player(s.name, s.color, s.bot, s.person, nameless=not s.person) for s in line]
        players += [Player("Beep", bot="random")] * (self.chance.random() < 0.3)
        players += [Player(self.pick(NAMES)), Player("Tom")]
        self.deal(lambda by: self.table.start("dash", players, {"play_on": True}, by=by))
        self.gone -= {seat.person for seat in self.seats[-2:]}
        assert not self.gone & {seat.person for seat in self.seats}

    def rematch(self):
        self.deal(lambda by: self.table.rematch(by=by))
        playing = {seat.person for seat in self.seats}
        assert not playing & self.gone
        assert len(self.seats) == 8 or playing >= {each.id for each in self.table.people.lobby()}
        assert all(seat.bot for seat in self.seats if seat.name == "Beep")

    def deal(self, start):
        by = self.pick(self.phones)
        if not by.host and self.seats and not self.game.is_over:  # Only a host can cut a game short.
            self.table.abandon()
        game = start(by).game
        self.playing[game.id], self.earned[game.id] = [seat.person for seat in game.seats], {}

    def take_up(self):
        by = self.pick(each for each in self.phones if each.host)
        game = self.table.take_up(self.pick(self.playing), by=by).game
        playing, seen = self.playing[game.id], {None}
        for index in sorted(range(len(playing)), key=lambda n: n not in game.position.ranking):
            who = self.today(playing[index])
            playing[index] = None if who in seen else who  # Two who were merged meanwhile have one seat.
            seen.add(who)
        self.gone -= {seat.person for seat in game.seats if not seat.bot}

    def restart(self):
        before = sorted(self.table.people), self.seats
        self.open()
        assert (sorted(self.table.people), self.seats) == before

    def check(self):
        people, present = self.table.people, {each.phone for each in self.phones}
        for seat in self.seats:
            assert seat.bot or any(each.may_act_for(seat) for each in self.phones), seat
            assert not seat.person or name_key(people.get(seat.person).name) == name_key(seat.name)
        assert {each.phone for each in people.lobby()} <= present
        seated, names = [s.person for s in self.seats if s.person], [name_key(each.name) for each in people]
        lobby_colors = [each.color for each in people.lobby()]
        for unique in (seated, names, [seat.color for seat in self.seats], lobby_colors):
            assert len(set(unique)) == len(unique), unique
        if self.seats:
            self.check_results(summary_of(self.game))

    def check_results(self, summary):
        credited = [None if each["bot"] else self.today(each["person"]) for each in summary.players]
        counted = list(filter(None, credited))
        assert len(set(counted)) == len(counted) or summary.status != "finished", "two results in one game"
        for index, who in self.earned[summary.id].items():
            assert credited[index] == self.today(who), "a result went to the wrong person"

    def check_history(self):
        for summary in self.store.past.summaries(None, 1000):
            self.check_results(summary)
        games = [summary_of(self.game)] if self.seats else []
        winners = [
            self.today(self.earned[each.id][each.ranking[0]])
            for each in (*games, *self.store.past.summaries(None, 1000))
            if each.ranking
        ]
        page = history_page(self.store, self.table.people, self.table.snapshot.game, None)
        wins = {self.table.people.named(line["name"]).id: line["wins"] for line in page["leaderboard"]}
        assert {who: count for who, count in wins.items() if count} == {
            who: winners.count(who) for who in filter(None, winners)
        }


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_someone_can_always_roll_and_each_result_goes_once_to_whoever_played(seed):
    evening = Evening(seed)
    for _ in range(300):
        with suppress(Refusal):
            getattr(evening, evening.pick(HAPPENINGS))()
        evening.check()
    evening.check_history()
