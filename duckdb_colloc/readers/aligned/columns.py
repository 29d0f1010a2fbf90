"""A table with a column for each language, and a translation unit to a row."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import pyarrow as pa

from ...errors import CollocError
from ..items import Header, Rows
from .tags import tagged
from .units import Unit

_ROLES = re.compile(r"(?i)(source|target|src|tgt|trg|original|translation)([ _]?text)?")
# Indonesian and Norwegian, if the column has sentences.
_USUALLY_NUMBERS = re.compile(r"(?i)(.*[ _])?(id|no)\.?")
_WORDS = re.compile(r"[^\W\d]\S* [^\W\d]")
_LETTERS = re.compile(r"[^\W\d_]{2}")
_UNNAMED = "side{}"


def names_languages(names: Sequence[str]) -> bool:
    return len(_by_language([name for name in names if len(name) < 40 and not _USUALLY_NUMBERS.fullmatch(name)])) > 1


def aligned_header() -> Header:
    """For a table that is said to be aligned. Without names of languages or roles, its first row is text."""
    return Header(
        lambda names: len(_by_language(names)) > 1 or sum(bool(_ROLES.fullmatch(name)) for name in names) > 1,
        lambda rows: [_UNNAMED.format(place) for place in range(1, len(rows[0]) + 1)] if rows else [],
    )


def language_columns(rows: Rows, origin: str, is_aligned: bool) -> dict[str, str]:
    """Each column of text with its side, a language's tag or, after a #, another name. Empty if not aligned."""
    table = rows.table.flatten()
    if not is_aligned and ("text" in map(str.lower, table.column_names) or len(_by_language(table.column_names)) < 2):
        return {}
    texts = [name for name in table.column_names if _has_text(name, table[name])]
    if len(sides := _by_language(texts)) > 1:
        if len(set(sides.values())) < len(sides):
            raise CollocError(f"{origin} has two columns in one language, among {', '.join(sides)}. Rename one.")
        return sides
    if not is_aligned:
        return {}
    roles = [name for name in texts if _ROLES.fullmatch(name)]
    if len(texts := roles if len(roles) > 1 else texts) != 2:
        raise CollocError(f"{origin} needs a column for each language. Name them by their codes, such as en and de.")
    return {name: f"#{name}" for name in texts}


def table_units(chunks: Iterable[Rows], sides: dict[str, str]) -> Iterator[Unit]:
    """The other columns describe the unit."""
    for rows in chunks:
        # R writes NA for a missing text.
        missing = (None, "") if rows.is_typed else ("", "NA")
        for row in rows.table.flatten().to_pylist():
            cells = {name: str(value) for name, value in row.items() if value not in missing}
            yield Unit({side: cells.pop(name, "") for name, side in sides.items()}, cells)


def _by_language(names: Sequence[str]) -> dict[str, str]:
    """The most names that differ only in their language, each with that."""
    alike = defaultdict[str, dict[str, str]](dict)
    for name in names:
        rest, tag = tagged(re.sub(r"^([a-z]{2}-)([a-z]{2})$", lambda parts: parts[1] + parts[2].upper(), name))
        if tag:
            alike[rest.lower()][name] = tag
    return max(alike.values(), key=len, default={})


def _has_text(name: str, column: pa.ChunkedArray) -> bool:
    sign = _WORDS if _USUALLY_NUMBERS.fullmatch(name) else _LETTERS
    return any(isinstance(value, str) and sign.search(value) for value in column.to_pylist())
