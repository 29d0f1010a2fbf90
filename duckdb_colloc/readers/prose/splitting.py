"""Chunks of text into a batch of tokens, with Arrow and NumPy. Work on strings is done once per distinct string."""

import re
import unicodedata
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, to_numpy
from ...text.coded import Coded
from ...text.runs import find_runs, rejoined
from ...text.sentences import sentence_starts
from ...text.tokenizer import tokenize
from ..items import Batch, Chunk, Content, bad_line
from ..limits import LONGEST_TOKEN, long_token

_TAG_MARKS = {Content.TAGGED_TOKENS: "/", Content.UNDERSCORED_TOKENS: "_"}


@dataclass
class _Tokens:
    spellings: pa.Array
    indices: Numbers
    # Where each line, and each chunk, starts among the tokens. Both end with the number of tokens.
    line_starts: Numbers
    chunk_starts: Numbers
    opens_sentence: Numbers


def split_chunks(group: list[Chunk]) -> Batch:
    """All the chunks have one kind of content, and only the first can have a lead."""
    content, lead = group[0].content, group[0].lead
    tokens = _split([chunk.lead + chunk.text for chunk in group], content)
    skipped = len(_split([lead], content).indices) if lead else 0
    batch = Batch(
        tokens.spellings,
        tokens.indices[skipped:],
        tokens.opens_sentence[skipped:],
        np.array([chunk.doc_id for chunk in group]),
        np.diff(np.maximum(tokens.chunk_starts, skipped)),
    )
    for index in np.flatnonzero(to_numpy(pc.binary_length(batch.spellings)) > LONGEST_TOKEN):
        if len(token := batch.spellings[index].as_py()) > LONGEST_TOKEN:
            raise long_token(*_place_of(token, group, batch, int(index)))
    return _with_tags(batch, group, _TAG_MARKS[content]) if content in _TAG_MARKS else batch


def check_chunk(chunk: Chunk) -> None:
    """Raises now what splitting it would raise later."""
    if len(chunk.text) > LONGEST_TOKEN or chunk.content in _TAG_MARKS:
        split_chunks([chunk])


def _split(texts: list[bytes], content: Content) -> _Tokens:
    if content is Content.RUNNING_TEXT:
        return _split_runs(_split_at_spaces(list(map(rejoined, texts))))
    return _split_at_spaces(texts)


def _split_at_spaces(texts: list[bytes]) -> _Tokens:
    runs = find_runs(texts)
    spellings, indices = Coded(runs.spellings, runs.indices).composed()
    return _Tokens(spellings, indices, runs.line_starts, runs.text_starts, _marked(runs.line_starts))


def _split_runs(runs: _Tokens) -> _Tokens:
    """Cut each run of text without white space into tokens, and find the sentences."""
    spellings, indices_in_runs, firsts, lengths = tokenize(runs.spellings)
    lengths, firsts = lengths[runs.indices], firsts[runs.indices]
    run_starts = np.concatenate([[0], np.cumsum(lengths)])
    indices = indices_in_runs[np.repeat(firsts - run_starts[:-1], lengths) + np.arange(run_starts[-1])]
    line_starts, chunk_starts = run_starts[runs.line_starts], run_starts[runs.chunk_starts]
    opens = sentence_starts(spellings, indices, _marked(run_starts))
    blank_lines = line_starts[:-1][np.diff(line_starts) == 0]
    opens |= _marked(np.concatenate([blank_lines, chunk_starts]))
    return _Tokens(spellings, indices, line_starts, chunk_starts, opens)


def _marked(starts: Numbers) -> Numbers:
    marks = np.zeros(starts[-1] + 1, dtype=bool)
    marks[starts] = True
    return marks[:-1]


def _with_tags(batch: Batch, group: list[Chunk], mark: str) -> Batch:
    parts = pc.extract_regex(batch.spellings, f"^(?P<word>.+){mark}(?P<pos>[^{mark}]+)$")
    untagged = to_numpy(parts.is_null())[batch.indices]
    if untagged.any():
        index = batch.indices[untagged.argmax()]
        token = batch.spellings[index].as_py()
        problem = f"{token[:40]!r} is not word{mark}TAG. Mend it, or name only the tagged files, with a glob."
        raise bad_line(*_place_of(token, group, batch, index), problem)
    words, tags = Coded.of(parts.field("word")), Coded.of(parts.field("pos"))
    return replace(
        batch,
        spellings=words.spellings,
        indices=words.indices.take(batch.indices),
        annotations={"pos": Coded(tags.spellings, tags.indices.take(batch.indices)).to_arrow()},
    )


def _place_of(token: str, group: list[Chunk], batch: Batch, index: int) -> tuple[str, int]:
    first_use = (batch.indices == index).argmax()
    chunk = group[np.searchsorted(np.cumsum(batch.doc_lengths), first_use, side="right")]
    text = unicodedata.normalize("NFC", chunk.text.decode())
    found = re.search(rf"(?<!\S){re.escape(token)}(?!\S)", text) if len(token) < 1000 else None
    offset = found.start() if found else max(text.find(token), 0)
    return chunk.origin, chunk.line + text.count("\n", 0, offset)
