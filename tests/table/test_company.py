"""People arrive, leave, change names and change phones, in any order."""

import random
from contextlib import suppress

import pytest

from companion.base.refusals import Refusal
from companion.store.people import name_key
from companion.store.store import Store
from companion.table.actors import Actor
from companion.table.seating import Player, next_up
from companion.table.table import Table

NAMES = ("Ana", "ana", "Bo", "Cy", "Di", "Ed", "Flo")
HAPPENINGS = (
    *("arrive", "sit", "sit", "take_seat", "agree", "stand", "leave", "let_a_bot_play", "hand_over"),
    *("rename", "merge", "set_up", "rematch", "restart"),
)


class Evening:
    """Keeps its own note of which phones are in the room and who has gone home, to hold the table to."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.store = Store(None)
        self.table = Table(self.store)
        self.phones, self.gone, self.arrivals = [], set(), 0
        self.arrive()

    @property
    def seats(self):
        game = self.table.snapshot.game
        return game.seats if game else ()

    def pick(self, things):
        if not (things := list(things)):
            raise Refusal("nobody_here")
        return self.chance.choice(things)

    def arrive(self):
        self.arrivals += 1
        self.phones.append(Actor("", host=self.chance.random() < 0.3, phone=f"phone-{self.arrivals}"))

    def sit(self):
        by, name = self.pick(self.phones), self.pick(NAMES)
        with self.table.company(by) as company:
            company.sit(by.phone, name, None, claim=self.chance.random() < 0.5)
        if (person := self.table.people.named(name)).phone == by.phone:
            self.gone.discard(person.id)

    def take_seat(self):
        by, name = self.pick(self.phones), self.pick(NAMES)
        with self.table.company(by) as company:
            company.take_seat(by.phone, self.pick(range(len(self.seats))), name, None)
        self.gone.discard(self.table.people.named(name).id)

    def agree(self):
        person = self.pick(each for each in self.table.people if each.claimed_by)
        with self.table.company(self.pick(self.phones)) as company:
            company.answer_claim(person.id, agree=True)
        self.gone.discard(person.id)

    def stand(self):
        person = self.pick(self.table.people.lobby())
        with self.table.company(self.pick(self.phones)) as company:
            company.stand(person.name)
        self.gone.add(person.id)

    def leave(self):
        leaver = self.pick(self.phones[1:] and self.phones)
        self.phones.remove(leaver)
        by = self.pick([leaver, *(each for each in self.phones if each.host)])
        self.gone |= {each.id for each in self.table.people.lobby() if each.phone == leaver.phone}
        held = [n for n, seat in enumerate(self.seats) if seat.phone == leaver.phone]
        heir = None if any(each.host for each in self.phones) else self.phones[0].phone
        with self.table.company(by) as company:
            company.phone_left(leaver.phone, None, heir)
        assert by is not leaver or all(self.seats[n].bot for n in held)

    def let_a_bot_play(self):
        index = self.pick(n for n, seat in enumerate(self.seats) if not seat.bot)
        self.table.change_seat(index, {"bot": "friendly"}, by=self.pick(self.phones))
        self.gone.add(self.seats[index].person)

    def hand_over(self):
        index = self.pick(n for n, seat in enumerate(self.seats) if seat.person not in self.gone)
        phone = self.pick([None, *(each.phone for each in self.phones)])
        self.table.change_seat(index, {"phone": phone, "bot": None}, by=self.pick(self.phones))
        self.gone.discard(self.seats[index].person)

    def rename(self):
        with self.table.company(self.pick(self.phones)) as company:
            company.rename(self.pick(self.table.people).id, self.pick(NAMES))

    def merge(self):
        person, into = self.pick(self.table.people), self.pick(self.table.people)
        self.table.merge(person.id, into.id, by=self.pick(self.phones))
        if not {person.id, into.id} <= self.gone:
            self.gone.discard(into.id)

    def set_up(self):
        typed = self.pick(NAMES)
        line = next_up(self.table.people, self.seats, 6)
        players = [Player(seat.name, seat.color, seat.bot, seat.person) for seat in line]
        self.deal(
            lambda by: self.table.start("stay-at-home", [*players, Player(typed), Player("Tom")], by=by)
        )
        self.gone -= {seat.person for seat in self.seats[-2:]}
        assert not self.gone & {seat.person for seat in self.seats}

    def rematch(self):
        self.deal(lambda by: self.table.rematch(by=by))
        playing = {seat.person for seat in self.seats}
        assert not playing & self.gone
        assert len(self.seats) == 8 or playing >= {each.id for each in self.table.people.lobby()}

    def deal(self, start):
        by = self.pick(self.phones)
        if not by.host and self.seats:  # A guest can start a game only when none is going on.
            self.table.abandon()
        start(by)

    def restart(self):
        before = list(self.table.people), self.seats
        self.table = Table(self.store)
        assert (list(self.table.people), self.seats) == before

    def check(self):
        people, present = self.table.people, {each.phone for each in self.phones}
        for seat in self.seats:
            assert seat.bot or any(each.may_act_for(seat) for each in self.phones), seat
            assert seat.bot or name_key(people.get(seat.person).name) == name_key(seat.name)
        assert {each.phone for each in people.lobby()} <= present
        seated = [seat.person for seat in self.seats if seat.person]
        for unique in (seated, [seat.color for seat in self.seats], [name_key(each.name) for each in people]):
            assert len(set(unique)) == len(unique)


@pytest.mark.parametrize("seed", range(20))
def test_somebody_present_can_always_roll_and_nobody_is_dealt_in_who_has_gone(seed):
    evening = Evening(seed)
    for _ in range(200):
        with suppress(Refusal):
            getattr(evening, evening.pick(HAPPENINGS))()
        evening.check()
