"""Ludo's spaces and moves, in words."""

from collections.abc import Sequence

from companion.art.story.spaces import Explanation
from companion.base.text import Phrase
from companion.games.teams import Ring, stakes, which_piece
from companion.rules import events as happened
from companion.rules.ludo import NEEDS_A_SIX, RING, YARD, Ludo, LudoPosition

ANIMALS = ("rabbit", "hedgehog", "owl", "snail")
"""Players choose their own colours, so each seat's yard, start and home row are known by an animal."""


def explain(space: str) -> Explanation:
    if space.isdigit():
        seat, step = divmod(int(space), RING // 4)
        part = "ring" if step else "start"
    else:
        part, seat = space.split("-")[0], int(space.split("-")[1])
    picture = None if part == "ring" else ANIMALS[seat]
    return Explanation(Phrase(f"ludo.{part}"), (Phrase(f"ludo.{part}.effect"),), picture=picture)


def label(space: str) -> Phrase:
    """
    >>> str(label("yard-1-0"))
    'Yard 1 (hedgehog)'
    """
    part, seat, index = space.split("-")
    number = int(index) + (part == "yard")  # A home row is counted from 1 already.
    animal = Phrase(f"ludo.{ANIMALS[int(seat)]}")
    return Phrase("space.label.numbered", title=Phrase(f"ludo.{part}"), number=number, corner=animal)


def sentence(names: Sequence[str], event: happened.Event) -> Phrase | None:
    """None where the words that all games share will do."""
    match event:
        case happened.Moved(player, path=path) if path[0] == YARD:
            return Phrase("ludo.event.came_in", name=names[player])
        case happened.Moved(player, path=path):
            return Phrase("ludo.event.moved", name=names[player], count=len(path) - 1)
        case happened.Captured(player, rival):
            return Phrase("ludo.event.captured", name=names[player], other=names[rival])
        case happened.Saved(player, count=count):
            return Phrase("ludo.event.home", name=names[player], count=count)
        case happened.CannotMove(player, obstacle):
            key = "ludo.event.needs_six" if obstacle == NEEDS_A_SIX else "ludo.event.no_room"
            return Phrase(key, name=names[player])
    return None


def consequences(rules: Ludo, names: Sequence[str], position: LudoPosition, piece: int) -> list[Phrase]:
    player = position.turn or 0
    events: list[happened.Event] = []
    team, after = position.steps[player], rules.move(position, piece, events)
    if team[piece] == YARD:
        does = Phrase("ludo.choice.in")
    elif team[piece] < RING <= after.steps[player][piece]:
        does = Phrase("ludo.choice.home")
    else:
        does = Phrase("ludo.choice.moves", count=position.face)
    caught = [
        Phrase("choice.captures", other=names[e.rival]) for e in events if isinstance(e, happened.Captured)
    ]
    ring = Ring(RING, rules.starts)
    chasers = (ring.chaser(each.steps, player, each.steps[player][piece]) for each in (position, after))
    return [which_piece(team, piece, does), *caught, *stakes(names, *chasers)]


def why_forced(names: Sequence[str], position: LudoPosition) -> Phrase | None:
    """None unless another piece on the path had to stay where it was."""
    player = position.turn or 0
    team = position.steps[player]
    mover = team[int(position.legal[0])]
    if not any(YARD < step < RING and step != mover for step in team):
        return None
    why = "come_in" if mover == YARD else "clear_start" if mover == 0 and YARD in team else "no_room"
    return Phrase(f"ludo.forced.{why}", name=names[player])
