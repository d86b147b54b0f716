"""Can the board be read at a glance? Makes a test for a reader who has only the guide, and marks it.

    python -m benchmarks.glance make FOLDER [SEED]     writes the test, and FOLDER.key.json beside it
    python -m benchmarks.glance mark FOLDER ANSWERS.json

Each picture is a mid-game position with a roll due, seen through the paper at two moments.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

from benchmarks import backlight
from companion.base.health import Health
from companion.base.settings import Settings
from companion.boards.files import built_in_boards
from companion.games.kind import GameKind
from companion.games.registry import on_offer
from companion.lights.ledmap import LedMaps
from companion.lights.stage import Stage
from companion.lights.wiring import Grid
from companion.rules.game import Position
from companion.sheets.guide import guide_pdf
from companion.store.store import Store
from companion.table.playback import Playback
from companion.table.preferences import Preferences
from companion.table.seating import Player
from companion.table.table import Table

POSITIONS_A_GAME = 10
PIXELS = 800
MOMENTS = (0.0, 0.75)  # Seconds after the last move has been shown.

INSTRUCTIONS = """\
Each of 01.png to 50.png shows a printed board game, lit from behind, at two moments 0.75 seconds apart
(left, then right). Two to four people are playing, and someone is about to roll. guide.png is the family's
guide to the lights. For each picture, say whose turn it is and where every piece is.

The players' colours are the first two, three or four of: red, blue, yellow, pink.
Leave out a colour that is not playing.

Names of spaces
- A numbered space is its number, such as "12".
- Stay at Home, Snakes and Ladders and the Game of the Goose: each player has one piece.
  A start with no number is "0".
- Safe Point: each player has four pieces, or two in a short game. Besides the numbered ring there are
  "lab", "saved", and "corridor 1" to "corridor 4", counted from the ring towards the middle.
- Ludo: each player has four pieces. Besides the numbered ring there are "yard", and
  "home 1" to "home 4", counted from the ring towards the middle.

Answer with one JSON object, with an entry for each picture.
Name a space once for each piece on it, in any order:

{"01": {"turn": "blue", "red": ["12"], "blue": ["7"]},
 "02": {"turn": "red", "red": ["12", "lab", "corridor 2", "saved"], "blue": ["lab", "lab", "30", "30"]}}
"""


class PanelTable:
    """A table with a panel, on a clock of its own."""

    def __init__(self) -> None:
        self.now, store, health = 0.0, Store(None), Health()
        self.table = Table(store)
        with tempfile.TemporaryDirectory() as folder:
            maps = LedMaps(Path(folder), health)
            maps.set_grid(Grid(16))
        self.playback = Playback(self.table, Preferences(Settings(), store), lambda: self.now)
        self._stage = Stage(self.playback, maps, health)

    def frame_at(self, time: float) -> bytes:
        self.now = time
        self._stage.step()
        return self._stage.frame

    def play_into(self, kind: GameKind[Position], chance: random.Random) -> None:
        """Two to four players play at random, and are taken back to somewhere in the middle of their game."""
        options = chance.choice([{}, *(preset.options for preset in kind.presets.values())])
        players = [Player(f"P{number}") for number in range(chance.randint(2, 4))]
        game, steps = self.table.start(kind.rules.name, players, dict(options), "real").game, 0
        while not game.position.ranking and not game.is_over:
            self.now += 60
            legal, steps = game.position.legal, steps + 1
            act, choices = (self.table.move, legal) if legal else (self.table.roll, game.rules.throws)
            game = act(chance.choice(choices)).game
        undos = max(1, round(steps * chance.uniform(0.2, 0.8)))
        while undos > 0 or game.position.legal:
            self.now += 60
            game, undos = self.table.undo().game, undos - 1


def _as_a_reader_says(space: str) -> str:
    """`corridor-0-2` is "corridor 2". Which place in a lab or a yard a piece has makes no difference."""
    return re.sub(r"-\d-\d", "", re.sub(r"(corridor|home)-\d-", r"\1 ", space))


def make(folder: Path, seed: int) -> None:
    folder.mkdir(parents=True)
    guide = guide_pdf(paper="a4", language="en")
    command = ["pdftoppm", "-r", "130", "-png", "-singlefile", "-", str(folder / "guide")]
    subprocess.run(command, input=guide, check=True)
    (folder / "instructions.txt").write_text(INSTRUCTIONS)
    chance, key = random.Random(seed), {}
    boards = {name: board for name, board in built_in_boards().items() if not board.asks}
    for kind in on_offer(boards):
        sheet = backlight.printed(kind.rules, PIXELS)
        for _ in range(POSITIONS_A_GAME):
            panel, name = PanelTable(), f"{len(key) + 1:02}"
            panel.play_into(kind, chance)
            picture, start = Image.new("RGB", (2 * PIXELS + 20, PIXELS), "white"), panel.now
            for index, moment in enumerate(MOMENTS):
                seen = backlight.lit(sheet, panel.frame_at(start + moment))
                picture.paste(seen, (index * (PIXELS + 20), 0))
            picture.save(folder / f"{name}.png")
            game = panel.table.snapshot.game
            teams = zip(game.seats, game.kind.places(game.position), strict=True)
            key[name] = {seat.color: sorted(map(_as_a_reader_says, team)) for seat, team in teams}
            key[name]["turn"] = game.seats[game.mover].color
    folder.with_suffix(".key.json").write_text(json.dumps(key))


def mark(folder: Path, answers: Path) -> None:
    key, given = (json.loads(path.read_text()) for path in (folder.with_suffix(".key.json"), answers))
    right = 0
    for name, truth in key.items():
        said = {k: v if k == "turn" else sorted(map(str, v)) for k, v in given.get(name, {}).items()}
        right += said == truth
        if said != truth:
            print(name, {k: (truth.get(k), said.get(k)) for k in truth | said if truth.get(k) != said.get(k)})
    print(f"{right} of {len(key)} positions were read wholly right.")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["make", folder, *seed]:
            make(Path(folder), int(seed[0]) if seed else 0)
        case ["mark", folder, answers]:
            mark(Path(folder), Path(answers))
        case _:
            sys.exit(__doc__)
