"""Many strings of which few are distinct, so that work on them is done once for each distinct one."""

import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import PADDING, Numbers, eight_bytes, string_bytes, strings, strings_in, to_arrow, to_numpy

# What `str.split` and `str.strip` take for white space.
SPACES = "".join(filter(str.isspace, map(chr, range(0x3001))))
_FEW_STRINGS = 5000


class Coded(NamedTuple):
    """String i is spellings[indices[i]], and no spelling is listed twice."""

    spellings: pa.Array
    indices: Numbers

    @staticmethod
    def of(texts: pa.Array) -> "Coded":
        encoded = texts.dictionary_encode()
        return Coded(encoded.dictionary, to_numpy(encoded.indices))

    @staticmethod
    def from_bytes(data: Numbers, starts: Numbers, lengths: Numbers) -> "Coded":
        """Stretches of UTF-8, in order. Most fit in eight bytes, and hash far faster as numbers."""
        if len(starts) < _FEW_STRINGS:
            return Coded.of(strings_in(data, starts, lengths))
        is_long = lengths > 8
        short, long = np.flatnonzero(~is_long), np.flatnonzero(is_long)
        numbers = Coded.of(to_arrow(eight_bytes(data, starts.take(short), lengths.take(short))))
        texts = Coded.of(strings_in(data, starts.take(long), lengths.take(long)))
        indices = np.empty(len(starts), dtype=np.int32)
        indices[short], indices[long] = numbers.indices, texts.indices + len(numbers.spellings)

        padded = to_numpy(numbers.spellings).astype("<u8").view(np.uint8)
        sizes = 8 - np.bitwise_count((padded == PADDING).view(np.uint64))
        spelled = strings_in(padded, np.arange(len(sizes)) * 8, sizes)
        return Coded(pa.concat_arrays([spelled, texts.spellings]), indices)

    def text(self, place: int) -> str:
        return str(self.spellings[self.indices[place]].as_py())

    def each(self, function: Callable[[str], Any], kind: type) -> Numbers:
        return np.array([function(spelling) for spelling in self.spellings.to_pylist()], kind).take(self.indices)

    def equals(self, text: str) -> Numbers:
        return to_numpy(pc.equal(self.spellings, _scalar(text))).take(self.indices)

    def changed(self, signs: range, change: Callable[[str], str]) -> "Coded":
        """Only spellings with a byte among the `signs` go to Python. The change may make two of them one."""
        data, starts, lengths = string_bytes(self.spellings)
        places = np.flatnonzero(data[: lengths.sum()] - np.uint8(signs.start) < len(signs))
        if not len(places):
            return self
        has_sign = np.zeros(len(starts), dtype=bool)
        has_sign[np.searchsorted(starts, places, side="right") - 1] = True
        may_change = to_arrow(has_sign)
        given = self.spellings.filter(may_change).to_pylist()
        changed = list(map(change, given))
        if changed == given:
            return self
        return self._respelled(pc.replace_with_mask(self.spellings, may_change, strings(changed)))

    def composed(self) -> "Coded":
        """In NFC."""
        # NFC changes nothing below U+0300, whose first byte is 0xCC.
        return self.changed(range(0xCC, 0x100), lambda spelling: unicodedata.normalize("NFC", spelling))

    def stripped(self) -> "Coded":
        spellings = pc.utf8_trim(self.spellings, SPACES)
        return self if spellings.equals(self.spellings) else self._respelled(spellings)

    def to_arrow(self, is_missing: Numbers | None = None) -> pa.DictionaryArray:
        return pa.DictionaryArray.from_arrays(to_arrow(self.indices, is_missing), self.spellings, safe=False)

    def _respelled(self, spellings: pa.Array) -> "Coded":
        distinct = Coded.of(spellings)
        return Coded(distinct.spellings, distinct.indices.take(self.indices))


@cache
def _scalar(text: str) -> pa.Scalar:
    return strings([text])[0]
