"""Gives one code to all tokens that differ from their word only by curly apostrophes. _written_form.sql reads it."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import strings, to_arrow, to_numpy
from ...readers.items import Batch
from ...readers.writing import AS_WRITTEN
from ...text.coded import Coded

# No token as written starts with a space.
_CURLY = strings([" ’"])[0]


def shorten_spellings(batch: Batch) -> None:
    column: pa.DictionaryArray | None = batch.annotations.get(AS_WRITTEN)
    if column is None or column.null_count == len(column):
        return
    is_given = to_numpy(column.is_valid())
    written = column.drop_null().dictionary_decode()
    words = batch.spellings.take(to_arrow(batch.indices[is_given]))
    short = Coded.of(pc.if_else(pc.equal(pc.replace_substring(words, "'", "’"), written), _CURLY, written))
    indices = np.zeros(len(column), dtype=np.int32)
    indices[is_given] = short.indices
    batch.annotations[AS_WRITTEN] = Coded(short.spellings, indices).to_arrow(~is_given)
