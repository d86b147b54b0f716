import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

SLOW_FOLDERS = ("browsers", "firmware", "sheets", "web")
collect_ignore = ["virtual_pi"]  # Those tests are slow and need QEMU: .ci/virtual-pi runs them.


@pytest.fixture(autouse=True, scope="session")
def _own_user_folders(tmp_path_factory):
    """No test, and no process that one starts, reads or writes the user's real settings or games."""
    home = tmp_path_factory.mktemp("user")
    (home / "config/companion").mkdir(parents=True)
    (home / "config/companion/settings.toml").touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(home / "config"))
        patch.setenv("XDG_DATA_HOME", str(home / "data"))
        yield


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in SLOW_FOLDERS and item.path.parent.parent.name == "tests":
            item.add_marker(pytest.mark.slow)


def pytest_sessionfinish(session):
    """A test skips when a system package is missing. CI installs them all, so there a skip is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("COMPANION_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def mock_pins(monkeypatch):
    from gpiozero import Device
    from gpiozero.pins.mock import MockFactory

    factory = MockFactory()
    factory.reset()
    monkeypatch.setattr(Device, "pin_factory", factory)
    yield factory
    factory.reset()
