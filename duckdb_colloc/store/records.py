"""Lets each new record take the place, and the doc_id, of the earlier one with its id."""

from ..database.catalog import statement, tables_of_documents
from ..database.engine import Engine, quoted
from ..errors import CollocError
from ..output.terminal import counted, hint
from .ledger.entries import Ledger
from .ledger.plan import Step
from .removal import remove_listed
from .returns import hint_at_kept_out

_REPEATED = """
    SELECT name, min(doc_id), max(doc_id) FROM _arrived GROUP BY name HAVING count(*) > 1 ORDER BY 3 LIMIT 1
"""
_WITH_IDS = "SELECT source_file FROM _documents WHERE source_file IN (SELECT unnest($paths::VARCHAR[])) AND {} LIMIT 1"
_IS_KNOWN = "(sha256(name) IN (SELECT id_digest FROM _records))"
_LEAVING = (
    "SELECT count(*) - count(_arrived.doc_id), count(_arrived.doc_id) FROM _removed LEFT JOIN _arrived USING (doc_id)"
)


def require_id_column(engine: Engine, steps: list[Step], ledger: Ledger) -> None:
    """A new table that has the ids of the corpus's records would double them, and bring back removed ones."""
    paths = [step.entry.path for step in steps if step.entry and not step.earlier and step.options.id_column is None]
    columns = {name.lower(): name for name in engine.column_types("_documents")}
    for column in {entry.id_column for entry in ledger.entries if paths and entry.id_column}:
        stored = columns.get(column.lower(), "name")
        has_id = _IS_KNOWN if stored in ("name", "doc_id") else f"{quoted(stored)} IS NOT NULL"
        for (path,) in engine.rows(_WITH_IDS.format(has_id), paths=paths):
            raise CollocError(
                f"{path} has ids, as the records in the corpus do. To let its rows replace those, give "
                f"--id-column {column}. To add them as other documents, give --id-column ''."
            )


def keep_latest_records(engine: Engine, steps: list[Step], ledger: Ledger, may_replace: bool) -> None:
    """The steps are stored already, as any new documents are."""
    if not (steps := [step for step in steps if step.options.id_column and step.doc_ids]):
        return
    bounds = {"starts": [step.doc_ids.start for step in steps], "stops": [step.doc_ids.stop for step in steps]}
    were_removed = [bool(step.entry and ledger.was_removed(step.entry.digest)) for step in steps]
    may_return = [step.is_named and (may_replace or was) for step, was in zip(steps, were_removed, strict=True)]
    engine.script(statement("list_arrived"), **bounds, may_return=may_return)
    for name, one, other in engine.rows(_REPEATED):
        raise CollocError(
            f"The id {name[:60]!r} is in {_place(one, steps)}, and in {_place(other, steps)}. "
            "Ingest those one at a time, the older first."
        )
    [(replaced, returned)] = engine.rows(_LEAVING)
    if replaced or returned:
        remove_listed(engine)
    if replaced:
        hint(f"Replaced {counted(replaced, 'earlier record')} with the same id.")
    hint_at_kept_out(returned)
    if back := engine.value("SELECT count(earlier_id) FROM _arrived") - replaced - returned:
        hint(f"This brings back {counted(back, 'record')} that `remove` took out.")
    if engine.value("SELECT count(earlier_id) FROM _arrived"):
        for table in tables_of_documents():
            engine.rows(
                f"UPDATE {quoted(table)} AS stored SET doc_id = earlier_id "
                "FROM _arrived WHERE stored.doc_id = _arrived.doc_id AND earlier_id IS NOT NULL"
            )
    engine.script(statement("add_records"))


def _place(doc_id: int, steps: list[Step]) -> str:
    step = next(step for step in steps if doc_id in step.doc_ids)
    return f"record {doc_id - step.doc_ids.start + 1:,} of {step.label}"
