"""The table in the guest, by its HTTP routes and its service."""

import json
import re
import urllib.error
import urllib.request
from collections.abc import Callable
from http.client import HTTPException
from typing import Any

from tests.virtual_pi.guest import Guest
from tests.virtual_pi.waiting import PATIENCE_SECONDS, wait_for

SETTINGS = "/etc/companion/settings.toml"
NO_ANSWER = (OSError, HTTPException)
Json = Any  # As docs/http.md describes it.

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Table:
    """Acts as a host who knows the table code. Making one waits until the table answers."""

    def __init__(self, guest: Guest) -> None:
        self._guest = guest
        self.url = f"http://127.0.0.1:{guest.web_port}"
        self.code = ""
        self.wait_until_up()
        self.code = guest.run("cat /var/lib/companion/table-code").strip()

    def _open(
        self, route: str, body: Json = None, seconds: float = PATIENCE_SECONDS, method: str | None = None
    ) -> Any:
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {self.code}"} if self.code else {}
        try:
            return _DIRECT.open(
                urllib.request.Request(f"{self.url}/api/{route}", data, headers, method=method), None, seconds
            )
        except urllib.error.HTTPError as refusal:
            raise AssertionError(f"{route} answered {refusal.code}: {refusal.read().decode()}") from None

    def get(self, route: str) -> Json:
        with self._open(route) as answer:
            return json.load(answer)

    def text(self, route: str) -> str:
        with self._open(route) as answer:
            return str(answer.read().decode())

    def post(self, route: str, **body: Json) -> Json:
        with self._open(route, body) as answer:
            return json.load(answer)

    def delete(self, route: str) -> None:
        self._open(route, method="DELETE").close()

    def state(self) -> Json:
        return self.get("state")

    def wait_until_up(self) -> None:
        def answers() -> bool:
            try:
                with self._open("me", seconds=60):
                    return True
            except NO_ANSWER:
                return False

        try:
            wait_for("the table to answer", answers)
        except TimeoutError as error:
            error.add_note(self._guest.run("sudo journalctl --boot --unit companion --lines 40"))
            raise

    def wait_for_state(self, what: str, is_wanted: Callable[[Json], object]) -> Json:
        return wait_for(what, lambda: state if is_wanted(state := self.state()) else None, 300)

    def after(self, before: Json) -> Json:
        """The first state that is newer than `before`."""
        return self.wait_for_state("the game to move on", lambda state: state["version"] != before["version"])

    def faults(self) -> list[str]:
        return [part["text"] for part in self.state()["health"] if not part["ok"]]

    def start_game(self, game: str = "stay-at-home") -> Json:
        return self.post("games", game=game, players=["Ana", "Bo"])

    def act(self, state: Json) -> Json:
        """Does the next thing in a game of Safe Point, and starts one if none is going on."""
        position = state["position"]
        if not position or position["turn"] is None:
            return self.start_game("safe-point")
        return self.post("move", move=position["legal"][0]) if position["legal"] else self.post("roll")

    def configure(self, **settings: Json) -> None:
        """Sets these keys in the settings file, or takes out those that are None, and restarts the table."""
        text = self._guest.run(f"cat {SETTINGS}")
        for key, value in settings.items():
            text = re.sub(rf"(?m)^{key} *=.*\n", "", text)
            text = text if value is None else f"{key} = {json.dumps(value)}\n{text}"
        self._guest.write(SETTINGS, text)
        self._guest.run("sudo systemctl restart companion")
        self.wait_until_up()


def rolls(state: Json) -> int:
    return sum(player["rolls"] for player in state["players"])
