"""The contents of an XML element in reading order: text, boundaries, and the tokens that are marked."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from .parsing import PARAGRAPH, Element, gap_before_raised, local_name, one_line

HEADERS = {"teiheader", "header", "cesheader", "metadata", "meta"}
_TOKENS = {"w", "c", "pc"}
_ANY_TOKENS = _TOKENS | {"tok", "token", "word"}
_BLOCKS = re.compile(
    r"s|p|u|ab|div\d?|lg|sp|speaker|head|item|list|table|row|cell|text|body|front|back|opener|closer|salute|signed"
    "|dateline|trailer|byline|sentence|para|paragraph|li|t[dhr]|h[1-6]"
)
_INLINE = re.compile(
    "hi|emph|em|strong|[abig]|su[bp]|span|seg|mw|m|phr|cl|q|quote|said|ref|rs|name|term|foreign|mentioned|socalled"
    "|choice|sic|corr|orig|reg|abbr|expan|ex|add|subst|supplied|unclear|damage|app|lem|rdg|trunc|anchor|milestone"
)
# Struck out, repeated on each page, or about the text and not of it.
_UNREAD = {*HEADERS, "del", "fw", "figdesc", "desc", "facsimile", "standoff", "interpgrp", "linkgrp", "fs"}
_ASIDES = {"note", "footnote", "figure", "stage"}
_GAPS = {"lb": "\n", "br": "\n", "pb": " ", "cb": " ", "gap": " ", "space": " ", "pause": " "}
# Where an element offers several readings, one is taken: the editor's if there is one.
_ALTERNATIVES = {"choice", "app"}
_PREFERRED = {"corr", "reg", "expan", "lem"}


class Token(NamedTuple):
    word: str
    attributes: tuple[tuple[str, str], ...]
    # With the white space that is inside its element.
    written: str

    def __str__(self) -> str:
        return self.written


Part = str | Token


def name_of(element: Element) -> str:
    return _plain_name(str(element.tag))


@lru_cache(1024)
def _plain_name(tag: str) -> str:
    return local_name(tag).lower()


def has_own_text(element: Element) -> bool:
    return any(text and text.strip() for text in (element.text, *(child.tail for child in element)))


def contents(element: Element) -> list[Part]:
    """Notes come last, so that they do not interrupt a sentence."""
    reader = _Reader()
    reader.read_inside(element)
    for aside in reader.asides:
        reader.parts.append(PARAGRAPH)
        reader.read_inside(aside)
    return reader.parts


def as_text(parts: list[Part]) -> str:
    """Two marked words are two, though no space is written between them."""
    pieces = []
    for before, part in pairwise(["", *filter(None, parts)]):
        touch = isinstance(before, Token) and isinstance(part, Token)
        pieces.append(f" {part}" if touch and (str(before)[-1] + str(part)[0]).isalnum() else str(part))
    return "".join(pieces)


class _Reader:
    def __init__(self) -> None:
        self.parts: list[Part] = []
        self.asides: list[Element] = []
        self._is_in_word = False

    def read_inside(self, element: Element, is_inline: bool = False) -> None:
        if name_of(element) in _ALTERNATIVES and len(element):
            self._read(next((child for child in element if name_of(child) in _PREFERRED), element[0]), True)
            return
        is_among_text = name_of(element) in ("s", "p", "l", "u") or has_own_text(element)
        self._add(element.text)
        # The parts of a name or a date need no space between their tags.
        has_fields = is_inline and not is_among_text
        for place, child in enumerate(element):
            if has_fields and place and not _INLINE.fullmatch(name_of(child)):
                self._add(" ")
            self._read(child, is_among_text or is_inline)
            self._add(child.tail)

    def _read(self, element: Element, is_among_text: bool) -> None:
        name = name_of(element)
        # Outside TEI, <header> may be a heading.
        if name in _UNREAD and not (name == "header" and has_own_text(element)):
            return
        if name in _ASIDES:
            self.asides.append(element)
        elif name in _GAPS and element.get("break") == "no":
            self._join_word()
        elif name in _GAPS:
            self.parts.append(_GAPS[name])
        elif name in _ANY_TOKENS and _is_token(element, name):
            self._add_token(element)
        elif name in _TOKENS:
            # A contraction, spelled out as the words in it.
            for child in filter(_is_word, element):
                self._read(child, True)
        else:
            is_block = _BLOCKS.fullmatch(name) or not (is_among_text or _INLINE.fullmatch(name) or name == "l")
            edge = PARAGRAPH if is_block else " " if name == "l" else ""
            is_raised = name == "sup" or element.get("rend", "").lower().lstrip("#").startswith("sup")
            self.parts.append(edge or (gap_before_raised("".join(map(str, element.itertext()))) if is_raised else ""))
            self.read_inside(element, is_among_text and not edge)
            self.parts.append(edge)

    def _add(self, text: str | None) -> None:
        if text and (text := one_line(text).lstrip() if self._is_in_word else one_line(text)):
            self.parts.append(text)
            self._is_in_word = False

    def _add_token(self, element: Element) -> None:
        written = "".join(map(str, contents(element))) if len(element) else element.text
        self.parts.append(_token(written or element.get("norm") or element.get("form", ""), tuple(element.items())))
        self._is_in_word = False

    def _join_word(self) -> None:
        """At a line break inside a word."""
        while self.parts and isinstance(last := self.parts[-1], str) and not last.strip():
            self.parts.pop()
        if self.parts and isinstance(last := self.parts[-1], str):
            self.parts[-1] = last.rstrip().rstrip("-\xad‐¬")
        self._is_in_word = True


@lru_cache(50_000)
def _token(written: str, attributes: tuple[tuple[str, str], ...]) -> Part:
    """Most tokens repeat an earlier one, and so can share it."""
    written = one_line(written)
    return Token(written.strip(), attributes, written) if written.strip() else written


def _is_token(element: Element, name: str) -> bool:
    """Schemes other than TEI also give their names to elements that hold more than a word."""
    return not len(element) or (name in _TOKENS and not any(map(_is_word, element)))


def _is_word(element: Element) -> bool:
    return name_of(element) == "w"
