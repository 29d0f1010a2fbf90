"""Chooses the reader for a file or a Python object."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from ..errors import CollocError
from .conllu import read_conllu
from .counts import is_count_header, name_count_columns, read_google_books
from .decoding import read_text, split_lines
from .delimited import delimited_rows
from .documents import STYLES, DocumentReader
from .files import File
from .items import LONGEST_TOKEN, Item, Options, Registry
from .rows import Rows, arrow_rows, is_arrow, json_rows, parquet_rows
from .tables import read_table
from .vertical import VerticalReader

_TABLE_FORMATS = ("csv", "tsv", "jsonl", "parquet")
FORMATS = (*STYLES, "conllu", "vertical", *_TABLE_FORMATS, "counts", "google-books")
_BY_EXTENSION = {
    **{f".{name}": name for name in FORMATS},
    **{".tok": "tokenized", ".pos": "tagged", ".vrt": "vertical", ".vert": "vertical"},
    **{".conll": "conllu", ".json": "jsonl", ".ndjson": "jsonl", ".tab": "tsv", ".pq": "parquet"},
}
_BINARY_EXTENSIONS = ".pdf .doc .docx .odt .rtf .epub .xls .xlsx .zip .tar .tgz .7z .png .jpg .jpeg .gif .duckdb"
_OPENINGS = {
    "conllu": re.compile(r"(?:#.*\n|\n)*+1(?:-\d+)?(?:\t[^\t\n]*){9}\n"),
    "tagged": re.compile(r"\s*(?:(?!\w+://)\S{1,99}/[^\s/]{1,20} +){4}"),
    "jsonl": re.compile(r'\s*\{".*\}\n'),
}
_LONGEST_TOKEN_LINE = 20 * LONGEST_TOKEN


def format_of(file: File, options: Options) -> str:
    by_name = "google-books" if os.path.basename(file.path).startswith("googlebooks-") else None
    by_extension = by_name or _BY_EXTENSION.get(file.extension, "text")
    # A style or `counts` can describe what a table holds.
    describes_cells = options.format == "counts" or (
        options.format in STYLES and (options.text_column or by_extension == "parquet")
    )
    return by_extension if describes_cells and by_extension in _TABLE_FORMATS else options.format or by_extension


def read_file(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    if file.extension and file.extension in _BINARY_EXTENSIONS.split():
        raise CollocError(f"{file.label} is a binary file, not text. Unpack it, save it as text, or leave it out.")
    kind, origin = format_of(file, options), file.label
    pieces = read_text(file, options.encoding)
    if kind == "text" and not options.format and not options.tokenizer:
        pieces = _unless_annotated(pieces, origin, options)
    if kind in STYLES:
        reader = DocumentReader(origin, Options(format=kind, tokenizer=options.tokenizer))
        yield from reader.read_pieces(pieces, documents.add(file.name))
        yield from reader.finish()
    elif kind == "conllu":
        yield from read_conllu(split_lines(pieces, origin, _LONGEST_TOKEN_LINE), file.name, origin, documents)
    elif kind == "vertical":
        lines = split_lines(pieces, origin, _LONGEST_TOKEN_LINE)
        yield from VerticalReader(file.name, origin, options.columns, documents).read(lines)
    elif kind == "google-books":
        yield from read_google_books(split_lines(pieces, origin, _LONGEST_TOKEN_LINE), documents.add(file.name), origin)
    else:
        only_counts = "counts" in (options.format, kind)
        text_column = None if only_counts else (options.text_column or "text").lower()
        rows = table_rows(
            file,
            kind,
            options.encoding,
            is_header=lambda names: text_column in names or is_count_header(names),
            name_columns=name_count_columns if only_counts else None,
        )
        yield from read_table(rows, file.name, origin, Options("counts") if only_counts else options, documents)


def _unless_annotated(pieces: Iterator[str], origin: str, options: Options) -> Iterator[str]:
    """Plain text is the default, and would count tags and field names as words."""
    opening = next(pieces, "")
    likely = [name for name, pattern in _OPENINGS.items() if pattern.match(opening)]
    if options.columns and opening.startswith("<"):
        likely.append("vertical")
    if likely:
        raise CollocError(f"{origin} looks like {likely[0]}. Give --format {likely[0]}, or --format text if it is not.")
    return chain([opening], pieces)


def table_rows(
    file: File,
    kind: str,
    encoding: str | None,
    is_header: Callable[[list[str]], bool],
    name_columns: Callable[[list[list[str]]], Sequence[str]] | None = None,
) -> Iterator[Rows]:
    if kind == "parquet":
        return parquet_rows(file)
    lines = split_lines(read_text(file, encoding), file.label)
    if kind == "jsonl":
        return json_rows(lines, file.label)
    separators = {"csv": ",;\t|", "tsv": "\t"}.get(kind, "\t ,;")
    return delimited_rows(lines, file.label, separators, is_header, name_columns)


def read_object(data: Any, first_number: int, options: Options, documents: Registry) -> Iterator[Item]:
    """An Arrow table, texts by name, or a series of texts, which are named by number."""
    if options.format not in (None, "counts", *STYLES):
        raise CollocError(f"The format {options.format} is for files. Pass a path, or leave the format out.")
    if is_arrow(data):
        yield from read_table(arrow_rows(data), f"table{first_number}", "The table", options, documents)
        return
    if not isinstance(data, Iterable) or isinstance(data, bytes):
        raise CollocError(f"A {type(data).__name__} cannot be ingested. Give paths, texts or an Arrow table.")
    if isinstance(data, Mapping) and isinstance(data.get("text"), list):
        raise CollocError("That dict looks like the columns of a table. Pass pyarrow.table of it, or a data frame.")
    texts = [data] if isinstance(data, str) else data
    named = (
        texts.items() if isinstance(texts, Mapping) else ((f"text{n}", t) for n, t in enumerate(texts, first_number))
    )
    reader = DocumentReader("The texts", options)
    for number, (name, text) in enumerate(named, 1):
        yield from reader.read_value(text, documents.add(str(name)), number)
    yield from reader.finish()
