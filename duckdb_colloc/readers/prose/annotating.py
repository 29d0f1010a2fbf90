"""Chunks of text into batches of annotated tokens, through a spaCy pipeline."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain, groupby
from typing import Any, NamedTuple, TypeGuard

import numpy as np
import pyarrow as pa

from ...arrays import strings, to_arrow
from ...errors import CollocError
from ...text.alignment import cut_at, ink, respelled_bounds
from ...text.coded import Coded
from ...text.identification import identify
from ...text.languages import code_of, known_as
from ...text.paragraphs import Paragraph, paragraphs
from ...text.pipelines import ANNOTATIONS, Parse, parse_all
from ..items import SENTENCE, Batch, Chunk, Close, Content, Item, Open, PlacedMark
from ..writing import spacing_column, spelling_column
from .marks import MarkQueue, pieces_of, set_apart
from .splitting import check_chunk

# A parser needs about 10 kB for each character that it holds.
_LONGEST_PARAGRAPH = 50_000
# About a second's work.
_TASK_CHARACTERS = 40_000


class _Origin(NamedTuple):
    doc_id: int
    marks: MarkQueue
    paragraph: Paragraph


def is_running_text(item: Item) -> TypeGuard[Chunk]:
    return isinstance(item, Chunk) and item.content is Content.RUNNING_TEXT


class Suitability:
    """Whether each item in turn is running text that a pipeline may read: in its language, or in none that shows."""

    def __init__(self, pipeline: Any) -> None:
        self._language = code_of(pipeline.meta["lang"])
        self._doc_id, self._suits = 0, True
        # The number of documents in other languages.
        self.others = 0

    def __call__(self, item: Item) -> bool:
        if not is_running_text(item):
            return False
        if self._language and item.doc_id != self._doc_id:
            found = item.language or identify([item.text])[0]
            self._doc_id, self._suits = item.doc_id, not found or bool(known_as(found, [self._language]))
            self.others += not self._suits
        return self._suits


def only_running_text(items: Iterable[Item], origin: str) -> Iterator[Chunk]:
    for item in items:
        if not is_running_text(item):
            raise CollocError(f"{origin} has tokens or counts, and --annotate needs running text. Ingest it without.")
        check_chunk(item)
        yield item


def annotated(items: Iterable[Item], pipeline: Any, cores: int, keeps_entities: bool) -> Generator[Batch, None, None]:
    # Respelling may make three characters of one.
    tasks = _tasks(only_running_text(items, "The input"), min(_LONGEST_PARAGRAPH, pipeline.max_length // 3))
    with closing(parse_all(pipeline, tasks, cores)) as parses:
        yield from (_batch(origins, parse, keeps_entities) for origins, parse in parses if parse.texts)


def _tasks(chunks: Iterable[Chunk], longest: int) -> Iterator[tuple[list[_Origin], list[str]]]:
    origins: list[_Origin] = []
    size = 0
    for doc_id, own in groupby(chunks, key=lambda chunk: chunk.doc_id):
        marks = MarkQueue()
        # A parser that saw two sentences together might join them in one tree.
        pieces = set_apart(SENTENCE, chain.from_iterable(map(pieces_of, own)))
        for paragraph in paragraphs(marks.texts(pieces), longest):
            origins.append(_Origin(doc_id, marks, paragraph))
            if (size := size + len(paragraph.as_written)) >= _TASK_CHARACTERS:
                yield origins, [origin.paragraph.to_parse for origin in origins]
                origins, size = [], 0
    if origins:
        yield origins, [origin.paragraph.to_parse for origin in origins]


def annotations_of(parse: Parse) -> dict[str, pa.Array]:
    columns = (Coded.of(strings(texts[place] for texts in parse.texts)) for place in range(1, len(ANNOTATIONS) + 1))
    annotations = {name: coded.to_arrow(coded.equals("")) for name, coded in zip(ANNOTATIONS, columns, strict=True)}
    distances = np.array(parse.distances_to_heads, dtype=np.int64)
    return annotations | {"head": to_arrow(distances, is_missing=distances == 0)}


def _batch(origins: list[_Origin], parse: Parse, keeps_entities: bool) -> Batch:
    words = Coded.of(strings(texts[0] for texts in parse.texts))
    doc_ids = np.repeat([origin.doc_id for origin in origins], parse.paragraph_lengths)
    writing, marks = _writing(origins, parse)
    for start, end, label in parse.entities if keeps_entities else ():
        doc_id = int(doc_ids[start])
        marks += (start, doc_id, Open("ne", {"type": label})), (end, doc_id, Close("ne"))
    marks.sort(key=lambda placed: placed[:2])
    documents = np.unique(doc_ids, return_counts=True)
    return Batch(*words, np.array(parse.opens_sentence), *documents, annotations_of(parse) | writing, marks)


def _writing(origins: list[_Origin], parse: Parse) -> tuple[dict[str, pa.Array], list[PlacedMark]]:
    spaces: list[int] = []
    otherwise: dict[int, str] = {}
    marks: list[PlacedMark] = []
    for (doc_id, queue, paragraph), length in zip(origins, parse.paragraph_lengths, strict=True):
        first, text = len(spaces), paragraph.as_written
        words = [texts[0] for texts in parse.texts[first : first + length]]
        own_spaces, written = cut_at(text, respelled_bounds(text, words))
        spaces += [paragraph.space_before, *own_spaces[1:]][:length]
        otherwise |= {first + place: written[place] for place, word in enumerate(words) if written[place] != word}
        marks += [(first + place, doc_id, mark) for place, mark in queue.take(list(map(ink, written)))]
    return spacing_column(spaces) | spelling_column(len(spaces), otherwise), marks
