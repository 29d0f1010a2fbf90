"""Moves between NumPy, Python and Arrow. pyarrow's own converters import pandas, which takes half a second."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Numbers = NDArray[Any]

# No UTF-8 text has this byte.
PADDING = 0xFF
_FILLERS = np.array([2**64 - 2 ** (8 * length) for length in range(9)], dtype=np.uint64)


def to_arrow(numbers: Numbers, is_missing: Numbers | None = None) -> pa.Array:
    validity = None if is_missing is None else _bits(~is_missing)
    buffer = _bits(numbers) if numbers.dtype == np.bool_ else pa.py_buffer(np.ascontiguousarray(numbers))
    return pa.Array.from_buffers(pa.from_numpy_dtype(numbers.dtype), len(numbers), [validity, buffer])


def _bits(flags: Numbers) -> pa.Buffer:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))


def to_numpy(array: pa.Array | pa.ChunkedArray) -> Numbers:
    """For numbers and booleans without nulls."""
    if isinstance(array, pa.ChunkedArray):
        array = array.combine_chunks()
    if pa.types.is_boolean(array.type):
        return to_numpy(array.cast(pa.uint8())).view(np.bool_)
    return np.from_dlpack(array)


def strings(texts: Iterable[str]) -> pa.Array:
    return encoded_strings([text.encode() for text in texts])


def encoded_strings(encoded: Sequence[bytes]) -> pa.Array:
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.large_string(), len(encoded), buffers)


def as_lines(texts: pa.Array) -> pa.Buffer:
    """The UTF-8 of strings without nulls, each with a line feed after it."""
    import pyarrow.compute as pc

    empty, line_feed = strings(["", "\n"])
    ended = pc.binary_join_element_wise(texts.cast(pa.large_string()), empty, line_feed)
    _, offsets, data = ended.buffers()
    return data[: np.frombuffer(offsets, dtype=np.int64)[len(ended)]]


def strings_in(data: Numbers, starts: Numbers, lengths: Numbers) -> pa.Array:
    """Stretches of UTF-8 bytes, which must be in order, as strings."""
    # Arrow's strings have no gaps between them, so the gaps are strings too at first.
    offsets = np.zeros(2 * len(starts) + 1, dtype=np.int64)
    offsets[1::2], offsets[2::2] = starts, starts + lengths
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(data)]
    with_gaps = pa.Array.from_buffers(pa.large_binary(), len(offsets) - 1, buffers)
    return with_gaps.take(to_arrow(np.arange(1, len(offsets), 2))).view(pa.large_string())


def string_bytes(texts: pa.Array) -> tuple[Numbers, Numbers, Numbers]:
    """The bytes of a large_string array with eight to spare, and where each string starts, and its length."""
    _, offset_bytes, data = texts.buffers()
    offsets = np.frombuffer(offset_bytes, dtype=np.int64)[texts.offset :][: len(texts) + 1]
    used = np.frombuffer(data, dtype=np.uint8)[offsets[0] : offsets[-1]]
    return np.append(used, np.zeros(8, dtype=np.uint8)), offsets[:-1] - offsets[0], np.diff(offsets)


def eight_bytes(data: Numbers, starts: Numbers, lengths: Numbers) -> Numbers:
    """Up to eight bytes from each start as one number, filled up with PADDING. `data` needs eight to spare."""
    at_every_byte: Numbers = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    numbers: Numbers = at_every_byte[starts]
    numbers |= _FILLERS.take(lengths, mode="clip")
    return numbers
