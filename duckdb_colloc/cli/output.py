"""Writes a result to the terminal or to a file."""

import json
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, Any, TextIO

import pyarrow as pa

from ..arrays import as_lines
from ..database.failures import plain_errors
from ..database.provenance import made_by
from ..errors import CollocError
from ..output.results import Results
from ..output.saving import is_packed, replacing, writing_text
from ..output.spreadsheets import ABOUT, as_json, rows_of, write_csv, write_guarded_csv, write_tsv, write_xlsx
from ..output.terminal import escaped
from ..readers.inputs.files import find_files
from .layout import cell_text, table_lines, with_one_example
from .overwriting import require_apart, require_no_other_columns
from .papers import write_docx, write_latex
from .screens import show_first_screen

_BY_EXTENSION = {".csv": "csv", ".tsv": "tsv", ".json": "json", ".md": "markdown", ".parquet": "parquet"}
_BY_EXTENSION |= {".xlsx": "xlsx", ".docx": "docx", ".tex": "latex", ".txt": "lines", ".arpa": "lines", ".tmx": "tmx"}


class Destination:
    """Checks the choice of format and file before any work is done."""

    def __init__(
        self, to: str | None, path: str | None, inputs: Sequence[str] = (), corpus: Sequence[str] | None = None
    ) -> None:
        """`corpus` is what the result is of: by default the first of the `inputs`."""
        self._path = None if path in (None, "-") else Path(str(path)).expanduser()
        by_extension = _format_named(self._path) if self._path else "table"
        self._format = by_extension if by_extension in _BINARY_WRITERS else to or by_extension
        self._is_for_a_person = to is None and path is None and sys.stdout.isatty()
        self._is_plain_pipe = to is None and not self._path and not sys.stdout.isatty()
        self._corpus = inputs[:1] if corpus is None else corpus
        if not self._path:
            return
        require_apart(self._path, inputs)
        if not self._format:
            raise CollocError(f"The format of {path} is not known. End it in {', '.join(_BY_EXTENSION)}, or give --to.")
        if not self._path.parent.is_dir():
            raise CollocError(f"The folder {self._path.parent} does not exist. Make it, or write elsewhere.")

    def write(self, table: pa.Table, as_record: bool = False) -> None:
        """`as_record` lays one wide row out downwards, where it is for reading."""
        if as_record and self._format == "table":
            [row] = table.to_pylist()
            table = pa.table({"property": list(row), "value": [cell_text(value, ",") for value in row.values()]})
        if self._is_for_a_person and show_first_screen(table):
            return
        if self._path is None:
            sys.stdout.reconfigure(newline="")  # type: ignore[union-attr]
            is_text = self._is_plain_pipe and table.column_names == ["line"]
            _WRITERS["lines" if is_text else str(self._format)](table, sys.stdout)
            sys.stdout.flush()
            return
        require_no_other_columns(self._path, table.column_names)
        with plain_errors():
            if self._format in _BINARY_WRITERS:
                with replacing(self._path) as draft, draft.open("wb") as binary:
                    _BINARY_WRITERS[self._format](self._with_provenance(table), binary)
            else:
                with writing_text(self._path) as file:
                    (write_guarded_csv if self._format == "csv" else _WRITERS[str(self._format)])(table, file)
        Results().add(self._path)

    def _with_provenance(self, table: pa.Table) -> pa.Table:
        files = [file.path for given in self._corpus if given != ":memory:" for file in find_files(given)]
        ours = [file for file in files if len(files) == 1 or file not in Results()]
        return table.replace_schema_metadata((table.schema.metadata or {}) | {ABOUT: json.dumps(made_by(ours))})


def _format_named(path: Path) -> str | None:
    if not is_packed(path):
        return _BY_EXTENSION.get(path.suffix.lower())
    if (inner := _BY_EXTENSION.get(Path(path.stem).suffix.lower())) in _BINARY_WRITERS:
        raise CollocError(f"A .{inner} file is compressed already. Take {path.suffix} off the name {path}.")
    return inner


def _write_table(table: pa.Table, file: TextIO) -> None:
    table = with_one_example(table)
    file.writelines(f"{line}\n" for line in table_lines(table.column_names, list(rows_of(table)), file.isatty()))


def _write_lines(table: pa.Table, file: TextIO) -> None:
    """A result that is lines of text, such as an ARPA model, is written bare."""
    if "line" in table.column_names and pa.types.is_string(table["line"].type) and not table["line"].null_count:
        for batch in table.to_batches(100_000):
            file.buffer.write(as_lines(batch["line"]))
    elif "line" in table.column_names:
        file.writelines(f"{line}\n" for (line,) in rows_of(table.select(["line"])))
    else:
        _write_table(table, file)


def _write_json(table: pa.Table, file: TextIO) -> None:
    file.write("[")
    for number, row in enumerate(rows_of(table)):
        file.write(",\n" * (number > 0) + as_json(dict(zip(table.column_names, row, strict=True))))
    file.write("]\n")


def _write_markdown(table: pa.Table, file: TextIO) -> None:
    def cell(value: Any) -> str:
        text = escaped(cell_text(value))
        return re.sub(r"[\\`*|<>\[\]~&$]|(?<!\w)_|_(?!\w)", r"\\\g<0>", text) if isinstance(value, str | list) else text

    rule = ["---:" if pa.types.is_primitive(kind) else "---" for kind in table.schema.types]
    for cells in (map(cell, table.column_names), rule, *(map(cell, row) for row in rows_of(table))):
        file.write(f"| {' | '.join(cells)} |\n")


def _write_tmx(table: pa.Table, file: TextIO) -> None:
    from ..output.tmx import write_tmx

    write_tmx(table, file)


def _write_parquet(table: pa.Table, file: IO[bytes]) -> None:
    import pyarrow.parquet as pq

    pq.write_table(table, file)


_BINARY_WRITERS = {"parquet": _write_parquet, "xlsx": write_xlsx, "docx": write_docx}
_WRITERS: dict[str, Callable[[pa.Table, TextIO], None]] = {
    "table": _write_table,
    "lines": _write_lines,
    "csv": write_csv,
    "tsv": write_tsv,
    "json": _write_json,
    "markdown": _write_markdown,
    "tmx": _write_tmx,
    "latex": write_latex,
}
