"""A beat as JSON: its event's own fields, its time, its cue and its words."""

from typing import cast

from companion.art.story.timeline import Beat
from companion.base.text import phrase_json
from companion.rules.events import Rolled, Visited
from companion.server import shapes
from companion.table.game import Game


def beat_json(game: Game, beat: Beat) -> shapes.Beat:
    event = beat.event
    told: shapes.Beat = {
        "kind": event.kind,
        "cue": beat.cue,
        "at": beat.at,
        "lasts": beat.lasts,
        "say": game.kind.sentence(game.names, event).to_json(),
        "motions": [{"player": player, "piece": piece, "path": path} for player, piece, path in beat.motions],
    }
    told.update(cast(shapes.Beat, vars(event)))
    if isinstance(event, Rolled):
        told["face"] = event.face
    if isinstance(event, Visited):
        about = game.kind.explain(str(event.space))
        told.update(
            {"picture": about.picture, "saying": phrase_json(about.saying), "activity": about.activity}
        )
    return told
