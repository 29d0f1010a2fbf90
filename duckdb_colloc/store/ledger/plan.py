"""Decides which files an ingest reads, and with which options, and reports what became of them."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from ...arrays import strings, to_arrow
from ...database.engine import Engine
from ...database.recognition import FileIdentity, identity
from ...errors import CollocError
from ...output.scratch import is_scratch
from ...output.terminal import counted, hint, progress
from ...readers.inputs.files import File, find_inputs, printable, require_among
from ...readers.items import Options
from ...readers.markup.includes import with_includes
from .entries import Entry, Ledger, reading_of
from .naming import distinct, names_for, paths_for

READ_AGAIN, KEPT_OUT = "read again", "kept out"
_NAMESAKES = "SELECT name, source_file FROM _documents WHERE parse_filename(name) IN (SELECT unnest($names::VARCHAR[]))"


@dataclass
class Step:
    """What happens to one file or Python object."""

    content: Any
    options: Options
    # The paths that a file may be stored under, the best first.
    paths: list[str] = field(default_factory=list)
    # It was given by itself, and not found in a folder or by a glob.
    is_named: bool = True
    action: str = "added"
    entry: Entry | None = None
    earlier: Entry | None = None
    # It keeps enough of the earlier wording to be a version of the same text.
    is_related: bool = True
    doc_ids: range = range(0)
    # The file, or those in it, each with its problem.
    left_out: list[tuple[str, str]] = field(default_factory=list)

    @property
    def label(self) -> str:
        return printable(self.content.label) if isinstance(self.content, File) else type(self.content).__name__

    @property
    def stored_path(self) -> str:
        return self.entry.path if self.entry else self.paths[0] if self.paths else self.label

    @property
    def has_moved(self) -> bool:
        old, new = self.earlier, self.entry
        return bool(old and new and old.place != new.place and old.relative_place != new.relative_place)


def find_steps(
    paths: Sequence[str], skip: list[str], corpus_path: Path | None, options: Options, ledger: Ledger
) -> list[Step]:
    """One for each distinct file, with what the corpus has of it."""
    require_among(options.encodings or (), [*paths, *skip])
    own_paths = [f"{corpus_path}{ending}" for ending in ("", ".wal")] if corpus_path else []
    own_files = {_identity(path) for path in own_paths} - {None}
    files = with_includes([file for file in find_inputs(paths) if _identity(file.path) not in own_files])
    if paths and not files:
        raise CollocError(f"{paths[0]} holds only the corpus file itself. Name some text to ingest.")
    # The explorer's uploads are each chosen by hand, and are deleted once they are read.
    are_uploads = any(map(is_scratch, paths))
    named, seen, steps = set(map(os.path.expanduser, paths)), {ledger.places(path)[0] for path in skip}, []
    for file in files:
        progress.show(f"Checking {file.label}")
        is_named = file.path in named
        stored_paths = paths_for(file, is_named) if file.is_on_disk else []
        step = Step(file, options.for_file(file.name, file.path), stored_paths, is_named or are_uploads)
        step.entry = ledger.describe(file, step.stored_path, options.table)
        if not step.entry or step.entry.place not in seen:
            steps.append(step)
            seen.add(step.entry.place if step.entry else "")
    described = [(step, step.entry) for step in steps if step.entry]
    earlier = ledger.earlier([entry for _, entry in described], may_have_moved=not are_uploads)
    for (step, entry), old in zip(described, earlier, strict=True):
        # A file that is unchanged stays, though its twin was removed.
        if ledger.was_removed(entry.digest) and not (step.is_named or (old and old.digest == entry.digest)):
            step.action = KEPT_OUT
        else:
            step.earlier = old
    return steps


def decide(steps: list[Step], ledger: Ledger, may_replace: bool) -> None:
    """Give the files that the corpus knows their options and their actions."""
    reread = []
    for step in steps:
        if not (entry := step.entry):
            continue
        given, earlier = step.options, step.earlier
        step.options = earlier.completing(given) if earlier else given
        entry.reading = reading_of(step.content, step.options)
        if earlier is None:
            continue
        is_wanted_whole = step.is_named and may_replace
        entry.removed = [] if is_wanted_whole else earlier.removed
        # Two tokenizers, or two loaded pipelines, of one name may differ.
        is_all_named = not given.tokenizer and isinstance(given.annotate, str | None)
        if json.loads(earlier.reading) == json.loads(entry.reading):
            entry.reading = earlier.reading
        reads_alike = given == Options() or (earlier.reading == entry.reading and is_all_named)
        is_same = reads_alike and earlier.digest == entry.digest
        if earlier.has_records:
            # Its records stay until others take their ids, whatever becomes of the file.
            # Given alone after other records, it may be a change back to what it said before.
            is_news = is_wanted_whole or (len(steps) == 1 and ledger.has_records_after(earlier))
            step.action = "unchanged" if is_same and not is_news else "added"
            continue
        step.action = "unchanged" if is_same and (earlier.is_whole or not is_wanted_whole) else "replaced"
        # The tokenizer of the user's that cut a file is not at hand.
        lacks_spacing = not earlier.is_as_written and "tokenizer" not in json.loads(earlier.reading)
        if step.action == "unchanged" and earlier.is_whole and lacks_spacing:
            step.action = READ_AGAIN
        if step.action == "replaced" and earlier.reading != entry.reading:
            reread.append(f"{step.label} had {_worded(earlier.reading)}, and now has {_worded(entry.reading)}")
    if reread:
        hint(f"The reading options change for {counted(len(reread), 'file')}: {reread[0]}.")


def give_names(engine: Engine, steps: list[Step], ledger: Ledger) -> None:
    """A file that is where it was keeps its name and its path."""
    described = [(step, step.entry) for step in steps if step.entry and step.action != KEPT_OUT]
    unnamed = [(step, entry) for step, entry in described if step.has_moved or not (step.earlier and step.earlier.name)]
    freed = {step.earlier.path for step, _ in unnamed if step.earlier}
    staying = [entry for entry in ledger.entries if entry.path not in freed]
    taken = {entry.name for entry in staying}
    if staying and unnamed:
        namesakes = engine.rows(_NAMESAKES, names=[entry.name.rpartition("/")[2] for _, entry in unnamed])
        taken |= {name for name, path in namesakes if path not in freed}
    names = distinct([names_for(step.content) for step, _ in unnamed], taken)
    choices = [[path + entry.path.removeprefix(step.paths[0]) for path in step.paths] for step, entry in unnamed]
    for (_, entry), name, path in zip(unnamed, names, distinct(choices, {one.path for one in staying}), strict=True):
        entry.name, entry.path = name, path
    for step, entry in described:
        if step.earlier and step.earlier.name and not step.has_moved:
            entry.name, entry.path = step.earlier.name, step.earlier.path
        if entry.name != step.content.name:
            step.content = replace(step.content, name=entry.name)


def _identity(path: str) -> FileIdentity | None:
    """None for what is not there, such as a broken link. Its reader will say so."""
    try:
        return identity(path)
    except OSError:
        return None


def _worded(reading: str) -> str:
    return ", ".join(f"{name}={value}" for name, value in json.loads(reading).items())


def report(steps: list[Step]) -> pa.Table:
    rows = []
    for step in steps:
        if step.action != "left out":
            action = "moved" if step.action == "unchanged" and step.has_moved else step.action
            rows.append((step.label, action, len(step.doc_ids)))
        rows += [(label, "left out", 0) for label, _ in step.left_out]
    return pa.table(
        {
            "input": strings(label for label, _, _ in rows),
            "action": strings(action for _, action, _ in rows),
            "documents": to_arrow(np.array([documents for _, _, documents in rows], dtype=np.int64)),
        }
    )
