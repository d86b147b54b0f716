"""People sit down, stand up, leave and change their names or phones, and their seats follow them."""

from collections.abc import Sequence
from typing import TypedDict

from companion.base import fields
from companion.base.palette import COLORS
from companion.base.refusals import Missing, NotAllowed, Refusal
from companion.base.text import Phrase
from companion.store.people import Person, told_apart
from companion.table.actors import Actor
from companion.table.game import Game, Seat
from companion.table.people import People
from companion.table.seating import STAND_IN, Player, color_taken, colors_for, next_up


class SeatChange(TypedDict, total=False):
    """Checked values for a seat. A `name` gives the seat to the person who is called that."""

    name: str
    color: str
    bot: str | None
    phone: str | None


class Company:
    """A draft of the people and the seats, for one command. The table keeps it unless it is refused.

    `news` is what everyone is then told.
    """

    def __init__(self, people: People, game: Game | None, by: Actor) -> None:
        self.people = people.copy()
        self.seats = list(game.seats) if game else []
        self.news: list[Phrase] = []
        self._is_playing = game is not None and not game.is_over
        self._by = by

    def find(self, person_id: str) -> Person:
        if person := self.people.get(person_id):
            return person
        raise Missing("no_such_person")

    def sit(self, phone: str, name: str, color: str | None, *, claim: bool = False) -> None:
        """Sits down for the next game. `claim` says "that is me" of someone who is here already."""
        person = self.people.called(name)
        if self._phones_of(person) - {phone}:
            if not claim:
                raise Refusal("name_taken", name=person.name)
            if self._by.host:
                self._move(person, phone)
            else:
                self.people.put(person._replace(claimed_by=phone))
            return
        others = [each.color for each in self.people.lobby() if each.id != person.id]
        if person.phone is None and len(others) >= len(COLORS):
            raise Refusal("lobby_full", limit=len(COLORS))
        if color and color in others:
            raise color_taken(color)
        if person.phone is None:
            playing = [seat.color for seat in next_up(self.people, self.seats) if seat.person != person.id]
            color = color or min((person.color, *COLORS), key=lambda each: (each in others, each in playing))
            is_late = self._is_playing and self._seat_of(person) is None
            self._tell("sat_late" if is_late else "sat", name=name)
        self._adopt(self._sit_at(person._replace(name=name), phone, color), phone)

    def take_seat(self, phone: str, index: int, name: str, color: str | None) -> None:
        """Sits down in a free seat of the game. A host may also take its own seat from another phone."""
        seat, person = self._seat(index), self.people.called(name)
        if not (self._by.host and seat.person == person.id):
            if seat.phone not in (None, phone):
                raise Refusal("not_your_seat", name=seat.name)
            if self._phones_of(person) - {phone}:
                raise Refusal("name_taken", name=person.name)
        self.change_seat(index, SeatChange(name=name, color=color or seat.color, bot=None, phone=phone))
        self._adopt(self.find(person.id), phone)

    def answer_claim(self, person_id: str, *, agree: bool) -> None:
        """A host or the person's phone decides. The phone that asked may only give up."""
        person = self.find(person_id)
        if person.claimed_by is None:
            return
        if agree or self._by.phone != person.claimed_by:
            self._check_speaks_for(person)
        if agree:
            self._move(person, person.claimed_by)
        else:
            self.people.put(person._replace(claimed_by=None))
            self._tell("stays", name=person.name)

    def stand(self, name: str) -> None:
        """Leaves the next game. A seat in this one is played to its end."""
        person = self.people.named(name)
        if person is None or person.phone is None:
            raise Missing("not_sitting", name=name)
        self._check_speaks_for(person)
        self._send_away(person)
        self._tell("stood", name=person.name)

    def change_seat(self, index: int, changes: SeatChange) -> None:
        old = self._seat(index)
        new = old._replace(**changes)
        if not (self._by.host or self._by.may_act_for(old) or (old.phone is None and self._by.holds(new))):
            raise NotAllowed("not_your_seat", name=old.name)
        if new.color != old.color and any(other.color == new.color for other in self.seats):
            raise color_taken(new.color)
        if "name" in changes or not (new.bot or new.person):
            person = self.people.called(new.name)
            if self._seat_of(person) not in (None, index):
                raise Refusal("name_playing", name=person.name)
            new = new._replace(person=person.id)
        if sitter := self.people.get(new.person):
            self._check_speaks_for(sitter)
        if new.phone is None and not self._by.host:
            new = new._replace(helper=self._by.phone)
        self.seats[index] = new
        if new != old:
            self._follow_seat(old, new, by_name="name" in changes)

    def phone_left(self, phone: str, name: str | None, heir: str | None) -> None:
        """Bots play on for a phone that leaves. If a host has removed it, its seats are only freed.

        `heir` is the guest who now rolls for the players with no phone, if no host is left to do so.
        """
        has_left = self._by.phone == phone
        if name:
            self._tell("left" if has_left else "removed", name=name)
        for person in self.people.with_phones():
            own = tuple(each for each in person.own_phones if each != phone)
            claimed_by = None if person.claimed_by == phone else person.claimed_by
            self.people.put(person := person._replace(own_phones=own, claimed_by=claimed_by))
            if person.phone == phone:
                self._send_away(person)
        for index, seat in enumerate(self.seats):
            if seat.phone == phone:
                seat = seat._replace(phone=None)
                if has_left and self._is_playing and not seat.bot:
                    seat = seat._replace(bot=STAND_IN)
                    self._tell("bot_plays", name=seat.name)
            if seat.helper in (None, phone):
                seat = seat._replace(helper=None if seat.phone else heir)
            self.seats[index] = seat

    def rename(self, person_id: str, name: str) -> None:
        person = self.find(person_id)
        self._check_speaks_for(person)
        if self.people.named(name) not in (None, person):
            raise Refusal("name_in_use", name=name)
        if name != person.name:
            self.people.put(person._replace(name=name))
            self._relabel(person, person.id, name)

    def merge(self, person: Person, into: Person) -> None:
        """Makes two people one, with the name of the second."""
        here = person if person.phone or self._seat_of(person) is not None else into
        own_phones = (*into.own_phones, *person.own_phones)
        self.people.merge(person, into)
        self.people.put(
            here._replace(id=into.id, name=into.name, own_phones=own_phones, phone=here.phone or into.phone)
        )
        self._relabel(person, into.id, into.name)

    def deal(self, players: Sequence[Player]) -> tuple[Seat, ...]:
        """The seats of a new game. Whoever has sat down brings their phone, and their colour if they can."""
        names = told_apart([player.name for player in players if not player.bot])
        for player, name in zip((each for each in players if not each.bot), names, strict=True):
            self._correct(player.person, name, names)
        players = [player if player.bot else player._replace(name=names.pop(0)) for player in players]
        people = [None if player.bot else self.people.called(player.name) for player in players]
        liked = [person.color if person and person.phone else None for person in people]
        colors, seats = colors_for([player.color for player in players], liked), []
        helpers = {seat.person: seat.helper for seat in self.seats}
        for player, person, color in zip(players, people, colors, strict=True):
            seat = Seat(player.name, color, player.bot)
            if person:
                helper = helpers.get(person.id) if self._by.host else self._by.phone
                seat = seat._replace(person=person.id, phone=person.phone)
                seat = seat if person.phone else seat._replace(helper=helper)
                self.people.put(person._replace(color=color, away=False))
                if person.phone and color != person.color:
                    self._tell("new_color", name=seat.name, color=Phrase(f"color.{color}"))
            seats.append(seat)
        for person in self.people.lobby():
            if all(seat.person != person.id for seat in seats):
                self._tell("left_out", name=person.name)
        return tuple(seats)

    def _correct(self, person_id: str | None, name: str, playing: Sequence[str]) -> None:
        """A name was corrected in set-up. If someone has that name already, the phone was theirs."""
        person, meant = self.people.get(person_id), self.people.named(name)
        if person is None or name in (person.name, *(s.name for s in self.seats if s.person == person.id)):
            return
        if meant in (None, person):
            self.rename(person.id, name)
        elif meant and person.phone and not meant.phone and person not in map(self.people.named, playing):
            self._check_speaks_for(person)
            self._send_away(person)
            self._adopt(self._sit_at(meant, person.phone, person.color), person.phone)

    def _follow_seat(self, old: Seat, new: Seat, *, by_name: bool) -> None:
        """Has the next game seat people as this one now does."""
        if old.person != new.person and (before := self.people.get(old.person)) and before.phone == old.phone:
            self._send_away(before)
        if (person := self.people.get(new.person)) is None:
            return
        is_shared = any(each.phone == new.phone for each in self.people.lobby())
        if new.bot:
            self._send_away(person)
            self._tell("bot_plays", name=new.name)
        elif person.away and is_shared and new.phone != old.phone and not by_name:
            self._tell("played_for", name=new.name)  # Someone else finishes the game for one who has gone.
        else:
            self._sit_at(person, new.phone, new.color)
            if old.bot or old.person != new.person or (new.phone and not old.phone):
                self._tell("plays", name=new.name)
            elif new.phone != old.phone:
                self._tell("moved" if new.phone else "no_phone", name=new.name)

    def _move(self, person: Person, phone: str) -> None:
        """The person carries on at this phone, in this game and the next."""
        if (index := self._seat_of(person)) is not None:
            seat = self.seats[index]
            self.seats[index] = seat._replace(phone=phone, bot=None if self._is_playing else seat.bot)
        self._adopt(self._sit_at(person, phone, None), phone)
        self._tell("moved", name=person.name)

    def _sit_at(self, person: Person, phone: str | None, color: str | None) -> Person:
        last_place = max((each.place for each in self.people.lobby()), default=0)
        place = person.place if person.phone else last_place + 1
        claimed_by = person.claimed_by if phone == person.phone else None
        return self.people.put(
            person._replace(
                phone=phone, color=color or person.color, place=place, away=False, claimed_by=claimed_by
            )
        )

    def _send_away(self, person: Person) -> None:
        self.people.put(person._replace(phone=None, away=True))

    def _adopt(self, person: Person, phone: str) -> None:
        """A phone goes by the name of the first who sat down at it, for as long as they sit there."""
        owner = self.people.owner_of(phone)
        if owner and owner.phone == phone:
            return
        if owner:
            self.people.put(owner._replace(own_phones=tuple(set(owner.own_phones) - {phone})))
        self.people.put(person._replace(own_phones=(*person.own_phones, phone)))

    def _relabel(self, person: Person, person_id: str, name: str) -> None:
        if (index := self._seat_of(person)) is not None:
            self.seats[index] = self.seats[index]._replace(person=person_id, name=name)
        self._tell("renamed", old=person.name, name=name)

    def _check_speaks_for(self, person: Person) -> None:
        phones = self._phones_of(person)
        if phones and self._by.phone not in phones and not self._by.host:
            raise NotAllowed("not_your_seat", name=person.name)

    def _phones_of(self, person: Person) -> set[str]:
        """The phones that play for the person, in this game or the next."""
        in_game = [seat.phone for seat in self.seats if seat.person == person.id and self._is_playing]
        return {phone for phone in (person.phone, *in_game) if phone}

    def _seat(self, index: int) -> Seat:
        if not self.seats:
            raise Refusal("no_game")
        return self.seats[fields.whole(index, "The seat", 0, len(self.seats) - 1)]

    def _seat_of(self, person: Person) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.person == person.id), None)

    def _tell(self, key: str, **values: str | Phrase) -> None:
        self.news.append(Phrase(f"news.{key}", **values))
