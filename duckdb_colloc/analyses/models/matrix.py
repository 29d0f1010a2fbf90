"""Words by the words near them, as a sparse matrix."""

from typing import Any, get_args

import numpy as np
from scipy.sparse import csr_array

from ...arrays import to_numpy
from ...choices import MatrixMeasure
from ...errors import CollocError, require_known
from ..core.parameters import require_confidence, require_whole
from ..core.source import Source
from . import modelling

_MEASURES = get_args(MatrixMeasure)
_WORDS = "SELECT word FROM matrix_words($source, $min_count) ORDER BY id"
_CELLS = "FROM cooccurrence_matrix($span, $source, $measure, $confidence, $min_count, $symmetric)"


def cooccurrence_matrix(
    source: Source, window: int, measure: str, confidence: float, min_count: int, symmetric: bool
) -> tuple["csr_array[Any]", list[str]]:
    require_known("measure", measure, _MEASURES)
    confidence, min_count = require_confidence(confidence), require_whole("min_count", min_count)
    if not require_whole("window", window):
        raise CollocError("A window is 1 or more tokens wide.")
    source.require_text()
    if not (vocabulary := source.column(_WORDS, min_count=min_count)):
        raise CollocError(f"No word occurs {min_count:,} times. Give a lower min_count.")
    with modelling.budget(source.engine):
        cells = source.table(
            _CELLS, span=window, measure=measure, confidence=confidence, min_count=min_count, symmetric=bool(symmetric)
        )
    shape = (len(vocabulary), len(vocabulary))
    if not len(cells):
        return csr_array(shape, dtype=np.float64), vocabulary
    rows, columns, scores = (to_numpy(column) for column in cells.columns)
    return csr_array((scores, (rows, columns)), shape=shape), vocabulary
