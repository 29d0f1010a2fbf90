"""Takes off the apostrophe that our own CSV has before a cell that could run as a formula, such as the token --."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from ...output.formulas import FORMULA_START, NEEDS_GUARD, without_formula_guard
from ..items import Rows


def without_guards(chunks: Iterator[Rows]) -> Iterator[Rows]:
    """A column that has such a cell bare was not guarded, so its apostrophes are its own."""
    bare: set[int] = set()
    for rows in chunks:
        columns = rows.table.columns
        for place, cells in enumerate(columns):
            if place in bare or _any_starts(cells, FORMULA_START):
                bare.add(place)
            elif _any_starts(cells, NEEDS_GUARD):
                columns[place] = pc.replace_substring_regex(cells, f"^'({NEEDS_GUARD})", r"\1", max_replacements=1)
        names = list(map(without_formula_guard, rows.table.column_names))
        yield Rows(pa.table(columns, names), rows.lines, rows.is_typed)


def _any_starts(cells: pa.ChunkedArray, pattern: str) -> bool:
    return bool(pc.any(pc.match_substring_regex(cells, f"^{pattern}")).as_py())
