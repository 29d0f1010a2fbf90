"""Where punctuation ends a sentence. docs/tokenizer.md states the rules."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Numbers, to_arrow, to_numpy

# These end a sentence even with no space after them.
_STRONG_MARKS = "。！？｡।॥؟۔።፧։။។៕།‼⁇⁈⁉"
END_MARK = f"[.!?…]+|[{_STRONG_MARKS}．]"
_MOST_CLOSERS = 4


def sentence_starts(spellings: pa.Array, indices: Numbers, after_space: Numbers) -> Numbers:
    """True for each token that starts a sentence because of the punctuation before it."""
    last = len(indices) - 1
    before_space = np.append(after_space[1:], True)

    def are(pattern: str, places: Numbers) -> Numbers:
        used = np.zeros(len(spellings), dtype=bool)
        used[indices[places]] = True
        used[used] = to_numpy(pc.match_substring_regex(spellings.filter(to_arrow(used)), f"^(?:{pattern})$"))
        return np.asarray(used[indices[places]])

    def are_closers(places: Numbers) -> Numbers:
        attached, final = ~after_space[places], before_space[places]
        return np.asarray(
            are(r"\p{Pe}", places)
            | are(r"\p{Pf}", places) & (attached | final)
            | are("[\"']", places) & attached
            | are(r"\p{Pi}", places) & attached & final
        )

    is_short = to_numpy(pc.binary_length(spellings)) <= 4
    may_end = is_short | to_numpy(pc.match_substring_regex(spellings, "^[.!?…]"))
    may_end &= ~to_numpy(pc.utf8_is_alnum(spellings))
    ends = np.flatnonzero(may_end[indices[:last]])
    ends = ends[are(rf"{END_MARK}|etc\.", ends)]
    nexts = ends + 1
    for _ in range(_MOST_CLOSERS):
        nexts = nexts + (are_closers(nexts) & (nexts < last))

    is_weak = (nexts > ends + 1) | are(r"\.\.+|…+", ends)
    splits = after_space[nexts] | are(f"[{_STRONG_MARKS}]", ends) | are(r"\p{Han}", nexts)
    splits &= ~are(f"{END_MARK}|[,;:，、；]", nexts) & ~are_closers(nexts)
    splits &= ~(is_weak & are(r"\p{Ll}.*", nexts))
    splits &= ~are(r"etc\.", ends) | are(r"\p{Lu}.*", nexts)
    opens = np.zeros(len(indices), dtype=bool)
    opens[nexts[splits]] = True
    return opens
