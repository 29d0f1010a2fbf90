"""Files whose lines correspond: which of them belong together, and whether they can."""

from collections import Counter
from dataclasses import replace
from itertools import count

from ...database.engine import Engine
from ...errors import CollocError
from ...output.terminal import counted
from ...readers.aligned.tags import tagged
from ...readers.inputs.archives import is_archive
from ..ledger.plan import Step
from .rules import TEXT_COLUMN, UNIT_NUMBER

_KNOWN = f"SELECT source_file, {TEXT_COLUMN}::VARCHAR FROM _documents WHERE {TEXT_COLUMN} IS NOT NULL"
# Blank lines at the end of a file may be there or not.
_UNEQUAL = f"""
    SELECT arg_max(name, filled), max(filled), arg_min(name, lines), min(lines)
    FROM (SELECT doc_id, name, {TEXT_COLUMN}, try_cast(lines AS BIGINT) AS lines FROM _documents)
    JOIN (SELECT doc_id, max(try_cast({UNIT_NUMBER} AS BIGINT)) AS filled FROM _spans GROUP BY doc_id) USING (doc_id)
    WHERE {TEXT_COLUMN} IS NOT NULL AND filled IS NOT NULL
    GROUP BY {TEXT_COLUMN} HAVING max(filled) > min(lines) ORDER BY 1 LIMIT 1
"""


def pair_files(engine: Engine, steps: list[Step]) -> None:
    """Those whose names differ only in a language go together, as do all the rest. A new version keeps its place."""
    if not (steps := [step for step in steps if step.options.aligned and not is_archive(step.content)]):
        return
    known = dict(engine.rows(_KNOWN)) if TEXT_COLUMN in engine.column_types("_documents") else {}
    names = [(step.earlier and known.get(step.earlier.path)) or tagged(step.content.name).rest for step in steps]
    uses = Counter([*names, *known.values()])
    rest = min((name for name in names if uses[name] == 1), default="")
    if sum(uses[name] == 1 for name in names) > 1:
        # One file's name would stay in the others' metadata after that file is removed.
        rest = next(name for number in count(1) if (name := f"text {number}") not in uses)
    for step, name in zip(steps, names, strict=True):
        step.options = replace(step.options, parallel_text=name if uses[name] > 1 else rest)


def require_equal_lengths(engine: Engine) -> None:
    if {TEXT_COLUMN, "lines"} <= engine.column_types("_documents").keys():
        for longer, most, shorter, fewest in engine.rows(_UNEQUAL):
            raise CollocError(
                f"{longer} has {counted(most, 'line')} and {shorter} has {fewest:,}, so their lines cannot correspond. "
                "Mend them, or ingest them without --aligned and run `align`."
            )
