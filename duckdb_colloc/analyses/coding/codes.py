import os
from typing import TYPE_CHECKING, Annotated, Any

from ...errors import CollocError
from ...output.terminal import counted, hint
from ..core.calls import call
from ..core.groups import Groups
from ..core.parameters import CONFIDENCE, Argument, Confidence, Group, Option, require_confidence
from ..core.statement import Values, with_clause

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_LINES = "SELECT * EXCLUDE (doc_id, last_position) RENAME (first_position AS position) FROM placed_lines('sheet')"
_COLUMNS = ("code", "freq", "docs", "coded", "share", "share_lower", "share_upper")


def codes(
    source: "Source",
    sheet: Annotated[str | os.PathLike[str] | Any, Argument("SHEET")],
    *,
    group: Group = None,
    confidence: Confidence = CONFIDENCE,
    lines: Annotated[bool, Option("List the lines instead, and whether the corpus still has each.")] = False,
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
            return source.result(_LINES)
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
