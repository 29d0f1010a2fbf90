"""The text as written, as two annotations of a batch. Either may be left out, and is then NULL."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from ..arrays import Numbers, strings, to_arrow
from ..text.alignment import NEW_PARAGRAPH, NO_SPACE, SPACE, UNKNOWN_SPACE
from ..text.coded import Coded

__all__ = ["NEW_PARAGRAPH", "NO_SPACE", "SPACE", "UNKNOWN_SPACE"]

SPACE_BEFORE, AS_WRITTEN = "_space_before", "_as_written"


def spacing_column(spaces: Sequence[int] | Numbers) -> dict[str, pa.Array]:
    """From NO_SPACE, SPACE, NEW_PARAGRAPH or UNKNOWN_SPACE for each token."""
    numbers = np.asarray(spaces, dtype=np.uint8)
    is_unknown = numbers == UNKNOWN_SPACE
    return {} if is_unknown.all() else {SPACE_BEFORE: to_arrow(numbers, is_unknown)}


def spelling_column(size: int, written: dict[int, str]) -> dict[str, pa.Array]:
    """From the spellings, by place, of those among `size` tokens that are not written as their word."""
    if not written:
        return {}
    spellings, own = Coded.of(strings(written.values())).composed()
    indices, is_missing = np.zeros(size, dtype=np.int32), np.ones(size, dtype=bool)
    indices[list(written)], is_missing[list(written)] = own, False
    return {AS_WRITTEN: Coded(spellings, indices).to_arrow(is_missing)}
