"""What all games have in common in which each player has one piece on a numbered track."""

from abc import abstractmethod
from collections.abc import Sequence

from companion.art.story.timeline import Piece
from companion.base.text import Phrase
from companion.games.kind import Delay, GameKind
from companion.rules.race import RacePosition


class TrackKind(GameKind[RacePosition]):
    goal = Phrase("ui.goal.race")
    result_columns = ("space", "rolls", "missed")

    @property
    @abstractmethod
    def first_place(self) -> int:
        """The space on which every piece starts."""

    def spaces_ahead(self, player: int, space: str, count: int) -> list[str]:
        here = int(space)
        ahead = [*range(here + 1, self.last_place + 1), *range(here - 1, 0, -1)]
        return [str(number) for number in ahead[:count]]

    def heading(self, space: str) -> Phrase:
        title = self.explain(space).title
        return title if title.key == "space.number" else Phrase("space.heading", number=space, title=title)

    def pieces(self, position: RacePosition) -> Sequence[Sequence[int]]:
        return [(space,) for space in position.spaces]

    def progress(self, position: RacePosition) -> list[float]:
        start = self.first_place
        return [max(0, space - start) / (self.last_place - start) for space in position.spaces]

    def tally(self, position: RacePosition, player: int) -> int:
        return position.spaces[player]

    def whereabouts(self, position: RacePosition, player: int) -> Phrase:
        space = position.spaces[player]
        return Phrase("space.number", number=space) if space else Phrase("ui.player.start")

    def delay(self, position: RacePosition, player: int) -> Delay | None:
        turns = position.misses[player]
        return Delay("clock", Phrase("ui.player.misses", count=turns)) if turns else None

    def held(self, position: RacePosition) -> dict[Piece, int]:
        return {(player, 0): turns for player, turns in enumerate(position.misses) if turns}
