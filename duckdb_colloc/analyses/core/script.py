"""Hands over the SQL behind an analysis, to run in the stock shell."""

import math
from collections.abc import Callable
from dataclasses import replace

import pyarrow as pa

from .source import Source, Unanswered
from .statement import identifier


def with_script(
    source: Source, analysis: Callable[[Source], pa.Table], most_listed: float = math.inf
) -> tuple[pa.Table, str | None]:
    """The analysis's table, and the SQL that gives its rows.

    That is None if the table is not one statement's answer, or if it would spell out over `most_listed` given rows.
    """
    recording = replace(source, answers=[])
    table = analysis(recording)
    statements = [statement for answer, statement in recording.answers or () if answer is table]
    if not statements and recording.answers:
        # The last query may have had columns that only the analysis needed.
        answer, statement = recording.answers[-1]
        if {*table.column_names} < {*answer.column_names} and answer.select(table.column_names).equals(table):
            columns = ", ".join(map(identifier, table.column_names))
            statements = [statement._replace(query=f"SELECT {columns}\nFROM (\n{statement.query}\n)")]
    return table, statements[-1].printed() if statements and statements[-1].listed_rows <= most_listed else None


def script_of(source: Source, analysis: Callable[[Source], pa.Table]) -> str | None:
    """The SQL alone. An analysis is stopped when it asks for its `result`."""
    try:
        return with_script(replace(source, wants_rows=False), analysis)[1]
    except Unanswered as stopped:
        return stopped.statement.printed()
