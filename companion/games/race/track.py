"""What all games have in common in which each player has one piece on a numbered track."""

from collections.abc import Sequence

from companion.art.drawing import Drawing
from companion.art.layout import GRID_SHAPE, PANEL, STRIP, Layout
from companion.art.leaflet import Leaflet
from companion.art.story.timeline import Piece
from companion.base.text import Phrase
from companion.games.kind import Delay, GameKind
from companion.games.race.course import Course, Theme
from companion.games.race.drawing import draw_course
from companion.games.race.layout import race_layout
from companion.games.race.leaflet import race_leaflet
from companion.games.race.panel import course_panel
from companion.rules.board import Board
from companion.rules.race import RacePosition


class TrackKind(GameKind[RacePosition]):
    goal = Phrase("ui.goal.race")
    result_columns = ("space", "rolls", "missed")
    board: Board
    """The track, with the pictures and the signs that are drawn on it."""
    theme: Theme

    def layout_on(self, size: int) -> Layout:
        return race_layout(self.board, size)

    def spaces_ahead(self, player: int, space: str, count: int) -> list[str]:
        here = int(space)
        ahead = [*range(here + 1, self.board.length + 1), *range(here - 1, 0, -1)]
        return [str(number) for number in ahead[:count]]

    def heading(self, space: str) -> Phrase:
        title = self.explain(space).title
        return title if title.key == "space.number" else Phrase("space.heading", number=space, title=title)

    def pieces(self, position: RacePosition) -> Sequence[Sequence[int]]:
        return [(space,) for space in position.spaces]

    def progress(self, position: RacePosition) -> list[float]:
        start = self.board.start
        return [max(0, space - start) / (self.board.length - start) for space in position.spaces]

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

    def _course(self, size: int) -> Course:
        layout = self.layout_on(size)
        about = {int(space): self.explain(space) for space in layout.spaces}
        return Course(self.board, layout, about, self.theme)

    def draw(self, language: str, shape: str = GRID_SHAPE, *, small: bool) -> Drawing:
        return draw_course(self._course(STRIP), language, small)

    def draw_panel(self, language: str) -> Drawing:
        return course_panel(self._course(PANEL), language)

    def leaflet(self, language: str) -> Leaflet:
        return race_leaflet(self._course(STRIP), self.rules.most_players, language)
