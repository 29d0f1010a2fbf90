"""Cuts running text into what a pipeline is given: paragraphs, each as one line."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from .sentences import END_MARK

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_SOFT_HYPHEN = re.compile("\xad(?:[^\\S\n]*\n[^\\S\n]*)?")
# The best places to cut first. Each takes the last one in the text.
_CUTS = [
    re.compile(f"(?s).*{place}")
    for place in (r"[^\W\d_]{4}[.!?][\"'”’)]*\s(?![a-z])", rf"(?:{END_MARK})\s", "[。！？]", r"\s", "")
]


def paragraphs(pieces: Iterable[str], longest: int) -> Iterator[str]:
    """A paragraph of over `longest` characters is cut, where a sentence ends if one does."""
    unfinished = ""
    for piece in pieces:
        *whole, unfinished = _BLANK_LINE.split(unfinished + piece)
        for paragraph in whole:
            yield from _as_lines(_parts(paragraph, longest))
        *parts, unfinished = _parts(unfinished, longest)
        yield from _as_lines(parts)
    yield from _as_lines([unfinished])


def _parts(text: str, longest: int) -> list[str]:
    parts, start = [], 0
    while len(text) - start > longest:
        end = next(found.end() for cut in _CUTS if (found := cut.match(text, start, start + longest)))
        parts.append(text[start:end])
        start = end
    return [*parts, text[start:]]


def _as_lines(parts: list[str]) -> Iterator[str]:
    return filter(None, (unicodedata.normalize("NFC", " ".join(_SOFT_HYPHEN.sub("", part).split())) for part in parts))
