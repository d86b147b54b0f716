"""The page that a browser gets under a name that is not the table's. It links to an address that works."""

import base64
import hashlib
from html import escape

from flask import Response, request

from companion.base.settings import Settings
from companion.base.text import Phrase, languages
from companion.table.access.address import base_url

# The style is in the page, since the table's style sheets are refused under this name too.
_STYLE = """
:root { color-scheme: light dark; font: 1.15rem/1.5 system-ui, sans-serif; }
body { max-width: 26rem; margin: 12vh auto; padding: 0 1.2rem; text-align: center; }
h1 { font-size: 1.6rem; line-height: 1.2; }
a { display: block; padding: .8rem; border-radius: 1rem; overflow-wrap: anywhere; }
a { background: #c93f18; color: #fff; font-weight: bold; }
"""
_STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_POLICY = f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; frame-ancestors 'none'"
_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Companion</title>
<style>{style}</style>
<main><h1>{title}</h1><p>{advice}</p><a href="{url}">{url}</a></main>
</html>
"""


def wants_a_page() -> bool:
    """Whether a person is opening this address in a browser, as opposed to a program that expects JSON."""
    return request.accept_mimetypes.best_match(("application/json", "text/html")) == "text/html"


def signpost(settings: Settings) -> Response:
    """Unless the settings give an address, the link is to the one that this very request has reached."""
    reached, port = request.environ["companion.connection"].own_address
    spoken = (tag.partition("-")[0].lower() for tag, quality in request.accept_languages if quality)
    language = next((each for each in spoken if each in languages()), settings.language)
    page = _PAGE.format(
        language=language,
        style=_STYLE,
        title=escape(Phrase("signpost.title").say(language)),
        advice=escape(Phrase("signpost.advice").say(language)),
        url=escape(base_url(settings.address or reached, port)),
    )
    return Response(page, 403, {"Content-Security-Policy": _POLICY}, mimetype="text/html")
