"""`companion print`: a board with its rules, a template for the base, or the card for joining."""

import argparse
import os
import sys
from pathlib import Path

from companion.art.layout import SHAPES
from companion.base.health import Health
from companion.base.settings import Settings, load_settings, parse_address, parse_code
from companion.base.text import Phrase, languages
from companion.base.writing import write_whole
from companion.boards.files import find_rules
from companion.errors import BadInput, CompanionError
from companion.lights.ledmap import LedMaps
from companion.pi.hotspot import HOTSPOT_ADDRESS
from companion.sheets.board import board_pdf
from companion.sheets.card import card_pdf, own_wifi
from companion.sheets.grid import grid_pdf
from companion.sheets.guide import guide_pdf
from companion.sheets.machines import grid_stl, grid_svg
from companion.sheets.paper import PAPERS, PITCHES
from companion.sheets.questions import questions_pdf
from companion.sheets.strip import strip_pdf
from companion.table.access.address import is_loopback, table_address
from companion.table.access.code import invitation

_NOT_GAMES = ("card", "guide", "grid", "strip")
_CARD_FLAGS = ("hotspot", "address", "port", "code", "invitation")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game",
        metavar="GAME",
        help="a game's name or a board file; or 'strip' (where the LEDs go), 'grid' (the walls between "
        "them), 'card' (the QR code for joining) or 'guide' (the lights and the button, in pictures)",
    )
    add = parser.add_argument
    add(
        "--out",
        metavar="FILE.pdf",
        type=Path,
        help="default: GAME.pdf, if there is no such file yet. "
        "The grid may also be an .svg for a laser cutter or an .stl for a 3D printer",
    )
    add("--paper", type=str.lower, choices=PAPERS, default="a4", help="one-sheet is for a print shop")
    add(
        "--pitch",
        type=str.lower,
        choices=PITCHES,
        help="LEDs a metre, or a 16×16 panel; default: the table's panel, or else 30",
    )
    add("--outline", action="store_true", help="a board in lines alone, to save ink and to colour in")
    add(
        "--thickness",
        metavar="MM",
        type=float,
        help="of what a laser cuts the grid from; default: 3, or 1 for a panel",
    )
    add("--map", type=str.lower, choices=SHAPES, default="grid", help="some games also have a round one")
    add("--language", type=str.lower, choices=languages(), help="default: the table's")
    add("--config", metavar="FILE", type=Path, help="the settings file")
    add("--data", metavar="DIR", help="the table's data folder, with its code and the family's boards")
    add = parser.add_argument_group("for a board that asks").add_mutually_exclusive_group().add_argument
    for sheet, what in (("questions", "its questions as cards"), ("answers", "the sheet of their answers")):
        summary = f"{what}, in place of the board"
        add(f"--{sheet}", dest="sheet", action="store_const", const=sheet, help=summary)
    add = parser.add_argument_group("for the card").add_argument
    add("--hotspot", action="store_true", default=None, help="for the Pi's own Wi-Fi, with its password")
    add("--address", help="the table's address or name; default: the table's")
    add("--port", metavar="N", type=int, help="default: the table's")
    add("--invitation", metavar="TEXT", help="default: the table's")
    add("--code", metavar="TEXT", help="the table code, if a flag gives it; it is kept off the card")


def _address(arguments: argparse.Namespace, settings: Settings) -> str:
    if arguments.address is not None:
        return parse_address(arguments.address, "--address")
    if arguments.hotspot:
        return HOTSPOT_ADDRESS
    address = table_address(settings)
    if is_loopback(address):
        raise CompanionError(
            f"Phones cannot reach the table at {address}; "
            "connect it to a network, or give --address or --hotspot."
        )
    return address


def _card(arguments: argparse.Namespace, settings: Settings) -> bytes:
    wifi = own_wifi() if arguments.hotspot else None
    if settings.port == 0:
        raise BadInput("Port 0 is another port at each start, so a card cannot show it; give --port.")
    address = _address(arguments, settings)
    given = arguments.invitation
    code = invitation(settings) if given is None else parse_code(given, "--invitation")
    return card_pdf(address, settings.port, code, wifi, paper=arguments.paper, language=settings.language)


