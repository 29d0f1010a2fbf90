"""Hands a file or a Python object to its reader."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count, islice
from typing import Any

import pyarrow as pa

from ..errors import CollocError
from .aligned.columns import aligned_header, names_languages
from .aligned.lines import read_lines
from .formats import DEFAULT_FORMAT, FORMATS, Format, format_of
from .inputs.decoding import read_bytes
from .inputs.files import File
from .inputs.lookalikes import refuse_lookalikes
from .items import MOST_DOCUMENTS_PER_BATCH, Content, Header, Item, Options, Registry
from .prose.annotating import only_running_text
from .prose.documents import DocumentReader
from .tables.contents import read_table
from .tables.counts import is_count_header, name_count_columns
from .tables.databases import database_rows
from .tables.partitions import partitions_of
from .tables.records import refuse_ids
from .tables.rows import arrow_rows, is_arrow
from .tables.token_columns import is_token_header

_BINARY_EXTENSIONS = ".doc .ods .rtf .xls .pptx .7z .rar .png .jpg .jpeg .gif .duckdb"


def read_file(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    """Not for an archive: see `files_in`."""
    items = _read_file(file, options, documents)
    return only_running_text(items, file.label) if options.pipeline and not options.is_annotation_inherited else items


def is_binary(file: File) -> bool:
    return file.extension in _BINARY_EXTENSIONS.split()


def _read_file(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    if options.table:
        rows, content = database_rows(file, options.table), _named_content(options) or Content.RUNNING_TEXT
        return read_table(rows, options.table, f"{file.label}, table {options.table}", content, options, documents)
    if file.extension == ".duckdb":
        raise CollocError(f"{file.label} is a binary file, a database. Name its --table, or leave it out.")
    if is_binary(file):
        raise CollocError(f"{file.label} is a binary file, not text. Unpack it, save it as text, or leave it out.")
    entry = FORMATS[format_of(file, options)]
    if entry.is_table:
        return _read_table_file(file, entry, options, documents)
    if entry.is_binary and options.is_verbatim and file.is_on_disk and next(read_bytes(file), b"")[:2] != b"PK":
        # It has only the name of a Word or ODT file.
        entry = DEFAULT_FORMAT
    refuse_ids(file.label, options)
    if options.aligned and entry.name not in ("tmx", "xliff"):
        return read_lines(file, entry.content, options, documents)
    if entry.name in ("text", "xml") and not options.format and not options.tokenizer:
        file = replace(file, check_opening=lambda opening: refuse_lookalikes(opening, file.label, entry.name, options))
    return entry.read(file, options, documents)


def read_object(data: Any, first_number: int, options: Options, documents: Registry) -> Iterator[Item]:
    """An Arrow table, texts by name, or a series of texts, which are named by number."""
    if not (content := _named_content(options)):
        raise CollocError(f"The format {options.format} is for files. Pass a path, or leave the format out.")
    if options.table:
        raise CollocError("`table` names a table in a DuckDB file. Give that file's path, or leave it out.")
    if is_arrow(data):
        yield from read_table(arrow_rows(data), f"table{first_number}", "The table", content, options, documents)
        return
    if options.aligned:
        raise CollocError("Aligned text is a table with a column for each language, or files. Pass a data frame.")
    refuse_ids(f"A {type(data).__name__}", options)
    if not isinstance(data, Iterable) or isinstance(data, bytes):
        raise CollocError(f"A {type(data).__name__} cannot be ingested. Give paths, texts or an Arrow table.")
    if isinstance(data, Mapping) and isinstance(data.get("text"), list):
        raise CollocError("That dict looks like the columns of a table. Pass pyarrow.table of it, or a data frame.")
    is_named = isinstance(data, Mapping)
    texts = iter(data.values() if isinstance(data, Mapping) else [data] if isinstance(data, str) else data)
    names = map(str, data) if is_named else map("text{}".format, count(first_number))
    reader, first = DocumentReader("The texts", content, options), 1
    # A stream's texts may be long, so it is not read ahead.
    while values := list(islice(texts, MOST_DOCUMENTS_PER_BATCH if isinstance(data, list | tuple | dict) else 1)):
        named = list(islice(names, len(values)))
        doc_ids = documents.add_rows(named, pa.table({}), False) if len(named) > 1 else [documents.add(named[0])]
        yield from reader.read_values(values, doc_ids, range(first, first + len(values)))
        first += len(values)
    yield from reader.finish()


def _read_table_file(file: File, entry: Format, options: Options, documents: Registry) -> Iterator[Item]:
    content = entry.content or _named_content(options) or Content.RUNNING_TEXT
    if content is Content.COUNTS:
        header = Header(is_count_header, name_count_columns)
    elif options.aligned:
        header = aligned_header()
    else:
        text_column = (options.text_column or "text").lower()
        others = (is_count_header, is_token_header, names_languages)
        header = Header(
            lambda names: text_column in names or any(is_known(names) for is_known in others),
            text_column=options.text_column or "",
        )
    rows = entry.read_rows(file, options.encoding, header)
    return read_table(rows, file.name, file.label, content, options, documents, partitions_of(file))


def _named_content(options: Options) -> Content | None:
    return FORMATS[options.format or DEFAULT_FORMAT.name].content
