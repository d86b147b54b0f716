import json
from urllib.parse import urlencode

import pytest

from companion.rules.safe_point import SHORT_GAME


def minutes(table, game, options=None, **query):
    query = urlencode({"game": game, "options": json.dumps(options or {}), **query})
    return table.client.get(f"/api/minutes?{query}")["minutes"]


@pytest.mark.slow
def test_the_minutes_follow_the_pace_the_players_the_bots_and_the_house_rules(table):
    full, short = minutes(table, "safe-point"), minutes(table, "safe-point", SHORT_GAME)
    assert full["slow"] > full["normal"] > full["quick"] > full["instant"] > short["normal"]
    assert 4 <= short["normal"] <= 10
    assert minutes(table, "safe-point", SHORT_GAME, players=4)["normal"] > 2 * short["normal"]
    assert minutes(table, "safe-point", bots=1)["normal"] < full["normal"]
    assert 1 <= minutes(table, "goose")["normal"] < minutes(table, "ludo")["normal"]
