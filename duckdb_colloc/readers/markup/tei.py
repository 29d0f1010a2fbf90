"""The contents of an XML element in reading order: text, boundaries, spans, and the tokens that are marked."""

from collections.abc import Callable
from functools import lru_cache

from ..items import TURN, Close, Open
from . import tei_elements as tei
from .flow import is_number
from .parsing import Element, as_field
from .tei_elements import has_own_text, name_of
from .tei_text import APART, IN_WORD, LINE_END, Edge, Part, Token, mended, plain_text, spaces

_BREAKS = {"lb": "\n", "pb": " ", "cb": " ", "gb": " "}


def contents(element: Element, turn_of: Callable[[Element], Open | None] = lambda _: None) -> list[Part]:
    """Notes come last, so that they do not interrupt a sentence."""
    reader = _Reader(turn_of, name_of(element) in tei.TOKENS)
    reader.read_whole(element)
    for aside in reader.asides:
        kind = tei.ASIDES[name_of(aside)]
        reader.parts += (Edge.PARAGRAPH, Open(kind))
        reader.read_inside(aside)
        reader.parts.append(Close(kind))
    return mended(reader.parts)


def field_text(element: Element) -> str:
    """Without any notes."""
    reader = _Reader(lambda _: None, is_word=False)
    reader.read_inside(element)
    return as_field(plain_text(mended(reader.parts)))


class _Reader:
    def __init__(self, turn_of: Callable[[Element], Open | None], is_word: bool) -> None:
        self.parts: list[Part] = []
        self.asides: list[Element] = []
        self._turn_of, self._is_word = turn_of, is_word
        self._turn: Open | None = None
        # The id at which a <delSpan> ends.
        self._deleted_to = ""
        self._places: dict[Element | str, int] = {}

    def read_whole(self, element: Element, is_inline: bool = False) -> None:
        outer, turn = self._turn, self._turn_of(element)
        if turn:
            self._turn = turn
            self.parts += (Edge.PARAGRAPH, turn)
        self.read_inside(element, is_inline)
        if turn:
            self._turn = outer
            self.parts += (outer or Close(TURN), Edge.PARAGRAPH)

    def read_inside(self, element: Element, is_inline: bool = False) -> None:
        name = name_of(element)
        if (chosen := tei.children_read(element, name)) is not None:
            for child in chosen:
                self._read(child, True)
            return
        if self._is_word and len(element) and not has_own_text(element) and {*map(name_of, element)} <= tei.WORD_PARTS:
            # The white space between the parts of a word only lays the file out.
            for child in element:
                self.read_inside(child, True)
            return
        is_among_text = name in ("s", "p", "l", "u", "head", "ab", "seg") or has_own_text(element)
        self._add(element.text)
        # The parts of a name or a date need no space between their tags.
        has_fields = is_inline and not is_among_text
        for place, child in enumerate(element):
            if has_fields and place and not tei.is_inline(name_of(child)):
                self.parts.append(APART)
            self._read(child, is_among_text or is_inline)
            # The end may stand inside something that is not read, such as a note.
            if self._deleted_to and self._deleted_to in map(tei.id_of, child.iter("*")):
                self._deleted_to = ""
            self._add(child.tail)

    def _read(self, element: Element, is_among_text: bool) -> None:
        name = name_of(element)
        if self._is_word and name in tei.WORD_PARTS and name != "pc":
            self.read_inside(element, True)
        elif name in tei.ANY_TOKENS and _is_token(element, name):
            self._add_tokens([_token_of(element)])
        elif name in tei.TOKENS:
            self._add_tokens(_contraction(element))
        elif tei.is_unread(element, name):
            self.parts.append(APART * (name == "formula"))
        elif name in tei.ASIDES:
            self.asides += [] if self._deleted_to else [element]
            self.parts.append(APART)
        elif name in _BREAKS or name in tei.GAPS or name in ("br", "milestone"):
            self.parts.append(self._break(element, name))
        elif name == "g" and element.get("ref", "").startswith("char:EOL"):
            # The Text Creation Partnership's hyphen at the end of a line.
            self.parts.append(IN_WORD)
        elif name == "delspan":
            self._delete_to(element.get("spanTo", "").removeprefix("#"), element)
        else:
            self._read_element(element, name, is_among_text)

    def _read_element(self, element: Element, name: str, is_among_text: bool) -> None:
        edge: Part = ""
        if name in tei.SENTENCES:
            edge = Edge.SENTENCE
        elif name == "l" or (name == "line" and name_of(element.getparent()) in ("zone", "surface", "speech")):
            edge = " " if name == "l" else f"{LINE_END} "
        elif name in tei.EVENTS and not has_own_text(element):
            edge = " "
        elif tei.is_block(name) or tei.is_chunk(element, name) or not (is_among_text or tei.is_inline(name)):
            edge = Edge.PARAGRAPH
        is_mark = not edge and tei.is_raised(element, name) and is_number("".join(map(str, element.itertext())))
        is_heading = edge is Edge.PARAGRAPH and tei.is_heading(element, name)
        is_entity = name == "name" and "type" in element.attrib and next(element.iter("{*}w"), None) is not None
        span = Open("head") if is_heading else Open("ne", {"type": element.get("type", "")}) if is_entity else None
        self.parts += (edge, span) if span else [" " if is_mark else edge]
        self.read_whole(element, is_among_text and not edge)
        self.parts += (Close(span.kind), edge) if span else [APART if is_mark else edge]

    def _break(self, element: Element, name: str) -> str:
        breaks = element.get("break", "no" if element.get("type", "").lower() in ("inword", "worddiv") else "")
        if breaks == "no" or (self._is_word and name in _BREAKS):
            return IN_WORD
        if name in _BREAKS:
            return LINE_END * (breaks != "yes") + _BREAKS[name]
        return {"br": "\n", "milestone": " " * (breaks == "yes")}.get(name, " ")

    def _delete_to(self, end: str, start: Element) -> None:
        """Only if that id comes later. Otherwise the rest of the text would be lost."""
        if not self._places:
            found = enumerate(start.getroottree().iter("*"))
            self._places = {key: place for place, other in found for key in (other, tei.id_of(other))}
        if not self._deleted_to and self._places.get(end, 0) > self._places[start]:
            self._deleted_to = end

    def _add(self, text: str | None) -> None:
        if text and not self._deleted_to:
            self.parts.append(spaces(text))

    def _add_tokens(self, tokens: list[Token]) -> None:
        if not self._deleted_to:
            self.parts += tokens


