"""The words of some documents, as arrays."""

from collections.abc import Iterable

import numpy as np

from ...arrays import Numbers, to_numpy
from ...database.engine import Engine
from ...text.parallel.keys import Keyed, ranges, starts_of
from ...text.parallel.words import Vocabulary

_CHOSEN = "doc_id IN (SELECT unnest($doc_ids::BIGINT[]))"
_EXTENTS = f"SELECT first_position, last_position FROM _extents WHERE {_CHOSEN} ORDER BY 1"
_TOKENS = f"SELECT word_id FROM _tokens WHERE {_CHOSEN} ORDER BY position"
_WORDS = f"SELECT word_id, word FROM _words SEMI JOIN (FROM _tokens WHERE {_CHOSEN}) USING (word_id) ORDER BY word_id"


def columns_of(engine: Engine, query: str, **parameters: object) -> list[Numbers]:
    return list(map(to_numpy, engine.table(query, **parameters).columns))


class StoredWords:
    """Words are numbered as in `vocabulary` and `lengths`."""

    def __init__(self, engine: Engine, doc_ids: Iterable[int]) -> None:
        chosen = {"doc_ids": list(doc_ids)}
        self._firsts, lasts = columns_of(engine, _EXTENTS, **chosen)
        self._offsets = starts_of(lasts - self._firsts + 1)[:-1] - self._firsts
        [self._word_ids] = columns_of(engine, _TOKENS, **chosen)
        words = engine.table(_WORDS, **chosen)
        spellings, word_ids = words["word"].to_pylist(), to_numpy(words["word_id"])
        self._numbers = np.zeros(word_ids[-1] + 1, np.int32)
        self._numbers[word_ids] = np.arange(len(word_ids))
        self.vocabulary, self.lengths = Vocabulary.of(spellings), np.array(list(map(len, spellings)))

    def between(self, firsts: Numbers, lasts: Numbers) -> Keyed:
        """The stretches from and to these positions."""
        offsets, sizes = self._offsets[self._firsts.searchsorted(firsts, "right") - 1], lasts - firsts + 1
        return Keyed(self._numbers[self._word_ids[ranges(firsts + offsets, sizes)]], starts_of(sizes))