def _destination(arguments: argparse.Namespace, form: str) -> Path:
    name = "-".join(filter(None, (Path(arguments.game).stem, arguments.sheet)))
    out: Path = arguments.out or Path(f"{name}.pdf")
    if not out.name or os.path.isdir(out):
        raise BadInput(f"{out} is a folder; give --out a file's name, such as board.pdf.")
    if os.path.exists(out) and arguments.out is None:
        raise BadInput(f"{out} is there already; give --out {out} to replace it.")
    if os.path.exists(out) and out.suffix.lower() != form:
        raise BadInput(f"{out} is there already and is not a {form} file, so it was left alone.")
    return out


def _check_flags(arguments: argparse.Namespace, what: str, form: str) -> None:
    for flag in _CARD_FLAGS:
        if what != "card" and getattr(arguments, flag) is not None:
            raise BadInput(f"--{flag} is only for 'companion print card'.")
    if what in ("card", "guide", "grid") and arguments.map != "grid":
        raise BadInput("--map round is only for a game's board and for 'companion print strip'.")
    if what in _NOT_GAMES and arguments.outline:
        raise BadInput("--outline is only for a game's board.")
    if what in _NOT_GAMES and arguments.sheet:
        raise BadInput(f"--{arguments.sheet} is only for a board that asks questions.")
    if form != ".svg" and arguments.thickness is not None:
        raise BadInput("--thickness is only for 'companion print grid --out FILE.svg'.")


def _made(arguments: argparse.Namespace, settings: Settings, what: str, form: str) -> bytes:
    led_maps = LedMaps(settings.data, Health())
    pitch = led_maps.for_game(None).sheet_pitch(arguments.pitch, arguments.map)
    paper, language, shape = arguments.paper, settings.language, arguments.map
    if form == ".svg":
        return grid_svg(pitch, arguments.thickness)
    if form == ".stl":
        return grid_stl(pitch)
    if what == "card":
        return _card(arguments, settings)
    if what == "grid":
        return grid_pdf(paper=paper, pitch=pitch, language=language)
    if what == "guide":
        return guide_pdf(paper=paper, language=language)
    if what == "strip":
        return strip_pdf(paper=paper, pitch=pitch, language=language, shape=shape)
    rules = find_rules(arguments.game, 2, folder=settings.data / "boards")
    if arguments.sheet:
        answers = arguments.sheet == "answers"
        return questions_pdf(
            rules, answers=answers, paper=paper, language=language, outline=arguments.outline
        )
    pitch = led_maps.for_game(rules).sheet_pitch(arguments.pitch, shape)
    return board_pdf(
        rules, paper=paper, pitch=pitch, language=language, shape=shape, outline=arguments.outline
    )


def run(arguments: argparse.Namespace) -> int:
    what = arguments.game.lower()
    suffix = arguments.out.suffix.lower() if arguments.out else ""
    form = suffix if what == "grid" and suffix in (".svg", ".stl") else ".pdf"
    flags = {key: getattr(arguments, key) for key in ("data", "language", "port", "code")}
    settings = load_settings(arguments.config, flags)
    if what == "guide" and os.path.exists(settings.data / "boards" / "guide.toml"):
        what = "board"  # A family may have a board of their own by that name.
    _check_flags(arguments, what, form)
    out = _destination(arguments, form)
    made = _made(arguments, settings, what, form)
    write_whole(out, made, private=what == "card")
    advice = " Print it at 100 % (actual size), and check the ruler on the first page."
    has_ruler = form == ".pdf" and what not in ("card", "guide") and not arguments.sheet
    print(f"Wrote {out}.{advice if has_ruler else ''}")
    if missing := getattr(made, "missing", ""):
        signs = ", ".join(f"U+{ord(character):04X}" for character in missing)
        print(f"Warning: {Phrase('page.print.missing', signs=signs)}", file=sys.stderr)
    return 0
