"""Makes a link of what a message says may have been meant."""

import re
from urllib.parse import urlencode

from flask import request
from markupsafe import Markup, escape

from ..widgets.wording import visible

_QUOTED = re.compile(r"""“[^”]*”|(?<!\w)'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\"""")
_MEANT = re.compile(r"Did you mean (?P<meant>.+?)(?P<hits> \([\d,]+ hits?\))?\?$")


def linked(message: str, field: str = "") -> Markup:
    """It leads to this page with that in place of what the message first quotes, or else of the `field`'s text."""
    message = visible(message)
    if not (found := _MEANT.search(message)):
        return escape(message)
    quotation = _QUOTED.search(message, 0, found.start())
    typed = _unquoted(quotation[0]) if quotation else request.args.get(field, "")
    pairs = list(request.args.items(multi=True))
    holders = [pair for pair in pairs if typed and typed in pair[1] and pair[0] != "corpus"]
    if not holders:
        return escape(message)
    key, value = min(holders, key=lambda pair: len(pair[1]))
    # A query comes with its hits, and any quotation marks are its own.
    meant = found["meant"] if found["hits"] else _unquoted(found["meant"])
    pairs[pairs.index((key, value))] = (key, value.replace(typed, meant, 1))
    before, after = message[: found.start("meant")], message[found.end("meant") :]
    link = Markup('{}<a href="{}?{}"><bdi>{}</bdi></a>{}')
    return link.format(before, request.path, urlencode(pairs), found["meant"], after)


def _unquoted(text: str) -> str:
    if not _QUOTED.fullmatch(text):
        return text
    return text[1:-1] if text.startswith("“") else re.sub(r"""\\(['"\\])""", r"\1", text[1:-1])
