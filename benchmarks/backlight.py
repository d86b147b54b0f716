"""Draws a printed sheet as it looks on a 16×16 panel: the real PDF, lit by the levels that the strip is sent.

It needs poppler's `pdftoppm`. No real sheet has been photographed, so the three figures below are estimates.
"""

import io
import subprocess

import numpy as np
from PIL import Image

from companion.base.settings import Settings
from companion.devices.levels import Dimmer
from companion.rules.game import Position, Rules
from companion.sheets.board import board_pdf

LEDS, PITCH_MM = 16, 10
GLOW_MM = 4.0  # The standard deviation of the spot that one LED makes on the paper.
ROOM_LIGHT = 0.25  # How bright white paper is, where 1 is the brightest that the picture shows.
LED_LIGHT = 2.2  # The same for the middle of a spot, with the LED at its highest level.
_BOARD_ABOVE_MIDDLE_MM = 2.5  # A page's foot is taller than its head.


def printed(rules: Rules[Position], pixels: int, margin_mm: float = 0) -> Image.Image:
    """The part of a game's sheet that lies over the panel, with so much of its margin."""
    return cut_out(
        board_pdf(rules, paper="one-sheet", pitch="panel"), LEDS * PITCH_MM + 2 * margin_mm, pixels
    )


def cut_out(pdf: bytes, side_mm: float, pixels: int) -> Image.Image:
    """A square from the middle of a print shop's sheet."""
    dots_a_mm = pixels / side_mm
    command = ["pdftoppm", "-r", str(25.4 * dots_a_mm), "-png", "-"]
    page = Image.open(io.BytesIO(subprocess.run(command, input=pdf, capture_output=True, check=True).stdout))
    left = round((page.width - pixels) / 2)
    top = round((page.height - pixels) / 2 - _BOARD_ABOVE_MIDDLE_MM * dots_a_mm)
    return page.convert("RGB").crop((left, top, left + pixels, top + pixels))


def lit(sheet: Image.Image, frame: bytes, margin_mm: float = 0) -> Image.Image:
    """`frame` is the stage's, for a panel that starts at the top left and runs back and forth in rows."""
    usual = Settings()
    sent = Dimmer(usual.gamma, usual.current_limit_ma).levels(frame, usual.brightness)
    levels = np.frombuffer(sent, np.uint8).reshape(LEDS, LEDS, 3) / 255
    levels[1::2] = levels[1::2, ::-1].copy()
    places = (np.arange(sheet.width) + 0.5) / sheet.width * (LEDS * PITCH_MM + 2 * margin_mm) - margin_mm
    leds = (np.arange(LEDS) + 0.5) * PITCH_MM
    spread = np.exp(-((places[:, None] - leds[None, :]) ** 2) / (2 * GLOW_MM**2))
    behind = np.einsum("yr,xc,rck->yxk", spread, spread, levels, optimize=True)
    ink = (np.asarray(sheet) / 255) ** 2.2
    # The room's light crosses the ink twice, on its way in and out. An LED's crosses it once.
    light = ROOM_LIGHT * ink + LED_LIGHT * behind * np.sqrt(ink)
    return Image.fromarray((255 * (1 - np.exp(-1.2 * light)) ** (1 / 2.2)).astype(np.uint8))
