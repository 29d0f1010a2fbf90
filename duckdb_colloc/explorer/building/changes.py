"""An ingest or a removal in the background: with progress, undone if it is cancelled, and then its report."""

import logging
import os
import re
import shutil
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path

from ...database.failures import plain_errors
from ...database.interruption import Watcher, watcher
from ...database.opening import Locked
from ...errors import CollocError
from ...output.scratch import scratch_folder
from ...output.terminal import counted, listener, progress
from ..asking.library import Library
from .reading import LABELS, Reading

_SKIPPED = "Left out: "
_CONTROLS = {name.replace("_", "-"): f"“{label}”" for name, label in (LABELS | {"replace": "Replace"}).items()}
_FLAG = re.compile(r"(?<![^\s(])--([a-z]+(?:-[a-z]+)*)(?![\w-]|\.\w)")
_ACTIONS = {
    "added": "Added {}.",
    "replaced": "Replaced the earlier version of {}.",
    "read again": "Read {} again.",
    "unchanged": "Passed over {} that the corpus has already.",
    "moved": "Followed {} to a new place.",
    "left out": "Skipped {}.",
}


def with_controls(message: str) -> str:
    """A flag that the page has no control for is left to the command."""
    message = re.sub(r"`ingest DB (--[^`]+?)(?: FILE)?`", r"\1", message)
    return _FLAG.sub(lambda flag: _CONTROLS.get(flag[1], f"the command's {flag[0]}"), message)


class _Cancelled(BaseException):
    """Raised where progress is reported, which undoes the transaction."""


class Change(Watcher):
    """`work` gives the sentences of the report. `back` is the page that asked for it. Files are in `staging`."""

    def __init__(self, corpus: str, command: str, back: str, work: Callable[[], list[str]], staging: str = "") -> None:
        self.corpus, self.command, self.back, self._staging = corpus, command, back, staging
        self.label, self.failure = "Starting", ""
        self.report: list[str] = []
        self.skipped: list[str] = []
        self.warnings: list[str] = []
        self.is_cancelled = self._is_past_stopping = False
        self.done = threading.Event()
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def cancel(self) -> None:
        self.is_cancelled = True

    def hint(self, message: str) -> None:
        (self.skipped if message.startswith(_SKIPPED) else self.warnings).append(
            self._worded(message.removeprefix(_SKIPPED))
        )

    def progress(self, label: str) -> None:
        self.label = self._worded(label)
        if self.is_cancelled and not self._is_past_stopping:
            # The statements that clean up must run to their end.
            self._is_past_stopping = True
            raise _Cancelled

    def committing(self) -> None:
        self.progress("Saving")
        self._is_past_stopping = True

    def _worded(self, message: str) -> str:
        """With a file's name as it was dropped, and a control's in place of a flag."""
        if self._staging:
            message = re.sub(rf"{re.escape(self._staging)}[/\\](texts|metadata)[/\\]", "", message)
        return with_controls(message)

    def _run(self, work: Callable[[], list[str]]) -> None:
        listener.set(self)
        watcher.set(self)
        try:
            self.report = work()
        except _Cancelled:
            self.failure = "It was cancelled, and nothing was changed."
        except CollocError as error:
            self.failure = self._worded(str(error))
        except Exception:
            logging.getLogger("duckdb_colloc").exception("A change to a corpus failed.")
            self.failure = "Something went wrong in the explorer. The terminal that runs it has the details."
        self.done.set()


def ingest(library: Library, reading: Reading, may_replace: bool) -> list[str]:
    """A new corpus is made out of sight, and takes its place when it is whole."""
    staging, is_new = reading.staging, not reading.upload.corpus
    with plain_errors(), scratch_folder(staging.parent, at=staging):
        for name, place in (places := reading.places).items():
            progress.show(f"Copying {name}")
            place.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(reading.upload.folder / name, place)
        inputs, metadata = [staging / "texts"] * bool(reading.texts), places.get(reading.metadata)
        path = staging / reading.path.name if is_new else reading.path
        with nullcontext() if is_new else library.named(reading.name).given_up(), library.changer(path) as corpus:
            report = corpus.ingest(*inputs, metadata=metadata, replace=may_replace, **reading.options)
            [info] = corpus.info().to_pylist()
        if is_new:
            _put_in_place(library, path, reading, may_replace)
    reading.upload.close()
    said = [
        _ACTIONS[act].format(counted(files, "file")) for act, files in Counter(report["action"].to_pylist()).items()
    ]
    sizes = f"{counted(info['documents'], 'document')} and {counted(info['tokens'], 'token')}"
    return [
        *said,
        f"The corpus has {sizes}.",
        *[f"Its metadata: {', '.join(info['metadata'] or ())}."] * bool(metadata),
    ]


def remove(library: Library, name: str, where: str) -> list[str]:
    held = library.named(name)
    with held.given_up(), library.changer(held.path) as corpus:
        return [f"Removed {counted(len(corpus.remove(where=where)), 'document')}."]


def _put_in_place(library: Library, made: Path, reading: Reading, may_replace: bool) -> None:
    if os.path.lexists(reading.path) and not may_replace:
        raise CollocError(f"A corpus “{reading.name}” has appeared meanwhile, and was kept. Give another name.")
    with library.named(reading.name).given_up() if reading.name in library.files() else nullcontext():
        try:
            library.opener(reading.path, True).close()
        except Locked:
            raise
        except CollocError:
            # There is none, or it is past opening.
            pass
        # The old one's log would be played onto the new.
        with suppress(FileNotFoundError):
            os.unlink(f"{reading.path}.wal")
        made.replace(reading.path)
