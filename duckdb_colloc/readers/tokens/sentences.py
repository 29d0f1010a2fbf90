"""Makes batches of the tokens in blocks of lines. A sentence may go on from one block into the next."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, to_arrow, to_numpy
from ...text.coded import Coded
from .. import limits
from ..items import Batch, Item, PlacedMark, Unfinished, bad_line

_FEW_TOKENS = 5000
_NO_HEAD = 0
_NOT_A_NUMBER = 2**62


@dataclass
class TokenLines:
    """The tokens of one block. Each array has an entry for each token."""

    numbers: Numbers
    opens_sentence: Numbers
    doc_ids: Numbers
    words: Coded
    # Counted from 1 in each sentence.
    heads: Coded | None
    # False if the last sentence may have more tokens in the next block.
    ends_sentence: bool


class Sentences:
    """Give it every block of a file, also those without tokens."""

    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._first_line = 0
        # The heads of an unfinished sentence cannot be checked yet: their values, lines and spellings.
        self._unchecked = [np.empty(0, dtype=kind) for kind in (np.int64, np.int64, object)]

    def batch(
        self, tokens: TokenLines, annotations: Callable[[], dict[str, pa.Array]], marks: list[PlacedMark]
    ) -> Item:
        """The annotations are stored in their order. Where there are heads, they take the place of `head`."""
        heads = {"head": self._distances(tokens, tokens.heads)} if tokens.heads else {}
        self._refuse_long_words(tokens)
        starts = np.flatnonzero(np.diff(tokens.doc_ids, prepend=0))
        documents = tokens.doc_ids[starts], np.diff(starts, append=len(tokens.doc_ids))

        def finish() -> Batch:
            return Batch(*tokens.words.composed(), tokens.opens_sentence, *documents, annotations() | heads, marks)

        # For a short file, handing the work to another thread would take longer than the work.
        return finish() if len(tokens.numbers) < _FEW_TOKENS else Unfinished(finish)

    def _distances(self, tokens: TokenLines, given: Coded) -> pa.Array:
        held = len(self._unchecked[0])
        new = [given.each(_head_number, np.int64), tokens.numbers, given.each(lambda head: head[:20], object)]
        heads, lines, spellings = columns = [np.concatenate(pair) for pair in zip(self._unchecked, new, strict=True)]
        starts = np.concatenate([[0], held + np.flatnonzero(tokens.opens_sentence)])
        lengths = np.diff(starts, append=len(heads))
        finished = len(heads) if tokens.ends_sentence else starts[-1]
        if (is_wrong := (heads > np.repeat(lengths, lengths))[:finished]).any():
            place = is_wrong.argmax()
            raise bad_line(self._origin, lines[place], f"the head {spellings[place]!r} is not a word of this sentence.")
        if lengths.max() > limits.LONGEST_PARSED_SENTENCE:
            problem = f"the sentence is over the limit of {limits.LONGEST_PARSED_SENTENCE:,} words. Split it."
            raise bad_line(self._origin, lines[starts[lengths.argmax()]], problem)
        self._unchecked = [column[finished:] for column in columns]
        own_numbers = np.arange(1, len(heads) + 1) - np.repeat(starts, lengths)
        return to_arrow((heads - own_numbers)[held:], is_missing=heads[held:] == _NO_HEAD)

    def _refuse_long_words(self, tokens: TokenLines) -> None:
        first_lines = np.concatenate([[self._first_line], tokens.numbers[tokens.opens_sentence]])
        self._first_line = first_lines[-1]
        if (is_long := to_numpy(pc.utf8_length(tokens.words.spellings)) > limits.LONGEST_TOKEN).any():
            place = is_long.take(tokens.words.indices).argmax()
            raise limits.long_token(self._origin, first_lines[tokens.opens_sentence[: place + 1].sum()])


def _head_number(head: str) -> int:
    if head in ("0", "_", ""):
        return _NO_HEAD
    return int(head) if head.isdecimal() and len(head) < 10 and int(head) else _NOT_A_NUMBER
