"""Reads a sheet of lines, and finds each in the corpus by its reference and its words."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import pyarrow as pa

from ...arrays import strings
from ...errors import CollocError
from ...output.formulas import without_formula_guard
from ...output.terminal import counted, hint, without_hints
from ...readers.formats import format_of, table_rows
from ...readers.inputs.files import File
from ...readers.items import Options, Rows
from ...readers.tables.rows import arrow_rows, is_arrow
from ..core.source import Source

DISCARD = "discard"
COLUMNS = ("ref", "left_context", "node", "right_context", "code")
# The headings of the explorer's downloads, in this release and in earlier ones.
_OTHER_NAMES = {"reference": "ref", "before": "left_context", "hit": "node", "after": "right_context"}
_OTHER_NAMES |= {"left": "left_context", "right": "right_context"}
_MOST_LINES = 100_000


def read_sheet(given: Any) -> pa.Table:
    """From a file or a table: COLUMNS as text, empty where a cell is, and then its other columns."""
    if is_arrow(given):
        origin, chunks = "The table", list(arrow_rows(given))
    elif isinstance(given, str | os.PathLike):
        if not os.path.exists(origin := os.fspath(given)):
            raise CollocError(f"{origin} does not exist. Name a sheet of lines, or a coding that the explorer saved.")
        chunks = list(_rows_of(origin))
    else:
        raise CollocError("A sheet is a path, the name of a saved coding, or a table that exports Arrow.")
    if not chunks:
        raise CollocError(f"{origin} has no lines. Write some with `search -o`.")
    table = pa.concat_tables([chunk.table for chunk in chunks], promote_options="permissive")
    places = {_known(name): place for place, name in reversed(list(enumerate(table.column_names)))}
    if missing := [name for name in ("ref", "node") if name not in places]:
        raise CollocError(f"{origin} has no column {missing[0]}. Keep the columns ref and node that `search` writes.")
    if len(table) > _MOST_LINES:
        raise CollocError(f"{origin} has {len(table):,} lines, and {_MOST_LINES:,} are allowed. Draw a sample.")
    own = [table.column(places[name]).to_pylist() if name in places else [None] * len(table) for name in COLUMNS]
    texts = [strings("" if cell is None else without_formula_guard(str(cell)).strip() for cell in one) for one in own]
    others = [place for place in range(table.num_columns) if place not in map(places.get, COLUMNS)]
    return pa.table([*texts, *map(table.column, others)], [*COLUMNS, *(table.column_names[one] for one in others)])


@without_hints()
def holds_codes(path: str | os.PathLike[str]) -> bool:
    for chunk in _readable_rows(path):
        columns = dict(zip(map(_known, chunk.table.column_names), chunk.table.columns, strict=True))
        if not columns.keys() >= {"ref", "node", "code"}:
            return False
        if {*columns["code"].to_pylist()} - {None, ""}:
            return True
    return False


@without_hints()
def other_headings(path: str | os.PathLike[str], columns: Iterable[str]) -> list[str]:
    """Those of a file's table that are not among the columns."""
    first, ours = next(_readable_rows(path), None), set(map(_known, columns))
    return [name for name in first.table.column_names if _known(name) not in ours] if first else []


def placed(source: Source, given: Any) -> pa.Table:
    """The sheet's COLUMNS, with those of `placed_lines`."""
    with sheet_given(source, given):
        return source.table("FROM placed_lines('sheet')")


@contextmanager
def sheet_given(source: Source, given: Any) -> Iterator[None]:
    """For as long as this lasts, the source's queries may read the lines as `sheet`."""
    source.require_text()
    sheet = read_sheet(source.part._work.sheet(given) if isinstance(given, str) else given).select(COLUMNS)
    with source.given("sheet", sheet.append_column("line", pa.array(range(len(sheet)), pa.int64()))):
        yield


def sound_lines(source: Source, given: Any) -> list[dict[str, Any]]:
    """Those that the corpus still has, and are not discarded. A line that is listed twice with one code is one."""
    lines = [line for line in placed(source, given).to_pylist() if not is_discarded(line["code"])]
    if lost := [line["ref"] for line in lines if line["state"] != "same"]:
        hint(
            f"Left out: {counted(len(lost), 'line')} whose text has changed or cannot be found, such as {lost[0]!r}. "
            "`codes --lines` lists them."
        )
    found: dict[tuple[int, int], dict[str, Any]] = {}
    for line in (line for line in lines if line["state"] == "same"):
        first = found.setdefault((line["first_position"], line["last_position"]), line)
        if first["code"] and line["code"] and first["code"] != line["code"]:
            raise CollocError(f"{line['ref']} is coded both {first['code']!r} and {line['code']!r}. Keep one.")
        first["code"] = first["code"] or line["code"]
    return list(found.values())


def is_discarded(code: str) -> bool:
    return code.casefold() == DISCARD


def _readable_rows(path: str | os.PathLike[str]) -> Iterator[Rows]:
    # Excel may have saved it in the system's encoding, and any bytes can be read as this one.
    for encoding in (None, "iso-8859-15"):
        with suppress(CollocError):
            yield from _rows_of(os.fspath(path), encoding)
            return


def _rows_of(path: str, encoding: str | None = None) -> Iterator[Rows]:
    file = File(path, "")
    return table_rows(file, format_of(file, Options()), encoding, lambda names: "ref" in map(_known, names))


def _known(heading: str) -> str:
    name = re.sub(r"\s+", "_", heading.strip().lower())
    return _OTHER_NAMES.get(name, name)
