"""The table, with the commands that start, play and put away a game. Any thread may give them."""

import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from companion.base import fields
from companion.base.refusals import Missing, NotAllowed, Refusal, WrongValue
from companion.base.text import Phrase, board_text
from companion.boards.board_file import built_in_boards
from companion.rules.board import Board
from companion.rules.game import (
    FACES,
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
from companion.store.store import Store
from companion.store.summary import Summary
from companion.table.actors import AT_TABLE, Actor
from companion.table.deck import DrawnQuestion
from companion.table.entries import Entry, advance, entry_text, replay, replay_without_rolls, setup_text
from companion.table.game import DICE, Change, Game, Seat, Snapshot
from companion.table.history import summary_of, waiting_games
from companion.table.people_commands import PeopleCommands
from companion.table.seating import Player, rematch_seats
from companion.table.seating_plan import SeatingPlan
from companion.table.undo import announce_undo, may_undo

LEFT_SECONDS = 1800.0
"""A game in which no piece has moved for so long counts as left."""


def system_die() -> int:
    """A throw from the operating system's randomness."""
    return secrets.choice(FACES)


class Table(PeopleCommands):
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
    ) -> None:
        super().__init__(store)
        self._die = die
        self.boards = boards

    def latest_game(self) -> Game | None:
        """The game on the table, or else the one that was put away last, without its rolls."""
        with self._lock:
            if not (self.snapshot.game or self._last_put_away) and (game_id := self._store.past.latest()):
                with suppress(Refusal):
                    self._last_put_away = replay_without_rolls(self._store.rows(game_id))
            return self.snapshot.game or self._last_put_away

    def waiting(self, most: int) -> list[Summary]:
        return waiting_games(self._store, self.people, most)

    @property
    def is_in_use(self) -> bool:
        """Whether a game is going on. One that was left, as last night's was, keeps no guest from playing."""
        game, played_at = self.snapshot.game, self._played_at
        is_recent = played_at is not None and self.calendar.stopwatch() - played_at < LEFT_SECONDS
        return game is not None and not game.is_over and is_recent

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
            self._set_people(plan.people, plan.news)
            game, _ = advance(game, entry)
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
            return self._put_away(self._game(seen), by)

    def delete(self, game_id: int, *, by: Actor = AT_TABLE) -> Snapshot:
        by.require_host()
        with self._lock:
            game = self.snapshot.game
            if game and game.id == game_id:
                if not game.is_over:
                    raise Refusal("still_playing")
                self._put_away(game, by)
            if not self._store.delete(game_id):
                raise Missing("no_such_game")
            self._last_put_away = None
            self.history_edits += 1
            self._people_listeners.tell()
            return self.snapshot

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
        if self.is_in_use:
            by.require_host()
        return SeatingPlan(self.people, self.snapshot.game, by)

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
        self._set_people(plan.people, plan.news)
        return self._announce(game.id, game, Change(game.id, "start"))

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
