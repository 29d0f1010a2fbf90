"""Reads a list of true collocations."""

import os
from typing import Any

import pyarrow as pa

from ...errors import CollocError
from ...readers.formats import format_of, table_rows
from ...readers.inputs.files import File
from ...readers.items import Options
from ...readers.tables.rows import arrow_rows, is_arrow
from ..core.source import Source

_SPELLINGS = """
    WITH spellings AS MATERIALIZED (SELECT word, {} AS plain FROM word_counts($source))
    SELECT one.word AS w1, other.word AS w2
    FROM _given_gold INNER JOIN spellings AS one ON {} = one.plain INNER JOIN spellings AS other ON {} = other.plain
"""


def read_gold(given: Any, source: Source) -> pa.Table:
    """(w1, w2) in each way that the source may spell a true pair."""
    spelling = "fold_case(respell({}))" if source.sample.unit.is_lower_case else "respell({})"
    with source.engine.lent("_given_gold", _as_given(given)):
        return source.table(_SPELLINGS.format(*map(spelling.format, ("word", "w1", "w2"))))


def _as_given(given: Any) -> pa.Table:
    """From a file with a pair to a line, a table with those columns, or pairs in Python."""
    if isinstance(given, str | os.PathLike):
        file = File(os.fspath(given), "")
        chunks = table_rows(
            file,
            format_of(file, Options()),
            None,
            is_header=lambda names: {"w1", "w2"} <= set(names),
            name_columns=lambda _: ["w1", "w2"],
        )
    elif is_arrow(given):
        chunks = arrow_rows(given)
    else:
        pairs = [pair.split() if isinstance(pair, str) else list(pair) for pair in given]
        if not pairs or any(len(pair) != 2 for pair in pairs):
            raise CollocError("Give one or more true pairs, each as 'strong tea' or ('strong', 'tea').")
        chunks = arrow_rows(pa.table(list(zip(*pairs, strict=True)), names=["w1", "w2"]))
    words: dict[str, list[str]] = {"w1": [], "w2": []}
    for chunk in chunks:
        columns = {name.lower(): chunk.table[name] for name in chunk.table.column_names}
        if not columns.keys() >= words.keys():
            raise CollocError("The true pairs have no columns w1 and w2. Name them so.")
        for name, found in words.items():
            found += (str(word).strip() for word in columns[name].to_pylist())
    return pa.table({name: pa.array(found, pa.string()) for name, found in words.items()})
