"""Chunks of text into batches of annotated tokens, through a spaCy pipeline."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import groupby
from typing import Any

import numpy as np

from ...arrays import strings, to_arrow
from ...errors import CollocError
from ...text.coded import Coded
from ...text.paragraphs import paragraphs
from ...text.pipelines import ANNOTATIONS, Parse, parse_all
from ..items import Batch, Chunk, Content, Item
from .splitting import check_chunk

# A parser needs about 10 kB for each character that it holds.
_LONGEST_PARAGRAPH = 50_000
# About a second's work.
_TASK_CHARACTERS = 40_000


def only_running_text(items: Iterable[Item], origin: str) -> Iterator[Chunk]:
    for item in items:
        if not isinstance(item, Chunk) or item.content is not Content.RUNNING_TEXT:
            raise CollocError(f"{origin} has tokens or counts, and --annotate needs running text. Ingest it without.")
        check_chunk(item)
        yield item


def annotated(items: Iterable[Item], pipeline: Any, cores: int) -> Generator[Batch, None, None]:
    tasks = _tasks(only_running_text(items, "The input"), min(_LONGEST_PARAGRAPH, pipeline.max_length))
    with closing(parse_all(pipeline, tasks, cores)) as parses:
        yield from (_batch(doc_ids, parse) for doc_ids, parse in parses if parse.texts)


def _tasks(chunks: Iterable[Chunk], longest: int) -> Iterator[tuple[list[int], list[str]]]:
    """Paragraphs, and the document of each."""
    doc_ids: list[int] = []
    texts: list[str] = []
    size = 0
    for doc_id, own in groupby(chunks, key=lambda chunk: chunk.doc_id):
        for paragraph in paragraphs((chunk.text.decode() for chunk in own), longest):
            doc_ids.append(doc_id)
            texts.append(paragraph)
            if (size := size + len(paragraph)) >= _TASK_CHARACTERS:
                yield doc_ids, texts
                doc_ids, texts, size = [], [], 0
    if texts:
        yield doc_ids, texts


def _batch(doc_ids: list[int], parse: Parse) -> Batch:
    words, *columns = (Coded.of(strings(texts)) for texts in zip(*parse.texts, strict=True))
    annotations = {name: coded.to_arrow(coded.equals("")) for name, coded in zip(ANNOTATIONS, columns, strict=True)}
    distances = np.array(parse.distances_to_heads, dtype=np.int64)
    annotations["head"] = to_arrow(distances, is_missing=distances == 0)
    documents = np.unique(np.repeat(doc_ids, parse.paragraph_lengths), return_counts=True)
    return Batch(*words, np.array(parse.opens_sentence), *documents, annotations)
