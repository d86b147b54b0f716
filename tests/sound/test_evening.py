"""Three games in a row by the button alone, with pawns and a bot, and what the family has heard by then."""

from collections import Counter, defaultdict

import pytest

from companion.base.text import Phrase
from companion.rules.game import Choice, Roll
from companion.sound import remarks
from companion.sound.wording import wordings
from companion.table.history import history_page
from companion.table.seating import Player
from tests.sound.evening import Evening

FAMILY = [Player("Mum"), Player("Ana"), Player("Robot", bot="friendly")]
COMMON = 6
"""An event that comes this often in an evening needs several wordings."""
# Numbers, and the words of a question or of a move on offer, are rightly always the same.
NOT_EVENTS = ("sound.count", "sound.face", "sound.move", "sound.choice.", "plain", "prompt.", "brief.")


def is_true(remark, game, leaderboard):
    """Worked out afresh from the game's record."""
    rules, player, values = game.rules, game.names.index(remark.values["name"]), remark.values
    positions, rolls = [rules.start()], []
    for action in game.record().actions:
        if isinstance(action, Roll):
            rolls += [(positions[-1], sum(action.faces))] if positions[-1].turn == player else []
        positions.append(rules.apply(positions[-1], action)[0])
    leads = [
        progress[player] - max(progress[:player] + progress[player + 1 :])
        for progress in map(game.kind.progress, positions)
    ]
    match remark.key:
        case "remark.leader":
            return leads[-1] > 0 >= min(leads[-3:-1])
        case "remark.comeback":
            return leads[-1] > 0 >= min(leads[-3:-1]) and min(leads) <= -remarks.FAR_BEHIND
        case "remark.streak":
            totals = [None, *(total for _, total in rolls)]
            return (
                totals[-values["count"] :]
                == [values["face"]] * values["count"]
                != totals[-values["count"] - 1 : -1]
            )
        case "remark.near_miss":
            before, total = rolls[-1]
            rolled = rules.apply(
                before, Roll(next(dice for dice in rules.throws if sum(dice) == values["face"]))
            )[0]
            ends = [rolled, *(rules.apply(rolled, Choice(move))[0] for move in rolled.legal)]
            return abs(total - values["face"]) == 1 and any(end.ranking[:1] == (player,) for end in ends)
    wins = {line["name"]: line["wins"] for line in leaderboard["leaderboard"]}
    winners = [
        each["players"][each["ranking"][0]]["name"] for each in leaderboard["games"] if each["ranking"]
    ]
    if remark.key == "remark.wins":
        return winners[0] == values["name"] and wins[values["name"]] == values["count"]
    run = [*winners, None][: values["count"] + 1]
    return run[:-1] == [values["name"]] * values["count"] and run[-1] != values["name"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "language", "titles"),
    [
        (1, "en", ["Stay at Home", "Safe Point! (short game)", "Ludo"]),
        (2, "es", ["Snakes and Ladders", None, None]),
        (3, "fr", ["Times Tables", "The Game of the Goose", "Stay at Home"]),
    ],
)
def test_the_table_is_good_company(tmp_path, seed, language, titles):
    evening = Evening(tmp_path, seed, language=language)
    evening.table.start("ludo", FAMILY, pawns=True)  # Last week's game, from which the button knows them.
    evening.table.abandon()
    times, ways = Counter(), defaultdict(set)
    for title in titles:
        if title:
            evening.choose("game", title)
        evening.choose("players" if title else "rematch")
        heard = evening.play_to_the_end()
        keys = Counter(line.say.key for line in heard)

        assert evening.game.pawns
        assert keys["sound.rolls"] == sum(score.rolls for score in evening.game.scores)
        assert max(count for key, count in keys.items() if key.startswith("prompt.")) <= 10
        history = history_page(evening.store, evening.table.people, evening.game, None)
        for say, text, _, game in heard:
            times[say.key] += 1
            ways[say.key] |= {key for key in wordings(say.key, language) if fits(text, key, say, language)}
            assert not say.key.startswith("remark.") or is_true(say, game, history), text

    common = [key for key, count in times.items() if count >= COMMON and not key.startswith(NOT_EVENTS)]
    assert len(common) >= 5
    assert [key for key in common if len(ways[key]) < 2] == []
    assert len([key for key in times if key.startswith("remark.")]) >= 3
    assert evening.narrator.mixer.cut_lines == 0


def fits(text, key, say, language):
    """Whether the text is in this wording, going by its letters."""
    return [*filter(str.isalpha, text)] == [*filter(str.isalpha, Phrase(key, **say.values).say(language))]
