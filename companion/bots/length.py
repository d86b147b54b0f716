"""How long a game takes at a real table, found by playing it as people would and timing its lights."""

from typing import NamedTuple

from companion.art.story.timeline import PACE_FACTORS, duration
from companion.bots.games import people_match
from companion.games.registry import kind_of
from companion.rules.game import Action, P, Rules

SECONDS_TO_ACT = 3.0
"""What a person is taken to need for a roll or a choice, on top of the lights' own time."""
SECONDS_A_QUESTION = 12.0
"""What it is taken to need to hear a question and answer it."""
_SAMPLE_ROLLS = 20_000
_FEWEST_GAMES = 20
_TIMED_ROLLS = 1500


class GameTime(NamedTuple):
    """An average game, played to its last place.

    `choices` counts those that the table leaves to the player, and `shown` is the lights' time in seconds
    at normal pace.
    """

    rolls: float
    choices: float
    shown: float

    def minutes(self, pace: str = "normal", bot_share: float = 0.0, bot_seconds: float = 0.0) -> int:
        """`bot_share` of the seats are bots, which wait `bot_seconds` at normal pace before they act."""
        factor = PACE_FACTORS[pace]
        to_act = (1 - bot_share) * SECONDS_TO_ACT + bot_share * bot_seconds * factor
        return max(1, round(((self.rolls + self.choices) * to_act + self.shown * factor) / 60))


def game_time(rules: Rules[P], rolls: float | None = None) -> GameTime:
    """Give `rolls` if a game's average number of rolls is known already. The answer is always the same."""
    kind, match = kind_of(rules), people_match(rules, seed=0)
    kind.check_playable()
    games, choices, shown = 0, 0, 0.0
    while match.rolls < _TIMED_ROLLS:
        actions: list[Action] = []
        match.play(position := rules.start(), actions=actions)
        games += 1
        for action in actions:
            position, events = rules.apply(position, action)
            shown += duration(kind.beats(events, "normal"))
            choices += len(position.legal) > 1 and len(rules.distinct_moves(position)) > 1
            shown += SECONDS_A_QUESTION * rules.asks(position)
    timed_rolls = match.rolls
    if rolls is None:
        while match.rolls < _SAMPLE_ROLLS or games < _FEWEST_GAMES:
            match.play(rules.start())
            games += 1
        rolls = match.rolls / games
    return GameTime(rolls, choices * rolls / timed_rolls, shown * rolls / timed_rolls)
