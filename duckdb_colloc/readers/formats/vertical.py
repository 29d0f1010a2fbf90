"""CWB vertical files: a token to a line, with XML-like tags on lines of their own."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ...errors import CollocError
from ...terminal import hint
from ..collector import BATCH_TOKENS, Collector
from ..decoding import read_text, split_lines
from ..files import File
from ..items import Batch, Options, Registry, bad_line
from ..limits import LONGEST_TOKEN_LINE
from .conllu import head_distances

_TAG = re.compile(r"""<(/?)([^\W\d][\w:.-]*)((?:\s+[\w:.-]+\s*=.*?)?)\s*(/?)>|<[?!][^\t]*>""")
_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});")
_SENTENCE_ELEMENTS = ("s", "p", "sentence", "paragraph")
_DOCUMENT_ELEMENTS = ("text", "doc", "document", "article")
_INLINE_ELEMENTS = ("ne", "name", "entity", "np", "pp", "vp", "chunk", "phr", "mwe", "hi", "a", "b", "i", "em")
_RESERVED = ("doc_id", "sentence_id", "position", "word_id", "form", "freq", "docs", "name", "source_file")


@dataclass
class _Element:
    name: str
    attributes: dict[str, str]
    is_document: bool
    documents_before: int = 0


def read(file: File, options: Options, documents: Registry) -> Iterator[Batch]:
    lines = split_lines(read_text(file, options.encoding), file.label, LONGEST_TOKEN_LINE)
    return VerticalReader(file.name, file.label, options.columns, documents).read(lines)


class VerticalReader:
    def __init__(self, name: str, origin: str, columns: tuple[str, ...], documents: Registry) -> None:
        self._name, self._origin, self._documents = name, origin, documents
        self._columns = _checked(columns)
        self._collector = Collector(origin)
        self._open: list[_Element] = []
        self._unclosed: set[str] = set()
        self._doc_id: int | None = None
        self._documents_seen = 0
        self._opens_sentence = True
        self._span_attributes: dict[str, str] = {}
        self._rows: list[tuple[int, list[str], dict[str, str]]] = []

    def read(self, lines: Iterable[str]) -> Iterator[Batch]:
        for number, line in enumerate(lines, 1):
            if not (stripped := line.strip()):
                if not self._in_sentence():
                    yield from self._end_sentence()
            elif stripped[0] == "<" and (tag := _TAG.fullmatch(stripped)):
                if tag[2] and not tag[4]:
                    yield from self._close(tag[2]) if tag[1] else self._enter(tag[2], tag[3])
            else:
                self._rows.append((number, self._fields(line, number), self._span_attributes))
                if len(self._rows) >= BATCH_TOKENS:
                    yield from self._end_sentence()
                    self._opens_sentence = False
        for element in self._open:
            self._note_unclosed(element)
        yield from self._end_sentence()
        yield from self._collector.flush()

    def _enter(self, name: str, attribute_text: str) -> Iterator[Batch]:
        yield from self._close(name, only_if_open=True)
        attributes = {key: _unescaped("".join(value)) for key, *value in _ATTRIBUTE.findall(attribute_text)}
        in_text = any(element.name in _SENTENCE_ELEMENTS + _DOCUMENT_ELEMENTS for element in self._open)
        holds_metadata = bool(attributes) and name not in _SENTENCE_ELEMENTS + _INLINE_ELEMENTS and not in_text
        element = _Element(name, attributes, name in _DOCUMENT_ELEMENTS or holds_metadata)
        yield from self._cross(element)
        element.documents_before = self._documents_seen
        self._open.append(element)
        self._note_spans()

    def _close(self, name: str, only_if_open: bool = False) -> Iterator[Batch]:
        places = [place for place, element in enumerate(self._open) if element.name == name]
        # Sentences and documents do not nest, so a new one closes the last.
        if places and (not only_if_open or name in _SENTENCE_ELEMENTS + _DOCUMENT_ELEMENTS):
            for element in self._open[places[-1] + 1 :]:
                self._note_unclosed(element)
            for element in self._open[places[-1] :]:
                yield from self._cross(element)
                # An element without tokens is an empty document, and keeps its metadata.
                if element.is_document and element.documents_before == self._documents_seen:
                    self._new_document()
            del self._open[places[-1] :]
            self._note_spans()
        elif not only_if_open and name in _SENTENCE_ELEMENTS:
            yield from self._end_sentence()

    def _cross(self, element: _Element) -> Iterator[Batch]:
        is_inline = element.name in _INLINE_ELEMENTS or self._in_sentence()
        if element.is_document or element.name in _SENTENCE_ELEMENTS or not is_inline:
            yield from self._end_sentence()
        if element.is_document:
            self._doc_id = None

    def _note_unclosed(self, element: _Element) -> None:
        name = element.name
        if not element.attributes and name not in (*_SENTENCE_ELEMENTS, *_DOCUMENT_ELEMENTS, *self._unclosed):
            self._unclosed.add(name)
            hint(f"{self._origin}: <{name}> is never closed. If it is a token, write it as &lt;{name}&gt;.")

    def _in_sentence(self) -> bool:
        return any(element.name in _SENTENCE_ELEMENTS for element in self._open)

    def _note_spans(self) -> None:
        spans = (element for element in self._open if not element.is_document)
        self._span_attributes = {
            f"{span.name}_{key}".lower(): value for span in spans for key, value in span.attributes.items()
        }
        for name in self._span_attributes.keys() & {*_RESERVED, *self._columns}:
            self._span_attributes[f"meta_{name}"] = self._span_attributes.pop(name)

    def _fields(self, line: str, number: int) -> list[str]:
        fields = _unescaped(line).split("\t")
        expected = self._columns or ("word",)
        while len(fields) > len(expected) and not fields[-1].strip():
            fields.pop()
        if len(fields) != len(expected):
            named = f"--columns names {len(expected)}" if self._columns else "they have no names"
            problem = f"there are {len(fields)} columns, and {named}. Name each, for example --columns word,pos,lemma."
            raise bad_line(self._origin, number, problem)
        if not fields[expected.index("word")].strip():
            raise bad_line(self._origin, number, "the word is empty. Fill it in, or remove the line.")
        return fields

    def _end_sentence(self) -> Iterator[Batch]:
        rows, opens = self._rows, self._opens_sentence
        self._rows, self._opens_sentence = [], True
        if not rows:
            return
        numbers, fields, spans = zip(*rows, strict=True)
        columns: dict[str, list[Any]] = {
            name: [row[place].strip() for row in fields]
            for place, name in enumerate(self._columns or ("word",))
            if name != "-"
        }
        columns |= {name: [span.get(name) for span in spans] for name in sorted(set().union(*spans))}
        if "head" in columns:
            columns["head"] = head_distances(columns["head"], list(numbers), self._origin)
        self._doc_id = self._doc_id or self._new_document()
        yield from self._collector.add(self._doc_id, numbers[0], columns.pop("word"), columns, opens)

    def _new_document(self) -> int:
        self._documents_seen += 1
        elements = [element for element in self._open if element.is_document]
        metadata: dict[str, str] = {}
        for element in elements:
            for key, value in element.attributes.items():
                metadata[f"{element.name}_{key}" if key in metadata or key in _RESERVED else key] = value
        own_id = elements[-1].attributes.get("id") if elements else None
        return self._documents.add(own_id or f"{self._name}#{self._documents_seen}", metadata)


def _checked(columns: tuple[str, ...]) -> tuple[str, ...]:
    names = tuple(name.strip().lower() for name in columns)
    kept = [name for name in names if name != "-"]
    if names and ("word" not in kept or "" in kept or len(set(kept)) < len(kept) or set(kept) & set(_RESERVED)):
        raise CollocError(f"--columns must name word, no column twice, and none of {', '.join(_RESERVED)}.")
    return names


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text
