import configparser
import json
import shutil
import subprocess
import sys

import pytest

from companion.base.shipped_files import shipped
from companion.pi import layout

SYSTEM = shipped("hardware") / "system"


def needs(program):
    return pytest.mark.skipif(shutil.which(program) is None, reason=f"needs {program}")


def test_the_table_runs_as_an_ordinary_user_where_lgpio_can_write():
    unit = configparser.ConfigParser(interpolation=None, strict=False)  # systemd lets a key repeat.
    unit.read(SYSTEM / layout.SERVICE)
    service = unit["Service"]
    assert service["User"] == "@USER@"
    assert service["ExecStart"] == f"{layout.PROGRAM}/bin/companion play --config {layout.SETTINGS}"
    assert service["WorkingDirectory"] == f"/var/lib/{service['StateDirectory']}" == layout.DATA
    assert tuple(service["SupplementaryGroups"].split()) == layout.GROUPS
    assert "network-online" not in str(dict(unit["Unit"]))


@needs("systemd-analyze")
@pytest.mark.parametrize("name", [layout.SERVICE, layout.HOTSPOT_SERVICE, layout.MEND_SERVICE])
def test_systemd_has_no_complaint(tmp_path, name):
    (tmp_path / "bin").mkdir()
    for program in ("python", "companion"):
        (tmp_path / "bin" / program).symlink_to(sys.executable)
    text = (SYSTEM / name).read_text().replace("@USER@", "parent").replace(layout.PROGRAM, str(tmp_path))

    def complaints(text):
        (tmp_path / name).write_text(text)
        done = subprocess.run(["systemd-analyze", "verify", tmp_path / name], capture_output=True, text=True)
        return [line for line in done.stderr.splitlines() if name in line]

    assert complaints(text) == []
    assert complaints(text.replace("Type=", "Typo="))


@needs("node")
def test_polkit_lets_one_account_power_off_and_start_the_mending_and_no_more():
    allowed = [
        ("parent", "login1.power-off", {}),
        ("parent", "login1.power-off-multiple-sessions", {}),
        ("parent", "systemd1.manage-units", {"unit": layout.MEND_SERVICE, "verb": "start"}),
    ]
    others = [
        ("parent", "login1.power-off-ignore-inhibit", {}),
        ("parent", "login1.reboot", {}),
        ("parent", "systemd1.manage-units", {"unit": layout.MEND_SERVICE, "verb": "set-property"}),
        ("parent", "systemd1.manage-units", {"unit": "ssh.service", "verb": "start"}),
        *(("guest", *case[1:]) for case in allowed),
    ]
    script = f"""
        let rule;
        const polkit = {{Result: {{YES: "yes"}}, addRule: (added) => {{ rule = added; }}}};
        {(SYSTEM / "polkit.rules").read_text().replace("@USER@", "parent")}
        const ask = ([user, id, about]) =>
            rule({{id: "org.freedesktop." + id, lookup: (key) => about[key]}}, {{user}});
        console.log(JSON.stringify({json.dumps(allowed + others)}.map(ask)));
    """
    output = subprocess.run(["node", "-e", script], capture_output=True, check=True).stdout
    assert json.loads(output) == ["yes"] * len(allowed) + [None] * len(others)
