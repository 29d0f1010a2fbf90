"""Cuts running text into what a pipeline is given: paragraphs, each as one line."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from .alignment import NEW_PARAGRAPH, NO_SPACE, SPACE
from .joints import unwrapped
from .sentences import END_MARK
from .strings import respelled

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_BROKEN_WORD = re.compile("\xad[^\\S\n]*\n[^\\S\n]*")
_SEPARATOR = regex.compile(r"[\p{Cc}\u200b]")
# spaCy cuts at a dash only between two letters. An address keeps its hyphens.
_DASH = regex.compile(
    r"(?:://|\bwww\.)[!-~]*[A-Za-z0-9/]"
    r"|(--+|[\u2012-\u2015\u2e3a\u2e3b]+|(?<=\pL)-(?!\w)|(?<=[,;:!?]|\p{Ll}{2}\.)-(?=\pL))"
)
# The best places to cut first. Each takes the last one in the text.
_CUTS = [
    re.compile(f"(?s).*{place}")
    for place in (r"[^\W\d_]{4}[.!?][\"'”’)]*\s(?![a-z])", rf"(?:{END_MARK})\s", "[。！？]", r"\s", "")
]


class Paragraph(NamedTuple):
    """Or a part of a long one."""

    space_before: int
    as_written: str
    # Spelled as our own tokenizer spells it, and with spaces around its dashes.
    to_parse: str


def paragraphs(pieces: Iterable[str], longest: int) -> Iterator[Paragraph]:
    """A paragraph of over `longest` characters is cut, where a sentence ends if one does."""
    held, space = Paragraph(NEW_PARAGRAPH, "", ""), NEW_PARAGRAPH
    for part, is_last in _parts_of_paragraphs(pieces, longest):
        space = max(space, SPACE if part[:1].isspace() else NO_SPACE)
        if line := unicodedata.normalize("NFC", " ".join(_BROKEN_WORD.sub("\xad", unwrapped(part)).split())):
            to_parse = _to_parse(line)
            if to_parse and held.to_parse:
                yield held
                held = Paragraph(space, line, to_parse)
            else:
                # Invisible characters give no token, so they go with a paragraph that does.
                held = Paragraph(held.space_before, f"{held.as_written} {line}".lstrip(), held.to_parse or to_parse)
            space = SPACE if part[-1].isspace() else NO_SPACE
        space = NEW_PARAGRAPH if is_last else space
    if held.to_parse:
        yield held


def _to_parse(line: str) -> str:
    spaced = _DASH.sub(lambda found: f" {found[1]} " if found[1] else found[0], _SEPARATOR.sub(" ", respelled(line)))
    return " ".join(spaced.split())


def _parts_of_paragraphs(pieces: Iterable[str], longest: int) -> Iterator[tuple[str, bool]]:
    """Each with whether it is its paragraph's last."""
    unfinished = ""
    for piece in pieces:
        *whole, unfinished = _BLANK_LINE.split(unfinished + piece)
        for paragraph in whole:
            parts = _parts(paragraph, longest)
            yield from ((part, number == len(parts)) for number, part in enumerate(parts, 1))
        *parts, unfinished = _parts(unfinished, longest)
        yield from ((part, False) for part in parts)
    yield unfinished, True


def _parts(text: str, longest: int) -> list[str]:
    parts, start = [], 0
    while len(text) - start > longest:
        end = next(found.end() for cut in _CUTS if (found := cut.match(text, start, start + longest)))
        parts.append(text[start:end])
        start = end
    return [*parts, text[start:]]
