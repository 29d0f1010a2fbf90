"""Reads text as an ingest does, and hands it on in batches of whole sentences, with no corpus."""

import os
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from ..arrays import strings, to_arrow
from ..errors import CollocError
from ..readers.inputs.files import find_inputs, require_among
from ..readers.items import LEMMAS, Batch, Counts, Item, Options
from ..readers.markup.includes import files_in, with_includes
from ..readers.prose.annotating import annotated
from ..readers.reading import read_file, read_object
from ..text import pipelines
from ..text.coded import Coded
from ..text.lemmas import has_lemmas, lacking, lemmas_of
from .ledger.plan import Step
from .ledger.screening import Screening, screen_all
from .staging.joining import Grouping, joined


class Unstored:
    """It is the readers' registry too. Documents are numbered from 1."""

    def __init__(self, options: Options, skips_bad: bool, keeps_annotations: bool) -> None:
        self._options, self._skips_bad, self._keeps_annotations = options, skips_bad, keeps_annotations
        # That of the text which was read last.
        self.language = options.language
        self._names: list[str] = []
        # Each with the place of its first document.
        self._metadata: list[tuple[int, pa.Table]] = []

    def add(self, name: str, metadata: Mapping[str, str] | None = None) -> int:
        self._names.append(name)
        if metadata:
            row = pa.Table.from_pydict({key: strings([value]) for key, value in metadata.items()})
            self._metadata.append((len(self._names) - 1, row))
        return len(self._names)

    def add_rows(self, names: list[str], metadata: pa.Table, is_typed: bool) -> range:
        self._metadata += [(len(self._names), metadata)] * bool(metadata.num_columns)
        self._names += names
        return range(len(self._names) - len(names) + 1, len(self._names) + 1)

    def documents(self) -> pa.Table:
        """Those read so far: their names, and then their metadata."""
        names = pa.Table.from_arrays([strings(self._names)], ["name"])
        if not self._metadata:
            return names
        try:
            metadata = pa.concat_tables([rows for _, rows in self._metadata], promote_options="permissive")
        except pa.ArrowException as error:
            raise CollocError(f"The tables have a column of mixed types ({error}). Give them one at a time.") from error
        places = np.full(len(names), -1)
        places[np.concatenate([first + np.arange(len(rows)) for first, rows in self._metadata])] = range(len(metadata))
        metadata = metadata.take(to_arrow(places, is_missing=places < 0))
        return pa.Table.from_arrays([*names.columns, *metadata.columns], ["name", *metadata.column_names])

    def sentences(self, paths: Sequence[str], texts: Any) -> Generator[Batch, None, None]:
        """The last batch may be empty."""
        options = self._options
        items: Iterable[Item] = self._files(paths) if paths else read_object(texts, 1, options, self)
        if options.pipeline:
            items = annotated(items, pipelines.load(options.pipeline, False, False), os.cpu_count() or 1, False)
        nothing = np.zeros(0, dtype=np.int64)
        held = Batch(strings([]), nothing, nothing.astype(bool), nothing, nothing)
        for batch in _batches(items):
            self.language = next((code for some in batch.languages for code in some.codes if code), self.language)
            if options.annotate == LEMMAS and "lemma" not in batch.annotations:
                batch.annotations["lemma"] = _lemmas(batch, self.language)
            batch = replace(batch, marks=[], annotations=batch.annotations if self._keeps_annotations else {})
            # A sentence may go on from one batch into the next.
            cut = int(np.append(batch.opens_sentence, True).argmax())
            if cut:
                held = joined([held, _part(batch, slice(cut))])
            if cut < len(batch.indices):
                yield from [held] * bool(len(held.indices))
                held = _part(batch, slice(cut, None)) if cut else batch
        yield held

    def _files(self, paths: Sequence[str]) -> Iterator[Item]:
        require_among(self._options.encodings or (), paths)
        steps = [Step(file, self._options.for_file(file.name, file.path)) for file in with_includes(find_inputs(paths))]
        if not self._skips_bad:
            for step in steps:
                for file in files_in(step.content):
                    yield from read_file(file, step.options, self)
            return
        with closing(Screening(None, 1)) as screening:
            screen_all(steps, screening)
            yield from (item for step in steps for _, items in screening.replay(step, self) for item in items)


def _batches(items: Iterable[Item]) -> Iterator[Batch]:
    ready: list[Batch] = []
    grouping = Grouping(lambda make: ready.append(make()))
    for item in items:
        if isinstance(item, Counts):
            raise CollocError("That holds counts without their text, and this needs text.")
        grouping.add(item)
        while ready:
            yield ready.pop(0)
    grouping.finish()
    yield from ready


def _lemmas(batch: Batch, language: str) -> pa.Array:
    if not has_lemmas(language):
        raise lacking([language])
    lemmas = Coded.of(strings(lemmas_of(batch.spellings.to_pylist(), language)))
    return Coded(lemmas.spellings, lemmas.indices.take(batch.indices)).to_arrow()


def _part(batch: Batch, tokens: slice) -> Batch:
    documents = np.unique(np.repeat(batch.doc_ids, batch.doc_lengths)[tokens], return_counts=True)
    annotations = {name: column[tokens] for name, column in batch.annotations.items()}
    return Batch(batch.spellings, batch.indices[tokens], batch.opens_sentence[tokens], *documents, annotations)
