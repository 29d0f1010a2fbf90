"""Records each ingest and removal, and says which files have gone from a folder."""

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
from ...output.scratch import is_scratch
from ...output.terminal import counted, hint
from ...readers.inputs.files import File, printable
from ...readers.items import LEMMAS, Options
from .entries import Ledger, digest_of_file, reading_of
from .plan import KEPT_OUT, Step

# The libraries whose versions may change the text that is stored: by format, and for annotation.
_LIBRARIES = {"html": "turbohtml", "epub": "turbohtml", "pdf": "pypdfium2", "chat": "pylangacq", "elan": "rustling"}
_LIBRARIES |= {"annotate": "spacy", LEMMAS: "simplemma"}
# What an error quotes of a file's text.
_QUOTATION = re.compile(r"""(?<!\w)(['"]).*\1(?!\w)""")


def record_ingest(engine: Engine, steps: list[Step], metadata: File | bool, models: dict[str, str]) -> None:
    """`metadata` is its file, or True for another table. `models` has the version of each spaCy pipeline."""
    rows: list[dict[str, Any]] = []
    for step in steps:
        if step.action not in ("unchanged", "left out", KEPT_OUT):
            file = step.content if isinstance(step.content, File) else None
            row = {"action": step.action, "input": step.stored_path, "documents": len(step.doc_ids)}
            if entry := step.entry:
                row |= {"digest": entry.digest or None}
            rows.append(row | {"options": entry.reading if entry else reading_of(file, step.options)})
        for label, problem in step.left_out:
            path = step.stored_path + label.removeprefix(step.label)
            problem = _QUOTATION.sub("…", printable(problem).replace(step.label, step.stored_path))
            rows.append({"action": "left out", "input": path, "documents": 0, "problem": problem})
    if isinstance(metadata, File):
        digest = digest_of_file(metadata) if os.path.isfile(metadata.path) else None
        rows.append({"action": "metadata", "input": printable(os.path.basename(metadata.path)), "digest": digest})
    elif metadata:
        rows.append({"action": "metadata", "input": "a table"})
    read = [step.stored_path for step in steps if step.entry and step.action in ("added", "replaced", KEPT_OUT)]
    if read and engine.value(statement("forget_problems"), paths=read):
        engine.holds_leftovers = True
    if rows:
        _record(engine, rows, _library_versions({row.get("options") or "{}" for row in rows}) | models)


def record_removal(engine: Engine, files: list[tuple[Any, ...]]) -> None:
    """`files` has the rows of removed_files.sql. The condition is not kept, as it may name a person."""
    rows = [
        {"action": "removed", "input": path, "digest": digest, "documents": gone} for path, digest, gone, _ in files
    ]
    _record(engine, rows, {})


def record_annotation(engine: Engine, options: Options, model: str, documents: int) -> None:
    """`model` is its name and its version."""
    name, _, version = model.rpartition(" ")
    row = {
        "action": "annotated",
        "input": name,
        "documents": documents,
        "options": (reading := reading_of(None, options)),
    }
    _record(engine, [row], _library_versions({reading}) | ({name: version} if options.pipeline else {}))


def record_alignment(engine: Engine, action: str, rule: dict[str, Any]) -> None:
    _record(engine, [{"action": action, "options": json.dumps(rule)}], {})


def hint_at_lost_files(paths: Sequence[str], steps: list[Step], ledger: Ledger) -> None:
    """Those of the corpus that the given folders and globs no longer have."""
    found = {id(step.earlier) for step in steps}
    others = [entry for entry in ledger.entries if id(entry) not in found and not entry.has_records]
    lost = set()
    for given in map(os.path.expanduser, paths):
        if given == "-" or os.path.isfile(given) or is_scratch(given):
            continue
        root = given if os.path.isdir(given) else os.path.dirname(re.split(r"[*?[]", given)[0])
        pattern = given.removeprefix(root).replace(os.sep, "/").lstrip("/").replace("**/", "*") or "*"
        for ending, entry in ledger.once_in(root, others).items():
            if (fnmatch(ending, pattern) or fnmatch(ending, f"{pattern}/*")) and ledger.is_gone(entry):
                lost.add(entry.path)
    if lost:
        hint(f"The corpus still holds {_first_of(sorted(lost))}, now gone from the folder. `remove` takes a file out.")


def _first_of(paths: list[str]) -> str:
    return paths[0] + f" and {counted(len(paths) - 1, 'other file')}" * (len(paths) > 1)


def _library_versions(readings: set[str]) -> dict[str, str]:
    used = set()
    for options in map(json.loads, readings):
        used |= {options.get("format"), *([LEMMAS] if options.get("annotate") == LEMMAS else options)}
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
