"""Every picture that a space can have, by name, and the tint that goes with it."""

from companion.art import colors as c
from companion.art.drawing import Figure, Text
from companion.art.pictures import hazards, home, toys

_TINTED = (
    (c.AZURE, (home.PAPER_ROLL, home.HAND_WASHING, toys.CLOCK, toys.ROBOT)),
    (c.PEACH, (home.BALCONY, home.POOP, toys.LADDER, hazards.MUD)),
    (c.ROSE, (home.RIBBON, home.VIRUS, toys.HEART)),
    (c.MINT, (home.SCALE, toys.SNAKE, hazards.ZOMBIE)),
    (c.LILAC, (home.DICE, home.JAIL, toys.ROCKET, toys.QUESTION)),
    (c.LEMON, (home.GARDEN, home.HOUSE, toys.STAR, toys.FLAG)),
)
FIGURES: dict[str, Figure] = {figure.name: figure for _, figures in _TINTED for figure in figures}
TINTS: dict[str, c.Tint] = {figure.name: tint for tint, figures in _TINTED for figure in figures}


def emoji(sign: str) -> Figure:
    """An emoji at the size of our own pictures. Each phone and printer draws it with its own font."""
    return Figure("", Text(sign, 0, 27, 76, bold=False))
