"""Takes documents out of a corpus."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from ..database.catalog import for_indexes, statement
from ..database.engine import Engine
from ..database.expressions import one_expression, require_ordered
from ..errors import CollocError
from ..readers.inputs.files import printable
from .ledger.entries import Ledger
from .ledger.history import record_removal
from .tables.caches import refresh
from .tables.imported import has_imported_counts, recount
from .tables.types import infer_types, restore_text


def remove(
    engine: Engine, corpus_path: Path | None, folder: str | None, names: Sequence[str], where: str | None
) -> pa.Table:
    if not names and where is None:
        raise CollocError("Say what to remove: names or paths of documents, or a --where condition.")
    with engine.change():
        ledger = Ledger(engine, corpus_path)
        doc_ids = [doc_id for name in names for doc_id in _named(engine, name, ledger)]
        condition = "TRUE" if where is None else one_expression(where, "--where")
        require_ordered(engine, condition)
        chosen = "doc_id IN (SELECT unnest($doc_ids::BIGINT[]))" if names else "$doc_ids IS NOT NULL"
        query = f"CREATE TEMP TABLE _removed AS SELECT doc_id, name FROM _documents WHERE {chosen} AND {condition}"
        engine.rows(query, doc_ids=doc_ids)
        removed = engine.table("FROM _removed ORDER BY doc_id")
        if not len(removed):
            raise CollocError(f"No document matches {where}. See their metadata with `sql DB 'FROM documents'`.")
        record_removal(engine, where)
        remove_listed(engine)
        restore_text(engine)
        infer_types(engine)
        if not has_imported_counts(engine):
            refresh(engine, folder)
        # A file of records is otherwise remembered without its documents, lest old versions of them come back.
        named = {path for name in names if name for path in ledger.paths_under(name)}
        ledger.forget([*named - {path for (path,) in engine.rows("SELECT DISTINCT source_file FROM _documents")}])
    return removed


def remove_listed(engine: Engine, recounts_later: bool = False) -> None:
    """Remove the documents in the TEMP table _removed. Text needs a `refresh` afterwards."""
    engine.task = "Removing documents"
    engine.holds_leftovers = True
    is_imported = has_imported_counts(engine)
    if not is_imported:
        remove_tokens(engine)
    engine.script(statement("remove_documents"))
    if is_imported and not (recounts_later and has_imported_counts(engine)):
        recount(engine)


def remove_tokens(engine: Engine) -> None:
    """Those of the documents in _removed. A later copy may now be the first, so any pair's witnesses may change."""
    engine.script(for_indexes("remove") + statement("remove_tokens") + statement("forget_pairs"))


def _named(engine: Engine, name: str, ledger: Ledger) -> list[int]:
    query = "SELECT doc_id, source_file FROM _documents WHERE source_file IN (SELECT unnest($paths::VARCHAR[]))"
    by_path = engine.rows(query, paths=ledger.paths_under(name)) if name else []
    name = printable(name)
    by_name = engine.rows("SELECT doc_id, source_file FROM _documents WHERE name = $name", name=name)
    if len({source for _, source in by_name}) > 1 and not set(by_name) & set(by_path):
        raise CollocError(f"Documents from several files are named {name!r}. Give the file's path, or use --where.")
    if not (found := sorted(set(by_name) & set(by_path)) or by_name or by_path):
        raise CollocError(f"No document is named {name!r}. See the names with `sql DB 'FROM documents'`.")
    return [doc_id for doc_id, _ in found]
