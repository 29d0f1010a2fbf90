"""A phrase model as a table on disk. docs/phrases.md describes it."""

import csv
import json
import os
import re
import unicodedata
from pathlib import Path
from typing import Any

import pyarrow as pa

from ..database.failures import plain_errors
from ..database.recognition import is_database
from ..errors import CollocError
from ..output.saving import replacing
from ..readers.formats import table_rows
from ..readers.inputs.files import File, require_not_held

_NUMBERS = {"freq": pa.int64(), "docs": pa.int64(), "conservative_mi": pa.float64(), "robust_mi": pa.float64()}
_SETTINGS = {"separator": "_", "unit": "word", "language": ""}
# Other cells are written as JSON, so that no reader trims them and no spreadsheet runs them.
_PLAIN_CELL = re.compile(r'(?![=+\-@＝＋－＠]|\[")\S+(?: \S+)*')


def require_writable(path: str | os.PathLike[str]) -> None:
    if is_database(path):
        raise CollocError(f"{path} is a corpus, and would be lost. Save the model to another file.")
    if File(os.fspath(path), "").compression:
        raise CollocError(f"A model is not saved compressed, as {path} would say. For a small file, use .parquet.")
    if not Path(path).parent.is_dir():
        raise CollocError(f"The folder {Path(path).parent} does not exist. Make it, or save the model elsewhere.")


def write_phrases(path: str | os.PathLike[str], table: pa.Table, unit: str, separator: str, language: str) -> None:
    require_writable(path := os.path.expanduser(path))
    kind = _format(File(path, ""))
    columns = {"phrase": list(map(_cell, table["words"].to_pylist()))}
    kept = [name for name in (*["words"] * (kind == "parquet"), *_NUMBERS) if name in table.column_names]
    columns |= {name: table[name].to_pylist() for name in kept}
    columns |= {"separator": [_cell([separator])] * len(table), "unit": [_cell([unit])] * len(table)}
    columns |= {"language": [language] * len(table)} if language else {}
    with plain_errors(), replacing(path) as draft:
        if kind == "parquet":
            import pyarrow.parquet as pq

            with draft.open("wb") as binary:
                pq.write_table(pa.table(columns), binary, write_page_checksum=True)
            return
        with draft.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, delimiter="," if kind == "csv" else "\t", lineterminator="\n")
            writer.writerows([list(columns), *zip(*columns.values(), strict=True)])


def read_phrases(path: str | os.PathLike[str]) -> tuple[pa.Table, str, str, str]:
    """The table, the unit, the separator and the language."""
    file = File(os.path.expanduser(path), "")
    if not os.path.exists(file.path):
        raise CollocError(f"{file.label} does not exist. Check the path, or make a model with `learn-phrases`.")
    try:
        rows = _rows(file)
        phrases = [_phrase(row) for row in rows]
        table = pa.table({"phrase": pa.array(map(" ".join, phrases), pa.string())})
        table = table.append_column("words", pa.array(phrases, pa.list_(pa.string())))
        for name, kind in _NUMBERS.items():
            table = table.append_column(name, pa.array([_number(row.get(name, "")) for row in rows]).cast(kind))
        return table, _setting(rows, "unit"), _setting(rows, "separator"), _setting(rows, "language")
    except (CollocError, OSError, ValueError, pa.ArrowException) as error:
        cause = str(error).split(". ")[0].removesuffix(".")
        raise CollocError(
            f"{file.label} is damaged, or is no phrase model ({cause}). Copy it again, mend it, or learn it anew."
        ) from error


def _format(file: File) -> str:
    return {".parquet": "parquet", ".csv": "csv"}.get(file.extension, "tsv")


def _rows(file: File) -> list[dict[str, str]]:
    headers: list[list[str]] = []

    def is_header(names: list[str]) -> bool:
        headers.append(names)
        return "phrase" in names

    if _format(file) == "parquet":
        import pyarrow.parquet as pq

        require_not_held(file)
        with open(file.path, "rb") as binary:
            tables = [pq.ParquetFile(binary, page_checksum_verification=True).read()]
    else:
        tables = [chunk.table for chunk in table_rows(file, _format(file), None, is_header)]
    tables = [table.rename_columns([name.strip().lower() for name in table.column_names]) for table in tables]
    # A model with no phrases is a header alone.
    if not any("phrase" in names for names in [table.column_names for table in tables] or headers):
        raise ValueError("it has no column named phrase")
    rows = ({name: _text(cell) for name, cell in row.items()} for table in tables for row in table.to_pylist())
    return [row for row in rows if row.get("phrase") or any(row.get(name) for name in (*_NUMBERS, *_SETTINGS))]


def _text(cell: Any) -> str:
    return "" if cell is None else unicodedata.normalize("NFC", str(cell).strip())


def _number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if cell else None


def _cell(words: list[str]) -> str:
    plain = " ".join(words)
    return plain if _PLAIN_CELL.fullmatch(plain) and plain.split() == words else json.dumps(words, ensure_ascii=False)


def _words(text: str) -> list[str]:
    words = json.loads(text) if text.startswith('["') else text.split()
    if not all(isinstance(word, str) for word in words):
        raise ValueError(f"{text[:40]!r} is not a list of words")
    return words


def _phrase(row: dict[str, str]) -> list[str]:
    if len(words := _words(row["phrase"])) < 2 or not all(words):
        raise ValueError(f"{row['phrase']!r:.40} is not two words or more")
    return words


def _setting(rows: list[dict[str, str]], name: str) -> str:
    """Each row repeats it, so a row that was cut short gives itself away."""
    if not rows or name not in rows[0]:
        return _SETTINGS[name]
    for row in rows:
        if not row[name] or row[name] != rows[0][name]:
            raise ValueError(f"the row of {row['phrase']!r:.40} lacks the {name} that all rows must share")
    return " ".join(_words(rows[0][name]))
