"""Who sits where: every way in which people sit down, leave, swap seats, or change their names or phones.

    with table.seating_plan(by=zoe) as plan:
        plan.change_seat(1, {"name": "Zoe"})    # Zoe takes Leo's place.

Two promises hold throughout. A result goes to the person who is named on the seat, and nobody gets two
results in one game.
"""

from collections.abc import Collection, Sequence
from typing import TypedDict

from companion.base import fields
from companion.base.palette import COLORS
from companion.base.refusals import Missing, NotAllowed, Refusal
from companion.base.text import Phrase
from companion.store.people import Person, names_color, told_apart
from companion.table.actors import Actor
from companion.table.game import Game, Seat
from companion.table.people import People
from companion.table.seating import STAND_IN, Player, color_taken, colors_for, next_up, usual_phone


class SeatChange(TypedDict, total=False):
    """An answer to "Who plays this seat?": a person's `name` or a `bot` level, and on which `phone`."""

    name: str
    color: str
    bot: str | None
    phone: str | None


def _disowning(person: Person, phone: str) -> Person:
    """The others keep their order, since someone who comes back sits at their newest phone."""
    return person._replace(own_phones=tuple(each for each in person.own_phones if each != phone))


class SeatingPlan:
    """A copy of the people and the seats, which one command edits. If it is refused, the copy is dropped.

    `news` collects the sentences that everyone is shown once the table has stored the copy.
    """

    def __init__(self, people: People, game: Game | None, by: Actor) -> None:
        self.people = people.copy()
        self.seats = list(game.seats) if game else []
        self.news: list[Phrase] = []
        self._game = game
        self._is_playing = game is not None and not game.is_over
        self._by = by

    # The next game

    def sit(self, phone: str, name: str, color: str | None, *, claim: bool = False) -> None:
        """Sits down for the next game. `claim` says "that is me" of someone who is at another phone."""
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
        self._check_room_for(person)
        if color and color in others:
            raise color_taken(color)
        if person.phone is None:
            playing = [seat.color for seat in next_up(self.people, self._game) if seat.person != person.id]
            color = color or min((person.color, *COLORS), key=lambda each: (each in others, each in playing))
            is_late = self._is_playing and self._seat_of(person) is None
            self._tell("sat_late" if is_late else "sat", name=name)
        self._name_phone_after(self._sit_at(person._replace(name=name), phone, color), phone)

    def stand(self, name: str) -> None:
        person = self.people.named(name)
        if person is None or person.phone is None:
            raise Missing("not_sitting", name=name)
        self.step_out(person.id)

    def step_out(self, person_id: str) -> None:
        """Leaves the next game. A seat in this one is played to its end."""
        person = self.people.find(person_id)
        self._check_speaks_for(person)
        if not person.away:
            self._send_away(person)
            self._tell("stood", name=person.name)

    def step_in(self, person_id: str) -> None:
        """Is in the next game after all, at the phone that they had."""
        person = self.people.find(person_id)
        if phone := usual_phone(person, self.seats):
            self._check_speaks_for(person._replace(phone=phone))
            self._check_room_for(person)
        if person.away or phone != person.phone:
            self._sit_at(person, phone, None)
            self._tell("stepped_in", name=person.name)

    def deal(self, players: Sequence[Player], without: Collection[str] = ()) -> tuple[Seat, ...]:
        """The seats of a new game. Whoever has sat down brings their phone, and their colour if they can.

        `without` has the ids of those who were taken off the list in set-up. They stand up.
        """
        players = self._with_distinct_names(players)
        known = [None if each.bot or each.nameless else self.people.named(each.name) for each in players]
        liked = [person.color if person and person.phone else None for person in known]
        colors = colors_for([player.color for player in players], liked)
        seats = []
        for player, person, color in zip(players, known, colors, strict=True):
            is_new = person is None or person.nameless
            looks_nameless = player.nameless is None and is_new and names_color(player.name, color)
            seat = Seat(player.name, color, player.bot)
            if not (player.bot or player.nameless or looks_nameless):
                seat = seat._replace(person=self.people.called(player.name).id)
            seats.append(self._dealt(seat))
        playing = {seat.person for seat in seats}
        for person in self.people.lobby():
            if person.id in without and person.id not in playing and self._speaks_for(person):
                self.step_out(person.id)
            elif person.id not in playing:
                self._tell("left_out", name=person.name)
        self._keep_colors_apart(playing)
        return tuple(seats)

    def deal_again(self, game: Game) -> tuple[Seat, ...]:
        """The seats of a game that was put away, with the names and phones that its people have today."""
        seats, playing = list(game.seats), dict[str | None, str]()

        def right_to_keep(index: int) -> tuple[bool, bool]:
            person = self.people.get(game.seats[index].person)
            return index in game.position.ranking, person is not None and person.name == game.names[index]

        # Two of its players may have been merged since. That person keeps the seat that has a result, or else
        # the one with their name. The other seat keeps the other name, so that the two can be told apart.
        for index in sorted(range(len(seats)), key=right_to_keep, reverse=True):
            seat, person = seats[index]._replace(phone=None), self.people.get(seats[index].person)
            if person is None or person.id in playing:
                name = playing[person.id] if person and person.name == seat.name else seat.name
                seats[index] = seat._replace(name=name, person=None, helper=None)
                continue
            playing[person.id] = seat.name
            seat = seat._replace(name=person.name, person=person.id)
            seats[index] = seat._replace(helper=None) if seat.bot and person.away else self._dealt(seat)
        self._keep_colors_apart(playing)
        return tuple(seats)

    def _with_distinct_names(self, players: Sequence[Player]) -> list[Player]:
        """Numbers a second "Mum", and corrects the names that were changed in set-up."""
        humans = [index for index, player in enumerate(players) if not player.bot]
        humans.sort(key=lambda index: bool(players[index].nameless))
        names, result = told_apart([players[index].name for index in humans]), list(players)
        for index, name in zip(humans, names, strict=True):
            self._correct(players[index].person, name, names)
            result[index] = players[index]._replace(name=name)
        return result

    def _correct(self, person_id: str | None, name: str, playing: Sequence[str]) -> None:
        """A player's name was changed in set-up. "Anna" to "Ana" renames her, unless there is an Ana already.

        Then it was Ana who had sat down under the wrong name, so she takes Anna's place at that phone.
        """
        person, meant = self.people.get(person_id), self.people.named(name)
        if person is None or name in (person.name, *(s.name for s in self.seats if s.person == person.id)):
            return
        if meant in (None, person):
            self.rename(person.id, name)
        elif meant and person.phone and not meant.phone and person not in map(self.people.named, playing):
            self._check_speaks_for(person)
            self._send_away(person)
            self._name_phone_after(self._sit_at(meant, person.phone, person.color), person.phone)

    def _dealt(self, seat: Seat) -> Seat:
        """The seat with its person's phone. With no phone, a guest who starts the game rolls for it."""
        helpers = {each.person or each.name: each.helper for each in self.seats}
        helper = helpers.get(seat.person or seat.name) if self._by.host else self._by.phone
        person = self.people.get(seat.person)
        if person is None:
            return seat if seat.bot else seat._replace(helper=helper)
        comes_back = person.away and len(self.people.lobby()) < len(COLORS)
        phone = usual_phone(person, self.seats) if comes_back else person.phone
        if person.phone and seat.color != person.color:
            self._tell("new_color", name=seat.name, color=Phrase(f"color.{seat.color}"))
        self.people.put(self._sitting(person, phone, seat.color))
        return seat._replace(phone=phone, helper=None if phone else helper)

    # The game on the table

    def change_seat(self, index: int, changes: SeatChange) -> None:
        """Says who plays a seat from now on. A bot only stands in, so the seat stays its person's."""
        old = self._seat(index)
        if self._has_result(index) and not self._by.host:
            raise NotAllowed("seat_finished", name=old.name)
        new = self._named(old, changes) if "name" in changes else self._unnamed(old, changes)
        if not (self._by.host or self._by.may_act_for(old) or (old.phone is None and self._by.holds(new))):
            raise NotAllowed("not_your_seat", name=old.name)
        if new.color != old.color and any(other.color == new.color for other in self.seats):
            raise color_taken(new.color)
        if person := self.people.get(new.person):
            if person.id != old.person and self.seats_of(person) - {index}:
                raise Refusal("name_playing", name=person.name)
            self._check_speaks_for(person)
        if new.phone is None and not self._by.host:
            new = new._replace(helper=self._by.phone)
        self.seats[index] = new
        if new != old:
            self._follow_seat(old, new)

    def take_seat(self, phone: str, index: int, name: str, color: str | None) -> None:
        """Sits down in a free seat of the game. A host may also take its own seat from another phone."""
        seat, person = self._seat(index), self.people.called(name)
        if not (self._by.host and seat.person == person.id):
            if seat.phone not in (None, phone):
                raise Refusal("not_your_seat", name=seat.name)
            if self._phones_of(person) - {phone}:
                raise Refusal("name_taken", name=person.name)
        self.change_seat(index, SeatChange(name=name, color=color or seat.color, phone=phone))
        self._name_phone_after(self.people.find(person.id), phone)

    def seats_of(self, person: Person) -> set[int]:
        """The seats that the person has now, or whose result they earned before someone else sat there."""
        credited = self._game.credited_seats() if self._game else ()
        earned = [(index, seat) for index, seat in enumerate(credited) if self._has_result(index)]
        seats = [*enumerate(self.seats), *earned]
        return {index for index, seat in seats if self.people.get(seat.person) == person}

    def _named(self, old: Seat, changes: SeatChange) -> Seat:
        """The seat with the person who is named. Unless a phone is given, they play where they sit."""
        person = self.people.called(changes["name"])
        phone = (old.phone if old.person == person.id else None) or person.phone
        phone = phone or (None if self._by.host else self._by.phone)
        return old._replace(bot=None, phone=phone, person=person.id)._replace(**changes)

    def _unnamed(self, old: Seat, changes: SeatChange) -> Seat:
        """The seat when only a bot or a phone is given.

        A phone that takes a seat over does so for whoever is waiting at it. If nobody is, and the seat's
        own person has gone, the result is nobody's.
        """
        new, person = old._replace(**changes), self.people.get(old.person)
        takes_over = old.bot or (new.phone != old.phone and self._by.holds(new))
        if new.bot or not takes_over:
            return new
        is_deserted = bool(old.bot) and old.phone is None and (person is None or person.away)
        phone = self._by.phone if is_deserted and "phone" not in changes else new.phone
        if person and phone and phone in (old.phone, person.phone, *person.own_phones):
            return new._replace(phone=phone)
        for waiting in self.people.lobby():
            if waiting.phone == phone and not self.seats_of(waiting):
                return new._replace(name=waiting.name, person=waiting.id, phone=phone)
        return new._replace(person=None) if is_deserted else new

    def _follow_seat(self, old: Seat, new: Seat) -> None:
        """Makes the next game follow a change of seat, and tells everyone."""
        before, person = self.people.get(old.person), self.people.get(new.person)
        if before and before != person and before.phone in (None, old.phone):
            self._send_away(before)
        if new.bot:
            if not old.bot:
                self._tell("bot_plays", name=new.name)
        elif person is None:
            if old.bot:
                self._tell("played_for", name=new.name)
        else:
            if new.phone:
                self._check_room_for(person)
            self._sit_at(person, new.phone, new.color)
            if before != person:
                self._tell("replaces", name=new.name, old=old.name)
            elif old.bot or (new.phone and not old.phone):
                self._tell("plays", name=new.name)
            elif new.phone != old.phone:
                self._tell("moved" if new.phone else "no_phone", name=new.name)

    # Phones

    def answer_claim(self, person_id: str, *, agree: bool) -> None:
        """A host or the person's phone decides. The phone that asked may only give up."""
        person = self.people.find(person_id)
        if person.claimed_by is None:
            return
        if agree or self._by.phone != person.claimed_by:
            self._check_speaks_for(person)
        if agree:
            self._move(person, person.claimed_by)
        else:
            self.people.put(person._replace(claimed_by=None))
            self._tell("stays", name=person.name)

    def phone_left(self, phone: str, name: str | None, heir: str | None) -> None:
        """Bots play on for a phone that leaves. If a host has removed it, its seats are only freed.

        `heir` is the guest who now rolls for the players with no phone, if no host is left to do so.
        """
        has_left, owner = self._by.phone == phone, self.people.owner_of(phone)
        if name and not (owner and self._phones_of(owner) - {phone}):
            self._tell("left" if has_left else "removed", name=name)
        for person in self.people.lobby():
            if person.phone == phone:
                self._send_away(person)
        for index, seat in enumerate(self.seats):
            if seat.phone == phone and has_left and not (seat.bot or self._has_result(index)):
                self.seats[index] = seat._replace(bot=STAND_IN)
                self._tell("bot_plays", name=seat.name)
        self.forget_phone(phone, heir)

    def forget_phone(self, phone: str, heir: str | None = None) -> None:
        """Whoever played on this phone stays at the table, and now plays without one."""

        def other(each: str | None) -> str | None:
            return None if each == phone else each

        for person in self.people.with_phones():
            person = person._replace(phone=other(person.phone), claimed_by=other(person.claimed_by))
            self.people.put(_disowning(person, phone))
        for index, seat in enumerate(self.seats):
            helper = other(seat.helper) or (None if other(seat.phone) else heir)
            self.seats[index] = seat._replace(phone=other(seat.phone), helper=helper)

    def _move(self, person: Person, phone: str) -> None:
        """The person carries on at this phone, in this game and the next."""
        self._check_room_for(person)
        if (index := self._seat_of(person)) is not None:
            seat = self.seats[index]
            self.seats[index] = seat._replace(phone=phone, bot=None if self._is_playing else seat.bot)
        self._name_phone_after(self._sit_at(person, phone, None), phone)
        self._tell("moved", name=person.name)

    def _name_phone_after(self, person: Person, phone: str) -> None:
        """A phone goes by the name of the first who sat down at it, for as long as they sit there."""
        owner = self.people.owner_of(phone)
        if owner and owner.phone == phone:
            return
        if owner:
            self.people.put(_disowning(owner, phone))
        self.people.put(person._replace(own_phones=(*person.own_phones, phone)))

    def _phones_of(self, person: Person) -> set[str]:
        """The phones that play for the person, in this game or the next."""
        in_game = [seat.phone for seat in self.seats if seat.person == person.id and self._is_playing]
        return {phone for phone in (person.phone, *in_game) if phone}

    # Names

    def rename(self, person_id: str, name: str) -> None:
        person = self.people.find(person_id)
        self._check_speaks_for(person)
        if self.people.named(name) not in (None, person):
            raise Refusal("name_in_use", name=name)
        if name != person.name:
            self._relabel(person, self.people.put(person._replace(name=name, nameless=False)))

    def say_as(self, person_id: str, sounds_like: str | None) -> None:
        """Keeps how the person's name is to be said."""
        person = self.people.find(person_id)
        self._check_speaks_for(person)
        self.people.put(person._replace(sounds_like=sounds_like))

    def merge(self, person_id: str, into_id: str, *, have_met: bool) -> None:
        """Makes two people one, with the name of the second. Two who have played in one game cannot be."""
        person, into = self.people.find(person_id), self.people.find(into_id)
        if person == into:
            return
        these, those = self.seats_of(person), self.seats_of(into)
        if have_met or (these and those and len(these | those) > 1):
            raise Refusal("two_people", name=person.name, other=into.name)
        here = person if person.phone or self._seat_of(person) is not None else into
        merged = into._replace(
            color=here.color,
            own_phones=(*into.own_phones, *person.own_phones),
            phone=here.phone or into.phone,
            place=here.place,
            away=here.away and not into.phone,
            claimed_by=here.claimed_by,
        )
        for alias in self.people.with_aliases(person):
            self.people.put(Person(alias.id, alias.name, merged_into=into.id))
        self._relabel(person, self.people.put(merged))
        self._keep_colors_apart(())

    def _relabel(self, old: Person, new: Person) -> None:
        if (index := self._seat_of(old)) is not None:
            self.seats[index] = self.seats[index]._replace(person=new.id, name=new.name)
        self._tell("renamed", old=old.name, name=new.name)

    # Steps that all of the above share

    def _sitting(self, person: Person, phone: str | None, color: str | None) -> Person:
        """The person as they are once they sit there. A newcomer goes to the end of the line."""
        last_place = max((each.place for each in self.people.lobby()), default=0)
        return person._replace(
            phone=phone,
            color=color or person.color,
            place=last_place + 1 if phone and not person.phone else person.place,
            away=False,
            claimed_by=person.claimed_by if phone == person.phone else None,
        )

    def _sit_at(self, person: Person, phone: str | None, color: str | None) -> Person:
        person = self.people.put(self._sitting(person, phone, color))
        self._keep_colors_apart({person.id})
        return person

    def _send_away(self, person: Person) -> None:
        self.people.put(person._replace(phone=None, away=True))

    def _keep_colors_apart(self, first: Collection[str | None]) -> None:
        """If two who have sat down share a colour, one gets another. Those in `first` keep theirs."""
        taken, on_board = set(), {seat.color for seat in self.seats}
        for person in sorted(self.people.lobby(), key=lambda each: each.id not in first):
            free = [each for each in COLORS if all(other.color != each for other in self.people.lobby())]
            if person.color in taken and free:
                person = self.people.put(person._replace(color=min(free, key=lambda each: each in on_board)))
                self._tell("new_color", name=person.name, color=Phrase(f"color.{person.color}"))
            taken.add(person.color)

    def _check_room_for(self, person: Person) -> None:
        if person.phone is None and len(self.people.lobby()) >= len(COLORS):
            raise Refusal("lobby_full", limit=len(COLORS))

    def _speaks_for(self, person: Person) -> bool:
        """A guest speaks for those who sit at its phone, and for those who have none."""
        phones = self._phones_of(person)
        return self._by.host or not phones or self._by.phone in phones

    def _check_speaks_for(self, person: Person) -> None:
        if not self._speaks_for(person):
            raise NotAllowed("not_your_seat", name=person.name)

    def _has_result(self, index: int) -> bool:
        return self._game is not None and (self._game.is_over or index in self._game.position.ranking)

    def _seat(self, index: int) -> Seat:
        if not self.seats:
            raise Refusal("no_game")
        return self.seats[fields.whole(index, "The seat", 0, len(self.seats) - 1)]

    def _seat_of(self, person: Person) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.person == person.id), None)

    def _tell(self, key: str, **values: str | Phrase) -> None:
        self.news.append(Phrase(f"news.{key}", **values))
