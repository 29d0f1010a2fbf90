"""Tables with a document to a row."""

import re
from collections.abc import Iterable, Iterator

import pyarrow as pa

from ..errors import CollocError, unknown_name
from .counts import is_count_header, read_counts
from .documents import DocumentReader
from .items import Item, Options, Registry
from .rows import Rows

_NOT_TEXT = re.compile(r"[\d\s.,:/+TZ-]*|true|false|NA|NaN", re.IGNORECASE).fullmatch
_LONGEST_NAME_IN_WORDS = 4


def read_table(chunks: Iterable[Rows], name: str, origin: str, options: Options, documents: Registry) -> Iterator[Item]:
    reader = DocumentReader(origin, options)
    text_column, counts_doc_id, rows_seen = None, None, 0
    for rows in chunks:
        if not rows_seen and _holds_counts(rows, options):
            counts_doc_id = documents.add(name)
        if counts_doc_id:
            yield read_counts(rows, counts_doc_id, origin)
        else:
            text_column = text_column or _text_column(rows, origin, options.text_column)
            texts, others = _take_columns(rows.table, text_column.lower(), origin)
            names, metadata = _take_names(others, name, range(rows_seen + 1, rows_seen + len(texts) + 1))
            doc_ids = documents.add_rows(names, metadata, rows.is_typed)
            for text, doc_id, line in zip(texts, doc_ids, rows.lines, strict=True):
                yield from reader.read_value(text, doc_id, line)
        rows_seen += len(rows.lines)
    yield from reader.finish()


def _holds_counts(rows: Rows, options: Options) -> bool:
    if options.format == "counts":
        return True
    names = [name.lower() for name in rows.table.column_names]
    return not options.text_column and "text" not in names and is_count_header(names)


def _text_column(rows: Rows, origin: str, chosen: str | None) -> str:
    names: list[str] = rows.table.column_names
    for name in names:
        if name.lower() == (chosen or "text").lower():
            return name
    if chosen:
        raise CollocError(f"{origin}: {unknown_name('column', chosen, names)}")
    candidates = [name for name in names if _holds_text(rows.table[name], rows.is_typed)]
    if not rows.is_typed and any(_NOT_TEXT(name) or len(name.split()) > _LONGEST_NAME_IN_WORDS for name in names):
        raise CollocError(f"{origin} seems to have no header. Add one with a column named text, or give --format.")
    if len(candidates) != 1:
        choices = ", ".join(candidates or names)
        raise CollocError(f"{origin} has no column named text. Choose one of {choices} with --text-column.")
    return candidates[0]


def _holds_text(column: pa.ChunkedArray, is_typed: bool) -> bool:
    if is_typed:
        return bool(pa.types.is_string(column.type) or pa.types.is_large_string(column.type))
    return not all(map(_NOT_TEXT, column.to_pylist()))


def _take_columns(table: pa.Table, text_column: str, origin: str) -> tuple[list[object], pa.Table]:
    """JSON rows may spell the text column's name in different cases."""
    spellings = [name for name in table.column_names if name.lower() == text_column]
    if not spellings:
        raise CollocError(f"{origin} has rows without {text_column!r}. Give every row that field.")
    texts = []
    for values in zip(*(table[name].to_pylist() for name in spellings), strict=True):
        given = [value for value in values if value is not None]
        if len(given) > 1:
            raise CollocError(f"{origin} has two columns named {text_column!r}. Rename one.")
        texts.append(given[0] if given else None)
    return texts, table.drop_columns(spellings)


def _take_names(table: pa.Table, file_name: str, numbers: range) -> tuple[list[str], pa.Table]:
    by_lower_case = {name.lower(): name for name in table.column_names}
    column = by_lower_case.get("name") or by_lower_case.get("doc_id")
    given = table[column].to_pylist() if column else [None] * len(numbers)
    names = [
        f"{file_name}#{row}" if name in (None, "") else str(name) for name, row in zip(given, numbers, strict=True)
    ]
    return names, table.drop_columns([column] if column else [])
