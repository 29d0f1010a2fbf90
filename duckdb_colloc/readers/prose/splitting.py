"""Chunks of text into a batch of tokens."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from ...arrays import to_numpy
from ...text.coded import Coded
from ...text.identification import identify
from ...text.tokenizer import AS_COUNTED
from ..items import Batch, Chunk, Content, Languages, PlacedMark, bad_line
from ..limits import LONGEST_TOKEN, long_token
from ..writing import AS_WRITTEN, spacing_column
from .cutting import Tokens, cut_lines, cut_running_text
from .marks import MarkQueue, pieces_of

_TAG_MARKS = {Content.TAGGED_TOKENS: "/", Content.UNDERSCORED_TOKENS: "_"}

ChunkAt = Callable[[int], Chunk]


def split_chunks(group: list[Chunk]) -> Batch:
    """All the chunks have one kind of content, and only the first can have a lead."""
    marked = [place for place, chunk in enumerate(group) if chunk.marks]
    texts, doc_ids = [chunk.text for chunk in group], [chunk.doc_id for chunk in group]
    return split_texts(texts, doc_ids, [chunk.language for chunk in group], group.__getitem__, marked)


def split_texts(
    texts: list[bytes], doc_ids: Sequence[int], languages: list[str], chunk_at: ChunkAt, marked: Sequence[int] = ()
) -> Batch:
    """`split_chunks`, without an object for each of a million short texts. `marked` says which have marks."""
    content, lead = chunk_at(0).content, chunk_at(0).lead
    if not all(languages) and content not in _TAG_MARKS:
        languages = [given or found for given, found in zip(languages, identify(texts), strict=True)]
    is_running = content is Content.RUNNING_TEXT
    tokens = cut_running_text(texts, lead, languages) if is_running else cut_lines(texts, lead)
    own = slice(tokens.text_starts[0], None)
    batch = Batch(
        tokens.words.spellings,
        tokens.words.indices[own],
        tokens.opens_sentence[own],
        np.array(doc_ids),
        np.diff(tokens.text_starts),
        {} if tokens.spaces is None else spacing_column(tokens.spaces[own]),
        list(_placed_marks(marked, chunk_at, tokens)),
        [Languages(doc_ids, languages, is_running)],
    )
    if tokens.written and len(tokens.written.spellings):
        spellings, indices = tokens.written.spellings, tokens.written.indices[own]
        batch.annotations[AS_WRITTEN] = Coded(spellings, np.maximum(indices, 0)).to_arrow(indices == AS_COUNTED)
    for index in np.flatnonzero(to_numpy(pc.binary_length(batch.spellings)) > LONGEST_TOKEN):
        if len(token := batch.spellings[index].as_py()) > LONGEST_TOKEN:
            raise long_token(*_place_of(token, chunk_at, batch, int(index)))
    return _with_tags(batch, chunk_at, _TAG_MARKS[content]) if content in _TAG_MARKS else batch


def check_chunk(chunk: Chunk) -> None:
    """Raises now what splitting it would raise later."""
    if len(chunk.text) > LONGEST_TOKEN or chunk.content in _TAG_MARKS:
        split_chunks([chunk])


def _placed_marks(marked: Sequence[int], chunk_at: ChunkAt, tokens: Tokens) -> Iterator[PlacedMark]:
    if not marked:
        return
    sizes = to_numpy(pc.utf8_length(tokens.words.spellings)).take(tokens.words.indices)
    if written := tokens.written:
        places = np.flatnonzero(written.indices != AS_COUNTED)
        inks = to_numpy(pc.utf8_length(pc.replace_substring(written.spellings, " ", "")))
        sizes[places] = inks.take(written.indices[places])
    starts = tokens.text_starts.tolist()
    for number in marked:
        chunk, start, marks = chunk_at(number), starts[number], MarkQueue()
        list(marks.texts(pieces_of(chunk)))
        for place, mark in marks.take(sizes[start : starts[number + 1]], is_last=True):
            yield start - starts[0] + place, chunk.doc_id, mark


def _with_tags(batch: Batch, chunk_at: ChunkAt, mark: str) -> Batch:
    parts = pc.extract_regex(batch.spellings, f"^(?P<word>.+){mark}(?P<pos>[^{mark}]+)$")
    untagged = to_numpy(parts.is_null())[batch.indices]
    if untagged.any():
        index = batch.indices[untagged.argmax()]
        token = batch.spellings[index].as_py()
        problem = f"{token[:40]!r} is not word{mark}TAG. Mend it, or name only the tagged files, with a glob."
        raise bad_line(*_place_of(token, chunk_at, batch, index), problem)
    words, tags = Coded.of(parts.field("word")), Coded.of(parts.field("pos"))
    return replace(
        batch,
        spellings=words.spellings,
        indices=words.indices.take(batch.indices),
        annotations=batch.annotations | {"pos": Coded(tags.spellings, tags.indices.take(batch.indices)).to_arrow()},
    )


def _place_of(token: str, chunk_at: ChunkAt, batch: Batch, index: int) -> tuple[str, int]:
    first_use = (batch.indices == index).argmax()
    chunk = chunk_at(int(np.searchsorted(np.cumsum(batch.doc_lengths), first_use, side="right")))
    text = unicodedata.normalize("NFC", chunk.text.decode())
    found = re.search(rf"(?<!\S){re.escape(token)}(?!\S)", text) if len(token) < 1000 else None
    offset = found.start() if found else max(text.find(token), 0)
    return chunk.origin, chunk.line + text.count("\n", 0, offset)
