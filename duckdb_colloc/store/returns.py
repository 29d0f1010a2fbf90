"""Compares what an ingest has stored with what the corpus had: no removed text returns, and none is lost unsaid."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..database.catalog import statement
from ..database.engine import Engine
from ..errors import CollocError
from ..output.terminal import counted, hint
from .ledger.entries import Ledger
from .ledger.keeping import record_files
from .ledger.plan import KEPT_OUT, Step
from .removal import remove_listed

_DOUBTFUL = """
    SELECT name, _returned.path FROM _returned JOIN _documents USING (doc_id)
    WHERE NOT _returned.is_sure ORDER BY doc_id LIMIT 1
"""
_UNWANTED = """
    CREATE TEMP TABLE _removed AS SELECT doc_id FROM _documents
    WHERE doc_id IN (SELECT doc_id FROM _returned) OR source_file IN (SELECT unnest($paths::VARCHAR[]))
"""
_RETURNED = "This brings back what `remove` took out of {}. To keep that out, remove it again."


@contextmanager
def comparing(engine: Engine, steps: list[Step], ledger: Ledger, may_replace: bool) -> Iterator[None]:
    """The earlier versions are to be taken out, and the steps stored, inside this. It records their files."""
    replaced = [
        (step.entry, step.earlier) for step in steps if step.entry and step.earlier and step.action == "replaced"
    ]
    # Other options may cut the same text into other documents.
    compared = [new.path for new, old in replaced if new.removed or (old.documents > 1 and old.reading == new.reading)]
    if compared:
        engine.script(statement("document_marks"), paths=compared, whole=[])
        engine.rows("ALTER TABLE _marks RENAME TO _earlier_marks")
    yield
    added = [step for step in steps if step.entry and step.doc_ids and not (step.earlier or step.options.id_column)]
    added *= ledger.has_removals
    if compared or added:
        engine.script(statement("document_marks"), paths=compared, whole=[step.stored_path for step in added])
    unwanted = _returned_files(engine, added, ledger) if added else []
    record_files(engine, steps)
    if compared:
        _report_losses(engine, may_replace)
        engine.script(statement("list_returned"))
        _require_sure(engine)
    else:
        engine.rows("CREATE TEMP TABLE _returned (doc_id BIGINT)")
    if (parts := engine.value("SELECT count(*) FROM _returned")) or unwanted:
        hint_at_kept_out(parts)
        engine.rows(_UNWANTED, paths=unwanted)
        remove_listed(engine)
    engine.script("DROP TABLE _returned; DROP TABLE IF EXISTS _marks; DROP TABLE IF EXISTS _earlier_marks;")
    for new, old in replaced:
        if old.removed and not new.removed:
            hint(_RETURNED.format(new.path))


def hint_at_kept_out(documents: int) -> None:
    if documents:
        hint(
            f"Kept out {counted(documents, 'document')} that `remove` took out. "
            "To bring back all of a file, name it and give --replace."
        )


def _returned_files(engine: Engine, steps: list[Step], ledger: Ledger) -> list[str]:
    """The paths of those that are to stay out."""
    alike = dict(engine.rows(statement("returned_files"), paths=[step.stored_path for step in steps]))
    unwanted, back = [], []
    for step, entry in ((step, step.entry) for step in steps if step.entry):
        is_alike, is_in_its_place = entry.path in alike, ledger.was_removed(entry.place, entry.relative_place)
        is_sure = alike.get(entry.path) or (is_alike and is_in_its_place) or ledger.was_removed(entry.digest)
        if step.is_named:
            back += [step.label] * bool(is_sure or is_alike)
        elif is_sure:
            step.action, step.doc_ids = KEPT_OUT, range(0)
            unwanted.append(entry.path)
        elif is_alike or is_in_its_place:
            sign = "has much of the text of a removed file" if is_alike else "has other text where a removed file was"
            raise CollocError(f"{step.label} {sign}. To add it, name it. To keep it out, move it out of the folder.")
    if back:
        hint(_RETURNED.format(back[0] + f" and {counted(len(back) - 1, 'other file')}" * (len(back) > 1)))
    return unwanted


def _report_losses(engine: Engine, may_replace: bool) -> None:
    for path, had, lost in engine.rows(statement("lost_documents")):
        loss = f"The new version of {path} lacks the text of {lost:,} of its {had:,} earlier documents"
        if 2 * lost > had and not may_replace:
            raise CollocError(
                f"{loss}, which the corpus would lose. To keep both, give the new one another file name. "
                "To replace the old one, give --replace."
            )
        hint(f"{loss}, and so does the corpus now.")


def _require_sure(engine: Engine) -> None:
    for name, path in engine.rows(_DOUBTFUL):
        raise CollocError(
            f"{name!r} in {path} has the name, or much of the text, of a removed document. If it is that one, "
            "delete it from the file. To add all that the file has, name the file and give --replace."
        )
