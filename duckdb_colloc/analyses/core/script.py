"""Hands over the SQL behind an analysis, to run in the stock shell."""

import re
from collections.abc import Callable
from dataclasses import replace

import pyarrow as pa

from ...database.lexer import tokens_of
from .source import Source
from .statement import with_literals


def with_script(source: Source, analysis: Callable[[Source], pa.Table]) -> tuple[pa.Table, str | None]:
    """The analysis's table, and one statement that gives its rows. None if the table is not one query's answer."""
    recording = replace(source, answers=[])
    table = analysis(recording)
    queries = [(query, values) for answer, query, values in recording.answers or () if answer is table]
    if not queries and recording.answers:
        # The last query may have had columns that only the analysis needed.
        answer, query, values = recording.answers[-1]
        if {*table.column_names} < {*answer.column_names} and answer.select(table.column_names).equals(table):
            queries = [(f"SELECT {', '.join(table.column_names)}\nFROM ({query})", values)]
    return table, _indented(with_literals(*queries[-1]).strip()) + ";" if queries else None


def _indented(query: str) -> str:
    """Each line by the depth of its brackets. What is inside a token is left as it is."""
    pieces, depth, end = [], 0, 0
    for token in tokens_of(query):
        depth -= token.text == ")"
        pieces += [re.sub(r"\n\s*$", "\n" + "    " * depth, query[end : token.start]), token.text]
        depth, end = depth + (token.text == "("), token.end
    return "".join(pieces)
