"""The Goose's special spaces, and what they do in words."""

from companion.art.story.spaces import Explanation
from companion.base.text import Phrase
from companion.rules import goose

SPECIAL = {
    0: "farm-gate",
    **dict.fromkeys(goose.GEESE, "goose"),
    goose.BRIDGE: "bridge",
    goose.INN: "inn",
    goose.WELL: "well",
    goose.MAZE: "maze",
    goose.PRISON: "prison",
    goose.DEATH: "skeleton",
    goose.FINISH: "nest",
}
"""Each special space has a picture of this name, and texts whose keys start with `goose.` and this name."""


def _effect(number: int, name: str) -> Phrase:
    if number in goose.JUMPS:
        target = goose.JUMPS[number]
        return Phrase("space.forward" if target > number else "space.back", target=target)
    if number in goose.TRAPS:
        return Phrase("goose.trap.effect")
    if number == goose.INN:
        return Phrase("space.miss", count=1)
    return Phrase("space.finish.bounce" if number == goose.FINISH else f"goose.{name}.effect")


def explain(number: int) -> Explanation:
    if (name := SPECIAL.get(number)) is None:
        return Explanation(Phrase("space.number", number=number), (Phrase("goose.plain.effect"),))
    saying = Phrase(f"goose.{name}.saying") if number else None
    return Explanation(Phrase(f"goose.{name}"), (_effect(number, name),), saying, name)
