"""XML, with what TEI and the BNC mean by their elements. This finds the documents; tei.py reads each one's text."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ...errors import CollocError
from ..inputs.files import File
from ..items import Item, Options, Registry
from ..markup.flow import in_even_pieces
from ..markup.includes import whole_tree
from ..markup.marked_tokens import are_tokens, token_batch
from ..markup.parsing import Element, parse_xml, room_to_nest
from ..markup.speakers import Speakers
from ..markup.tei import contents
from ..markup.tei_elements import DOCUMENTS, HEADERS, WHOLE_TEXTS, has_own_text, has_text, name_of
from ..markup.tei_header import attributes_of, metadata_of
from ..markup.tei_text import as_pieces
from ..prose.documents import read_extracted
from . import elan


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    root = whole_tree(file, options.encoding)
    if name_of(root) == "annotation_document":
        yield from elan.read_tree(root, file, options, documents)
    elif name_of(root) == "html":
        from ..pages.shown import as_html, shown

        metadata, flow = shown(as_html(root), file, bool(options.main_text))
        yield from read_extracted(file, flow.pieces(), options, documents, metadata=metadata)
    elif name_of(root) in ("tmx", "xliff"):
        raise CollocError(f"{file.label} has aligned text in several languages. Give --format {name_of(root)}.")
    else:
        yield from _read_texts(root, file, options, documents)


def _read_texts(root: Element, file: File, options: Options, documents: Registry) -> Iterator[Item]:
    corpora = list(map(_corpus, file.corpus_headers))
    speakers = Speakers(*(corpus for corpus, _ in corpora), root)
    with room_to_nest():
        texts = list(_documents(root, {key: value for _, given in corpora for key, value in given.items()}))
    for number, (element, metadata) in enumerate(texts, 1):
        name = file.name if element is root else attributes_of(element).get("id") or f"{file.name}#{number}"
        speakers.enter(element)
        with room_to_nest():
            parts = contents(element, speakers.turn_of)
        if are_tokens(parts):
            yield token_batch(parts, element, documents.add(name, metadata), file.label)
        else:
            pieces = in_even_pieces(as_pieces(parts))
            yield from read_extracted(replace(file, name=name), pieces, options, documents, metadata=metadata)


@lru_cache(4)
def _corpus(header: bytes) -> tuple[Element, dict[str, str]]:
    """Thousands of files may share it."""
    with room_to_nest():
        return (root := parse_xml(header, File("", ""))), metadata_of(root)


def _documents(element: Element, inherited: dict[str, str]) -> Iterator[tuple[Element, dict[str, str]]]:
    """Each with its metadata. An element that holds mostly documents is a collection, and so is a TEI with others in
    it. Any other text in a collection is a document too."""
    name, metadata = name_of(element), inherited | metadata_of(element)
    children = [child for child in element if name_of(child) not in HEADERS]
    texts = sum(name_of(child) in DOCUMENTS for child in children)
    if name in WHOLE_TEXTS:
        inner = [child for child in children if name_of(child) in WHOLE_TEXTS]
        if not inner or any(has_text(child) for child in children if name_of(child) == "text"):
            yield element, metadata
        for child in inner:
            yield from _documents(child, metadata)
    elif name == "teicorpus" or (texts > max(1, len(children) / 2) and not has_own_text(element)):
        for child in children:
            if name_of(child) in DOCUMENTS or (name != "teicorpus" and has_text(child)):
                yield from _documents(child, metadata)
    else:
        yield element, metadata
