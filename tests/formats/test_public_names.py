import re
from importlib import import_module

from tests.support import ROOT


def test_every_python_name_that_the_manual_calls_public_can_be_imported():
    manual = (ROOT / "docs/formats.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(companion[\w.]+)` \| (.*) \|$", manual, re.MULTILINE)
    assert len(rows) > 10
    for module, names in rows:
        assert set(re.findall(r"\w+", names)) <= vars(import_module(module)).keys()
