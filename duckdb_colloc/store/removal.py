"""Takes documents out of a corpus."""

import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

import pyarrow as pa

from ..database.catalog import for_indexes, statement
from ..database.engine import Engine
from ..database.expressions import one_expression, require_condition, require_ordered
from ..errors import CollocError
from ..readers.inputs.files import find_files, printable
from .ledger.entries import Ledger
from .ledger.history import record_removal
from .ledger.naming import as_name
from .tables.caches import refresh
from .tables.emptied import drop_emptied_annotations, empty_annotations
from .tables.imported import has_imported_counts, recount
from .tables.languages import settle_case
from .tables.types import infer_types, restore_text

_NAMED = "SELECT name, doc_id, source_file FROM _documents WHERE name IN (SELECT unnest($names::VARCHAR[]))"
_CHOSEN = """
    SELECT doc_id, name FROM _documents
    WHERE ($is_open OR doc_id IN (SELECT unnest($ids::BIGINT[])) OR source_file IN (SELECT unnest($paths::VARCHAR[])))
        AND {} ORDER BY doc_id
"""


def choose(engine: Engine, ledger: Ledger, names: Sequence[str], where: str | None) -> pa.Table:
    """The doc_id and the name of each document that is to go."""
    if not names and where is None:
        raise CollocError("Say what to remove: names or paths of documents, or a --where condition.")
    condition = "TRUE" if where is None else one_expression(where, "--where")
    require_condition(engine, condition, "_documents")
    require_ordered(engine, condition)
    namesakes: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for name, doc_id, path in engine.rows(_NAMED, names=list(map(as_name, names))):
        namesakes[name].append((doc_id, path))
    doc_ids, paths = list[int](), set[str]()
    for name in names:
        if documents := namesakes[as_name(name)]:
            doc_ids += _of_one_file(documents, name, ledger)
        elif found := _files_at(name, ledger):
            paths |= found
        else:
            raise CollocError(
                f"No document is named {printable(name)!r}. See the names with `sql DB 'FROM documents'`."
            )
    chosen = engine.table(_CHOSEN.format(condition), is_open=not names, ids=doc_ids, paths=list(paths))
    if not len(chosen):
        raise CollocError(
            f"No document matches {where or names[0]}. See their metadata with `sql DB 'FROM documents'`."
        )
    return chosen


def remove(engine: Engine, chosen: pa.Table, folder: str | None) -> None:
    """`folder` is for what does not fit in memory."""
    with engine.change():
        with engine.streamed("_chosen", chosen.to_batches()):
            engine.rows("CREATE TEMP TABLE _removed AS SELECT doc_id FROM _chosen")
        files = engine.rows(statement("removed_files"))
        record_removal(engine, files)
        whole = [path for path, _, _, others in files if not others]
        parted = [path for path, _, _, others in files if others]
        engine.script(statement("document_marks"), paths=parted, whole=whole)
        engine.script(statement("forget_files"), paths=whole)
        empty_before = empty_annotations(engine)
        remove_listed(engine)
        engine.script(statement("forget_superseded"))
        restore_text(engine)
        infer_types(engine)
        drop_emptied_annotations(engine, empty_before)
        settle_case(engine)
        if not has_imported_counts(engine):
            refresh(engine, folder)


def remove_listed(engine: Engine, recounts_later: bool = False) -> None:
    """Remove the documents in the TEMP table _removed. Text needs a `refresh` afterwards."""
    engine.task, engine.holds_leftovers = "Removing documents", True
    is_imported = has_imported_counts(engine)
    if not is_imported:
        remove_tokens(engine)
    engine.script(statement("remove_documents"))
    if is_imported and not (recounts_later and has_imported_counts(engine)):
        recount(engine)


def remove_tokens(engine: Engine) -> None:
    """Those of the documents in _removed. A later copy may now be the first, so any pair's witnesses may change."""
    engine.script(for_indexes("remove") + statement("aligning/forget"))
    engine.script(statement("remove_tokens") + statement("forget_pairs"))


def _of_one_file(documents: list[tuple[int, str]], name: str, ledger: Ledger) -> list[int]:
    """A name may be the path of another file too, and an earlier release gave one name to files from two folders."""
    files, path = {path for _, path in documents}, os.path.expanduser(name)
    on_disk = _files_on_disk(path, ledger) if os.path.isdir(path) else {entry.path for entry in ledger.at(path)}
    if others := on_disk - files:
        raise _two_meanings(name, "the name of a document", others)
    if len(files) > 1:
        paths = _files_at(name, ledger)
        if not (documents := [document for document in documents if document[1] in paths]):
            raise CollocError(f"Documents from several files are named {name!r}. Give the file's path, or use --where.")
    return [doc_id for doc_id, _ in documents]


def _files_at(given: str, ledger: Ledger) -> set[str]:
    """The stored paths of the files at or below a path on the disk or, failing that, below one as it is stored."""
    if not given:
        return set()
    on_disk = _files_on_disk(os.path.expanduser(given), ledger)
    start = printable(os.path.normpath(given)).replace(os.sep, "/")
    as_stored = {entry.path for entry in ledger.entries if f"{entry.path}/".startswith(f"{start}/")}
    if on_disk and as_stored and on_disk.isdisjoint(as_stored) and not given.startswith(os.curdir):
        raise _two_meanings(given, f"the source_file of {min(as_stored)}", on_disk)
    return on_disk or as_stored


def _files_on_disk(path: str, ledger: Ledger) -> set[str]:
    if not (entries := ledger.at(path)):
        entries = list(ledger.once_in(path, ledger.entries).values())
        with suppress(CollocError):
            entries += [
                entry for file in (find_files(path) if os.path.isdir(path) else ()) for entry in ledger.at(file.path)
            ]
    return {entry.path for entry in entries}


def _two_meanings(given: str, meaning: str, on_disk: set[str]) -> CollocError:
    return CollocError(
        f"{printable(given)!r} is {meaning}, and from here it is also the path to another, {min(on_disk)}. "
        "For the first, use --where. For the second, give the full path."
    )
