"""Prints TypeScript declarations for the JSON that the page is sent, so that each shape is written once.

`class Undo(TypedDict): player: int` becomes `type Undo = { player: number; };`.
A name loses its ending "Json", so `PhraseJson` becomes `Phrase`.
"""

import json
from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Literal, NotRequired, Union, get_args, get_origin, get_type_hints, is_typeddict

from companion.bots.odds import answers
from companion.server import backup_routes, heavy_jobs, setup_routes, shapes
from companion.sound import download

PLAIN: dict[object, str] = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def typescript(hint: object, wanted: list[object]) -> str:
    """Gives the TypeScript for a type. Any shape that it mentions is added to `wanted`."""
    origin, parts = get_origin(hint), get_args(hint)
    if hint in PLAIN:
        return PLAIN[hint]
    if isinstance(hint, type) and is_typeddict(hint):
        if hint not in wanted:
            wanted.append(hint)
        return hint.__name__.removesuffix("Json")
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    inner = [typescript(part, wanted) for part in parts if part is not ...]
    if origin in (Union, UnionType, NotRequired):
        return " | ".join(inner)
    if origin in (dict, Mapping):
        return f"Record<{inner[0]}, {inner[1]}>"
    if origin in (list, Sequence) or ... in parts:
        return f"Array<{inner[0]}>"
    if origin is tuple:
        return f"[{', '.join(inner)}]"
    raise SystemExit(f"There is no TypeScript for {hint}. Teach it to {__file__}.")


def main() -> None:
    declared = vars(answers) | vars(backup_routes) | vars(heavy_jobs) | vars(setup_routes) | vars(shapes)
    wanted = [each for each in (declared | vars(download)).values() if is_typeddict(each)]
    for shape in wanted:  # The list grows as the shapes mention others.
        print(f"type {typescript(shape, wanted)} = {{")
        for name, hint in get_type_hints(shape, include_extras=True).items():
            print(f"  {name}{'?' if get_origin(hint) is NotRequired else ''}: {typescript(hint, wanted)};")
        print("};")


if __name__ == "__main__":
    main()
