"""The columns that Spark, Arrow and DuckDB keep in the names of folders, such as year=1999/."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote

import pyarrow as pa

from ...arrays import strings
from ..inputs.files import File, printable
from ..items import Rows

_PARTITION = re.compile(r"([^=]+)=([^=]*)")
_MISSING = ("__HIVE_DEFAULT_PARTITION__", "NULL")
# A last zero would be lost, and 1.10 is not always 1.1.
_TYPES = {r"0|-?[1-9]\d*": pa.int64(), r"-?(0|[1-9]\d{0,8})\.\d{0,5}[1-9]": pa.float64()}


def partitions_of(file: File) -> dict[str, str]:
    """From the folders right around the file."""
    found: dict[str, str] = {}
    path = os.path.abspath(file.path) if file.path != "-" else ""
    for folder in reversed(printable(os.path.dirname(path)).split(os.sep)):
        if not (partition := _PARTITION.fullmatch(folder)):
            break
        found = {unquote(partition[1]): unquote(partition[2])} | found
    return {name: value for name, value in found.items() if value not in _MISSING}


def with_partitions(rows: Rows, partitions: dict[str, str]) -> Rows:
    """A column of the file's own comes first."""
    table = rows.table
    for name, text in partitions.items():
        if name.lower() not in map(str.lower, table.column_names):
            value = strings([text])
            for pattern, kind in _TYPES.items():
                if rows.is_typed and re.fullmatch(pattern, text):
                    with suppress(pa.ArrowInvalid):
                        value = value.cast(kind)
            table = table.append_column(name, pa.repeat(value[0], len(table)))
    return replace(rows, table=table)
