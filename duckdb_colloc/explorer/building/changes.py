"""A change to a corpus in the background: with progress, undone if it is cancelled, and then its report."""

import logging
import os
import re
import shutil
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, NamedTuple

from ...api.corpus import Corpus
from ...database.failures import plain_errors
from ...database.interruption import Watcher, watcher
from ...database.opening import Locked
from ...errors import CollocError
from ...output.scratch import scratch_folder
from ...output.terminal import counted, hint, listener, progress, without_hints
from ...readers.inputs.files import File
from ...readers.reading import is_binary
from ..asking.library import Library
from .reading import LABELS, Reading
from .uploads import Upload

_SKIPPED = "Left out: "
_MOST_NAMED = 5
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


_REWORDINGS = {
    r"`ingest DB (--[^`]+?)(?: FILE)?`": r"\1",
    r"ingest this one file on its own with its encoding, for example --encoding [\w-]+": "pick its --encoding",
    r"with `annotate DB \S+`": "under “Annotate”, on the page of its documents",
    r"Add the translations with `ingest`, and their": "Drop the translations on the page of its documents, with their",
    r"ingest them without --aligned and run `align`": "set --aligned to “Align their sentences”",
}


def with_controls(message: str, *folders: Path) -> str:
    """Files are named from their `folders`. A flag that the page has no control for is left to the command."""
    for folder in folders:
        message = re.sub(rf"{re.escape(str(folder))}[/\\]", "", message)
    for pattern, replacement in _REWORDINGS.items():
        message = re.sub(pattern, replacement, message)
    return _FLAG.sub(lambda flag: _CONTROLS.get(flag[1], f"the command's {flag[0]}"), message)


class Report(NamedTuple):
    sentences: Sequence[str] = ()
    # The rows of `duplicates` that name an earlier document.
    copies: Sequence[dict[str, Any]] = ()
    # The skipped files that may yet be read in another way.
    left_over: Upload | None = None
    is_parallel: bool = False


class _Cancelled(BaseException):
    """Raised where progress is reported, which undoes the transaction."""


class Change(Watcher):
    """`back` is the page that asked for it. It reads from the `folders`, and `again` is the plan for what it skips."""

    def __init__(
        self,
        corpus: str,
        command: str,
        back: str,
        work: Callable[[], Report],
        folders: Sequence[Path] = (),
        again: str = "",
    ) -> None:
        self.corpus, self.command, self.back, self.again, self._folders = corpus, command, back, again, folders
        self.label, self.failure, self.report = "Starting", "", Report()
        self.skipped: list[str] = []
        self.warnings: list[str] = []
        self.is_cancelled = self.is_past_stopping = False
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
        if self.is_cancelled and not self.is_past_stopping:
            # The statements that clean up must run to their end.
            self.is_past_stopping = True
            raise _Cancelled

    def committing(self) -> None:
        self.progress("Saving")
        self.is_past_stopping = True

    def _worded(self, message: str) -> str:
        return with_controls(message, *self._folders)

    def _run(self, work: Callable[[], Report]) -> None:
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


