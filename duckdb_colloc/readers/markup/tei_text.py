"""The parts that an XML element is read into, and how they make running text."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby, pairwise
from typing import NamedTuple

from ..items import SENTENCE, Close, Mark, Piece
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
_BETWEEN_WORDS = re.compile(rf"(?<![\s{APART}(\[“‘«]){APART}++(?=\w)|(?<=\w){APART}++$")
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
    # TEI's `part`, for a fragment of a word: I, M or F, for initial, medial or final.
    fragment: str = ""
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

    return list(filter(None, (mend(part) if isinstance(part, str) else part for part in joined)))


def _whole_tokens(parts: list[Part]) -> list[Part]:
    """A word may be marked in fragments, and the hyphen in a broken word as punctuation."""
    whole: list[Part] = []
    last = -1
    for part in filter(None, parts):
        before = whole[last] if last >= 0 else None
        if isinstance(part, Token):
            if part.fragment in ("M", "F") and isinstance(before, Token) and before.fragment in ("I", "M"):
                word = before.word.rstrip("-\xad¬") + part.word
                written = word + part.written[len(part.written.rstrip()) :]
                whole[last:] = [before._replace(word=word, written=written, fragment=part.fragment)]
                continue
            last = len(whole)
        elif part == IN_WORD and isinstance(before, Token) and before.word in ("-", "¬") and last >= len(whole) - 2:
            whole[last] = before.word
        elif not isinstance(part, str):
            last = -1
        whole.append(part)
    return whole


def as_pieces(parts: list[Part]) -> Iterator[Piece]:
    for before, part in pairwise(["", *parts]):
        if isinstance(part, Token):
            # Two marked words are two, though no space is written between them.
            touch = isinstance(before, Token) and (before.written[-1:] + part.written[:1]).isalnum()
            yield " " * touch + part.written.replace(LAYOUT, " ")
        elif isinstance(part, str):
            yield part.replace(LAYOUT, " ")
        elif part is Edge.SENTENCE:
            yield from (" ", Close(SENTENCE))
        else:
            yield PARAGRAPH if part is Edge.PARAGRAPH else part


def plain_text(parts: list[Part]) -> str:
    return "".join(piece for piece in as_pieces(parts) if isinstance(piece, str))
