"""What the XML-like tags of a vertical file make of the tokens between them: documents, sentences and spans.

Elements may overlap. Only a document's end closes what is in it, and a paragraph's end its last sentence.
"""

from dataclasses import dataclass
from typing import NamedTuple

from ...output.terminal import hint
from .. import limits
from ..inputs.files import File
from ..items import TURN, Registry, bad_line
from ..writing import AS_WRITTEN, SPACE_BEFORE
from .element_spans import ElementSpan, ElementSpans
from .tags import SENTENCES, Tag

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
RESERVED_NAMES += (SPACE_BEFORE, AS_WRITTEN, "is_repeated", "doc_is_witness")

_DOCUMENTS = {"text", "doc", "document", "article"}
_INLINE = {"ne", "name", "entity", "np", "pp", "vp", "chunk", "phr", "mwe", "hi", "a", "b", "i", "em"}
_BLOCKS = SENTENCES | _DOCUMENTS
# They cut across the text, and may go on from one document into the next.
_LAYOUT = {"page", "pb", "line", "lb", "column"}
_NUMBERING = {"n", "id", "no", "nr", "num", "number", "facs"}
# A new one closes the last.
_NEVER_NESTED = _BLOCKS | _LAYOUT | {TURN}
_SET_APART = {"p", "paragraph", "head", TURN, "sp"}
# Elements of one name that pile up like this, from sentence to sentence, are never going to be closed.
_DEEPEST_OF_A_NAME = 50


class Stretch(NamedTuple):
    """The tokens between two tags."""

    doc_id: int
    opens_sentence: bool
    opens_paragraph: bool
    # The attributes of the elements around them, by token column.
    columns: dict[str, str]


@dataclass(slots=True, eq=False)
class _Element:
    tag: Tag
    is_document: bool
    # With those of the elements of its name that are around it.
    columns: dict[str, str]
    documents_before: int
    sentences_before: int
    span: ElementSpan | None


