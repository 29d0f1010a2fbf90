"""XML, with what TEI and the BNC mean by their elements. This finds the documents; tei.py reads each one's text."""

from collections.abc import Iterator
from dataclasses import replace

from ..inputs.files import File
from ..items import Item, Options, Registry
from ..markup.flow import in_even_pieces
from ..markup.marked_tokens import are_tokens, token_batch
from ..markup.parsing import Element, markup_bytes, markup_text, parse_xml_text, xml_encoding
from ..markup.speakers import Speakers, attributes_of, value_of
from ..markup.tei import contents, field_text
from ..markup.tei_elements import HEADERS, has_own_text, name_of
from ..markup.tei_text import as_pieces
from ..prose.documents import read_extracted
from ..tokens.elements import RESERVED_NAMES
from . import html

_WHOLE_TEXTS = {"tei", "tei.2", "bncdoc"}
_DOCUMENTS = {*_WHOLE_TEXTS, "teicorpus", "text", "doc", "document", "article"}
# For each column, where a header may have it, best first.
_HEADER_FIELDS = {
    "title": ("titleStmt//{*}title", "title"),
    "author": ("titleStmt//{*}author", "sourceDesc//{*}author", "author"),
    "date": ("creation//{*}date", "creation", "sourceDesc//{*}date", "date"),
    "language": ("language",),
    "genre": ("classCode", "keywords//{*}term"),
}


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    content = markup_bytes(file)
    root = parse_xml_text(markup_text(content, file, options.encoding, xml_encoding(content)), file)
    if name_of(root) == "html":
        yield from html.read_page(file, html.as_html(root), options, documents)
        return
    speakers = Speakers(root)
    for number, (element, inherited) in enumerate(_documents(root, {}), 1):
        metadata = inherited | _metadata(element)
        own = (
            file if element is root else replace(file, name=attributes_of(element).get("id") or f"{file.name}#{number}")
        )
        speakers.enter(element)
        parts = contents(element, speakers.turn_of)
        if are_tokens(parts):
            yield token_batch(parts, documents.add(own.name, metadata), file.label)
        else:
            yield from read_extracted(own, in_even_pieces(as_pieces(parts)), options, documents, metadata=metadata)


def _documents(element: Element, inherited: dict[str, str]) -> Iterator[tuple[Element, dict[str, str]]]:
    """An element that holds mostly documents is a collection. Any other text in it is a document too."""
    children = [child for child in element if name_of(child) not in HEADERS]
    texts = sum(name_of(child) in _DOCUMENTS for child in children)
    is_collection = name_of(element) == "teicorpus" or (texts > max(1, len(children) / 2) and not has_own_text(element))
    if not is_collection or name_of(element) in _WHOLE_TEXTS:
        yield element, inherited
        return
    inherited = inherited | _metadata(element)
    for child in children:
        if name_of(child) in _DOCUMENTS:
            yield from _documents(child, inherited)
        elif name_of(element) != "teicorpus" and field_text(child):
            yield child, inherited


def _metadata(document: Element) -> dict[str, str]:
    metadata = attributes_of(document)
    bodies = [child for child in document if name_of(child) in (*_DOCUMENTS, "wtext", "stext")]
    if len(bodies) == 1:
        metadata = attributes_of(bodies[0]) | metadata
    for header in (child for child in document if name_of(child) in HEADERS):
        if name_of(header) != "teiheader":
            metadata |= attributes_of(header) | {name_of(field): value_of(field) for field in header if not len(field)}
        for column, paths in _HEADER_FIELDS.items():
            values = (value_of(found) for path in paths for found in header.iterfind(f".//{{*}}{path}"))
            if value := next(filter(None, values), None):
                metadata[column] = value
    return {f"meta_{key}" if key in RESERVED_NAMES else key: value for key, value in metadata.items()}
