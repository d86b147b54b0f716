"""Button, die, phones, undo, new games and restarts in any order: the state equals its record's replay."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from companion.base.health import Health
from companion.base.refusals import Refusal
from companion.base.settings import Settings
from companion.boards.files import built_in_boards
from companion.controls.controls import Controls
from companion.games.registry import kind_of
from companion.lights.ledmap import LedMaps
from companion.lights.stage import Stage
from companion.rules.game import Choice, Roll
from companion.rules.record import parse_record
from companion.store.store import Store
from companion.table.access.phones import Phones
from companion.table.actors import Actor
from companion.table.playback import Playback
from companion.table.preferences import Preferences
from companion.table.seating import Player
from companion.table.table import Table
from tests.support import Clock, LoadedDie

PHONE = Actor("Phone", host=True, phone="phone")
FACES = st.sampled_from([1, 2, 3, 4, 5, 6, 6, 6])
GAMES = st.sampled_from([("stay-at-home", {}), ("safe-point", {"quick_start": True}), ("safe-point", {})])


class Evening(RuleBasedStateMachine):
    """`steps` is the model: the actions that each undo takes back. It is kept without asking the table."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.clock, self.die, self.version = Clock(), LoadedDie(), 0
        self.open()

    def open(self):
        data, health = Path(self.folder.name), Health()
        self.store = Store(data, health)
        self.table = Table(self.store, die=self.die)
        preferences = Preferences(Settings(data=data, pace="instant"), self.store)
        playback = Playback(self.table, preferences, self.clock)
        Stage(playback, LedMaps(data, health), health)
        self.controls = Controls(
            self.table,
            playback,
            preferences,
            Phones(self.store, self.table),
            health,
            die_ready=bool,
            power_off=None,
            clock=self.clock,
        )

    def teardown(self):
        self.store.close()
        self.folder.cleanup()

    def replayed(self):
        actions = [action for step in self.steps for action in step]
        record = parse_record(self.setup | {"actions": []}, built_in_boards())
        return record.rules, type(record)(record.rules, record.players, actions).position()

    def roll_is_due(self):
        position = self.replayed()[1]
        return position.turn is not None and not position.legal

    def must_choose(self):
        return bool(self.replayed()[1].legal)

    def expect_roll(self, face):
        rules, position = self.replayed()
        moves = rules.distinct_moves(rules.roll(position, (face,)))
        self.steps.append([Roll(face), Choice(moves[0])] if len(moves) == 1 else [Roll(face)])

    def press(self, seconds):
        for down in (True, False):
            self.controls.roll_button(down)
            self.controls.step()
            self.clock.now += seconds
            self.controls.step()

    @initialize(game=GAMES, players=st.integers(2, 4))
    def first_game(self, game, players):
        self.new_game(game, players)

    @precondition(lambda self: len(self.steps) > 8)
    @rule(game=GAMES, players=st.integers(2, 4))
    def new_game(self, game, players):
        names = list("ABCD"[:players])
        self.table.start(game[0], [Player(name) for name in names], game[1], by=PHONE)
        self.setup, self.steps = {"game": game[0], "players": names, "options": game[1]}, []

    @precondition(roll_is_due)
    @rule(face=FACES, seconds=st.sampled_from([0.05, 2.0]))
    def roll_by_button(self, face, seconds):
        self.die.load(face)
        self.press(seconds)
        self.expect_roll(face)

    @precondition(must_choose)
    @rule()
    def choose_by_button(self):
        rules, position = self.replayed()
        self.press(0.05)
        self.press(0.8)
        self.steps.append([Choice(kind_of(rules).offered_moves(position)[1])])

    @rule(face=FACES)
    def throw_the_die(self, face):
        self.controls.throw(face)
        self.controls.step()
        if self.roll_is_due():
            self.expect_roll(face)

    @rule(face=FACES, stale=st.booleans())
    def roll_by_phone(self, face, stale):
        self.die.faces = [face]
        try:
            self.table.roll(by=PHONE, seen=self.version - stale)
        except Refusal:
            self.die.faces = []
        if self.roll_is_due() and not stale:
            self.expect_roll(face)

    @precondition(must_choose)
    @rule(data=st.data())
    def choose_by_phone(self, data):
        move = data.draw(st.sampled_from(self.replayed()[1].legal))
        self.table.move(move, by=PHONE)
        self.steps.append([Choice(move)])

    @precondition(lambda self: self.steps)
    @rule()
    def undo(self):
        self.table.undo(by=PHONE)
        self.steps.pop()

    @rule()
    def restart(self):
        self.store.close()
        self.open()

    @invariant()
    def the_state_is_the_replay_of_its_record(self):
        version, game, _ = self.table.snapshot
        record = parse_record(game.record().to_json(built_in_boards()), built_in_boards())
        assert record.actions == [action for step in self.steps for action in step]
        assert record.position() == game.position == self.replayed()[1]
        assert version >= self.version
        self.version = version


TestEvening = pytest.mark.slow(Evening.TestCase)
TestEvening.settings = settings(max_examples=30, stateful_step_count=60)
