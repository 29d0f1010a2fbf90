"""Tables, and those with a document to a row in particular."""

import html
import re
from collections.abc import Iterable, Iterator
from html.entities import html5
from itertools import chain

import pyarrow as pa

from ...errors import CollocError, unknown_name
from ...output.terminal import counted, hint
from ..aligned.columns import language_columns, table_units
from ..aligned.units import read_units
from ..items import Content, Item, Options, Registry, Rows
from ..prose.documents import DocumentReader
from .counts import COUNT_NAMES, is_count_header, read_counts
from .listings import are_file_names
from .partitions import with_partitions
from .records import RecordIds, refuse_ids
from .token_columns import lacks_only_ids, token_roles
from .token_tables import read_tokens

_NOT_TEXT = re.compile(r"[\d\s.,:/+TZ-]*|true|false|NA|NaN", re.IGNORECASE).fullmatch
# As sites export their posts. Reddit escapes some twice.
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w{2,31};)")
_LONGEST_NAME_IN_WORDS = 4
_FREQUENCY_NAMES = {*COUNT_NAMES, "n"}


def read_table(
    given: Iterable[Rows],
    name: str,
    origin: str,
    content: Content,
    options: Options,
    documents: Registry,
    partitions: dict[str, str] | None = None,
) -> Iterator[Item]:
    """Its first rows say whether it has documents, tokens or counts."""
    remaining = iter(given)
    if (first := next(remaining, None)) is None:
        return
    chunks = (with_partitions(rows, partitions or {}) for rows in chain([first], remaining))
    may_be_aligned = content is not Content.COUNTS and not options.text_column
    if sides := may_be_aligned and language_columns(first, origin, bool(options.aligned)):
        refuse_ids(origin, options)
        yield from read_units(table_units(chunks, sides), name, origin, content, options, documents)
        return
    roles = (
        None
        if content is Content.COUNTS
        else token_roles(with_partitions(first, partitions or {}), options.text_column)
    )
    if roles:
        refuse_ids(origin, options)
        yield from read_tokens(chunks, roles, name, origin, documents)
    elif content is Content.COUNTS or _holds_counts(first, options):
        refuse_ids(origin, options)
        doc_id = documents.add(name)
        yield from (read_counts(rows, doc_id, origin) for rows in chunks)
    else:
        if not options.text_column and lacks_only_ids(first):
            raise CollocError(
                f"{origin} looks like a table of tokens, with no ids for their sentences. Add a column sentence_id "
                "or doc_id. If each row is a document, give --text-column."
            )
        reader = DocumentReader(origin, content, options)
        ids = RecordIds(options.id_column, origin) if options.id_column else None
        text_column = _text_column(ids.without(first) if ids else first, origin, options.text_column)
        is_prose = content is Content.RUNNING_TEXT and not options.is_verbatim
        yield from _read_documents(chunks, text_column, ids, name, origin, reader, documents, is_prose)


def _read_documents(
    chunks: Iterable[Rows],
    text_column: str,
    ids: RecordIds | None,
    name: str,
    origin: str,
    reader: DocumentReader,
    documents: Registry,
    is_prose: bool,
) -> Iterator[Item]:
    rows_seen = without_text = 0
    for rows in chunks:
        texts, others = _take_columns(rows.table, text_column.lower(), origin)
        if not rows.is_typed:
            # R writes NA for a missing text.
            texts = [None if text == "NA" else text for text in texts]
        if is_prose and not rows_seen and others.num_columns and are_file_names(texts):
            raise CollocError(f"{origin} has the names of files in {text_column!r}. Give it as --metadata for them.")
        if is_prose:
            texts = [_unescaped(text) if isinstance(text, str) and "&" in text else text for text in texts]
        numbers = range(rows_seen + 1, rows_seen + len(texts) + 1)
        names, metadata = ids.take(others, rows.lines) if ids else _take_names(others, name, numbers)
        without_text += sum(text in (None, "") for text in texts)
        doc_ids = documents.add_rows(names, metadata, rows.is_typed)
        yield from reader.read_values(texts, doc_ids, rows.lines)
        rows_seen += len(rows.lines)
    yield from reader.finish()
    if without_text:
        hint(f"{origin} has no text in {counted(without_text, 'row')}.")


def _unescaped(text: str) -> str:
    return _ENTITY.sub(
        lambda found: (
            html.unescape(f"&{found[1]}") if found[1][0] == "#" else html5.get(found[1], found[0].replace("&amp;", "&"))
        ),
        text,
    )


def _holds_counts(rows: Rows, options: Options) -> bool:
    names = [name.lower() for name in rows.table.column_names]
    return not options.text_column and "text" not in names and is_count_header(names)


def _text_column(rows: Rows, origin: str, chosen: str | None) -> str:
    names: list[str] = rows.table.column_names
    for name in names:
        if name.lower() == (chosen or "text").lower():
            return name
    if chosen:
        raise CollocError(f"{origin}: {unknown_name('column', chosen, names)}")
    candidates = [name for name in names if _holds_text(rows.table[name], rows.is_typed) or _holds_tokens(rows, name)]
    if not rows.is_typed and len(names) == 1 and re.search("[,;]", names[0]):
        raise CollocError(f"{origin} has the one column {names[0][:40]!r}. If it has no tabs, give --format csv.")
    if not rows.is_typed and any(_NOT_TEXT(name) or len(name.split()) > _LONGEST_NAME_IN_WORDS for name in names):
        raise CollocError(f"{origin} seems to have no header. Add one with a column named text, or give --format.")
    if len(candidates) != 1:
        choices = ", ".join(candidates or names)
        raise CollocError(f"{origin} has no column named text. Choose one of {choices} with --text-column.")
    [column] = candidates
    if _FREQUENCY_NAMES & set(map(str.lower, names)) and all(" " not in str(x) for x in rows.table[column].to_pylist()):
        raise CollocError(
            f"{origin} looks like a frequency list. Name its columns word and count, or give --text-column {column}."
        )
    hint(f"{origin}: the text is taken from the column {column!r}.")
    return column


def _holds_text(column: pa.ChunkedArray, is_typed: bool) -> bool:
    if is_typed:
        is_string = pa.types.is_string(column.type) or pa.types.is_large_string(column.type)
        # JSON's objects are kept as strings.
        return bool(
            is_string
            and not all(str(cell).startswith(('{"', '[{"')) for cell in column.drop_null()[:1].to_pylist() or [""])
        )
    return not all(map(_NOT_TEXT, column.to_pylist()))


def _holds_tokens(rows: Rows, name: str) -> bool:
    return name.lower() in ("tokens", "words", "sentences") and pa.types.is_nested(rows.table[name].type)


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
