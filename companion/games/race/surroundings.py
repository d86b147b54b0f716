"""What lies between a race's spaces: labels, the title and scenery, each where the layout leaves room."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, cycle, product

from companion.art import colors as c
from companion.art.displays import Area, area_of
from companion.art.drawing import (
    CELL,
    Item,
    Label,
    box,
    centre,
    disc,
    group,
    heading,
    line,
    middle_of,
    shape,
    spikes,
)
from companion.art.layout import Cell, Patch
from companion.art.lettering import fit, headline, paragraph
from companion.art.pictures import scenery
from companion.art.pictures.details import DAISY, SPARKLE
from companion.base.text import Phrase, board_text
from companion.games.race.course import Course
from companion.rules.board import GRID

HORIZON = 6  # On a board in rows, the sky lies above this row.
_LARGEST_TITLE = 120
_LONGEST_CAPTION = 50
_SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))
_CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def _patch(top: int, left: int, height: int, width: int) -> set[Cell]:
    return set(Patch(top, left, height, width).cells)


def _scattered(cell: Cell) -> int:
    """An order that looks random, and is the same on every sheet and screen."""
    return (cell[0] * GRID + cell[1]) * 55 % 149


class Surroundings:
    """Hands out the free cells. Each step takes what it needs, so the first has the best choice."""

    def __init__(self, course: Course, language: str) -> None:
        self.course, self.board, self.layout, self.language = course, course.board, course.layout, language
        self.theme = course.theme
        self.free = _patch(0, 0, GRID, GRID).difference(course.layout.lit)

    def finale(self) -> list[Item]:
        """The finish's picture, large, on a rosette beside it."""
        row, column = self.layout.spaces[str(self.board.length)].cells[0]
        corners = ((0, -2), (-1, -2), (0, 1), (-1, 1), (-2, 0), (-2, -1), (1, 0), (1, -1))
        patches = (_patch(row + down, column + right, 2, 2) for down, right in corners)
        patch = next((patch for patch in patches if patch <= self.free), None)
        if patch is None:
            return []
        self.free -= patch
        rosette: list[Item] = [
            shape(spikes(20, 99, 86), c.YELLOW),
            disc(0, 0, 78, "#eaf7ff", c.WHITE, 6),
            self.course.figure(self.board.length).at(0, -4, 1.28),
            *(SPARKLE.at(x, y) for x, y in product((-84, 84), repeat=2)),
        ]
        return [group(rosette, *area_of(patch).middle)]

    def labels(self) -> list[Item]:
        """A bubble beside each special space. Of many that are alike, only the first has one."""
        board = self.board
        numbers = sorted({board.start, board.length, *board.spaces})
        kinds = {n: (self.course.picture(n), getattr(board.spaces.get(n), "name", None)) for n in numbers}
        counts = Counter(kinds.values())
        first = {kinds[number]: number for number in reversed(numbers)}
        wanted = [n for n in numbers if kinds[n][0] and (counts[kinds[n]] <= 2 or first[kinds[n]] == n)]
        items: list[Item] = []
        for sides in (_SIDES, _CORNERS):
            for number in list(wanted):
                row, column = self.layout.spaces[str(number)].cells[0]
                near = [(row + down, column + right) for down, right in sides]
                if cell := next((cell for cell in near if cell in self.free), None):
                    self.free.remove(cell)
                    wanted.remove(number)
                    things = self.theme.small_scenery
                    instead = things[_scattered(cell) % len(things)].at(*centre(cell), 0.86)
                    items.append(Label(*self._bubble(number, cell), instead=[instead]).at(0, 0))
        return items

    def _caption(self, number: int) -> str:
        """What a space does, in few enough words for a bubble."""
        _, effects, saying, *_ = self.course.about[number]
        if number == self.board.length:
            effects = (Phrase("art.finish"),)
        elif number in self.theme.captions:
            effects = (self.theme.captions[number],)
        elif effects[0].key == "space.to_finish_and_back":
            effects = (Phrase("art.to_finish_and_back"),)
        elif effects[0].key == "space.plain":
            words = saying.say(self.language) if saying else ""
            return words if len(words) <= _LONGEST_CAPTION else ""
        words = " ".join(effect.say(self.language) for effect in effects)
        return re.sub(r" (?=\d+\.)|(?<=\d) ", "\u00a0", words)  # No number is left alone on a line.

    def _bubble(self, number: int, cell: Cell) -> list[Item]:
        tint = self.course.tint(number)
        x, y = centre(cell)
        target = middle_of(self.layout.spaces[str(number)])
        tail = "M30-17L53 0L30 17" if x == target[0] or y == target[1] else "M40-14L84 0L40 14"
        items: list[Item] = [
            box(x - 46, y - 41, 92, 82, 15, c.WHITE, tint.deep, 2.5),
            group([shape(tail, c.WHITE, tint.deep, 2.5)], x, y, turn=heading((x, y), target)),
            box(x - 44.7, y - 39.7, 89.4, 79.4, 14, c.WHITE, None),  # Hides the root of the tail.
        ]
        name = self.course.name(number).say(self.language)
        caption = self._caption(number)
        if not caption:
            return [*items, *paragraph(name, x, y, 82, 70, 16, tint.deep)]
        return [
            *items,
            *paragraph(name, x, y - 20, 82, 33, 15, tint.deep),
            line(f"M{x - 26:g} {y - 2:g}h52", tint.soft, 2, (0.1, 5)),
            *paragraph(caption, x, y + 18, 82, 38, 13, bold=False),
        ]

    def _rectangles(self) -> Iterator[set[Cell]]:
        for (top, left), height in product(sorted(self.free), (1, 2, 3)):
            width = 0
            while width < 8 and _patch(top, left + width, height, 1) <= self.free:
                width += 1
            if width >= 3:
                yield _patch(top, left, height, width)

    def title(self) -> list[Item]:
        """The game's name, wherever it can be largest."""
        name = board_text(self.board.name).say(self.language)

        def room(cells: set[Cell]) -> Area:
            area = area_of(cells)
            return Area(*area.middle, area.width - 44, area.height - 20)

        def merit(cells: set[Cell]) -> tuple[float, int, float]:
            x, _, width, height = room(cells)
            return fit(name, width, height, _LARGEST_TITLE)[1], -len(cells), -abs(x - GRID * CELL / 2)

        best = max(self._rectangles(), key=merit, default=None)
        if best is None:
            return []
        self.free -= best
        return headline(name, *room(best), _LARGEST_TITLE)

    def _large_patches(self) -> list[set[Cell]]:
        """Some 2×2 patches, spread out, so that a wide lawn does not look like wallpaper."""
        patches: list[set[Cell]] = []
        kept_clear: set[Cell] = set()
        for top, left in sorted(self.free, key=_scattered):
            patch = _patch(top, left, 2, 2)
            if patch <= self.free - kept_clear and not (self.theme.has_sky and top == HORIZON - 1):
                patches.append(patch)
                kept_clear |= _patch(top - 1, left - 1, 4, 4)
        return sorted(patches, key=min)

    def scenery(self, scale: float) -> list[Item]:
        large = self._large_patches()
        in_sky = chain([scenery.SUN], cycle(scenery.HEAVENS))
        small_on_land = cycle(self.theme.small_scenery)
        large_on_land = cycle(self.theme.large_scenery)
        items: list[Item] = []
        for patch in (*large, *({cell} for cell in sorted(self.free.difference(*large)))):
            x, y = area_of(patch).middle
            row, column = min(patch)
            is_large = len(patch) > 1
            if self.theme.has_sky and row < HORIZON:
                figure = next(in_sky)
            else:
                figure = next(large_on_land if is_large else small_on_land)
                sprig = DAISY if (row + column) % 2 else scenery.TUFT
                items.append(sprig.at(x + (80 if is_large else 38), y + (74 if is_large else 34), 0.55))
            items.append(figure.at(x, y, scale * (2 if is_large else 1)))
        return items
