"""The registry of formats. A new format is a module in this folder and an entry in FORMATS.

The module has `read(file, options, documents)`, which announces documents and yields items. A table's has
`read_rows(file, encoding, header)` instead, and so serves for documents, counts, metadata and gold lists alike.

`--help` imports this file, so it imports nothing heavy, and loads a format's module only when that is used.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from ..items import Content, Header, Item, Options, Registry, Rows

if TYPE_CHECKING:
    from ..inputs.files import File


@dataclass(frozen=True)
class Format:
    name: str
    module: str
    # Besides the name itself, which is always one.
    extensions: tuple[str, ...] = ()
    # A pattern for their start. It goes before the extension.
    file_names: str | None = None
    is_table: bool = False
    is_binary: bool = False
    # Whether a changed file's documents keep what --metadata gave them. Rows and elements bring metadata of their
    # own, and may have changed places.
    inherits_metadata: bool = False
    # Set if the name may also say what the cells of a table, or Python's strings, hold.
    content: Content | None = None
    # More arguments for a module that serves several formats.
    arguments: tuple[object, ...] = ()

    def read(self, file: File, options: Options, documents: Registry) -> Iterator[Item]:
        yield from _module(self.module).read(file, options, documents, *self.arguments)

    def read_rows(self, file: File, encoding: str | None, header: Header) -> Iterator[Rows]:
        yield from _module(self.module).read_rows(file, encoding, header, *self.arguments)


@cache
def _module(name: str) -> ModuleType:
    return import_module(f".{name}", __name__)


_TOKENS, _TAGGED = Content.TOKENS, Content.TAGGED_TOKENS
FORMATS = {
    entry.name: entry
    for entry in (
        Format("text", "text", inherits_metadata=True, content=Content.RUNNING_TEXT),
        Format("tokenized", "tokenized", (".tok",), inherits_metadata=True, content=_TOKENS, arguments=(_TOKENS,)),
        Format("tagged", "tokenized", (".pos",), inherits_metadata=True, content=_TAGGED, arguments=(_TAGGED,)),
        Format("conllu", "conllu", (".conll", ".conllup", ".cupt"), inherits_metadata=True),
        Format("vertical", "vertical", (".vrt", ".vert")),
        Format("html", "html", (".htm", ".xhtml"), inherits_metadata=True),
        Format("xml", "xml", (".tei",), inherits_metadata=True),
        Format("docx", "docx", (".docm",), is_binary=True, inherits_metadata=True),
        Format("odt", "odt", is_binary=True, inherits_metadata=True),
        Format("epub", "epub", is_binary=True, inherits_metadata=True),
        Format("pdf", "pdf", is_binary=True, inherits_metadata=True),
        Format("srt", "subtitles", inherits_metadata=True),
        Format("vtt", "subtitles", inherits_metadata=True),
        Format("chat", "chat", (".cha",), inherits_metadata=True),
        Format("elan", "elan", (".eaf",), inherits_metadata=True),
        Format("transcript", "text", inherits_metadata=True, arguments=(True,)),
        Format("tmx", "tmx", inherits_metadata=True),
        Format("xliff", "xliff", (".xlf", ".sdlxliff", ".mqxliff", ".mxliff"), inherits_metadata=True),
        Format("csv", "delimited", is_table=True, arguments=(",;\t|",)),
        Format("tsv", "delimited", (".tab",), is_table=True, arguments=("\t",)),
        Format("xlsx", "xlsx", (".xlsm",), is_table=True, is_binary=True),
        Format("jsonl", "jsonl", (".json", ".ndjson"), is_table=True),
        Format("parquet", "parquet", (".pq",), is_table=True, is_binary=True),
        Format("counts", "delimited", is_table=True, content=Content.COUNTS, arguments=("\t ,;",)),
        Format("google-books", "google_books", file_names=r"googlebooks-|[1-5]-\d{5}-of-\d{5}(\.gz)?$"),
    )
}
DEFAULT_FORMAT = FORMATS["text"]
# It takes any common separator.
_DEFAULT_TABLE = FORMATS["counts"]
_BY_EXTENSION = {ending: entry for entry in FORMATS.values() for ending in (f".{entry.name}", *entry.extensions)}
_BY_FILE_NAME = {re.compile(entry.file_names): entry for entry in FORMATS.values() if entry.file_names}


def format_of(file: File, options: Options) -> str:
    matching = (entry for pattern, entry in _BY_FILE_NAME.items() if pattern.match(os.path.basename(file.path)))
    by_name = next(matching, None) or _BY_EXTENSION.get(file.extension, DEFAULT_FORMAT)
    if not options.format or (options.format in ("text", "transcript") and by_name.name in ("docx", "odt")):
        return by_name.name
    content = FORMATS[options.format].content
    describes_cells = content is Content.COUNTS or (content and (options.text_column or by_name.is_binary))
    return by_name.name if describes_cells and by_name.is_table and not by_name.content else options.format


def table_rows(
    file: File,
    kind: str,
    encoding: str | None,
    is_header: Callable[[list[str]], bool],
    name_columns: Callable[[list[list[str]]], Sequence[str]] | None = None,
) -> Iterator[Rows]:
    """A table that the caller will hold whole, such as metadata. Its size is limited."""
    from ..tables.rows import within_held_limits

    entry = FORMATS[kind] if FORMATS[kind].is_table else _DEFAULT_TABLE
    return within_held_limits(entry.read_rows(file, encoding, Header(is_header, name_columns)), file.label)
