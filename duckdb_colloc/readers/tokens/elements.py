"""What the XML-like tags of a vertical file make of the tokens between them: documents, sentences and spans."""

import html
import re
from dataclasses import dataclass
from typing import NamedTuple

from ...output.terminal import hint
from .. import limits
from ..inputs.files import File
from ..items import Registry, bad_line
from ..writing import AS_WRITTEN, SPACE_BEFORE

RESERVED_NAMES: tuple[str, ...] = (
    "doc_id",
    "sentence_id",
    "position",
    "word_id",
    "form",
    "freq",
    "docs",
    "name",
    "source_file",
)
RESERVED_NAMES += (SPACE_BEFORE, AS_WRITTEN)

_TAG = re.compile(r"""<(/?)([^\W\d][\w:.-]*)((?:\s+[\w:.-]+\s*=.*)?)\s*/?>|<[?!][^\t]*>""")
# CWB writes each attribute as an element of its own: <text_id one>.
_VALUED_TAG = re.compile(r"<([^\W\d][\w:.-]*) ([^\t]*)>")
_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});")
_SENTENCES = {"s", "p", "sentence", "paragraph"}
_DOCUMENTS = {"text", "doc", "document", "article"}
_INLINE = {"ne", "name", "entity", "np", "pp", "vp", "chunk", "phr", "mwe", "hi", "a", "b", "i", "em"}
# These do not nest, so a new one closes the last.
_BLOCKS = _SENTENCES | _DOCUMENTS


class Tag(NamedTuple):
    # Empty for a tag that opens and closes nothing, such as <g/> or a comment.
    name: str
    closes: bool
    attributes: dict[str, str]
    size: int
    is_valued: bool = False


def parse_tag(line: str) -> Tag | None:
    if not (found := _TAG.fullmatch(line)):
        if not (found := _VALUED_TAG.fullmatch(line)):
            return None
        return Tag(found[1], False, {found[1].partition("_")[2] or found[1]: unescaped(found[2])}, len(line), True)
    slash, name, text = found.groups()
    if name in _SENTENCES and line.endswith("/>"):
        return Tag(name, True, {}, len(line))
    attributes = {key: unescaped(a or b or c) for key, a, b, c in _ATTRIBUTE.findall(text)} if text else {}
    return Tag("" if line.endswith("/>") else name or "", bool(slash), attributes, len(line))


def unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


@dataclass(slots=True)
class _Element:
    name: str
    attributes: dict[str, str]
    is_document: bool = False
    # These four take in the elements around this one.
    in_sentence: bool = False
    in_block: bool = False
    spans: tuple[tuple[str, str], ...] = ()
    size: int = 0
    documents_before: int = 0
    is_first_of_its_name: bool = True


class Elements:
    """The elements that are open at one point of a file."""

    def __init__(self, file: File, columns: tuple[str, ...], documents: Registry) -> None:
        self._file, self._documents = file, documents
        self._taken_names = {*RESERVED_NAMES, *columns}
        self._open = [_Element("", {})]
        self._open_names: set[str] = set()
        self._unclosed: set[str] = set()
        self._doc_id = self._documents_seen = 0
        self._token_columns: dict[tuple[str, str], str] = {}
        self.is_between_sentences = True

    def take_tokens(self) -> tuple[int, bool, tuple[tuple[str, str], ...]]:
        """For tokens that come here: their document, whether they open a sentence, and their spans' attributes."""
        self._doc_id = self._doc_id or self._new_document()
        opens, self.is_between_sentences = self.is_between_sentences, False
        return self._doc_id, opens, self._open[-1].spans

    def take_blank_line(self) -> None:
        if not self._open[-1].in_sentence:
            self.is_between_sentences = True

    def take_tag(self, tag: Tag, line: int) -> None:
        name, closes = tag.name, tag.closes
        if name in self._open_names and (closes or name in _BLOCKS):
            self._close(name)
        elif closes and name in _SENTENCES:
            self.is_between_sentences = True
        if not closes:
            self._enter(tag, line)

    def finish(self) -> None:
        for element in self._open[1:]:
            self._note_unclosed(element)

    def _enter(self, tag: Tag, line: int) -> None:
        name, attributes = tag.name, tag.attributes
        around, is_sentence = self._open[-1], name in _SENTENCES
        size = around.size + tag.size
        if len(self._open) > limits.DEEPEST_NESTING or size > limits.LONGEST_RECORD:
            limit = f"{limits.DEEPEST_NESTING:,} tags or {limits.LONGEST_RECORD:,} characters"
            raise bad_line(self._file.label, line, f"the open elements are over the limit of {limit}. Close them.")
        kind = name.partition("_")[0] if tag.is_valued else name
        holds_metadata = bool(attributes) and not (kind in _SENTENCES or kind in _INLINE or around.in_block)
        is_document = kind in _DOCUMENTS or holds_metadata
        spans = around.spans
        if attributes and not is_document:
            own = {self._token_column(kind, key): value for key, value in attributes.items()}
            spans = tuple((dict(spans) | own).items())
        in_sentence, in_block = around.in_sentence or is_sentence, around.in_block or name in _BLOCKS
        element = _Element(name, attributes, is_document, in_sentence, in_block, spans, size, self._documents_seen)
        element.is_first_of_its_name = name not in self._open_names
        self._cross(element)
        self._open.append(element)
        self._open_names.add(name)

    def _close(self, name: str) -> None:
        place = len(self._open) - 1
        while self._open[place].name != name:
            place -= 1
        for element in self._open[place + 1 :]:
            self._note_unclosed(element)
        for element in self._open[place:]:
            self._cross(element)
            # An element without tokens is an empty document, and keeps its metadata.
            if element.is_document and element.documents_before == self._documents_seen:
                self._new_document()
            if element.is_first_of_its_name:
                self._open_names.remove(element.name)
        del self._open[place:]

    def _cross(self, element: _Element) -> None:
        is_inline = element.name.partition("_")[0] in _INLINE or self._open[-1].in_sentence
        if element.is_document or element.name in _SENTENCES or not is_inline:
            self.is_between_sentences = True
        if element.is_document:
            self._doc_id = 0

    def _token_column(self, element: str, key: str) -> str:
        if (element, key) not in self._token_columns:
            if len(self._token_columns) >= limits.MOST_COLUMNS:
                raise limits.many_columns(self._file.label)
            name = f"{element}_{key}".lower()
            self._token_columns[element, key] = f"meta_{name}" if name in self._taken_names else name
        return self._token_columns[element, key]

    def _note_unclosed(self, element: _Element) -> None:
        name = element.name[:100]
        if not element.attributes and name not in _BLOCKS and name not in self._unclosed:
            self._unclosed.add(name)
            hint(f"{self._file.label}: <{name}> is never closed. If it is a token, write it as &lt;{name}&gt;.")

    def _new_document(self) -> int:
        self._documents_seen += 1
        elements = [element for element in self._open if element.is_document]
        metadata: dict[str, str] = {}
        for element in elements:
            for key, value in element.attributes.items():
                metadata[f"{element.name}_{key}" if key in metadata or key in RESERVED_NAMES else key] = value
        # CWB's <text_id> and <text_year> are parts of one element.
        own = [one for one in elements if one.name.partition("_")[0] == elements[-1].name.partition("_")[0]]
        own_id = next((one.attributes["id"] for one in reversed(own) if "id" in one.attributes), None)
        return self._documents.add(own_id or f"{self._file.name}#{self._documents_seen}", metadata)
