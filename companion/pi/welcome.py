"""The hotspot's sign-in page, which keeps a phone on a Wi-Fi that has no internet and leads it to the table.

A phone that joins a network fetches a test address. A redirect makes it open a sign-in window, and the usual
answer tells it that signing in is over. That window forgets all it held when it closes, so nobody plays in
it: it only says how to go on in the phone's own browser.
"""

import re
import socket
from dataclasses import dataclass, field
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from ipaddress import IPv4Interface, ip_address
from socketserver import ThreadingTCPServer
from typing import NamedTuple

from companion.base.text import Phrase, languages

_IP_FREEBIND = 15  # Linux's option to listen on an address that comes and goes with the radio.
_STAY = "/stay"
_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Companion</title>
<style>
body {{ max-width: 26em; margin: auto; padding: 1.5em; font: 1.25rem/1.4 system-ui, sans-serif;
  text-align: center; color: #221c3a; background: #aee0ff; }}
a {{ display: block; padding: 0.9em; border-radius: 1em; font-weight: bold; text-decoration: none;
  color: #fff; background: #51369b; }}
</style>
<main><h1>{title}</h1>{body}</main>
</html>
"""


class Answer(NamedTuple):
    status: HTTPStatus
    body: str = ""
    location: str = ""


_APPLE = Answer(HTTPStatus.OK, "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>\n")
# What phones expect of their test addresses, whose host names are in hardware/system/hotspot-names.conf.
_USUAL_ANSWERS = {
    "/generate_204": Answer(HTTPStatus.NO_CONTENT),
    "/gen_204": Answer(HTTPStatus.NO_CONTENT),
    "/hotspot-detect.html": _APPLE,
    "/library/test/success.html": _APPLE,
}


def _is_a_browser(agent: str) -> bool:
    """Apple's sign-in window does not call itself Safari, and Android's calls itself "wv"."""
    return bool(re.search("Safari/|Firefox/", agent)) and "; wv" not in agent


@dataclass
class Welcome:
    """`own` is the Pi's address on the hotspot. `language` is for a phone that speaks none of ours."""

    own: IPv4Interface
    table_port: int
    language: str
    _staying: set[str] = field(default_factory=set)

    def answer(self, phone: str, path: str, agent: str = "", accept_language: str = "") -> Answer:
        if ip_address(phone) not in self.own.network:
            return Answer(HTTPStatus.FORBIDDEN)
        table = f"http://{self.own.ip}:{self.table_port}"
        if path in _USUAL_ANSWERS:
            sign_in = Answer(HTTPStatus.FOUND, location=f"http://{self.own.ip}/")
            return _USUAL_ANSWERS[path] if phone in self._staying else sign_in
        if _is_a_browser(agent):
            self._staying.add(phone)
            return Answer(HTTPStatus.FOUND, location=f"{table}/")
        if path == _STAY:
            self._staying.add(phone)
        spoken = re.findall(r"(?:^|,)\s*([a-z]+)", accept_language.lower())
        language = next((code for code in spoken if code in languages()), self.language)
        return Answer(HTTPStatus.OK, _page(language, table, phone in self._staying))


def _page(language: str, table: str, staying: bool) -> str:
    def say(phrase: Phrase) -> str:
        return escape(phrase.say(language))

    # Android may close the window at the tap, so the way on is told before it as well as after.
    way_on = f"<p>{say(Phrase('hotspot.way_on'))}</p><p><b>{table}</b></p>"
    if staying:
        body = f"<p>{say(Phrase('hotspot.close'))}</p>{way_on}<p>{say(Phrase('hotspot.mobile_data'))}</p>"
    else:
        button = f'<a href="{_STAY}">{say(Phrase("hotspot.stay"))}</a>'
        body = f"<p>{say(Phrase('hotspot.no_internet'))}</p>{button}{way_on}"
    return _PAGE.format(language=language, title=say(Phrase("sheet.card.title")), body=body)


class _Handler(BaseHTTPRequestHandler):
    server: "WelcomeServer"
    timeout = 10

    def do_GET(self) -> None:
        agent, spoken = (self.headers.get(name, "") for name in ("User-Agent", "Accept-Language"))
        answer = self.server.welcome.answer(
            self.client_address[0], self.path.partition("?")[0], agent, spoken
        )
        body = answer.body.encode()
        self.send_response(answer.status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        if answer.location:
            self.send_header("Location", answer.location)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        """What the family's phones ask for is not ours to keep."""


class WelcomeServer(ThreadingTCPServer):
    """Listens on one address, and so leaves port 80 of the others free."""

    allow_reuse_address = True
    daemon_threads = True

    def __init__(self, welcome: Welcome, address: str, port: int = 80) -> None:
        self.welcome = welcome
        super().__init__((address, port), _Handler)

    def server_bind(self) -> None:
        self.socket.setsockopt(socket.IPPROTO_IP, _IP_FREEBIND, 1)
        super().server_bind()
