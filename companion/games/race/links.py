"""Ladders and snakes that reach from a space to the one that it leads to."""

import math
from collections.abc import Collection, Mapping
from itertools import pairwise, product

from companion.art import colors as c
from companion.art.drawing import Item, Point, group, heading, line, shape, through, tube
from companion.art.pictures.toys import WOOD, snake_head
from companion.rules.board import Board

_SKINS = (
    ("#c4ee8a", "#5fbf72"),
    ("#ffc9d9", "#f2789f"),
    ("#b5e2ff", "#5aaefa"),
    ("#ffe98f", "#ffa94d"),
    ("#dccdff", "#a184f5"),
)
_HEADS = tuple(snake_head(f"snake-head-{index}", skin) for index, (skin, _) in enumerate(_SKINS))


def ladder(foot: Point, top: Point) -> Item:
    length = math.dist(foot, top)
    count = max(3, round(length / 30))
    rungs = "".join(f"M{(rung + 0.5) * length / count:.0f}-14v28" for rung in range(count))
    rails = f"M-4-15H{length + 4:.0f}M-4 15H{length + 4:.0f}"
    return group(
        [*tube(rungs, WOOD, 4.5, 2), *tube(rails, "#ffbb66", 5.5, 2)], *foot, turn=heading(foot, top)
    )


def _smooth(points: list[Point]) -> str:
    """Path data that goes on from the first point and rounds off each corner."""
    curves = (
        f"Q{x:.0f} {y:.0f} {(x + next_x) / 2:.0f} {(y + next_y) / 2:.0f}"
        for (x, y), (next_x, next_y) in pairwise(points[1:])
    )
    return "".join(curves) + f"L{points[-1][0]:.0f} {points[-1][1]:.0f}"


def _wiggle(head: Point, tail: Point, avoid: Collection[Point]) -> tuple[int, float]:
    """The number of bends, and the sway to one side, that keep a snake clearest of the points to avoid."""
    length = math.dist(head, tail)
    along_x, along_y = (tail[0] - head[0]) / length, (tail[1] - head[1]) / length

    def on_spine(forward: float, aside: float) -> Point:
        return head[0] + forward * along_x - aside * along_y, head[1] + forward * along_y + aside * along_x

    def clearance(wiggle: tuple[int, float]) -> float:
        bends, sway = wiggle
        shares = (step / 24 for step in range(3, 22))
        spine = [on_spine(length * share, sway * math.sin(share * bends * math.pi)) for share in shares]
        return min(60, min((math.dist(point, other) for point in spine for other in avoid), default=60))

    bends, sway = max(2, round(length / 115)), min(27, length / 7)
    return max(product((bends, bends + (bends > 2)), (sway, -sway)), key=clearance)


def snake(head: Point, tail: Point, variety: int, avoid: Collection[Point]) -> tuple[Item, Item]:
    """Its body and its head. `avoid` are the ends of the other snakes and ladders."""
    skin, spots = _SKINS[variety % len(_SKINS)]
    length = math.dist(head, tail)
    bends, sway = _wiggle(head, tail, avoid)

    def along(share: float, side: int) -> Point:
        angle = share * bends * math.pi
        slope = math.atan(sway * bends * math.pi / length * math.cos(angle))
        girth = side * 12 * min(1, (1 - share) * length / min(120, length / 2)) ** 0.7
        return share * length - girth * math.sin(slope), sway * math.sin(angle) + girth * math.cos(slope)

    shares = [step / (4 * bends) for step in range(4 * bends + 1)]
    down, up = [along(share, 1) for share in shares], [along(share, -1) for share in reversed(shares)]
    body = shape(through(down[:1]) + _smooth(down) + _smooth(up) + "z", skin, c.INK, 2.5)
    spine = [along(share, 0) for share in shares[:-2]]
    marks = line(through(spine[:1]) + _smooth(spine), spots, 9, (1, 21))
    return (
        group([body, marks], *head, turn=heading(head, tail)),
        _HEADS[variety % len(_SKINS)].at(*head, 1.15, 10 if variety % 2 else -10),
    )


def links_of(board: Board) -> dict[int, int]:
    """The ladders and snakes that are drawn at full length. On a spiral they would cross the labels."""
    return {
        number: space.go_to
        for number, space in sorted(board.spaces.items())
        if board.layout == "rows" and space.picture in ("ladder", "snake") and space.go_to is not None
    }


def drawn_links(board: Board, points: Mapping[int, Point]) -> list[Item]:
    """`points` has the place on each space where a link may end."""
    ladders: list[Item] = []
    snakes: list[tuple[Item, Item]] = []
    links = links_of(board)
    all_ends = {points[number] for link in links.items() for number in link}
    for source, target in links.items():
        ends = points[source], points[target]
        if board.spaces[source].picture == "ladder":
            ladders.append(ladder(*ends))
        else:
            snakes.append(snake(*ends, variety=len(snakes), avoid=all_ends - set(ends)))
    return [*ladders, *(body for body, _ in snakes), *(head for _, head in snakes)]
