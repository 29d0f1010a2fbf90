"""Records each ingest and removal, and says where one undoes another."""

import json
import os
import platform
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from fnmatch import fnmatch
from typing import Any

import duckdb

from ... import release
from ...database.catalog import statement
from ...database.engine import Engine
from ...output.terminal import counted, hint
from ...readers.inputs.files import File, printable
from .entries import Ledger, reading_of
from .plan import Step

# The libraries whose versions may change the text that is stored: by format, and for annotation.
_LIBRARIES = {"html": "turbohtml", "pdf": "pypdfium2", "chat": "pylangacq", "annotate": "spacy"}


def record_ingest(engine: Engine, steps: list[Step], metadata: dict[str, Any] | None, models: dict[str, str]) -> None:
    """`models` has the version of each spaCy pipeline. An ingest that finds nothing new leaves no record."""
    rows: list[dict[str, Any]] = []
    for step in steps:
        if step.action not in ("unchanged", "left out"):
            row = {"action": step.action, "input": step.label, "documents": len(step.doc_ids)}
            if entry := step.entry:
                row |= {"input": entry.path, "digest": entry.digest or None}
            file = step.content if isinstance(step.content, File) else None
            rows.append(row | {"options": entry.reading if entry else reading_of(file, step.options)})
        rows += [{"action": "left out", "input": label, "documents": 0, "problem": why} for label, why in step.left_out]
    rows += [{"action": "metadata", **metadata}] if metadata else []
    if rows:
        _record(engine, rows, _library_versions({row.get("options") or "{}" for row in rows}) | models)


def record_removal(engine: Engine, where: str | None) -> None:
    """Of the documents in _removed, while they are still there."""
    options = json.dumps({} if where is None else {"where": where})
    rows = [
        {"action": "removed", "input": path, "digest": digest, "documents": len(names), "names": names}
        for path, digest, names in engine.rows(statement("removed_files"))
    ]
    _record(engine, [row | {"options": options} for row in rows], {})


def hint_at_returns(engine: Engine, steps: list[Step]) -> None:
    """Before the steps are recorded."""
    if not engine.value("SELECT EXISTS (FROM _history WHERE action = 'removed')"):
        return
    days = dict(engine.rows(statement("still_removed")))
    back = [
        (step.label, day)
        for step in steps
        if step.entry and step.doc_ids and (day := days.get(step.entry.path) or days.get(step.entry.digest))
    ]
    if back:
        label, day = back[0]
        others = f", and to {counted(len(back) - 1, 'other file')}" * (len(back) > 1)
        hint(
            f"This brings back what `remove` took out: on {day} it was applied to {label}{others}. "
            "To keep a file out, remove it again and move it away."
        )


def hint_at_lost_files(paths: Sequence[str], steps: list[Step], ledger: Ledger) -> None:
    """Those of the corpus that the given folders and globs no longer have."""
    wide = [path for path in map(os.path.expanduser, paths) if path != "-" and not os.path.isfile(path)]
    found = {step.earlier.path for step in steps if step.earlier}
    if not wide or not (missing := {path for path in ledger.paths_of_files() - found if _is_gone(path)}):
        return
    if lost := sorted({path for given in wide for path in _covered(given, ledger) if path in missing}):
        which = lost[0] if len(lost) == 1 else f"{lost[0]} and {counted(len(lost) - 1, 'other file')}"
        hint(f"The corpus still holds {which}, now gone from the folder. `remove` takes a file out by its path.")


def _is_gone(path: str) -> bool:
    """A table's path is below that of its database."""
    return not os.path.lexists(path) and not os.path.isfile(os.path.dirname(path)) and "\\x" not in path


def _covered(given: str, ledger: Ledger) -> list[str]:
    if os.path.isdir(given):
        return ledger.paths_under(given)
    root = os.path.dirname(re.split(r"[*?[]", given)[0])
    pattern, real = given.removeprefix(root).lstrip(os.sep), printable(os.path.realpath(root))
    depth = None if "**" in pattern else pattern.rstrip(os.sep).count(os.sep) + 1

    def matches(path: str) -> bool:
        return fnmatch(
            os.sep.join(os.path.relpath(path, real).split(os.sep)[:depth]), pattern.replace(f"**{os.sep}", "*")
        )

    return list(filter(matches, ledger.paths_under(root or os.curdir)))


def _library_versions(readings: set[str]) -> dict[str, str]:
    used = {use for options in map(json.loads, readings) for use in (options.get("format"), *options)}
    if not (libraries := [library for use, library in _LIBRARIES.items() if use in used]):
        return {}
    from importlib.metadata import version

    return {library: version(library) for library in libraries}


def _record(engine: Engine, rows: list[dict[str, Any]], versions: dict[str, str]) -> None:
    ours = {"duckdb-colloc": release.VERSION, "duckdb": duckdb.__version__, "python": platform.python_version()}
    time = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}"
    # Half of a surrogate pair, from a file's name, would be no valid JSON.
    listed = json.dumps(rows, ensure_ascii=False).encode(errors="replace").decode()
    engine.rows(statement("add_history"), rows=listed, time=time, versions=json.dumps(ours | versions))