def _token_of(element: Element) -> Token:
    written = plain_text(contents(element)) if len(element) else element.text
    return _token(written or element.get("norm") or element.get("form", ""), tuple(element.items()))


@lru_cache(50_000)
def _token(written: str, attributes: tuple[tuple[str, str], ...]) -> Token:
    """Most tokens repeat an earlier one, and so can share it."""
    given = dict(attributes)
    return Token(" ".join(written.split()), attributes, spaces(written), given.get("join", ""), given.get("part", ""))


def _contraction(element: Element) -> list[Token]:
    """It is spelled out as the words in it, and may also have a spelling of its own."""
    inner = (child for child in element if name_of(child) in ("w", "pc"))
    words = [token for child in inner for token in _contraction(child) or [_token_of(child)]]
    own, join = (element.text or "").strip(), element.get("join", "")
    for place, word in enumerate(words):
        is_left, is_right = place > 0 or join in ("left", "both"), join in ("right", "both")
        if own or join:
            side = ("both" if is_left else "right") if is_right else "left" if is_left else ""
            words[place] = word._replace(joined=side, shown=("" if place else own) if own else None)
    return words


def _is_token(element: Element, name: str) -> bool:
    """Schemes other than TEI also give their names to elements that hold more than a word."""
    return not len(element) or (name in tei.TOKENS and not any(map(_is_word, element)))


def _is_word(element: Element) -> bool:
    return name_of(element) == "w"
