"""The NumPy body of `_nearest`, as an Arrow UDF. Its SQL takes fifty times as long."""

import numpy as np
import pyarrow as pa

from ..arrays import Numbers, to_numpy

_CELLS_AT_ONCE = 4_000_000


def as_matrix(lists: pa.Array) -> Numbers:
    return to_numpy(lists.flatten()).reshape(len(lists), -1)


def _nearest_rows(profiles: Numbers, numbers: Numbers, few: int) -> Numbers:
    """For each row, the places of the few others that have the largest product with it. Ties go to the lower number."""
    size, found = len(profiles), []
    few = min(few, size - 1)
    for rows in np.array_split(np.arange(size), size * size // _CELLS_AT_ONCE + 1):
        order = numbers - np.rint(profiles[rows] @ profiles.T * 1e9) * (size + 1)
        order[np.arange(len(rows)), rows] = np.inf
        found.append(np.argpartition(order, few - 1)[:, :few].copy())
    return np.concatenate(found)


def _numpy_nearest(profiles: pa.ChunkedArray, numbers: pa.ChunkedArray, few: pa.ChunkedArray) -> pa.Array:
    """It is called for one row, which lists all the texts."""
    each = to_numpy(numbers[0].values)
    return pa.array([each[_nearest_rows(as_matrix(profiles[0].values), each, few[0].as_py())].tolist()])
