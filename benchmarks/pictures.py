"""Draws the boards in `docs/images`: each game in mid-play on a panel, seen through its sheet.

python -m benchmarks.pictures
"""

import random
from pathlib import Path

from PIL import Image, ImageEnhance

from benchmarks import backlight
from benchmarks.glance import PanelTable
from companion.boards.files import built_in_boards, find_rules
from companion.games.registry import on_offer
from companion.sheets.board import board_pdf
from companion.sheets.paper import PANEL
from companion.table.seating import Player

FOLDER = Path(__file__).parents[1] / "docs" / "images"
PIXELS, LARGE = 616, 792
BRIGHTER, RICHER = 1.25, 1.5  # As a camera would have it, in a dim room.
STEPS = {"stay-at-home": 37, "safe-point": 150, "ludo": 150}


def in_mid_play(name: str, pixels: int) -> Image.Image:
    """Up to six players have played at random, and a roll is due."""
    panel, chance, steps = PanelTable(), random.Random(4), STEPS.get(name, 22)
    table, players = panel.table, min(6, find_rules(name, 2).most_players)
    game = table.start(name, [Player(f"P{number}") for number in range(players)], {}, "real").game
    while steps > 0 or game.position.legal or game.question:
        panel.now, steps = panel.now + 60, steps - 1
        if game.question:
            game = table.answer(0).game
        elif game.position.legal:
            game = table.move(chance.choice(game.position.legal)).game
        else:
            game = table.roll(chance.choice(game.rules.throws)).game
    sheet = backlight.printed(game.rules, pixels, PANEL.border)
    seen = backlight.lit(sheet, panel.frame_at(panel.now + 60), PANEL.border)
    return ImageEnhance.Color(ImageEnhance.Brightness(seen).enhance(BRIGHTER)).enhance(RICHER)


def main() -> None:
    pictures = {
        f"board-{kind.rules.name}": in_mid_play(kind.rules.name, PIXELS)
        for kind in on_offer(built_in_boards())
    }
    in_mid_play("stay-at-home", LARGE).save(FOLDER / "lit-board.png", optimize=True)
    strip = board_pdf(find_rules("stay-at-home", 2), paper="one-sheet")
    pictures["board-stay-at-home-strip"] = backlight.cut_out(strip, 440, PIXELS)
    for name, picture in pictures.items():
        picture.quantize(method=Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