def ingest(library: Library, reading: Reading) -> Report:
    """A new corpus is made out of sight, and takes its place when it is whole."""
    staging, is_new = reading.staging, not reading.upload.corpus
    with plain_errors(), scratch_folder(staging.parent, at=staging):
        for name, place in (places := reading.places).items():
            progress.show(f"Copying {name}")
            place.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(reading.upload.folder / name, place)
        inputs, metadata = [staging / "texts"] * bool(reading.texts), places.get(reading.metadata)
        path = staging / reading.path.name
        with library.changer(path) if is_new else _changing(library, reading.name) as corpus:
            done = corpus.ingest(*inputs, metadata=metadata, **reading.options).to_pylist()
            actions = Counter(row["action"] for row in done)
            said = [_ACTIONS[action].format(counted(files, "file")) for action, files in actions.items()]
            [info] = corpus.info().to_pylist()
            said.append(
                f"The corpus has {counted(info['documents'], 'document')} and {counted(info['tokens'], 'token')}."
            )
            said += [f"Its metadata: {', '.join(info['metadata'] or ())}."] * bool(metadata)
            said += [] if reading.alignment is None else _align_too(corpus, reading.alignment, is_new)
            copies, is_parallel = _copies(corpus) if reading.texts else [], _is_parallel(corpus)
        if is_new:
            _put_in_place(library, path, reading)
    left_out = {row["input"] for row in done if row["action"] == "left out"}
    _hint_at_encodings(
        {name: one for name, one in reading.encodings.items() if one and str(places[name]) not in left_out}
    )
    again = {name: own for name, own in reading.naming.chosen.items() if str(places[name]) in left_out}
    again = {name: own for name, own in again.items() if not is_binary(File(name, ""))}
    table = {reading.metadata: reading.metadata} if reading.metadata else {}
    left_over = reading.upload.part(again | table, reading.name) if again else None
    reading.upload.close()
    return Report(said, copies, left_over, is_parallel)


def remove(library: Library, name: str, where: str) -> Report:
    with _changing(library, name) as corpus:
        return Report([f"Removed {counted(len(corpus.remove(where=where)), 'document')}."])


def annotate(library: Library, name: str, model: str, entities: bool) -> Report:
    with _changing(library, name) as corpus:
        [done] = corpus.annotate(model, entities=entities).to_pylist()
    return Report([f"Annotated {counted(done['documents'], 'document')} with {done['model']}."])


def align(library: Library, name: str, options: dict[str, Any]) -> Report:
    with _changing(library, name) as corpus:
        return Report([_aligned(corpus, options)], is_parallel=_is_parallel(corpus))


@contextmanager
def _changing(library: Library, name: str) -> Iterator[Corpus]:
    with (held := library.named(name)).given_up(), library.changer(held.path) as corpus:
        yield corpus


def _aligned(corpus: Corpus, options: dict[str, Any]) -> str:
    documents = corpus.align(**options).to_pylist()
    sentences, unaligned = (sum(row[key] for row in documents) for key in ("sentences", "unaligned"))
    return f"{sentences - unaligned:,} of its {counted(sentences, 'sentence')} are aligned with a translation."


def _align_too(corpus: Corpus, options: dict[str, Any], is_new: bool) -> list[str]:
    """The texts stay if this fails. If it is cancelled, only a corpus that is new is given up."""
    assert isinstance(change := watcher.get(), Change)
    try:
        change.is_past_stopping = False
        return [_aligned(corpus, options)]
    except CollocError as error:
        hint(f"The texts were added, but not aligned. {str(error).removesuffix(' Nothing was changed.')}")
    except _Cancelled:
        if is_new:
            raise
        hint("The texts were added, but aligning them was cancelled.")
    finally:
        change.is_past_stopping = True
    return []


def _is_parallel(corpus: Corpus) -> bool:
    return bool(len(corpus.sql("FROM _segments LIMIT 1")))


@without_hints()
def _copies(corpus: Corpus) -> list[dict[str, Any]]:
    progress.show("Looking for copies")
    try:
        return [row for row in corpus.duplicates().to_pylist() if row["copy_of"]]
    except CollocError:
        # Counts have no text to compare. Nor may a change that is saved pass for one that failed.
        return []


def _hint_at_encodings(encodings: dict[str, str]) -> None:
    for encoding, files in Counter(encodings.values()).items():
        names = [name for name, own in encodings.items() if own == encoding][:_MOST_NAMED]
        others = f" and {counted(files - len(names), 'other file')}" * (files > len(names))
        hint(f"Read as {encoding}: {', '.join(names)}{others}.")


def _put_in_place(library: Library, made: Path, reading: Reading) -> None:
    if os.path.lexists(reading.path) and not reading.may_replace:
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
