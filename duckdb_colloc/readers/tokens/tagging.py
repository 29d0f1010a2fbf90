"""The ways that taggers write word and tag. Each becomes a sentence to a line of word/TAG or word_TAG."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from ..inputs.decoding import split_lines
from ..items import Content, bad_line

_OPENING_CHARACTERS = 2000
_PENN_SIGN = re.compile(r"(?m)^ *(?:={5,}|\[ \S+/\S+ (?:[^\n]* )?\]) *$")
_PENN_RULE = re.compile(r"\s*(?:={5,}\s*$|\*x\*)")
_PENN_ESCAPE = re.compile(r"\\([/*])")
_PENN_CLOSERS = {"''", ")", "-RRB-"}
_SLASHED = re.compile(r".+/[^/]+").fullmatch
_UNDERSCORED = re.compile(r".+_[^_]+").fullmatch
# CLAWS marks its sentences, and wraps the lines within them.
_CLAWS_MARK = re.compile(r"</?(?:s|p|text)>(?:_NULL)?|\^(?:_\^)?").fullmatch


def as_tagged_lines(pieces: Iterable[str], origin: str, line: int) -> tuple[Iterator[str], Content]:
    remaining, start = iter(pieces), ""
    while len(start) < _OPENING_CHARACTERS and (piece := next(remaining, None)) is not None:
        start += piece
    pieces = chain([start], remaining)
    opening = start.lstrip()[:_OPENING_CHARACTERS]
    if _PENN_SIGN.search(opening):
        return _penn_sentences(split_lines(pieces, origin), origin, line), Content.TAGGED_TOKENS
    tokens = opening.split()[:50]
    words = [token for token in tokens if not _CLAWS_MARK(token)]
    if sum(map(bool, map(_SLASHED, words))) >= sum(map(bool, map(_UNDERSCORED, words))):
        return pieces, Content.TAGGED_TOKENS
    if len(words) < len(tokens):
        pieces = _claws_sentences(split_lines(pieces, origin), origin, line)
    return pieces, Content.UNDERSCORED_TOKENS


def _penn_sentences(lines: Iterable[str], origin: str, first_line: int) -> Iterator[str]:
    """Brackets mark noun phrases, and line breaks mean nothing."""
    has_ended = False
    for number, line in enumerate(lines, first_line):
        if _PENN_RULE.match(line):
            yield "\n"
            continue
        for token in line.split():
            if token in ("[", "]"):
                continue
            if not _SLASHED(token):
                raise bad_line(origin, number, f"{token[:40]!r} is not word/TAG. Mend it.")
            tag = token.rpartition("/")[2]
            goes_on = not has_ended or tag == "." or tag in _PENN_CLOSERS
            has_ended = tag == "." or (has_ended and goes_on)
            yield (" " if goes_on else "\n") + _PENN_ESCAPE.sub(r"\1", token)


def _claws_sentences(lines: Iterable[str], origin: str, first_line: int) -> Iterator[str]:
    gap = ""
    for number, line in enumerate(lines, first_line):
        for token in line.split():
            if _CLAWS_MARK(token):
                gap = "\n\n" if "p>" in token or gap == "\n\n" else "\n"
            elif _UNDERSCORED(token):
                yield gap + token
                gap = " "
            else:
                raise bad_line(origin, number, f"{token[:40]!r} is not word_TAG. Mend it.")
