"""The commands that change the game. Any thread may give them."""

import random
import secrets
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from companion.base import fields
from companion.base.listeners import Listeners
from companion.base.refusals import Missing, NotAllowed, Refusal, WrongValue
from companion.base.text import Phrase, board_text
from companion.boards.board_file import built_in_boards
from companion.rules.board import Board
from companion.rules.game import (
    Action,
    Answer,
    Choice,
    Faces,
    Move,
    Position,
    Roll,
    Rules,
    reseated,
    usual_answer,
)
from companion.rules.record import MAX_ACTIONS, make_rules, rules_for
from companion.store.erasing import Erased, Eraser
from companion.store.people import Person, names_color
from companion.store.store import Store
from companion.store.summary import Summary
from companion.table.actors import AT_TABLE, Actor
from companion.table.dates import Calendar
from companion.table.deck import DrawnQuestion
from companion.table.entries import Entry, advance, entry_text, line_up, replay, setup_text
from companion.table.game import DICE, Change, Game, Seat, Snapshot
from companion.table.history import summary_of, with_new_names
from companion.table.people import People
from companion.table.resume import resume
from companion.table.seating import Player, rematch_seats
from companion.table.seating_plan import SeatChange, SeatingPlan
from companion.table.undo import announce_undo, may_undo

_SYSTEM = random.SystemRandom()
_NEWS_KEPT = 8
LEFT_SECONDS = 1800.0


class News(NamedTuple):
    """Something about the people that everyone is told once, such as who has left."""

    id: str
    say: Phrase


def system_die() -> int:
    """A throw from the operating system's randomness."""
    return _SYSTEM.randint(1, 6)


def _people_in(store: Store, game: Game | None) -> People:
    """The stored people. A game begun in version 1 may have players whom nothing else mentions."""
    people = People(store.people()).copy()
    for seat in game.seats if game else ():
        if seat.person and people.get(seat.person) is None:
            nameless = seat.phone is None and names_color(seat.name, seat.color)
            people.put(Person(seat.person, seat.name, seat.color, nameless=nameless))
    store.remember_people(people.changed.values())
    return people


