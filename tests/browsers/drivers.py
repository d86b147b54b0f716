"""Debian's WebKit and Firefox, driven by WebDriver commands.

Playwright can drive only its own builds of these two. Each browser has the table under test as its proxy.
That lets it open the table under a name that is not a secure context, as on a real phone, and keeps it from
reaching anything else.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import pytest

from tests.support import PATIENCE, Client, eventually

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # The WebDriver standard's key for an element's id.
_WEBKIT_PATHS = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "ElementClick": "element/{id}/click",
    "ElementSendKeys": "element/{id}/value",
    "SetWindowRect": "window/rect",
}
_NO_DESKTOP = {
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
    "LANG": "C.UTF-8",
    "NO_AT_BRIDGE": "1",
}
_FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    "intl.accept_languages": "en-GB",
    "dom.ipc.processPrelaunch.enabled": False,
    "media.cubeb.force_null_context": True,  # No sound card.
    "ui.prefersReducedMotion": 1,
    # No background connections, and no way round the proxy.
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
_FIND = """const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].find(
  (each) => each.getClientRects().length && !each.disabled && each.textContent.includes(text));"""


class DriverError(Exception):
    pass


class Browser:
    """One window. `send(command, **parameters)` takes the commands by their names in Firefox."""

    def __init__(self, send):
        self._send = send
        send("SetWindowRect", width=390, height=900)

    def open(self, url):
        self._send("Navigate", url=url)

    def run(self, script, *arguments):
        return self._send("ExecuteScript", script=script, args=arguments)

    def find(self, selector, text=""):
        """Waits for an element that is shown and enabled, and that holds this text."""
        return eventually(lambda: self.run(_FIND, selector, text), f"{selector} with {text!r}")[_ELEMENT]

    def click(self, selector, text=""):
        def clicked():
            try:
                self._send("ElementClick", id=self.find(selector, text))
            except DriverError as error:
                if "stale element" in str(error):  # The page drew it anew after it was found.
                    return False
                raise
            return True

        eventually(clicked, f"a click on {selector}")

    def type(self, selector, text):
        self._send("ElementSendKeys", id=self.find(selector), text=text)


@contextmanager
def _running(program, *arguments, home, environment=(), **options):
    """Runs a program with a home folder of its own, and ends it together with its children."""
    if shutil.which(program) is None:
        pytest.skip(f"This test needs {program}; .ci/run lists Debian's packages.")
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), **_NO_DESKTOP, **dict(environment)}
    with subprocess.Popen([program, *arguments], env=environment, start_new_session=True, **options) as child:
        try:
            yield child
        finally:
            os.killpg(child.pid, signal.SIGTERM)


@contextmanager
def webkit(home, table_port):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = Client(f"http://127.0.0.1:{port}")

    def is_ready():
        with suppress(ConnectionRefusedError):
            return driver.get("/status")

    def post(path, body):
        answer = driver.request("POST", path, body)
        if answer.status != 200:
            raise DriverError(answer.json["value"])
        return answer.json["value"]

    def send(command, **parameters):
        return post(f"{session}/{_WEBKIT_PATHS[command].format(**parameters)}", parameters)

    screen = ("-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24")
    with _running("Xvfb", *screen, home=home, stdout=subprocess.PIPE) as display:
        environment = {
            "DISPLAY": f":{int(display.stdout.readline())}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        with _running("WebKitWebDriver", f"--port={port}", home=home, environment=environment):
            eventually(is_ready, "WebKit's driver")
            table = f"127.0.0.1:{table_port}"
            wanted = {
                "alwaysMatch": {"proxy": {"proxyType": "manual", "httpProxy": table, "sslProxy": table}}
            }
            session = "/session/" + post("/session", {"capabilities": wanted})["sessionId"]
            yield Browser(send)


@contextmanager
def firefox(home, table_port):
    """Debian has no geckodriver, so this speaks Firefox's own Marionette: `LENGTH:JSON`, each way."""
    proxy = {"network.proxy.http_port": table_port, "network.proxy.ssl_port": table_port}
    lines = (f'user_pref("{key}", {json.dumps(v)});' for key, v in (_FIREFOX_PREFERENCES | proxy).items())
    (home / "user.js").write_text("\n".join(lines))

    def receive():
        length = b"".join(iter(lambda: wire.read(1) or b":", b":"))
        return json.loads(wire.read(int(length)))

    def send(command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters])
        connection.sendall(f"{len(message)}:{message}".encode())
        *_, error, result = receive()
        if error:
            raise DriverError(error)
        return result.get("value")

    flags = ("--headless", "--marionette", "--no-remote", "--profile", home)
    with _running("firefox-esr", *flags, home=home, environment={"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}):
        port_file = home / "MarionetteActivePort"
        port = int(eventually(lambda: port_file.exists() and port_file.read_text(), "Firefox"))
        with (
            socket.create_connection(("127.0.0.1", port), PATIENCE) as connection,
            connection.makefile("rb") as wire,
        ):
            receive()  # Its greeting.
            send("NewSession")
            yield Browser(send)
