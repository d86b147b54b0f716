"""Who gives a command, and what they may do."""

from typing import NamedTuple

from companion.base.refusals import NotAllowed
from companion.base.text import Phrase
from companion.table.game import Seat


class Actor(NamedTuple):
    """`at_table` is for the buttons and the die, which act for whoever's turn it is."""

    name: str | Phrase
    host: bool = False
    phone: str | None = None
    at_table: bool = False

    def holds(self, seat: Seat) -> bool:
        return seat.phone is not None and seat.phone == self.phone

    def may_act_for(self, seat: Seat) -> bool:
        helps = self.host or (self.phone is not None and self.phone == seat.helper)
        return self.at_table or self.holds(seat) or (helps and seat.phone is None)

    def require_host(self) -> None:
        if not self.host:
            raise NotAllowed("hosts_only")


AT_TABLE = Actor(Phrase("actor.table"), host=True, at_table=True)
