"""Writes a result to the terminal or to a file."""

import csv
import json
import math
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any, TextIO

import pyarrow as pa

from ..database.failures import plain_errors
from ..database.recognition import is_database
from ..errors import CollocError
from ..saving import replacing
from ..terminal import escaped
from .layout import cell_text, table_lines

_BY_EXTENSION = {".csv": "csv", ".tsv": "tsv", ".json": "json", ".md": "markdown", ".parquet": "parquet"}
_BY_EXTENSION |= {".txt": "lines", ".arpa": "lines"}
_FORMULA_START = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")


class Destination:
    """Checks the choice of format and file before any work is done."""

    def __init__(self, to: str | None, path: str | None, inputs: Sequence[str] = ()) -> None:
        self._path = None if path in (None, "-") else Path(str(path)).expanduser()
        by_extension = _BY_EXTENSION.get(self._path.suffix.lower()) if self._path else "table"
        self._format = "parquet" if by_extension == "parquet" else to or by_extension
        if not self._path:
            return
        if is_database(self._path) or os.path.realpath(self._path) in map(os.path.realpath, inputs):
            raise CollocError(f"{path} is a corpus or an input, and would be lost. Write to another file.")
        if not self._format:
            raise CollocError(f"The format of {path} is not known. End it in {', '.join(_BY_EXTENSION)}, or give --to.")
        if not self._path.parent.is_dir():
            raise CollocError(f"The folder {self._path.parent} does not exist. Make it, or write elsewhere.")

    def write(self, table: pa.Table, as_record: bool = False) -> None:
        """`as_record` lays one wide row out downwards, where it is for reading."""
        if as_record and self._format == "table":
            [row] = table.to_pylist()
            table = pa.table({"property": list(row), "value": [cell_text(value, ",") for value in row.values()]})
        if self._path is None:
            sys.stdout.reconfigure(encoding="utf-8", newline="")  # type: ignore[union-attr]
            _WRITERS[str(self._format)](table, sys.stdout)
            sys.stdout.flush()
            return
        with plain_errors(), replacing(self._path) as draft:
            if self._format == "parquet":
                import pyarrow.parquet as pq

                with draft.open("wb") as binary:
                    pq.write_table(table, binary)
                return
            with draft.open("w", encoding="utf-8", newline="") as file:
                _WRITERS[str(self._format)](table, file)


def _rows(table: pa.Table) -> Iterator[tuple[Any, ...]]:
    for batch in table.to_batches(10_000):
        yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)


def _write_table(table: pa.Table, file: TextIO) -> None:
    file.writelines(f"{line}\n" for line in table_lines(table.column_names, list(_rows(table)), file.isatty()))


def _write_lines(table: pa.Table, file: TextIO) -> None:
    """A result that is lines of text, such as an ARPA model, is written bare."""
    if "line" in table.column_names:
        file.writelines(f"{line}\n" for (line,) in _rows(table.select(["line"])))
    else:
        _write_table(table, file)


def _write_delimited(table: pa.Table, file: TextIO, separator: str, text: Callable[[str], str]) -> None:
    def cell(value: Any) -> Any:
        if isinstance(value, list | dict):
            return _json(value)
        return text(value) if isinstance(value, str) else value

    class _UnixLines:
        # The csv module quotes a bare \r only if its own line ending has one.
        def write(self, line: str) -> None:
            file.write(line[:-2] + "\n")

    writer = csv.writer(_UnixLines(), delimiter=separator)
    writer.writerow(map(cell, table.column_names))
    writer.writerows(map(cell, row) for row in _rows(table))


def _defused(text: str) -> str:
    return f"'{text}" if _FORMULA_START.match(text) else text


def _write_json(table: pa.Table, file: TextIO) -> None:
    file.write("[")
    for number, row in enumerate(_rows(table)):
        file.write(",\n" * (number > 0) + _json(dict(zip(table.column_names, row, strict=True))))
    file.write("]\n")


def _json(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_json(str(key))}: {_json(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_json, value)) + "]"
    if isinstance(value, float) and not math.isfinite(value):
        # JSON has no infinity, but every parser reads a number this large as one.
        return "null" if math.isnan(value) else f"{'-' * (value < 0)}1e999"
    return str(value) if isinstance(value, Decimal) else json.dumps(value, ensure_ascii=False, default=str)


def _write_markdown(table: pa.Table, file: TextIO) -> None:
    def cell(value: Any) -> str:
        text = escaped(cell_text(value))
        return re.sub(r"[\\`*|<>\[\]~&$]|(?<!\w)_|_(?!\w)", r"\\\g<0>", text) if isinstance(value, str | list) else text

    rule = ["---:" if pa.types.is_primitive(kind) else "---" for kind in table.schema.types]
    for cells in (map(cell, table.column_names), rule, *(map(cell, row) for row in _rows(table))):
        file.write(f"| {' | '.join(cells)} |\n")


_WRITERS: dict[str, Callable[[pa.Table, TextIO], None]] = {
    "table": _write_table,
    "lines": _write_lines,
    "csv": lambda table, file: _write_delimited(table, file, ",", _defused),
    "tsv": lambda table, file: _write_delimited(table, file, "\t", str),
    "json": _write_json,
    "markdown": _write_markdown,
}
