import pytest

from companion.base.settings import Settings
from companion.errors import BadInput
from companion.table.preferences import Preferences


def test_a_phones_choice_is_kept_until_a_flag_or_an_edited_file_overrides_it(store):
    Preferences(Settings(), store).change({"pace": "slow", "show_odds": True})
    kept = Preferences(Settings(), store)
    assert (kept.pace, kept.show_odds) == ("slow", True)
    assert Preferences(Settings(), store, flagged=["pace"]).pace == "normal"
    assert Preferences(Settings(pace="quick"), store).pace == "quick"


def test_one_bad_value_changes_nothing(store):
    preferences = Preferences(Settings(), store)
    with pytest.raises(BadInput, match="'brightness' must be"):
        preferences.change({"pace": "slow", "brightness": 0})
    assert preferences.pace == "normal"
