"""Colours as on a screen: the outputs apply gamma and brightness."""

Rgb = tuple[int, int, int]
Canvas = dict[int, Rgb]
"""The lit LEDs, by index."""

BLACK: Rgb = (0, 0, 0)
WHITE: Rgb = (255, 255, 255)
GREY: Rgb = (130, 130, 130)
RED: Rgb = (255, 0, 0)
GREEN: Rgb = (0, 255, 40)
BLUE: Rgb = (0, 130, 255)
YELLOW: Rgb = (255, 230, 0)
GOLD: Rgb = (255, 170, 0)
THREAT: Rgb = (60, 115, 0)


def rgb(code: str) -> Rgb:
    """
    >>> rgb("#ff9000")
    (255, 144, 0)
    """
    red, green, blue = bytes.fromhex(code[1:])
    return red, green, blue


def dimmed(color: Rgb, share: float) -> Rgb:
    return int(color[0] * share), int(color[1] * share), int(color[2] * share)


def mixed(one: Rgb, other: Rgb, share: float) -> Rgb:
    red, green, blue = one
    return (
        int(red + (other[0] - red) * share),
        int(green + (other[1] - green) * share),
        int(blue + (other[2] - blue) * share),
    )


def paled(color: Rgb, share: float = 0.6) -> Rgb:
    """The same hue, washed out. White cannot pale, so it greys."""
    peak = max(color)
    return dimmed(color, 1 - share / 2) if min(color) == peak else mixed(color, (peak, peak, peak), share)


def to_frame(canvas: Canvas, count: int) -> bytes:
    frame = bytearray(3 * count)
    for led, color in canvas.items():
        frame[3 * led : 3 * led + 3] = color
    return bytes(frame)
