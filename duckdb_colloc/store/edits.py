"""Tells an edited file from another one, by how much of the earlier wording it keeps."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pyarrow as pa

from ..arrays import Numbers, to_numpy
from ..database.catalog import statement
from ..database.engine import Engine
from ..errors import CollocError
from ..output.scratch import is_scratch
from ..output.terminal import counted, progress, without_hints
from .ledger.entries import Entry, Ledger
from .ledger.plan import Step
from .staging.parts import SCRAMBLE
from .unstored import Unstored

# The share of its runs of words that a file keeps of the one at its place, and of one that has gone from elsewhere.
_LEAST_KEPT, _LEAST_KEPT_ELSEWHERE = 0.15, 0.5
_LONGEST_RUN = 4
# Any long text may have all of a shorter one than this, by chance.
_FEW_RUNS = 16


def require_related(engine: Engine, steps: list[Step], may_replace: bool, skips_bad: bool) -> None:
    """Mark the files that share next to nothing with those that they would replace, and refuse them unless allowed."""
    edited = [
        (step, step.earlier)
        for step in steps
        if step.earlier and step.entry and step.earlier.digest != step.entry.digest and not step.earlier.has_records
    ]
    wordings = _stored_wordings(engine, [earlier for _, earlier in edited])
    for (step, earlier), wording in zip(edited, wordings, strict=True):
        if len(wording):
            step.is_related = _Wordings([wording]).kept_in(step, earlier, skips_bad).get(0, 1) >= _LEAST_KEPT
    if not may_replace and (unrelated := [step.label for step in steps if not step.is_related]):
        others = f" So it is with {counted(len(unrelated) - 1, 'other file')}." * (len(unrelated) > 1)
        raise CollocError(
            f"{unrelated[0]} shares next to nothing with its earlier version, which the corpus would lose.{others} "
            "To keep both, give the new one another file name. To replace the old one, give --replace."
        )


def recognise_moved(engine: Engine, steps: list[Step], ledger: Ledger, may_replace: bool, skips_bad: bool) -> None:
    """Find the earlier versions of files that were both moved and edited."""
    unknown = [(step, step.entry) for step in steps if step.entry and not step.earlier]
    unknown = [(step, entry) for step, entry in unknown if not ledger.was_removed(entry.digest)]
    unknown = [(step, entry) for step, entry in unknown if not (step.options.id_column or is_scratch(step.label))]
    claimed = {id(step.earlier) for step in steps}
    gone = [entry for entry in ledger.entries if id(entry) not in claimed and not entry.has_records]
    if not unknown or not (gone := [entry for entry in gone if ledger.is_gone(entry)]):
        return
    wordings, namesakes = _Wordings(_stored_wordings(engine, gone)), {entry.file_name: entry for entry in gone}
    likely = [
        (gone[number].file_name == entry.file_name, share, number, at)
        for at, (step, entry) in enumerate(unknown)
        for number, share in wordings.kept_in(step, namesakes.get(entry.file_name), skips_bad).items()
        if share >= _LEAST_KEPT_ELSEWHERE and wordings.is_telling(number)
    ]
    moved_folders = {_folders(step.earlier, step.entry) for step in steps if step.earlier and step.entry}
    for is_namesake, _, number, at in sorted(likely, reverse=True):
        (step, entry), earlier = unknown[at], gone[number]
        if step.earlier or id(earlier) in claimed:
            continue
        if not (may_replace or (is_namesake and _folders(earlier, entry) in moved_folders)):
            raise CollocError(
                f"{step.label} looks like an edited {earlier.path}, which the corpus has and the disk no longer does. "
                "To replace that, give --replace. To keep both, put the old file back, or pipe the new one in."
            )
        step.earlier = earlier
        claimed.add(id(earlier))


class _Wordings:
    """Some earlier texts, as hashes of their runs of words. A short one has short runs, lest an edit break all."""

    def __init__(self, texts: Sequence[Numbers]) -> None:
        lengths = [min(max(len(text).bit_length() - 1, 1), _LONGEST_RUN) for text in texts]
        runs = [np.unique(_runs(text, length)) for text, length in zip(texts, lengths, strict=True)]
        self._lengths, self._sizes = set(lengths), [len(some) for some in runs]
        order = np.argsort(all_runs := np.concatenate(runs))
        self._runs, self._owners = all_runs[order], np.repeat(np.arange(len(runs)), self._sizes)[order]
        self._words_read = 0

    def kept_in(self, step: Step, earlier: Entry | None, skips_bad: bool) -> dict[int, float]:
        """The share of each text that a file has, by number. Empty if it cannot be read, which the ingest will say."""
        found, self._words_read = [np.zeros(0, dtype=np.int64)], 0
        with suppress(CollocError), without_hints():
            for words in _words_of(step, earlier, skips_bad):
                self._words_read += len(words)
                runs = np.unique(np.concatenate([_runs(words, length) for length in self._lengths]))
                starts, stops = self._runs.searchsorted(runs), self._runs.searchsorted(runs, "right")
                ends = np.cumsum(stops - starts)
                found.append(np.repeat(stops - ends, stops - starts) + np.arange(ends[-1] if len(ends) else 0))
            owners, kept = np.unique(self._owners[np.unique(np.concatenate(found))], return_counts=True)
            return {0: 0.0} | {
                int(owner): times / self._sizes[owner] for owner, times in zip(owners, kept, strict=True)
            }
        return {}

    def is_telling(self, number: int) -> bool:
        """Whether the file that was read last can have that text by more than chance."""
        return self._sizes[number] >= _FEW_RUNS or self._words_read <= 4 * self._sizes[number]


def _words_of(step: Step, earlier: Entry | None, skips_bad: bool) -> Iterator[Numbers]:
    options = replace(earlier.completing(step.options) if earlier else step.options, annotate=None, entities=False)
    for batch in Unstored(options, skips_bad, keeps_annotations=False).sentences([step.content.path], None):
        progress.show(f"Comparing {step.label}")
        words = _hashes(batch.spellings).take(batch.indices)
        yield words[words != 0]


def _stored_wordings(engine: Engine, entries: list[Entry]) -> list[Numbers]:
    if not entries:
        return []
    table = engine.table(statement("sample_wording"), paths=[entry.path for entry in entries])
    encoded = table["word"].combine_chunks().dictionary_encode()
    words = _hashes(encoded.dictionary).take(to_numpy(encoded.indices))
    return np.split(words[words != 0], to_numpy(table["number"])[words != 0].searchsorted(range(1, len(entries))))


def _hashes(spellings: pa.Array) -> Numbers:
    """In any case, and 0 for punctuation."""
    hashes = [hash(word.lower()) * any(map(str.isalnum, word)) for word in spellings.to_pylist()]
    return np.array(hashes, dtype=np.int64).view(np.uint64)


def _runs(words: Numbers, length: int) -> Numbers:
    runs = words[length - 1 :]
    for back in range(1, length):
        runs = runs * SCRAMBLE + words[length - 1 - back :][: len(runs)]
    return runs


def _folders(*entries: Entry) -> tuple[str, ...]:
    return tuple(entry.place.partition(":")[0] for entry in entries)
