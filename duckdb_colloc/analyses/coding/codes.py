import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from ...errors import CollocError, require_known
from ...output.terminal import counted, hint
from ..core.calls import call
from ..core.groups import Groups
from ..core.parameters import CONFIDENCE, Argument, Confidence, Group, Option, names_in_list, require_confidence
from ..core.statement import Values, identifier, with_clause

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_LINES = """WITH placed AS MATERIALIZED (SELECT *, row_number() OVER () AS place FROM placed_lines('sheet')),
found AS (FROM placed WHERE state = 'same')
SELECT line.* EXCLUDE (doc_id, last_position, place) RENAME (first_position AS position){shown}
FROM placed AS line LEFT {join}
ORDER BY line.place"""
_COLUMNS = ("code", "freq", "docs", "coded", "share", "share_lower", "share_upper")


def codes(
    source: "Source",
    sheet: Annotated[str | os.PathLike[str] | Any, Argument("SHEET")],
    *,
    group: Group = None,
    confidence: Confidence = CONFIDENCE,
    lines: Annotated[bool, Option("List the lines instead, and whether the corpus still has each.")] = False,
    show: Annotated[str | Sequence[str], Option("With --lines: metadata to show, such as genre,year.", "A,B")] = (),
) -> "pa.Table":
    """Count the codes on a sheet of lines, as shares with bounds.

    `sheet` is the name of a coding that the explorer saved, or a file or a table as `search` makes it, with a column
    `code`. A line with no code, or with the code `discard`, is not counted, nor is one whose text has changed.
    """
    from .sheets import sheet_given, sound_lines

    if lines:
        if group is not None or not source.sample.has_every_token:
            raise CollocError("--lines lists the whole sheet. Leave out --group and --where.")
        with sheet_given(source, sheet):
            return source.result(_listing(source, names_in_list(show)))
    if show:
        raise CollocError("--show adds metadata to --lines. To count the codes by metadata, give --group.")
    found = sound_lines(source, sheet)
    coded, values = [line for line in found if line["code"]], Values()
    groups = Groups.of(source, group, _COLUMNS, keeps_unknown=True)
    places, labels = (values.bind([line[name] for line in coded]) for name in ("first_position", "code"))
    hits = f"SELECT unnest({places}::BIGINT[]) AS first_position, unnest({labels}::VARCHAR[]) AS code"
    arguments = {"source": groups.source.name, "groups": groups.name, "confidence": require_confidence(confidence)}
    query = f"SELECT {groups.selecting(', '.join(_COLUMNS))}\nFROM {call(values, 'code_shares', 'coded', **arguments)}"
    table = groups.source.result(with_clause(groups.ctes | {"coded AS": hits}) + query, **values)
    if not len(table):
        hint("No coded line is in this part of the corpus." if coded else "No line has a code yet.")
    elif len(coded) < len(found):
        hint(f"Not counted: {counted(len(found) - len(coded), 'line')} with no code.")
    return table


def _listing(source: "Source", show: Sequence[str]) -> str:
    from ..core.metadata import Metadata

    known = (metadata := Metadata.of(source.engine)).by_lower_case
    names = dict.fromkeys(known[require_known("metadata column", name.lower(), known)] for name in show)
    shown = "".join(f", documents.{identifier(name)}" for name in names)
    return _LINES.format(shown=shown, join=metadata.join_for(shown, "found", "line.first_position"))
