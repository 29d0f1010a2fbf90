"""The parts that an XML element is read into, and how they make running text."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby, pairwise
from typing import NamedTuple

from ..items import Close, Mark, Open, Piece
from .hyphens import Hyphens
from .parsing import PARAGRAPH

# XML cannot hold these characters. Until the text is mended, they stand for the end of a printed line, for one that is
# known to fall inside a word, and for something that parts two words but puts no space before a comma.
LINE_END, IN_WORD, APART = "\x01", "\x02", "\x03"
# White space that holds a line break of the XML file, which may be there only to lay the file out.
LAYOUT = "\t"
_GAP = rf"[\s{LINE_END}{IN_WORD}{APART}]"
_BROKEN_LINE = rf"[\s{APART}]*+[{LINE_END}{IN_WORD}]{_GAP}*+"
_INSIDE_WORD = re.compile(rf"(?<!{_GAP})[\s{LINE_END}{APART}]*+{IN_WORD}{_GAP}*")
_BETWEEN_WORDS = re.compile(rf"(?<=[^\s{APART}(\[“‘«]){APART}+(?=\w)")
_SIGNS = re.compile(f"[{LINE_END}{APART}]")
_SPACES = re.compile(r"\s{2,}|[^\S ]")


class Edge(Enum):
    SENTENCE = auto()
    PARAGRAPH = auto()


class Token(NamedTuple):
    """One without a word is a space, as in <c> </c>."""

    word: str
    attributes: tuple[tuple[str, str], ...]
    # With the white space that is inside its element.
    written: str
    # The sides on which no space stands, as TEI's `join` names them.
    joined: str = ""
    # What the page has in its place, if that is not the word.
    shown: str | None = None


Part = str | Token | Edge | Mark


def spaces(text: str) -> str:
    return _SPACES.sub(lambda run: LAYOUT if "\n" in run[0] else " ", text)


def mended(parts: list[Part]) -> list[Part]:
    """Joins neighbouring strings, and the words that the end of a line has broken."""
    joined: list[Part] = []
    for is_text, run in groupby(_whole_tokens(parts), key=lambda part: isinstance(part, str)):
        own = list(run)
        joined += ["".join(map(str, own))] if is_text else own
    hyphens = Hyphens(" ".join(part for part in joined if isinstance(part, str)), _BROKEN_LINE)

    def mend(text: str) -> str:
        if LINE_END in text or IN_WORD in text:
            text = _INSIDE_WORD.sub("", hyphens.mended(text))
        return _SIGNS.sub("", _BETWEEN_WORDS.sub(" ", text))

    return [mend(part) if isinstance(part, str) else part for part in joined]


def _whole_tokens(parts: list[Part]) -> list[Part]:
    """A word may be marked in fragments, and the hyphen in a broken word as punctuation."""
    whole: list[Part] = []
    last = -1
    for part in filter(None, parts):
        before = whole[last] if last >= 0 else None
        if isinstance(before, Token) and isinstance(part, Token) and _goes_on(part) and _is_unfinished(before):
            word = before.word.rstrip("-\xad¬") + part.word
            attributes = (dict(before.attributes) | {"part": dict(part.attributes)["part"]}).items()
            whole[last:] = [Token(word, tuple(attributes), word + part.written[len(part.written.rstrip()) :])]
            continue
        if part == IN_WORD and isinstance(before, Token) and before.word in ("-", "¬") and last >= len(whole) - 2:
            whole[last] = before.word
        last = len(whole) if isinstance(part, Token) else last if isinstance(part, str) else -1
        whole.append(part)
    return whole


def _goes_on(token: Token) -> bool:
    return ("part", "F") in token.attributes or ("part", "M") in token.attributes


def _is_unfinished(token: Token) -> bool:
    return ("part", "I") in token.attributes or ("part", "M") in token.attributes


def as_pieces(parts: list[Part]) -> Iterator[Piece]:
    """An empty line is what ends a sentence in running text. If <s> asks for some, the paragraphs have to be marked."""
    has_sentences = any(part is Edge.SENTENCE for part in parts)
    for before, part in pairwise([Edge.PARAGRAPH, *parts]):
        if has_sentences and before is Edge.PARAGRAPH:
            yield Close("p")
            if part != Open("head"):
                yield Open("p")
        if isinstance(part, Token):
            # Two marked words are two, though no space is written between them.
            touch = isinstance(before, Token) and (before.written[-1:] + part.written[:1]).isalnum()
            yield " " * touch + part.written.replace(LAYOUT, " ")
        elif isinstance(part, str):
            yield part.replace(LAYOUT, " ")
        else:
            yield PARAGRAPH if isinstance(part, Edge) else part


def plain_text(parts: list[Part]) -> str:
    return "".join(piece for piece in as_pieces(parts) if isinstance(piece, str))
