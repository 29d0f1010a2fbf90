"""Takes out the earlier versions of files, and hands their metadata on to the new ones."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress

import numpy as np
import pyarrow as pa

from ..arrays import strings, to_arrow
from ..database.catalog import statement
from ..database.engine import Engine, quoted
from ..output.terminal import hint
from ..readers.formats import FORMATS, format_of
from ..readers.inputs.archives import is_archive
from .ledger.plan import Step
from .removal import remove_listed
from .tables.documents import MODEL_COLUMN

_OWN_COLUMNS = ("doc_id", "name", "source_file", MODEL_COLUMN)


@contextmanager
def replacing(engine: Engine, steps: list[Step]) -> Iterator[None]:
    """The new versions are to be added inside this."""
    replaced = [(step, step.entry) for step in steps if step.entry and step.action == "replaced"]
    if not replaced:
        yield
        return
    inherits = [_inherits(step) for step, _ in replaced]
    files = {"path": strings(entry.path for _, entry in replaced), "inherits": to_arrow(np.array(inherits))}
    columns = [name for name in engine.column_types("_documents") if name not in _OWN_COLUMNS]
    with engine.streamed("_replaced_files", [pa.RecordBatch.from_pydict(files)]):
        engine.script(statement("list_replaced"))
    remove_listed(engine, recounts_later=True)
    yield
    if columns and any(inherits):
        _hand_on(engine, columns)
    if columns:
        _report_lost(engine, columns)
    engine.rows("DROP TABLE _earlier")


def _inherits(step: Step) -> bool:
    is_one_text = not (is_archive(step.content) or step.options.table)
    return is_one_text and FORMATS[format_of(step.content, step.options)].inherits_metadata


def _hand_on(engine: Engine, columns: list[str]) -> None:
    """What the new version says of itself, such as its title, comes first."""
    assignments = ", ".join(
        f"{name} = coalesce(_documents.{name}, cast_to_type(_earlier.document.{name}, _documents.{name}))"
        for name in map(quoted, columns)
    )
    engine.rows(
        f"UPDATE _documents SET {assignments} FROM _earlier WHERE _earlier.inherits "
        "AND _documents.source_file = _earlier.path AND (_earlier.is_alone OR _documents.name = _earlier.document.name)"
    )


def _report_lost(engine: Engine, columns: list[str]) -> None:
    had = _filled_columns(engine, "SELECT unnest(document) FROM _earlier")
    has = _filled_columns(engine, "FROM _documents WHERE source_file IN (SELECT path FROM _earlier)")
    for name in columns:
        if lost := had[name] - has[name]:
            hint(f"The new version of {min(lost)} has no {name!r}. If that came from --metadata, give it again.")


def _filled_columns(engine: Engine, documents: str) -> dict[str, set[str]]:
    """For each column, the files that have a value in it."""
    counts = engine.table(f"SELECT source_file, count(COLUMNS(* EXCLUDE source_file)) FROM ({documents}) GROUP BY 1")
    paths = counts.column(0).to_pylist()
    return {name: set(compress(paths, counts[name].to_pylist())) for name in counts.column_names[1:]}
