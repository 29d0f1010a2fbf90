"""Queries that may have been meant by one that has no hits."""

import re
from collections.abc import Iterator

from ..core import hints
from ..core.source import Source
from .reading import is_cql

_VALUE = r'"(?P<value>(?:\\.|[^"\\])*)"(?P<flags>%\w+)?'
_ONE_TEST = re.compile(rf"(?P<opens>\[\s*\w+\s*=\s*)?{_VALUE}(?(opens)\s*\])")
_QUOTED = re.compile(r'\s*["“„«]([^"“”«»]+)["”“»]\s*')
_ELLIPSIS = re.compile(r"(?<=\S)\s*(\.{3,}|…)\s*(?=\S)")


def rewrites(source: Source, query: str) -> Iterator[str]:
    """The likeliest first. They may have no hits either, or be no queries at all."""
    if is_cql(query):
        yield _ONE_TEST.sub(_token_by_token, query)
        yield re.sub(_VALUE, lambda found: re.sub(r"(?<=\w)\*", ".*", found[0]), query)
        yield re.sub(_VALUE, lambda found: f'"{found["value"]}"{found["flags"] or "%"}c', query)
        yield re.sub(_VALUE, lambda found: f'"{found["value"]}"{found["flags"] or "%"}l', query)
    else:
        yield re.sub(r"(?<=\w)\.\*", "*", query)
        yield re.sub(r"(?<!\S)@(?=\w)", "@:", re.sub(r"(?<!\S)@(?!\S)", "@*", query)) if " " in query else query
    if not is_cql(query) or _QUOTED.fullmatch(query):
        plain = quoted[1] if (quoted := _QUOTED.fullmatch(query)) else query
        yield _ELLIPSIS.sub(" *{0,3} ", plain)
        if not re.search(r"[\\*?|{_]", plain) and (mended := hints.mended(source, plain)):
            yield mended


def _token_by_token(found: re.Match[str]) -> str:
    opening, closing = (found["opens"], "]") if found["opens"] else ("", "")
    is_one_of_several = not opening and found.string[: found.start()].rstrip().endswith("=")
    words = [] if is_one_of_several else found["value"].split()
    return " ".join(f'{opening}"{word}"{found["flags"] or ""}{closing}' for word in words) or found[0]
