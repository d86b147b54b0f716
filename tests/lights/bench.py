"""A table with its lights and buttons, on a clock that only the test moves."""

from collections import deque

from companion.base.health import Health
from companion.base.palette import COLORS
from companion.base.settings import Settings
from companion.boards.files import built_in_boards
from companion.controls.controls import Controls
from companion.controls.setup import entries
from companion.games.registry import kind_of
from companion.lights.colors import dimmed, rgb
from companion.lights.ledmap import LedMaps
from companion.lights.pieces import WAITING
from companion.lights.stage import Stage
from companion.lights.wiring import Grid, Track
from companion.rules.board import parse_board
from companion.rules.game import Answer
from companion.rules.record import make_rules
from companion.server.cues import cue_of, needs_cue
from companion.store.store import Store
from companion.table.access.phones import Phones
from companion.table.playback import Playback
from companion.table.preferences import Preferences
from companion.table.seating import Player
from companion.table.table import Table

DARK = (0, 0, 0)
BASES = ("panel", "grid", "track")
FULL_BOARD = parse_board({"name": "Full", "length": 144, "space": [{"at": 5, "go_to": 100}]})
BOARDS = {**built_in_boards(), "full": FULL_BOARD}
MENU_LENGTH = len(entries(BOARDS))


class Bench:
    def __init__(self, folder, pace="normal", *, language="en", can_power_off=True, real_time=False):
        self.now = 1000.0
        self.folder = folder
        self.faces = deque()
        self.boards = dict(BOARDS)
        self.die_ready = False
        self.powered_off = 0
        self.frames, self.cues = [], []
        self.health = Health()
        self.store = store = Store(None)
        clock = {} if real_time else {"clock": lambda: self.now}
        self.table = Table(store, die=self._die, boards=lambda: self.boards)
        self.preferences = Preferences(Settings(data=folder, pace=pace, language=language), store)
        self.phones = Phones(store, self.table, **clock)
        self.maps = LedMaps(folder, self.health)
        self.playback = Playback(self.table, self.preferences, **clock)
        self.stage = Stage(self.playback, self.maps, self.health)
        self.stage.on_frame(lambda frame: self.frames.append((self.now, frame)))
        self._shown = self.playback.shown
        self.playback.subscribe(self._note_cue)
        self.controls = Controls(
            self.table,
            self.playback,
            self.preferences,
            self.phones,
            self.health,
            die_ready=lambda: self.die_ready,
            power_off=self.power_off if can_power_off else None,
            **clock,
        )

    @property
    def cue(self):
        return cue_of(self.playback.shown, self.playback.clock())

    def _note_cue(self, shown):
        old, self._shown = self._shown, shown
        if needs_cue(old, shown):
            self.cues.append(self.cue)

    def _die(self):
        return self.faces.popleft() if self.faces else 1

    def power_off(self):
        self.powered_off += 1

    def wait(self, seconds=0.0):
        """Runs both threads' steps as they ask to be run, and gives how many times that was."""
        end, steps = self.now + seconds, 0
        while True:
            pauses = [pause for pause in (self.controls.step(), self.stage.step()) if pause is not None]
            steps += 1
            if self.now >= end and 0 not in pauses:
                return steps
            self.now = min([end, *(self.now + pause + 1e-7 for pause in pauses)])

    def finish(self):
        self.wait(self.playback.seconds_left() + 0.001)

    def players(self, count, bots=()):
        return [Player(f"P{n}", bot="random" if n in bots else None) for n in range(count)]

    def start(self, game="stay-at-home", players=2, options=None, dice="table", bots=()):
        self.table.start(game, self.players(players, bots), options, dice)
        self.wait()
        return self

    def play(self, *actions):
        """Plays these faces, answers, and moves (each in a list). The last one's animation is left to run."""
        for action in actions:
            if isinstance(action, list):
                self.table.move(action[0])
            elif isinstance(action, Answer):
                choices, solution = self.game.question[1:]
                fitting = (n for n, choice in enumerate(choices) if (choice == solution) == action.right)
                self.table.answer(next(fitting, action.right))
            else:
                self.table.roll(action)
        self.wait()
        return self

    def play_at_random(self, chance):
        position, rules = self.game.position, self.game.rules
        if rules.asks(position):
            return self.play(Answer(chance.random() < 0.5))
        return self.play([chance.choice(position.legal)] if position.legal else chance.choice(rules.throws))

    def seen_on(self, name, seconds):
        """Every colour that a space shows in this time."""
        seen = set()
        for _ in range(int(seconds * 10)):
            seen.update(self.under(name))
            self.wait(0.1)
        return seen

    def lay_strip(self, game, *, spaces_an_led=1):
        names = kind_of(rules := make_rules(game, 2, {}, self.boards)).layout.track
        spaces = {name: (index // spaces_an_led,) for index, name in enumerate(names)}
        self.maps.set_track(rules, Track(-(-len(names) // spaces_an_led), "grid", spaces))
        return self

    def lay_panel(self):
        self.maps.set_grid(Grid(16))
        return self

    def lay(self, base, game):
        """`base` is one of `BASES`."""
        return self.lay_strip(game) if base == "track" else self.lay_panel() if base == "panel" else self

    def press(self, seconds=0.1):
        self.controls.roll_button(True)
        self.wait(seconds)
        self.controls.roll_button(False)
        self.wait(0.05)

    def hold(self):
        self.press(0.75)

    @property
    def game(self):
        return self.table.snapshot.game

    @property
    def actions(self):
        return self.game.record().to_json(self.boards)["actions"]

    @property
    def prompt(self):
        prompt = self.cue["prompt"]
        return prompt and prompt["key"].removeprefix("prompt.")

    def color(self, player):
        return rgb(COLORS[self.game.seats[player].color].hex)

    def dim(self, player):
        """The player's colour while it is not their turn."""
        return dimmed(self.color(player), WAITING)

    def led(self, index, frame=None):
        return tuple((frame or self.stage.frame)[3 * index : 3 * index + 3])

    def leds_of(self, name):
        return self.maps.for_game(self.game.rules).spaces[str(name)]

    def space(self, name, frame=None):
        return self.led(self.leds_of(name)[0], frame)

    def under(self, name):
        """The colour of each LED of a space, in reading order."""
        return [self.led(led) for led in self.leds_of(name)]

    def picture(self, color):
        """The cells of the grid that have exactly this colour."""
        return {cell for cell, led in self.maps.for_game(None).cells.items() if self.led(led) == color}

    def cells(self, cells):
        leds = self.maps.for_game(None).cells
        return [self.led(leds[cell]) for cell in cells]

    def lit(self):
        return {index for index in range(len(self.stage.frame) // 3) if self.led(index) != DARK}


def is_shade_of(shown, color):
    """The same hue, at a brightness that can be seen."""
    share = max(shown) / max(color)
    return share >= 0.25 and all(abs(a - b * share) <= 3 for a, b in zip(shown, color, strict=True))


def blobs(cells):
    """How many separate patches these cells make."""
    left, count = set(cells), 0
    while left:
        count, edge = count + 1, [left.pop()]
        for row, column in edge:
            near = left & {(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)}
            left -= near
            edge += near
    return count