class Elements:
    """The elements that are open at one point of a file."""

    def __init__(self, file: File, columns: tuple[str, ...], documents: Registry) -> None:
        self._file, self._documents = file, documents
        self._taken_names = {*RESERVED_NAMES, *columns}
        self._open: list[_Element] = []
        self._by_name: dict[str, list[_Element]] = {}
        self._unclosed: set[str] = set()
        self._doc_id = self._documents_seen = self._sentences_seen = self._size = 0
        self._token_columns: dict[tuple[str, str], str] = {}
        self._is_between_paragraphs = False
        self.is_between_sentences = True
        self.spans = ElementSpans()

    def take_tokens(self, count: int) -> Stretch:
        if not self._doc_id:
            self._doc_id = self._new_document()
            self.spans.start_again(element.span for element in self._open if element.span)
        self.spans.take_tokens(count, self._doc_id)
        columns: dict[str, str] = {}
        for alike in self._by_name.values() if self._token_columns else ():
            columns |= alike[-1].columns
        stretch = Stretch(self._doc_id, self.is_between_sentences, self._is_between_paragraphs, columns)
        self._sentences_seen += self.is_between_sentences
        self.is_between_sentences = self._is_between_paragraphs = False
        return stretch

    def take_blank_line(self) -> None:
        self.is_between_sentences |= not self._is_in(SENTENCES)

    def take_tag(self, tag: Tag, line: int) -> None:
        if alike := self._by_name.get(tag.name):
            if tag.closes or tag.name in _NEVER_NESTED:
                self._close(alike[-1])
            elif len(alike) >= _DEEPEST_OF_A_NAME and alike[-1].sentences_before < self._sentences_seen:
                self._note_unclosed(tag)
                self._close(alike[-1])
        elif tag.closes and tag.name in SENTENCES:
            self.is_between_sentences = True
        if not tag.closes:
            self._enter(tag, line)

    def finish(self) -> None:
        for element in self._open:
            self._note_unclosed(element.tag)

    def _is_in(self, names: set[str]) -> bool:
        return not self._by_name.keys().isdisjoint(names)

    def _enter(self, tag: Tag, line: int) -> None:
        self._size += tag.size
        if len(self._open) >= limits.DEEPEST_NESTING or self._size > limits.LONGEST_RECORD:
            limit = f"{limits.DEEPEST_NESTING:,} tags or {limits.LONGEST_RECORD:,} characters"
            raise bad_line(self._file.label, line, f"the open elements are over the limit of {limit}. Close them.")
        kind, alike = tag.kind, self._by_name.get(tag.name, [])
        is_document = kind in _DOCUMENTS or (bool(tag.attributes) and self._holds_metadata(tag))
        columns = alike[-1].columns if alike else {}
        if tag.attributes and not is_document:
            columns = columns | {self._token_column(kind, key): value for key, value in tag.attributes.items()}
        is_underlining = kind == TURN and not tag.attributes and "s" in self._by_name
        span = None if is_underlining else self.spans.open(tag, is_document)
        element = _Element(tag, is_document, columns, self._documents_seen, self._sentences_seen, span)
        self._cross(element)
        self._open.append(element)
        self._by_name.setdefault(tag.name, []).append(element)

    def _holds_metadata(self, tag: Tag) -> bool:
        is_layout = tag.kind in _LAYOUT and tag.attributes.keys() <= _NUMBERING
        return not (tag.kind in SENTENCES or tag.kind in _INLINE or is_layout or self._is_in(_BLOCKS))

    def _close(self, element: _Element) -> None:
        if element is not self._open[-1] and (element.is_document or element.tag.name in SENTENCES):
            for inner in self._open[: self._open.index(element) : -1]:
                if inner.tag.name in SENTENCES or (element.is_document and inner.tag.kind not in _LAYOUT):
                    self._note_unclosed(inner.tag)
                    self._leave(inner)
        self._leave(element)

    def _leave(self, element: _Element) -> None:
        self._cross(element)
        # An element without tokens is an empty document, and keeps its metadata.
        if element.is_document and element.documents_before == self._documents_seen:
            self._new_document()
        if element.span:
            self.spans.close(element.span)
        self._size -= element.tag.size
        self._open.remove(element)
        self._by_name[element.tag.name].remove(element)
        if not self._by_name[element.tag.name]:
            del self._by_name[element.tag.name]

    def _cross(self, element: _Element) -> None:
        name = element.tag.name
        if (
            name in SENTENCES
            or element.is_document
            or not (name.partition("_")[0] in _INLINE or self._is_in(SENTENCES))
        ):
            self.is_between_sentences = True
        if element.span and (name in _SET_APART or element.span.speaker):
            self._is_between_paragraphs = True
        if element.is_document:
            self._doc_id = 0

    def _token_column(self, element: str, key: str) -> str:
        if (element, key) not in self._token_columns:
            if len(self._token_columns) >= limits.MOST_COLUMNS:
                raise limits.many_columns(self._file.label)
            name = f"{element}_{key}".lower()
            self._token_columns[element, key] = f"meta_{name}" if name in self._taken_names else name
        return self._token_columns[element, key]

    def _note_unclosed(self, tag: Tag) -> None:
        name = tag.name[:100]
        may_stay_open = name in _NEVER_NESTED or tag.is_valued or (tag.attributes and name not in _INLINE)
        if not may_stay_open and name not in self._unclosed:
            self._unclosed.add(name)
            remedy = "Close it." if tag.attributes else f"If it is a token, write it as &lt;{name}&gt;."
            hint(f"{self._file.label}: <{name}> is never closed. {remedy}")

    def _new_document(self) -> int:
        self._documents_seen += 1
        elements = [element.tag for element in self._open if element.is_document]
        metadata: dict[str, str] = {}
        for element in elements:
            for key, value in element.attributes.items():
                metadata[f"{element.name}_{key}" if key in metadata or key in RESERVED_NAMES else key] = value
        # CWB's <text_id> and <text_year> are parts of one element.
        own = [one for one in elements if one.name.partition("_")[0] == elements[-1].name.partition("_")[0]]
        own_id = next((one.attributes["id"] for one in reversed(own) if "id" in one.attributes), None)
        return self._documents.add(own_id or f"{self._file.name}#{self._documents_seen}", metadata)
