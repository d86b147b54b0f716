import pytest

from companion.pi import layout
from companion.pi.hotspot import HOTSPOT_FILE, Hotspot
from companion.pi.system import Ownership
from tests.pi.fake_pi import PARENT

UNITS = " ".join(f"--unit=companion{name}.service" for name in ("", "-hotspot", "-card", "-mend"))
LOG = f"journalctl {UNITS} --lines=300 --no-pager --no-hostname"
SECRETS = ["KEPT2345", 'my "own" code', "open #sesame", "OLDCODE9"]


@pytest.mark.parametrize(("rest", "finding"), [("", "ok     Service"), ("leds = ", "FAULT  Settings")])
def test_the_report_has_the_findings_and_the_log_and_no_secret(table, tmp_path, monkeypatch, rest, finding):
    table.put(f"{layout.DATA}/table-code", "KEPT2345\n", Ownership(PARENT, PARENT, 0o600))
    table.put(layout.SETTINGS, f'data = "{layout.DATA}"\ncode = "my \\"own\\" code"  # Ours\n{rest}')
    table.put(HOTSPOT_FILE, Hotspot(password="open #sesame").to_toml())
    table.answers[LOG] = f"The strip is lost.\n{', '.join(SECRETS[:3])}, http://pi:8080/#code=OLDCODE9\n"
    monkeypatch.chdir(tmp_path)
    assert table.doctor("--report") == bool(rest)
    report = (tmp_path / "companion-report.txt").read_text()
    assert finding in report
    assert "The strip is lost.\n[hidden], [hidden], [hidden], http://pi:8080/#code=[hidden]" in report
    assert [secret for secret in SECRETS if secret in report] == []


def test_a_log_that_cannot_be_read_is_explained(table, tmp_path):
    table.failing = lambda words: words[0] == "journalctl"
    table.doctor("--report", tmp_path / "help.txt")
    assert "== Log ==\nIt went wrong." in (tmp_path / "help.txt").read_text()
