"""Safe Point's spaces and moves, in words."""

from collections.abc import Sequence

from companion.art.story.spaces import Explanation
from companion.base.text import Phrase
from companion.games.teams import Ring, stakes, which_piece
from companion.rules import events as happened
from companion.rules.game import Move
from companion.rules.safe_point import (
    LAB,
    MUD_BLOCKS,
    RING,
    SAFE,
    Blockaded,
    SafePoint,
    SafePosition,
    Waited,
    ZombiesAdvanced,
    still_to_do,
)

_CORNERS = ("top-right", "bottom-right", "bottom-left", "top-left")


def explain(rules: SafePoint, name: str) -> Explanation:
    if not name.isdigit():
        kind = name.split("-")[0].replace("saved", "safe")
    elif int(name) in MUD_BLOCKS:
        kind = "mud"
    else:
        kind = "ring" if int(name) % (RING // 4) else "door"
    effects = [Phrase(f"space.{kind}.effect")]
    if kind == "safe":
        effects.append(Phrase("space.safe.exact" if rules.exact_finish else "space.safe.any"))
    picture = {"mud": "mud", "lab": "lab", "safe": "safe-point"}.get(kind)
    saying = Phrase(f"space.{kind}.saying") if kind in ("lab", "ring", "mud", "safe") else None
    return Explanation(Phrase(f"space.{kind}"), tuple(effects), saying, picture)


def label(name: str) -> Phrase:
    """
    >>> str(label("lab-1-0"))
    'Lab 1 (Bottom right)'
    """
    kind, seat, *index = name.split("-")
    title = Phrase("page.track.counter" if kind == "saved" else f"space.{kind}")
    corner = Phrase(f"page.grid.{_CORNERS[int(seat)]}")
    if not index:
        return Phrase("space.label", title=title, corner=corner)
    number = int(index[0]) + (kind != "corridor")  # Corridors are counted from 1 already.
    return Phrase("space.label.numbered", title=title, number=number, corner=corner)


def sentence(names: Sequence[str], event: happened.Event) -> Phrase | None:
    """None where the words that all games share will do."""
    match event:
        case happened.Moved(player, path=path) if path[0] == LAB:
            return Phrase("event.left_lab", name=names[player])
        case happened.Moved(player, path=path):
            key = "event.corridor" if path[0] < RING <= path[-1] else "event.ran"
            return Phrase(key, name=names[player], count=len(path) - 1)
        case happened.Captured(player, rival):
            return Phrase("event.captured", name=names[player], other=names[rival])
        case happened.Stuck(player, turns=turns):
            return Phrase("event.stuck", name=names[player], count=turns)
        case happened.Escaped(player):
            return Phrase("event.escaped", name=names[player])
        case happened.Saved(player, count=count, total=total):
            return Phrase("event.saved", name=names[player], count=count, total=total)
        case Blockaded(player):
            return Phrase("event.blockaded", name=names[player])
        case Waited(player):
            return Phrase("event.waited", name=names[player])
        case ZombiesAdvanced(left):
            return Phrase("event.zombies", count=left) if left else Phrase("event.overrun")
    return None


def consequences(rules: SafePoint, names: Sequence[str], position: SafePosition, move: Move) -> list[Phrase]:
    if move == "wait":
        return [Phrase("choice.waits")]
    player = position.turn or 0
    events: list[happened.Event] = []
    after = rules.move(position, move, events)
    phrases = []
    for event in events:
        match event:
            case happened.Moved(path=path) if path[0] == LAB:
                phrases.append(Phrase("choice.leaves_lab"))
            case happened.Moved(path=path) if path[0] < RING <= path[-1]:
                phrases.append(Phrase("choice.corridor"))
            case happened.Captured(rival=rival):
                phrases.append(Phrase("choice.captures", other=names[rival]))
            case Blockaded():
                phrases.append(Phrase("choice.blockade"))
            case happened.Stuck():
                phrases.append(Phrase("choice.mud"))
            case happened.Escaped():
                phrases.append(Phrase("choice.escapes", count=position.stuck[player][move]))
            case happened.Saved():
                phrases = [Phrase("choice.safe")]
    does, *more = phrases or [Phrase("choice.moves", count=position.face)]
    if any(wall not in rules.blockades(after) for wall in rules.blockades(position)):
        more.append(Phrase("choice.opens_blockade"))
    chasers = (_chaser(rules, each, player, move) for each in (position, after))
    return [which_piece(position.steps[player], move, does, SAFE), *more, *stakes(names, *chasers)]


def _chaser(rules: SafePoint, position: SafePosition, player: int, piece: int) -> int | None:
    """The rival who is close enough to catch this scientist. Mud and a blockade both keep it safe."""
    team = position.steps[player]
    if position.stuck[player][piece] or team.count(team[piece]) > 1:
        return None
    return Ring(RING, rules.doors).chaser(position.steps, player, team[piece])


def why_forced(rules: SafePoint, names: Sequence[str], position: SafePosition) -> Phrase | None:
    hindrance = next(iter(rules.hindrances(position, position.face)), None)
    if hindrance is None or hindrance.obstacle == "lab":
        return None
    name = names[hindrance.player]
    if hindrance.blocks:
        block = hindrance.blocks[0]
        other = next(
            rival for rival, wall in rules.blockades(position) if wall == block and rival != position.turn
        )
        return Phrase("forced.blockade", name=name, other=names[other], number=block)
    return Phrase(f"forced.{hindrance.obstacle}", name=name)


def verdict(rules: SafePoint, names: Sequence[str], position: SafePosition) -> Phrase | None:
    """When the zombies end the game: why the best of the teams that they caught ranks above the next."""
    if not 0 < rules.zombie_rounds == position.rounds:
        return None
    ahead, behind, *_ = (player for player in position.ranking if min(position.steps[player]) < SAFE)
    (outside, steps), (others_outside, others_steps) = (
        still_to_do(position.steps[n]) for n in (ahead, behind)
    )
    name, other = names[ahead], names[behind]
    if outside < others_outside:
        return Phrase("verdict.outside", name=name, other=other, count=outside, others=others_outside)
    if steps < others_steps:
        return Phrase("verdict.steps", name=name, other=other, count=others_steps - steps)
    return Phrase("verdict.order", name=name, other=other)