class Table:
    """Each command returns the new snapshot, or raises and changes nothing.

    `seen` is the version that the sender saw; a stale one is refused.

    >>> table = Table(Store(None), die=lambda: 3)
    >>> _ = table.start("stay-at-home", [Player("Ana"), Player("Bo")])
    >>> table.roll().game.position.spaces
    (4, 1)
    """

    def __init__(
        self,
        store: Store,
        *,
        die: Callable[[], int] = system_die,
        boards: Callable[[], Mapping[str, Board]] = built_in_boards,
        calendar: Calendar | None = None,
    ) -> None:
        self._store = store
        self._die = die
        self.boards = boards
        self._lock = threading.RLock()
        self._listeners = Listeners[Snapshot]()
        self.subscribe = self._listeners.add
        """Listeners hear each change once it is stored, in order and under the lock: they must be quick."""
        self._people_listeners = Listeners[()]()
        self.subscribe_to_people = self._people_listeners.add
        """Likewise for `people` and `news`, which can change while the game does not."""
        self._erasing_listeners: list[Callable[[Erased], None]] = []
        self._before_erasing: list[Callable[[Erased], None]] = []
        self.calendar = calendar or Calendar()
        self._began: float | None = None  # By the calendar's stopwatch, if the game began in this run.
        self._played_at: float | None = None  # Likewise, when the pieces last moved.
        game = resume(store)
        self.people = _people_in(store, game)
        self.news: tuple[News, ...] = ()
        self.history_edits = 0
        """Goes up when past games are deleted or show other names, so that pages fetch them again."""
        self._put_away: Game | None = None
        game, version = game and self._with_names(game), store.version
        self.snapshot = Snapshot(version, game, Change(version, "resume", game.last_events() if game else ()))

    def subscribe_to_erasing(self, listener: Callable[[Erased], None]) -> None:
        """For the parts that keep names of their own. They hear of a deleted person outside the lock."""
        self._erasing_listeners.append(listener)

    def before_erasing(self, step: Callable[[Erased], None]) -> None:
        """For work that is long or may fail. If it is cut short, the person is there to be deleted again."""
        self._before_erasing.append(step)

    def latest_game(self) -> Game | None:
        """The game on the table, or else the one that was put away last, without its rolls."""
        with self._lock:
            if not (self.snapshot.game or self._put_away) and (game_id := self._store.past.latest()):
                with suppress(Refusal):
                    self._put_away = line_up(self._store.rows(game_id))
            return self.snapshot.game or self._put_away

    def waiting(self, most: int) -> list[Summary]:
        """The games that can be taken up again, the last to be put away first."""
        found = (each for each in self._store.past.waiting(most) if each.id != self._store.open_game)
        return [with_new_names(self.people, summary) for summary in found]

    @property
    def is_in_use(self) -> bool:
        """Whether a game is going on. One that was left, as last night's was, keeps no guest from playing."""
        game, played_at = self.snapshot.game, self._played_at
        is_recent = played_at is not None and self.calendar.stopwatch() - played_at < LEFT_SECONDS
        return game is not None and not game.is_over and is_recent

    def phones_in_use(self) -> set[str | None]:
        game = self.snapshot.game
        return {each.phone for each in self.people.lobby()} | {
            seat.phone for seat in (game.seats if game else ())
        }

    def is_responsive(self, timeout: float) -> bool:
        if acquired := self._lock.acquire(timeout=timeout):
            self._lock.release()
        return acquired

    def start(
        self,
        game: object,
        players: Sequence[Player],
        options: object = None,
        dice: object = "table",
        *,
        pawns: bool = False,
        without: Collection[str] = (),
        by: Actor = AT_TABLE,
        seen: int | None = None,
    ) -> Snapshot:
        """`without` has the ids of the people who were taken off the list in set-up."""
        rules = make_rules(game, len(players), {} if options is None else options, self.boards())
        dice = fields.one_of(dice, "'dice'", DICE)
        with self._lock:
            plan = self._plan_for_new_game(by, seen)
            return self._start(rules, plan.deal(players, without), dice, pawns, plan)

    def rematch(self, *, by: Actor = AT_TABLE, seen: int | None = None) -> Snapshot:
        """The same game again, for the people who are here now, and on its board as that is now."""
        boards = self.boards()
        with self._lock:
            game = self._game(seen)
            rules, seats = game.rules, rematch_seats(self.people, game)
            if not seats:
                raise Refusal("nobody_here")
            numbers = {seat.person or seat.name: number for number, seat in enumerate(game.seats)}
            former = [numbers.get(seat.person or seat.name) for seat in seats]
            board = rules.board and boards.get(rules.name, rules.board)
            if former != list(range(rules.players)) or board != rules.board:
                rules = rules_for(rules.name, board, len(seats), reseated(rules.options, former))
            plan = self._plan_for_new_game(by, seen)
            dealt = plan.deal([Player(s.name, s.color, s.bot, nameless=s.person is None) for s in seats])
            if board != game.rules.board:
                plan.news.append(Phrase("news.board_changed", title=board_text(rules.title)))
            return self._start(rules, dealt, game.dice, game.pawns, plan)

    def take_up(self, game_id: int, *, by: Actor = AT_TABLE, seen: int | None = None) -> Snapshot:
        """Goes on with a game from the history, and puts away the one on the table."""
        by.require_host()
        with self._lock:
            plan, old = self._plan_for_new_game(by, seen), self.snapshot.game
            if old and old.id == game_id and not old.is_over:
                return self.snapshot
            self._store.require_saved()
            if not (rows := self._store.rows(game_id)):
                raise Missing("no_such_game")
            if (game := replay(rows)).is_over:
                raise Refusal("game_over")
            entry = Entry(seats=plan.deal_again(game), paused=False, pawns="box" if game.pawns else None)
            changed = plan.people.changed.values()
            version = self._store.take_up(rows, entry_text(entry), summary_of(old) if old else None, changed)
            self._began = None
            self._adopt(plan)
            game = self._with_names(advance(game, entry)[0])
            say = Phrase("table.taken_up", who=by.name, title=game.kind.title)
            return self._announce(version, game, Change(version, "resume", game.last_events(), say))

    def roll(
        self, value: int | Faces | None = None, *, by: Actor = AT_TABLE, seen: int | None = None
    ) -> Snapshot:
        """`value` is a real throw. From the table's own electronic die it is taken in any game."""
        with self._lock:
            game = self._game_for_roll(by, seen)
            if value is None and game.dice == "real":
                raise WrongValue("value_needed")
            if value is not None and game.dice != "real" and not by.at_table:
                raise WrongValue("value_refused")
            return self._roll(game, self._throw(game) if value is None else Roll(value))

    def check_roll_is_due(self) -> None:
        """Refuses as `roll` would, unless it is a person's turn to roll."""
        with self._lock:
            self._game_for_roll(AT_TABLE, None)

    def move(self, move: Move, *, by: Actor = AT_TABLE, seen: int | None = None) -> Snapshot:
        with self._lock:
            game = self._game_for_turn(by, seen)
            if not game.position.legal:
                raise Refusal("roll_first", name=game.seats[game.mover].name)
            return self._play(game, [Choice(move)])

    def answer(self, given: int | bool, *, by: Actor = AT_TABLE, seen: int | None = None) -> Snapshot:
        """`given` is the index of a choice, or where there are none, whether the player was right."""
        with self._lock:
            game, question = self._due_question(by, seen)
            if isinstance(given, bool) == bool(question.choices):
                raise WrongValue("choice_needed" if question.choices else "judgement_needed")
            if not isinstance(given, bool):
                index = fields.whole(given, "'choice'", 0, len(question.choices) - 1)
                given = question.choices[index] == question.solution
            return self._play(game, [Answer(given)])

    def reveal(self, *, by: Actor = AT_TABLE, seen: int | None = None) -> Snapshot:
        """Shows everyone the one answer of an open question, so that they can judge."""
        with self._lock:
            game, question = self._due_question(by, seen)
            if not question.can_be_revealed:
                raise Refusal("nothing_to_reveal")
            return self.snapshot if game.revealed else self._change(game, Entry(revealed=True))

    def play_for_bot(self, choose: Callable[[str, Rules[Position], Position], Move], seen: int) -> Snapshot:
        """One step for the bot whose turn it is, with the table's own die."""
        with self._lock:
            game = self._running_game(seen)
            level = game.seats[game.mover].bot
            if level is None or game.waits_for_pawns:
                raise Refusal("stale")
            if game.question:
                return self._play(game, [usual_answer(self._die())])
            if game.position.legal:
                return self._play(game, [Choice(choose(level, game.rules, game.position))])
            return self._roll(game, self._throw(game))

    def moved(self, *, by: Actor = AT_TABLE, seen: int | None = None) -> Snapshot:
        """Says that the real pawns now stand where the lights show them. Anyone may."""
        with self._lock:
            game = self._game(seen)
            return self._change(game, Entry(pawns="moved")) if game.pawn_moves else self.snapshot

    def undo(self, *, by: Actor = AT_TABLE, seen: int | None = None) -> Snapshot:
        with self._lock:
            game = self._game(seen)
            step = game.undo_target()
            if step is None:
                raise Refusal("nothing_to_undo")
            if not may_undo(by, game, step):
                raise NotAllowed("not_your_undo", name=game.seats[step.player].name)
            if game.answers_since(step) and not by.host:
                raise NotAllowed("host_undoes_answers")
            entry = Entry(undo_to=step.length - len(step.actions))
            if game.seats[step.player].bot:
                entry = entry._replace(paused=True)  # Or the bot would play on before anyone could look.
            return self._change(game, entry, announce_undo(game, step, by))

    def pause(self, paused: bool, *, by: Actor = AT_TABLE, seen: int | None = None) -> Snapshot:
        by.require_host()
        with self._lock:
            game = self._game(seen)
            return self.snapshot if game.paused == paused else self._change(game, Entry(paused=paused))

    def abandon(self, *, by: Actor = AT_TABLE, seen: int | None = None) -> Snapshot:
        by.require_host()
        with self._lock:
            version = self._store.put_away(summary_of(game := self._game(seen)))
            self._put_away = replace(game, last=None)
            return self._announce(
                version, None, Change(version, "abandon", (), Phrase("table.put_away", who=by.name))
            )

    @contextmanager
    def seating_plan(self, by: Actor = AT_TABLE, seen: int | None = None) -> Iterator[SeatingPlan]:
        """A copy of the people and their seats to edit. It is stored if the block ends without an error."""
        with self._lock:
            self._check_seen(seen)
            game = self.snapshot.game
            plan = SeatingPlan(self.people, game, by)
            yield plan
            changed = plan.people.changed.values()
            self._adopt(plan)
            if game and tuple(plan.seats) != game.seats:
                self._change(self._with_names(game), Entry(seats=tuple(plan.seats)), people=changed)
            else:
                self._store.remember_people(changed)
                if game and game.new_names != self.people.names():
                    self.snapshot = self.snapshot._replace(game=self._with_names(game))
            self._people_listeners.tell()

    def change_seat(
        self, index: int, changes: SeatChange, *, by: Actor = AT_TABLE, seen: int | None = None
    ) -> Snapshot:
        with self._lock:
            with self.seating_plan(by, seen) as plan:
                plan.change_seat(index, changes)
            return self.snapshot

    def keep_only_phones(self, joined: Collection[str]) -> None:
        """A backup's players may sit at phones that this table does not know. They play on without them."""
        with self.seating_plan() as plan:
            named = {each for seat in plan.seats for each in (seat.phone, seat.helper)}
            for person in plan.people.with_phones():
                named |= {person.phone, person.claimed_by, *person.own_phones}
            for phone in sorted(filter(None, named.difference(joined))):
                plan.forget_phone(phone)

    def merge(self, person_id: str, into_id: str, *, by: Actor = AT_TABLE) -> None:
        """Two who have played in the same game cannot be one person."""
        by.require_host()
        draft = SeatingPlan(self.people, None, by)
        person, into = draft.find(person_id), draft.find(into_id)
        # This reads the whole history, so it is done before the lock is taken.
        have_met = self._store.past.have_met(draft.people.ids_of(person), draft.people.ids_of(into))
        with self.seating_plan(by) as plan:
            person, into = plan.find(person_id), plan.find(into_id)
            if person == into:
                return
            these, those = plan.seats_of(person), plan.seats_of(into)
            if have_met or (these and those and len(these | those) > 1):
                raise Refusal("two_people", name=person.name, other=into.name)
            plan.merge(person, into)

    def erase(self, person_id: str, language: str, *, by: Actor = AT_TABLE) -> None:
        """Deletes a person. In their games, a player who is only a colour takes their place."""
        by.require_host()
        people = self.people
        erased = Erased(people.with_aliases(SeatingPlan(people, None, by).find(person_id)), language)
        for step in self._before_erasing:
            step(erased)
        since = self._store.begin_erasing(eraser := Eraser(erased))  # The long part, so before the lock.
        with self._lock:
            plan, game = SeatingPlan(self.people, self.snapshot.game, by), self.snapshot.game
            person = plan.find(person_id)
            if {each.id for each in self.people.with_aliases(person)} != eraser.ids:  # A merge came between.
                raise Refusal("stale")
            self._store.require_saved()
            if game and game.is_over and plan.seats_of(person):  # Or that colour would be in the rematch.
                game = self.abandon(by=by).game
            self._store.erase(eraser, since)
            self.people, self.news, self._put_away = self.people.without(person), (), None
            self.history_edits += 1
            change = self.snapshot.change._replace(say=None)
            self.snapshot = self.snapshot._replace(change=change)
            if game:
                game = self._with_names(replay(self._store.rows(game.id)))
                self._change(game, Entry(seats=game.seats))
            self._people_listeners.tell()
        with ExitStack() as steps:  # Each is done even if another fails, and the store's last of all.
            steps.callback(self._store.finish_erasing)
            for listener in self._erasing_listeners:
                steps.callback(listener, erased)

    def delete(self, game_id: int, *, by: Actor = AT_TABLE) -> Snapshot:
        by.require_host()
        with self._lock:
            game = self.snapshot.game
            if game and game.id == game_id:
                if not game.is_over:
                    raise Refusal("still_playing")
                self.abandon(by=by)
            if not self._store.delete(game_id):
                raise Missing("no_such_game")
            self._put_away = None
            self.history_edits += 1
            self._people_listeners.tell()
            return self.snapshot

    def _check_seen(self, seen: int | None) -> None:
        if seen is not None and seen != self.snapshot.version:
            raise Refusal("stale")

    def _game(self, seen: int | None) -> Game:
        self._check_seen(seen)
        if self.snapshot.game is None:
            raise Refusal("no_game")
        return self.snapshot.game

    def _running_game(self, seen: int | None) -> Game:
        game = self._game(seen)
        if game.is_over:
            raise Refusal("game_over")
        if game.paused:
            raise Refusal("paused")
        return game

    def _game_for_turn(self, by: Actor, seen: int | None) -> Game:
        game = self._running_game(seen)
        mover = game.seats[game.mover]
        if mover.bot:
            raise Refusal("bots_turn", name=mover.name)
        if not by.may_act_for(mover):
            raise NotAllowed("not_your_turn", name=mover.name)
        return game

    def _game_for_roll(self, by: Actor, seen: int | None) -> Game:
        game = self._game_for_turn(by, seen)
        if game.position.legal:
            raise Refusal("choose_first", name=game.seats[game.mover].name)
        if game.question:
            raise Refusal("answer_first", name=game.seats[game.mover].name)
        return game

    def _due_question(self, by: Actor, seen: int | None) -> tuple[Game, DrawnQuestion]:
        game = self._game_for_turn(by, seen)
        if (question := game.question) is None:
            raise Refusal("no_question")
        return game, question

    def _plan_for_new_game(self, by: Actor, seen: int | None) -> SeatingPlan:
        self._check_seen(seen)
        old = self.snapshot.game
        if self.is_in_use:
            by.require_host()
        return SeatingPlan(self.people, old, by)

    def _start(
        self, rules: Rules[Position], seats: tuple[Seat, ...], dice: str, pawns: bool, plan: SeatingPlan
    ) -> Snapshot:
        self._began, old = self.calendar.stopwatch(), self.snapshot.game
        game = Game(
            self._store.version + 1, rules, seats, dice, self.calendar.date_at(self._began), pawns=pawns
        )
        if rules.has_questions:
            game = replace(game, deck=secrets.token_hex(16))
        self._store.begin(setup_text(game), summary_of(old) if old else None, plan.people.changed.values())
        self._store.health.clear("store:resume")
        self._adopt(plan)
        return self._announce(game.id, self._with_names(game), Change(game.id, "start"))

    def _throw(self, game: Game) -> Roll:
        return Roll([self._die() for _ in range(game.rules.dice)])

    def _roll(self, game: Game, roll: Roll) -> Snapshot:
        # Room is kept for a move, so that every game's record stays one that replay accepts.
        if game.last and game.last.length + 2 > MAX_ACTIONS:
            raise Refusal("too_long", limit=MAX_ACTIONS)
        rolled, _ = game.rules.apply(game.position, roll)
        moves = game.rules.distinct_moves(rolled)
        return self._play(game, [roll, Choice(moves[0])] if len(moves) == 1 else [roll])

    def _play(self, game: Game, actions: Sequence[Action]) -> Snapshot:
        return self._change(game, Entry(play=tuple(actions)))

    def _adopt(self, plan: SeatingPlan) -> None:
        self.history_edits += not self.people.names().items() <= plan.people.names().items()
        self.people = plan.people
        self.news = (*self.news, *(News(secrets.token_hex(4), say) for say in plan.news))[-_NEWS_KEPT:]

    def _with_names(self, game: Game) -> Game:
        return replace(game, new_names=self.people.names())

    def _change(
        self, game: Game, entry: Entry, say: Phrase | None = None, people: Iterable[Person] = ()
    ) -> Snapshot:
        if game.started_at is None and self._began is not None:
            entry = entry._replace(started_at=self.calendar.date_at(self._began))
        game, events = advance(game, entry)
        version = self._store.append(entry_text(entry), people)
        change = self.snapshot.change
        if entry.play:
            change = Change(version, "step", events)
        elif entry.undo_to is not None:
            change = Change(version, "undo", game.last_events(), say)
        return self._announce(version, game, change)

    def _announce(self, version: int, game: Game | None, change: Change) -> Snapshot:
        if change.id != self.snapshot.change.id:
            self._played_at = self.calendar.stopwatch()
        self.snapshot = snapshot = Snapshot(version, game, change)
        self._listeners.tell(snapshot)
        return snapshot
