"""Who may take a step back, and the words for it."""

from companion.base.text import Phrase
from companion.rules.game import Answer, Choice, Roll
from companion.table.actors import Actor
from companion.table.game import Game, Step

_ACTION_WORDS = {Roll: "roll", Choice: "move", Answer: "answer"}


def describe_undo(game: Game, step: Step) -> Phrase:
    what = Phrase(
        f"undo.{_ACTION_WORDS[type(step.actions[0])]}", name=game.seats[step.player].name, face=step.total
    )
    return what if step is game.last else Phrase("undo.with_bots", what=what)


def announce_undo(game: Game, step: Step, by: Actor) -> Phrase:
    if step is game.last and by.name == game.seats[step.player].name:
        key = f"undo.own_{_ACTION_WORDS[type(step.actions[0])]}"
        return Phrase(key, who=by.name, face=step.total)
    return Phrase("undo.done", who=by.name, what=describe_undo(game, step))


def may_undo(by: Actor, game: Game, step: Step) -> bool:
    """A guest undoes for its own seats. To take back a result, it must also have played that step."""
    then, now = step.seats[step.player], game.seats[step.player]
    played_it = by.may_act_for(then) or (
        by.holds(now) and then.person is not None and then.person == now.person
    )
    changes_result = game.is_over or game.position.ranking != step.before.ranking
    return by.host or (by.may_act_for(now) and (played_it or not changes_result))
