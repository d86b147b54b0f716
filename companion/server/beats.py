"""A beat as JSON. Every name is written out, so that renaming an event in the code changes nothing sent."""

from __future__ import annotations

from typing import TYPE_CHECKING, assert_never

from companion.art.story.timeline import Beat
from companion.base.text import phrase_json
from companion.rules import events as e
from companion.table.game import Game

if TYPE_CHECKING:
    from companion.server import shapes


def _fields(game: Game, event: e.Event) -> shapes.EventFields:
    match event:
        case e.Rolled(player, face):
            faces = game.rules.faces_of(face)
            return {"kind": "rolled", "player": player, "face": sum(faces), "faces": faces}
        case e.Moved(player, piece, path):
            return {"kind": "moved", "player": player, "piece": piece, "path": path}
        case e.Bounced(player, path):
            return {"kind": "bounced", "player": player, "path": path}
        case e.Visited(player, space):
            about = game.kind.explain(str(space))
            return {
                "kind": "visited",
                "player": player,
                "space": space,
                "picture": about.picture,
                "saying": phrase_json(about.saying),
                "activity": about.activity,
            }
        case e.Jumped(player, source, target):
            return {"kind": "jumped", "player": player, "source": source, "target": target}
        case e.Swapped(player, other, source, target):
            return {"kind": "swapped", "player": player, "other": other, "source": source, "target": target}
        case e.Delayed(player, turns):
            return {"kind": "delayed", "player": player, "turns": turns}
        case e.Missed(player, left):
            return {"kind": "missed", "player": player, "left": left}
        case e.RollsAgain(player):
            return {"kind": "rolls_again", "player": player}
        case e.CannotMove(player, obstacle, blocks):
            return {"kind": "cannot_move", "player": player, "obstacle": obstacle, "blocks": blocks}
        case e.Captured(player, rival, piece, step):
            return {"kind": "captured", "player": player, "rival": rival, "piece": piece, "step": step}
        case e.Blockaded(player, piece, step):
            return {"kind": "blockaded", "player": player, "piece": piece, "step": step}
        case e.Stuck(player, piece, turns):
            return {"kind": "stuck", "player": player, "piece": piece, "turns": turns}
        case e.Escaped(player, piece):
            return {"kind": "escaped", "player": player, "piece": piece}
        case e.Waited(player):
            return {"kind": "waited", "player": player}
        case e.Saved(player, piece, count):
            return {"kind": "saved", "player": player, "piece": piece, "count": count}
        case e.ZombiesAdvanced(rounds_left):
            return {"kind": "zombies_advanced", "rounds_left": rounds_left}
        case e.Won(player):
            return {"kind": "won", "player": player}
        case e.Drawn():
            return {"kind": "drawn"}
        case e.Placed(player, place):
            return {"kind": "placed", "player": player, "place": place}
    assert_never(event)


def beat_json(game: Game, beat: Beat) -> shapes.Beat:
    return {
        **_fields(game, beat.event),
        "at": beat.at,
        "lasts": beat.lasts,
        "say": game.kind.sentence(game.names, beat.event).to_json(),
        "motions": [{"player": player, "piece": piece, "path": path} for player, piece, path in beat.motions],
    }
