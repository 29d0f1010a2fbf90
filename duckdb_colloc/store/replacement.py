"""Takes out the earlier versions of files, and hands on to the new ones what --metadata gave them."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress

import numpy as np
import pyarrow as pa

from ..arrays import strings, to_arrow
from ..database.catalog import statement
from ..database.engine import Engine
from ..output.terminal import hint
from ..readers.formats import FORMATS, format_of
from ..readers.inputs.archives import is_archive
from .ledger.plan import Step
from .removal import remove_listed
from .tables.described import hand_on
from .tables.documents import LANGUAGE_COLUMN, MODEL_COLUMN

_OWN_COLUMNS = ("doc_id", "name", "source_file", LANGUAGE_COLUMN, MODEL_COLUMN)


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
    with engine.lent("_replaced_files", pa.Table.from_pydict(files)):
        engine.script(statement("list_replaced"))
    remove_listed(engine, recounts_later=True)
    yield
    hand_on(engine)
    if columns:
        _report_lost(engine, columns)
    engine.script("DROP TABLE _earlier_documents; DROP TABLE _earlier_described; DROP TABLE _earlier_spans")


def _inherits(step: Step) -> bool:
    is_one_text = not (is_archive(step.content) or step.options.table)
    return step.is_related and is_one_text and FORMATS[format_of(step.content, step.options)].inherits_metadata


def _report_lost(engine: Engine, columns: list[str]) -> None:
    had = _filled_columns(engine, "FROM _earlier_documents")
    has = _filled_columns(engine, "FROM _documents WHERE source_file IN (SELECT source_file FROM _earlier_documents)")
    for name in columns:
        if lost := had[name] - has[name]:
            hint(f"The new version of {min(lost)} has no {name!r}. If that came from --metadata, give it again.")


def _filled_columns(engine: Engine, documents: str) -> dict[str, set[str]]:
    """For each column, the files that have a value in it."""
    counts = engine.table(f"SELECT source_file, count(COLUMNS(* EXCLUDE source_file)) FROM ({documents}) GROUP BY 1")
    paths = counts.column(0).to_pylist()
    return {name: set(compress(paths, counts[name].to_pylist())) for name in counts.column_names[1:]}
