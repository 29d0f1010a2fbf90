"""Spacing in a table of tokens, as udpipe, spacyr and cleanNLP give it."""

import re
from collections.abc import Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, strings, to_arrow
from ...text.coded import Coded
from ..tokens.spacing import NO_SPACE_AFTER, SIGN_OF_SPACING, matching, shares_of
from ..writing import NEW_PARAGRAPH, NO_SPACE, SPACE, UNKNOWN_SPACE, spacing_column, spelling_column

# These two travel with the table's own columns while its rows are filtered and sorted.
_SPACE_AFTER, _SHARE = " space after", " share"
_GLUED, _SPACED, _INSIDE_TOKEN = 1, 2, 3
_CODES = strings(["", "glued", "spaced", "inside"])
# For each column that may tell, what shows that no space follows, and what shows that the column is in use.
_SIGNS = {
    "misc": (NO_SPACE_AFTER, SIGN_OF_SPACING),
    "token_with_ws": (r"\S$", r"\s$"),
    "text_with_ws": (r"\S$", r"\s$"),
    **dict.fromkeys(
        ("whitespace", "space_after", "spacy"), (r"(?i)^(|false|no|0)$", r"(?i)^(\s+|true|false|yes|no|0|1)$")
    ),
}
_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


def spacing_cells(
    table: Mapping[str, pa.ChunkedArray], words: pa.Array, positions: pa.Array | None
) -> dict[str, pa.Array]:
    """For a chunk of rows, whose columns have plain names."""
    codes = np.zeros(len(words), dtype=np.int8)
    shares: dict[int, str] = {}
    for name, (no_space, in_use) in _SIGNS.items():
        if name in table and not pa.types.is_nested(table[name].type):
            cells = pc.coalesce(table[name].cast(pa.large_string()).combine_chunks(), _CODES[0])
            if matching(cells, in_use).any():
                codes[:] = np.where(matching(cells, no_space), _GLUED, _SPACED)
    for row in np.flatnonzero(matching(positions, "-")).tolist() if positions else ():
        if positions and (found := _RANGE.fullmatch(positions[row].as_py())):
            own = slice(row + 1, row + 2 + int(found[2]) - int(found[1]))
            if positions[own].to_pylist()[:1] == [found[1]] and own.start < own.stop <= len(words):
                codes[own], codes[own.stop - 1] = _INSIDE_TOKEN, codes[row]
                # The mark in front tells an empty share from none.
                shares |= {
                    at: f"={share}"
                    for at, share in enumerate(shares_of(words[row].as_py(), words[own].to_pylist()), row + 1)
                }
    spelled = {_SHARE: strings(shares.get(row, "") for row in range(len(words)))} if shares else {}
    return spelled | ({_SPACE_AFTER: _CODES.take(to_arrow(codes))} if codes.any() else {})


def take_writing(texts: dict[str, Coded], words: Coded, kept: Numbers, paragraph: Numbers) -> dict[str, pa.Array]:
    """Takes what `spacing_cells` made out of `texts`. Rows that are not kept are white space."""
    spaces = np.full(len(words.indices), UNKNOWN_SPACE, dtype=np.uint8)
    if after := texts.pop(_SPACE_AFTER, None):
        spaces[kept] = SPACE if (after.equals("glued") | after.equals("spaced")).any() else UNKNOWN_SPACE
        is_glued = (after.equals("glued") | after.equals("inside"))[kept[:-1]] & (np.diff(kept) == 1)
        spaces[kept[1:][is_glued]] = NO_SPACE
    spaces[kept[np.diff(paragraph[kept], prepend=0) > 0]] = NEW_PARAGRAPH
    written = {}
    if shares := texts.pop(_SHARE, None):
        given = ((row, shares.text(row)[1:]) for row in np.flatnonzero(~shares.equals("")).tolist())
        written = {row: share for row, share in given if share != words.text(row)}
    return spacing_column(spaces) | spelling_column(len(spaces), written)
