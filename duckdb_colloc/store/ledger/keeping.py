"""Writes down what an ingest has learnt of files."""

import json
from collections.abc import Iterable
from typing import Any

from ...database.catalog import statement
from ...database.engine import Engine
from .entries import Ledger
from .plan import KEPT_OUT, Step


def has_news(steps: list[Step], ledger: Ledger) -> bool:
    """Whether there is anything to write."""

    def is_known(step: Step) -> bool:
        if step.entry and step.action == KEPT_OUT:
            return ledger.was_removed(step.entry.place)
        return step.action == "unchanged"

    return not all(map(is_known, steps)) or bool(_moves(steps))


def _moves(steps: list[Step]) -> list[dict[str, str]]:
    """The files that are not as the ledger has them. One that moved with the corpus keeps its path and name."""
    return [
        vars(new) | {"old_path": old.path, "old_name": old.name}
        for old, new in ((step.earlier, step.entry) for step in steps)
        if old and new and (old.place, old.relative_place) != (new.place, new.relative_place)
    ]


def follow_moves(engine: Engine, steps: list[Step]) -> None:
    if moved := _moves(steps):
        engine.script(statement("move_files"), moves=_as_json(moved))
        # A file may have been renamed so as to hide a person's name.
        engine.holds_leftovers |= any(move["path"] != move["old_path"] for move in moved)
        if "file" in engine.column_types("_documents"):
            engine.script(statement("move_sections"))
        engine.rows("DROP TABLE _moves")


def record_files(engine: Engine, steps: list[Step]) -> None:
    """Those that were read, and those that stay out, which may be in new places."""
    entries = [(step, vars(step.entry)) for step in steps if step.entry]
    read = [entry for step, entry in entries if step.action in ("added", "replaced") and step.doc_ids]
    kept_out = [entry for step, entry in entries if step.action == KEPT_OUT]
    if read or kept_out:
        engine.script(statement("record_files"), read=_as_json(read), kept_out=_as_json(kept_out))


def name_apart(engine: Engine, steps: list[Step]) -> None:
    """Of the files that were read and recorded. Those in an archive, and rows with names, may share one."""
    if first_ids := [step.doc_ids.start for step in steps if step.entry and step.doc_ids]:
        engine.script(statement("name_apart"), first_doc_id=min(first_ids))


def _as_json(rows: Iterable[dict[str, Any]]) -> str:
    return json.dumps(list(rows))
