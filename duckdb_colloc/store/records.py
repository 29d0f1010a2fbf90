"""Lets each new record take the place, and the doc_id, of the earlier one with its id."""

from ..database.catalog import statement, tables_of_documents
from ..database.engine import Engine, quoted
from ..errors import CollocError
from ..output.terminal import counted, hint
from .ledger.plan import Step
from .removal import hint_at_kept_out, remove_listed

_REPEATED = """
    SELECT name, min(doc_id), max(doc_id) FROM _arrived GROUP BY name HAVING count(*) > 1 ORDER BY 3 LIMIT 1
"""
_LEAVING = (
    "SELECT count(*) - count(_arrived.doc_id), count(_arrived.doc_id) FROM _removed LEFT JOIN _arrived USING (doc_id)"
)


def keep_latest_records(engine: Engine, steps: list[Step]) -> None:
    """The steps are stored already, as any new documents are."""
    if not (steps := [step for step in steps if step.options.id_column and step.doc_ids]):
        return
    bounds = {"starts": [step.doc_ids.start for step in steps], "stops": [step.doc_ids.stop for step in steps]}
    engine.script(statement("list_arrived"), **bounds, are_named=[step.is_named for step in steps])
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
