import os
from typing import TYPE_CHECKING, Annotated, Any

from ...errors import CollocError
from ...output.terminal import counted, hint
from ..core.groups import grouped
from ..core.parameters import CONFIDENCE, Argument, Confidence, Option, require_confidence
from ..core.statement import Values, with_clause

if TYPE_CHECKING:
    import pyarrow as pa

    from ..core.source import Source

_COLUMNS = "code freq docs coded share share_lower share_upper"
_CODED = """SELECT token.doc_id, line.code
FROM (SELECT unnest({}::BIGINT[]) AS position, unnest({}::VARCHAR[]) AS code) AS line
INNER JOIN query_table($ids) AS token USING (position)"""
_THIN_GROUPS = """SELECT count(*) FROM (
    SELECT part FROM coded LEFT JOIN parts USING (doc_id)
    GROUP BY part HAVING count(DISTINCT doc_id) < least(count(*), $fewest)
)"""


def codes(
    source: "Source",
    sheet: Annotated[str | os.PathLike[str] | Any, Argument("SHEET")],
    *,
    group: Annotated[str | None, Option("Split by a metadata column, or by SQL such as 'year // 10'.", "G")] = None,
    confidence: Confidence = CONFIDENCE,
    lines: Annotated[bool, Option("List the lines instead, and whether the corpus still has each.")] = False,
) -> "pa.Table":
    """Count the codes on a sheet of lines, as shares with bounds.

    `sheet` is the name of a coding that the explorer saved, or a file or a table as `search` makes it, with a column
    `code`. A line with no code, or with the code `discard`, is not counted, nor is one whose text has changed.
    """
    from ..core.source import FEWEST_DOCUMENTS
    from .sheets import placed, sound_lines

    if lines:
        if group is not None or not source.sample.has_every_token:
            raise CollocError("--lines lists the whole sheet. Leave out --group and --where.")
        listed = placed(source, sheet).drop_columns(["doc_id", "last_position"])
        return listed.rename_columns({"first_position": "position"})
    found = sound_lines(source, sheet)
    coded, values = [line for line in found if line["code"]], Values()
    parts, columns = "SELECT doc_id, NULL AS part FROM documents", _COLUMNS.replace(" ", ", ")
    if group is not None:
        source, column = grouped(source, group, _COLUMNS)
        parts, columns = source.sample.query_of_parts(), f"part AS {column}, {columns}"
    lists = (values.bind([line[name] for line in coded]) for name in ("first_position", "code"))
    ctes = with_clause({"parts AS": parts, "coded AS": _CODED.format(*lists)})
    if thin := source.column(ctes + _THIN_GROUPS, **values, fewest=FEWEST_DOCUMENTS)[0]:
        whose = "" if group is None else f" of {counted(thin, 'group')}"
        hint(
            f"The lines{whose} come from under {FEWEST_DOCUMENTS} documents, and some share one. "
            "As a claim about other documents, the bounds may then be too narrow."
        )
    shares = f"_code_shares('coded', 'parts', {values.bind(require_confidence(confidence))})"
    table = source.table(f"{ctes}SELECT {columns}\nFROM {shares}", **values)
    if not len(table):
        hint("No coded line is in this part of the corpus." if coded else "No line has a code yet.")
    elif len(coded) < len(found):
        hint(f"Not counted: {counted(len(found) - len(coded), 'line')} with no code.")
    return table
