"""The games on offer and their boards, as the page is told them."""

from collections.abc import Mapping, Sequence

from companion.art.layout import Cell, Point
from companion.base.palette import PALETTE
from companion.base.settings import PACES
from companion.base.text import catalogue, languages, phrase_json
from companion.boards.board_file import BUILT_IN
from companion.bots import LEVELS, levels_for
from companion.games.kind import GameKind
from companion.games.registry import on_offer
from companion.lights.ledmap import LedMap
from companion.rules.board import PICTURES, Board
from companion.rules.game import P
from companion.server import shapes


def _offer(kind: GameKind[P]) -> shapes.Offer:
    rules, short = kind.rules, kind.presets.get("short")
    return {
        "name": rules.name,
        "title": kind.title.to_json(),
        "picture": kind.picture,
        "players": (2, rules.most_players),
        "house_rules": [rule.name for rule in kind.offered_rules],
        "counted_rules": {
            rule.name: {
                "usual": rule.counts.usual,
                "least": rule.counts.least,
                "most": rule.counts.most,
                "per_player": rule.per_player,
            }
            for rule in kind.offered_rules
            if rule.counts
        },
        "short_game": short.options if short else None,
        "short_game_help": short.help.to_json() if short else None,
        "bot_levels": levels_for(kind),
        "shapes": kind.layout.shapes,
        "has_file": rules.board is not None,
        "has_questions": bool(rules.board and rules.board.questions),
        "own": rules.board is not None and rules.name not in BUILT_IN,
    }


def catalog_of(boards: Mapping[str, Board]) -> shapes.Catalog:
    return {
        "games": [_offer(kind) for kind in on_offer(boards)],
        "colors": [{"name": color.name, "hex": color.hex, "shape": color.shape} for color in PALETTE],
        "bots": LEVELS,
        "pictures": PICTURES,
        "paces": PACES,
        "languages": [{"code": code, "name": catalogue(code)["language.name"]} for code in languages()],
    }


def _centre(cell: Cell) -> Point:
    return cell[1] + 0.5, cell[0] + 0.5


def _about(kind: GameKind[P], space: str) -> shapes.About:
    about = kind.explain(space)
    return {
        "title": about.title.to_json(),
        "heading": kind.heading(space).to_json(),
        "label": kind.label(space).to_json(),
        "effects": [effect.to_json() for effect in about.effects],
        "saying": phrase_json(about.saying),
        "picture": about.picture,
    }


def board_of(kind: GameKind[P], leds: LedMap, shape: str, art: str) -> shapes.Board:
    """`art` is the address of the board's picture."""
    layout = kind.layout_on(leds.size)
    loose = layout.loose_maps.get(shape)
    points = loose.points if loose else {name: patch.centre for name, patch in layout.spaces.items()}
    sizes = {name: (1, 1) if loose else (patch.width, patch.height) for name, patch in layout.spaces.items()}
    if leds.cells and not loose:
        led_points = {led: _centre(cell) for cell, led in leds.cells.items()}
    else:
        led_points = {led: points[name] for name in points for led in leds.spaces.get(name, ())}

    def centres(cells: Sequence[Cell]) -> list[Point]:
        return [] if loose else [_centre(cell) for cell in cells]

    dice = layout.die_of[: kind.rules.players] if layout.dice and not loose else ()
    return {
        "leds": leds.count,
        "spaces": leds.spaces,
        "shape": shape,
        "size": loose.size if loose else layout.size,
        "points": points,
        "sizes": sizes,
        "led_points": [led_points.get(led) for led in range(leds.count)],
        "art": art,
        "about": {name: _about(kind, name) for name in layout.spaces},
        "lines": [{"spaces": run, "ring": layout.is_ring and run == layout.track} for run in layout.runs],
        "homes": [{"yard": home.yard, "way": home.way} for home in kind.homes],
        "zombies": [] if loose else [patch.centre for patch in layout.countdown],
        "lamps": centres(layout.lamps),
        "dice": [centres(layout.dice[die] + layout.second_die) for die in dice],
    }
