"""Applies sql/private/text/_tokenize.sql to distinct runs of text."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Numbers, to_arrow, to_numpy
from . import rules


def tokenize(runs: pa.Array) -> tuple[pa.Array, Numbers, Numbers, Numbers]:
    """Returns spellings, indices, firsts and lengths: run i is indices[firsts[i]:][:lengths[i]]."""
    # A run of ASCII letters and digits is one token, and needs no regular expression.
    is_plain = to_numpy(pc.ascii_is_alnum(runs))
    plain, other = runs.filter(to_arrow(is_plain)), runs.filter(to_arrow(~is_plain))
    with rules.database().cursor() as cursor:
        cursor.register("runs", pa.Table.from_arrays([other], ["run"]).__arrow_c_stream__())
        cut = cursor.sql("SELECT _tokenize(run) FROM runs").to_arrow_table().column(0)
    pieces = [piece.flatten().cast(runs.type) for piece in cut.chunks]
    encoded = pa.concat_arrays([plain, *pieces]).dictionary_encode()

    lengths, firsts = np.ones(len(runs), dtype=np.int64), np.cumsum(is_plain) - 1
    if len(other):
        other_lengths = to_numpy(pc.list_value_length(cut))
        lengths[~is_plain] = other_lengths
        firsts[~is_plain] = len(plain) + np.cumsum(other_lengths) - other_lengths
    return encoded.dictionary, to_numpy(encoded.indices), firsts, lengths
