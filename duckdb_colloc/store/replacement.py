"""Takes out the earlier versions of files, and hands their metadata on to the new ones."""

from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa

from ..database.catalog import statement
from ..database.engine import Engine, quoted
from ..readers.formats import FORMATS, format_of
from ..terminal import hint
from .plan import Step
from .removal import remove_listed

_OWN_COLUMNS = ("doc_id", "name", "source_file")


@contextmanager
def replacing(engine: Engine, steps: list[Step]) -> Iterator[None]:
    """The new versions are to be added inside this."""
    files = [
        {
            "path": step.entry.path,
            "inherits": FORMATS[format_of(step.content, step.options)].inherits_metadata,
        }
        for step in steps
        if step.entry and step.action == "replaced"
    ]
    if not files:
        yield
        return
    columns = [name for name in engine.column_types("_documents") if name not in _OWN_COLUMNS]
    with engine.lent("_replaced_files", pa.Table.from_pylist(files)):
        engine.script(statement("list_replaced"))
    remove_listed(engine, recounts_later=True)
    yield
    if columns:
        _hand_on(engine, columns)
    engine.rows("DROP TABLE _earlier")


def _hand_on(engine: Engine, columns: list[str]) -> None:
    assignments = ", ".join(f"{quoted(name)} = _earlier.document.{quoted(name)}" for name in columns)
    engine.rows(
        f"UPDATE _documents SET {assignments} FROM _earlier WHERE _earlier.inherits "
        "AND _documents.source_file = _earlier.path AND (_earlier.is_alone OR _documents.name = _earlier.document.name)"
    )
    for name in columns:
        lost = engine.rows(
            f"SELECT path FROM _earlier WHERE document.{quoted(name)} IS NOT NULL "
            f"EXCEPT SELECT source_file FROM _documents WHERE {quoted(name)} IS NOT NULL LIMIT 1"
        )
        if lost:
            hint(f"The new version of {lost[0][0]} has no {name!r}. If that came from --metadata, give it again.")
