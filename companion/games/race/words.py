"""What each space of a race is called and what it does, in words."""

from companion.art.story.spaces import Explanation
from companion.base.text import Phrase, board_text
from companion.rules.board import Space
from companion.rules.race import Race


def explain(rules: Race, number: int) -> Explanation:
    board = rules.board
    space = board.spaces.get(number, Space())
    effects = []
    if number == board.start:
        effects.append(Phrase("space.start"))
    if space.ask:
        effects.append(Phrase("space.ask"))
    if space.go_to == board.length:
        walks_back = space.roll_again and not rules.last_roll_wins
        effects.append(
            Phrase("space.to_finish_and_back" if walks_back else "space.to_win", target=board.length)
        )
    else:
        if space.go_to is not None:
            effects.append(
                Phrase("space.forward" if space.go_to > number else "space.back", target=space.go_to)
            )
        if space.swap:
            effects.append(Phrase("space.swap"))
        if space.miss:
            effects.append(Phrase("space.miss", count=space.miss))
        if space.roll_again or (space.ask and space.go_to is None):
            effects.append(Phrase("space.again"))
    if number == board.length:
        effects.append(Phrase(f"space.finish.{board.finish}"))
    unnamed = Phrase("space.question") if space.ask else Phrase("space.number", number=number)
    return Explanation(
        board_text(space.name) if space.name else unnamed,
        tuple(effects) or (Phrase("space.plain"),),
        board_text(space.saying) if space.saying else None,
        space.picture or ("question" if space.ask else None),
        space.activity,
    )
