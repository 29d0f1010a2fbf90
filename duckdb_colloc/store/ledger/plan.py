"""Decides which files an ingest reads, and with which options, and reports what became of them."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from ...arrays import strings, to_arrow
from ...database.recognition import FileIdentity, identity
from ...errors import CollocError
from ...output.terminal import counted, hint, progress
from ...readers.inputs.files import File, find_inputs, printable
from ...readers.items import Options
from .entries import Entry, Ledger, reading_of

READ_AGAIN = "read again"


@dataclass
class Step:
    """What happens to one file or Python object."""

    content: Any
    options: Options
    action: str = "added"
    entry: Entry | None = None
    earlier: Entry | None = None
    doc_ids: range = range(0)
    # The file, or those in it, each with its problem.
    left_out: list[tuple[str, str]] = field(default_factory=list)

    @property
    def label(self) -> str:
        return printable(self.content.label) if isinstance(self.content, File) else type(self.content).__name__


def plan(
    paths: Sequence[str], skip: list[str], corpus_path: Path | None, options: Options, ledger: Ledger
) -> list[Step]:
    files = _distinct_files(paths, skip, corpus_path, options.table, ledger)
    steps = [Step(file, options, entry=entry) for file, entry in files]
    described = [(step, step.entry) for step in steps if step.entry]
    reread = []
    for (step, entry), earlier in zip(described, ledger.earlier([entry for _, entry in described]), strict=True):
        step.earlier, step.options = earlier, earlier.completing(options) if earlier else options
        entry.reading = reading_of(step.content, step.options)
        if earlier is None:
            continue
        # Two tokenizers, or two loaded pipelines, of one name may differ.
        is_all_named = not options.tokenizer and isinstance(options.annotate, str | None)
        reads_alike = options == Options() or (earlier.reading == entry.reading and is_all_named)
        if earlier.has_records:
            # Its records stay until others take their ids, whatever becomes of the file.
            # Given alone after other records, it may be a change back to what it said before.
            is_news = earlier.digest != entry.digest or (len(steps) == 1 and ledger.has_records_after(earlier))
            step.action = "unchanged" if reads_alike and not is_news else "added"
            continue
        step.action = "unchanged" if earlier.is_whole and earlier.digest == entry.digest and reads_alike else "replaced"
        # The tokenizer of the user's that cut a file is not at hand.
        if step.action == "unchanged" and not earlier.is_as_written and "tokenizer" not in json.loads(earlier.reading):
            step.action = READ_AGAIN
        if step.action == "replaced" and earlier.reading != entry.reading:
            reread.append(f"{step.label} had {_worded(earlier.reading)}, and now has {_worded(entry.reading)}")
    if reread:
        hint(f"The reading options change for {counted(len(reread), 'file')}: {reread[0]}.")
    return steps


def _distinct_files(
    paths: Sequence[str], skip: list[str], corpus_path: Path | None, table: str | None, ledger: Ledger
) -> Iterator[tuple[File, Entry | None]]:
    own_paths = [f"{corpus_path}{ending}" for ending in ("", ".wal")] if corpus_path else []
    own_files = {_identity(path) for path in own_paths} - {None}
    seen = {printable(os.path.realpath(path)) for path in skip}
    files = [file for file in find_inputs(paths) if _identity(file.path) not in own_files]
    if paths and not files:
        raise CollocError(f"{paths[0]} holds only the corpus file itself. Name some text to ingest.")
    for file in files:
        progress.show(f"Checking {file.label}")
        if (entry := ledger.describe(file, table)) is None:
            yield file, None
        elif entry.path not in seen:
            seen.add(entry.path)
            yield file, entry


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
            rows.append((step.label, step.action, len(step.doc_ids)))
        rows += [(label, "left out", 0) for label, _ in step.left_out]
    return pa.table(
        {
            "input": strings(label for label, _, _ in rows),
            "action": strings(action for _, action, _ in rows),
            "documents": to_arrow(np.array([documents for _, _, documents in rows], dtype=np.int64)),
        }
    )
