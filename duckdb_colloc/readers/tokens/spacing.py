"""What Universal Dependencies says of spacing, in CoNLL-U and in the tables that are made of it."""

from collections.abc import Sequence
from os.path import commonprefix

import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, to_numpy

NO_SPACE_AFTER = r"(^|\|)\s*SpaceAfter=No\s*(\||$)"
SIGN_OF_SPACING = r"(^|\|)\s*Spaces?After="


def matching(cells: pa.Array, pattern: str) -> Numbers:
    return to_numpy(pc.match_substring_regex(cells, pattern))


def shares_of(token: str, words: Sequence[str]) -> list[str]:
    """A multiword token's characters, dealt out to its words: `zum` is `zu` and `m` for `zu` and `dem`."""
    shares = []
    for place in range(len(words) - 1, 0, -1):
        alike = len(commonprefix([token[::-1], words[place][::-1]]))
        cut = max(len(token) - max(alike, 1), min(place, len(token)))
        token, share = token[:cut], token[cut:]
        shares.append(share)
    return [token, *reversed(shares)]
