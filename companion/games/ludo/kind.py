"""Ludo as the rest of the program sees it."""

from collections.abc import Sequence

from companion.art.drawing import Drawing
from companion.art.layout import GRID_SHAPE, Layout
from companion.art.leaflet import Leaflet
from companion.art.story.spaces import Explanation, explained
from companion.base.text import Phrase
from companion.games.kind import MenuPicture
from companion.games.ludo import bots
from companion.games.ludo.drawing import ludo_leaflet, woodland
from companion.games.ludo.layout import ludo_layout
from companion.games.ludo.panel import woodland_panel
from companion.games.ludo.pictures import ANIMALS
from companion.games.teams import Effort, Judgement, TeamKind, which_piece
from companion.rules import events as happened
from companion.rules.game import Choice, Move
from companion.rules.ludo import LAST, NEEDS_A_SIX, RING, YARD, Ludo, LudoPosition


class LudoKind(TeamKind[LudoPosition]):
    rules: Ludo
    picture = "hedgehog"
    menu_picture = MenuPicture("...bb... ...bb... rrrwwyyy rrrwwyyy ...gg... ...gg...", "rwbwgwy")
    goal = Phrase("ludo.goal")
    result_columns = ("home", "captures", "captured")
    common_obstacle = NEEDS_A_SIX
    pictures = ANIMALS
    ring = RING
    last_step = LAST
    effort = Effort(at_home=13.5, least=1.5, lap=12, bend=3)

    def layout_on(self, size: int) -> Layout:
        return ludo_layout(size)

    def space_name(self, player: int, piece: int, place: int) -> str:
        seat = self.rules.seats[player]
        if place == YARD:
            return f"yard-{seat}-{piece}"
        return str(self.rules.field(player, place)) if place < RING else f"home-{seat}-{place - RING + 1}"

    def explain(self, space: str) -> Explanation:
        if not space.isdigit():
            part, seat, _ = space.split("-")
            return explained(f"ludo.{part}", picture=ANIMALS[int(seat)].name)
        quarter, step = divmod(int(space), RING // 4)
        return explained("ludo.ring") if step else explained("ludo.start", picture=ANIMALS[quarter].name)

    def label(self, space: str) -> Phrase:
        """The space `yard-1-0` is "Yard 1 (hedgehog)"."""
        if space.isdigit():
            return super().label(space)
        part, seat, index = space.split("-")
        number = int(index) + (part == "yard")  # A home row is counted from 1 already.
        animal = Phrase(f"ludo.{ANIMALS[int(seat)].name}")
        return Phrase("space.label.numbered", title=Phrase(f"ludo.{part}"), number=number, corner=animal)

    def progress(self, position: LudoPosition) -> list[float]:
        whole_way = RING - YARD
        return [sum(min(step, RING) - YARD for step in team) / (4 * whole_way) for team in position.steps]

    def tally(self, position: LudoPosition, player: int) -> int:
        return sum(step >= RING for step in position.steps[player])

    def whereabouts(self, position: LudoPosition, player: int) -> Phrase:
        return Phrase("ludo.at_home", count=self.tally(position, player))

    def sentence(self, names: Sequence[str], event: happened.Event) -> Phrase:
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
        return super().sentence(names, event)

    def consequences(self, names: Sequence[str], position: LudoPosition, move: Move) -> list[Phrase]:
        player, piece = position.turn or 0, int(move)
        team, (after, events) = position.steps[player], self.rules.apply(position, Choice(move))
        if team[piece] == YARD:
            does = Phrase("ludo.choice.in")
        elif team[piece] < RING <= after.steps[player][piece]:
            does = Phrase("ludo.choice.home")
        else:
            does = Phrase("ludo.choice.moves", count=position.face)
        rivals = (event.rival for event in events if isinstance(event, happened.Captured))
        caught = (Phrase("choice.captures", other=names[rival]) for rival in rivals)
        return [which_piece(team, piece, does), *caught, *self.stakes(names, position, after, piece)]

    def why_forced(self, names: Sequence[str], position: LudoPosition) -> Phrase | None:
        """None unless another piece on the path had to stay where it was."""
        player = position.turn or 0
        team = position.steps[player]
        mover = team[int(position.legal[0])]
        if not any(YARD < step < RING and step != mover for step in team):
            return None
        why = "come_in" if mover == YARD else "clear_start" if mover == 0 and YARD in team else "no_room"
        return Phrase(f"ludo.forced.{why}", name=names[player])

    def judge(self, position: LudoPosition, player: int) -> Judgement:
        return bots.judge(self.rules, position, player)

    def reason(self, position: LudoPosition, move: Move, names: Sequence[str]) -> Phrase:
        return bots.reason(self.rules, position, move, names)

    def usual_move(self, position: LudoPosition) -> Move:
        return bots.usual_move(self.rules, position)

    def draw(self, language: str, shape: str = GRID_SHAPE, *, small: bool) -> Drawing:
        return woodland(language, small)

    def draw_panel(self, language: str) -> Drawing:
        return woodland_panel(language)

    def leaflet(self, language: str) -> Leaflet:
        return ludo_leaflet(language)


KIND = LudoKind
