"""The menu button's choices: what a child must not do by accident."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from companion.base.text import Phrase
from companion.lights import cards
from companion.table.game import Snapshot
from companion.table.playback import Card
from companion.table.table import Table, describe_undo

SHORT_HOLD = 1.0
LONG_HOLD = 3.0


class Item(NamedTuple):
    """It is done by a hold of `seconds`."""

    card: Card
    prompt: Phrase
    seconds: float
    act: Callable[[], object]


def menu_items(
    table: Table,
    snapshot: Snapshot,
    admissions: Iterable[Item],
    power_off: Callable[[], object] | None,
) -> list[Item]:
    """What can be done now, the mildest first."""
    game, items = snapshot.game, list(admissions)
    if game and (step := game.undo_target()):
        prompt = Phrase("prompt.menu.undo", what=describe_undo(game, step))
        items.append(Item(cards.UNDO, prompt, SHORT_HOLD, lambda: table.undo(seen=snapshot.version)))
    if game:
        prompt = Phrase("prompt.menu.leave")
        items.append(Item(cards.LEAVE, prompt, LONG_HOLD, table.abandon))
    if power_off:
        items.append(Item(cards.POWER_OFF, Phrase("prompt.menu.power_off"), LONG_HOLD, power_off))
    return [item._replace(card=item.card._replace(page=(n, len(items)))) for n, item in enumerate(items)]
