"""Where punctuation ends a sentence. docs/tokenizer.md states the rules, and `tokenize` has them in SQL."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Numbers, string_bytes, to_arrow, to_numpy
from .rules import sentence_patterns

END_MARK = sentence_patterns()["end_mark"]
_MOST_CLOSERS = 4


def sentence_starts(spellings: pa.Array, indices: Numbers, after_space: Numbers) -> Numbers:
    """True for each token that starts a sentence because of the punctuation before it."""
    last = len(indices) - 1
    before_space = np.append(after_space[1:], True)

    def are(kinds: str, places: Numbers) -> Numbers:
        if not len(places):
            return np.zeros(0, dtype=bool)
        pattern = "|".join(sentence_patterns()[kind] for kind in kinds.split())
        used = np.zeros(len(spellings), dtype=bool)
        used[indices[places]] = True
        used[used] = to_numpy(pc.match_substring_regex(spellings.filter(to_arrow(used)), f"^(?:{pattern})$"))
        return np.asarray(used[indices[places]])

    def are_closers(places: Numbers) -> Numbers:
        attached, final = ~after_space[places], before_space[places]
        return np.asarray(
            are("bracket", places)
            | are("final_quote", places) & (attached | final)
            | are("plain_quote", places) & attached
            | are("initial_quote", places) & attached & final
        )

    def are_points_after(kind: str, places: Numbers) -> Numbers:
        found = is_point[indices[places]] & ~after_space[places]
        found[found] = are(kind, places[found] - 1)
        return np.asarray(found)

    data, starts, lengths = string_bytes(spellings)
    last_bytes = data[starts + lengths - 1]
    is_point = (last_bytes == ord(".")) & (lengths == 1)
    # The marks of other scripts are single characters, and never ASCII.
    may_end = np.isin(last_bytes, [mark.encode()[-1] for mark in ".!?…"]) | (lengths <= 3) & (last_bytes > 0x7F)
    ends = np.flatnonzero(may_end[indices[:last]])
    ends = ends[are("end_mark etc abbreviation", ends)]
    nexts = ends + 1
    at_closer = np.flatnonzero(are_closers(nexts))
    for _ in range(_MOST_CLOSERS):
        nexts[at_closer] = np.minimum(nexts[at_closer] + 1, last)
        at_closer = at_closer[are_closers(nexts[at_closer])]

    splits = after_space[nexts] | are("needs_no_space", ends) | are("han", nexts)
    splits &= ~are("end_mark comma", nexts)
    splits[at_closer] = False
    ends, nexts = ends[splits], nexts[splits]
    # Which ends are in doubt, what kind of token settles it, and whether that token then starts a sentence.
    doubts = (
        ((nexts > ends + 1) | are("ellipsis", ends), "lower", False),
        (are_points_after("numbered", ends), "number", False),
        (are_points_after("short_form", ends) | are("etc", ends), "upper", True),
        (are("abbreviation", ends), "opener", True),
    )
    opens = np.zeros(len(indices), dtype=bool)
    opens[nexts] = True
    for in_doubt, kind, is_start in doubts:
        opens[nexts[in_doubt]] &= are(kind, nexts[in_doubt]) == is_start
    return opens
