"""The cue: what a page needs, besides the state, to stay in step with the lights and the buttons."""

from companion.base.text import phrase_json
from companion.server.shapes import Cue
from companion.table.playback import Shown


def cue_of(shown: Shown, now: float) -> Cue:
    return {
        "id": shown.snapshot.change.id,
        "elapsed": round(shown.elapsed(now), 3),
        "speed": shown.speed,
        "answer": shown.guide.answer,
        "highlight": shown.highlight,
        "prompt": phrase_json(shown.guide.prompt),
        "menu": shown.guide.card is not None,
        "ignored_throws": shown.ignored_throws,
    }


def needs_cue(old: Shown, new: Shown) -> bool:
    """An ordinary step needs none, because a page starts to play it when the state arrives."""
    is_same_step = old.snapshot.change.id == new.snapshot.change.id
    return (
        (is_same_step and (old.speed, old.played) != (new.speed, new.played))
        or old.highlight != new.highlight
        or old.guide.prompt != new.guide.prompt
        or (old.guide.card is None) != (new.guide.card is None)
        or old.ignored_throws != new.ignored_throws
    )
