"""The games' art as a phone shows it."""

from companion.art.drawing import Drawing, Figure
from companion.art.layout import GRID_SHAPE, PANEL, STRIP
from companion.art.pictures import FIGURES, emoji
from companion.art.svg import to_svg
from companion.base import fields
from companion.base.text import languages
from companion.games.registry import all_kinds, kind_of
from companion.rules.game import P, Rules


def named_pictures() -> dict[str, Figure]:
    """Those that any board may use, and each game's own."""
    return FIGURES | {figure.name: figure for kind in all_kinds() for figure in kind.pictures}


def board_svg(rules: Rules[P], language: str, shape: str = GRID_SHAPE, size: int = STRIP) -> str:
    """The view box is exactly the base of that `size`, or the whole of a map that lies off the grid."""
    kind, language = kind_of(rules), fields.one_of(language, "The language", languages())
    shape = kind.checked_shape(shape)
    is_panel = shape == GRID_SHAPE and size == PANEL
    return to_svg(kind.draw_panel(language) if is_panel else kind.draw(language, shape, small=True))


def picture_svg(name: str) -> str:
    known = named_pictures()
    figure = emoji(name) if fields.is_emoji(name) else known[fields.one_of(name, "The picture", tuple(known))]
    return to_svg(Drawing(104, (figure.at(52, 52),)))
