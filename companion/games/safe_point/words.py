"""Safe Point's spaces and moves, in words."""

from collections.abc import Sequence

from companion.rules import events as happened
from companion.rules.safe_point import LAB, MUD_BLOCKS, RING, SafePoint
from companion.story.spaces import Explanation
from companion.text import Phrase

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
    return Explanation(Phrase(f"space.{kind}"), tuple(effects), picture=picture)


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


def walk(name: str, path: Sequence[int]) -> Phrase:
    if path[0] == LAB:
        return Phrase("event.left_lab", name=name)
    key = "event.corridor" if path[0] < RING <= path[-1] else "event.ran"
    return Phrase(key, name=name, count=len(path) - 1)


def consequences(names: Sequence[str], events: Sequence[happened.Event]) -> list[Phrase]:
    phrases = []
    for event in events:
        match event:
            case happened.Moved(path=path) if path[0] == LAB:
                phrases.append(Phrase("choice.leaves_lab"))
            case happened.Moved(path=path) if path[0] < RING <= path[-1]:
                phrases.append(Phrase("choice.corridor"))
            case happened.Captured(rival=rival):
                phrases.append(Phrase("choice.captures", other=names[rival]))
            case happened.Blockaded():
                phrases.append(Phrase("choice.blockade"))
            case happened.Stuck():
                phrases.append(Phrase("choice.mud"))
            case happened.Escaped():
                phrases.append(Phrase("choice.escapes"))
            case happened.Waited():
                phrases.append(Phrase("choice.waits"))
            case happened.Saved():
                phrases = [Phrase("choice.safe")]
    walks = [len(event.path) - 1 for event in events if isinstance(event, happened.Moved)]
    return phrases or [Phrase("choice.moves", count=walks[0])]
