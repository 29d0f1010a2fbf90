"""A table whose text column names files describes them. It has no texts of its own."""

import posixpath
import re
from collections.abc import Iterable

import pyarrow as pa

from ..items import Rows

_FILE_NAME = re.compile(
    r"(?i)(?!\w+://)[^\n]{1,200}\.(?:txt|tok|pos|conllu|vrt|xml|html?|docx|odt|epub|pdf|srt|vtt|cha|eaf)"
)
_SAMPLE = 100


def are_file_names(texts: list[object]) -> bool:
    given = list(filter(None, texts[:_SAMPLE]))
    return bool(given) and all(isinstance(text, str) and _FILE_NAME.fullmatch(text.strip()) for text in given)


def names_files(rows: Rows, files: Iterable[str]) -> bool:
    """With or without their folders and extensions. The table may list files that are still to come."""
    table: pa.Table = rows.table
    columns = [name for name in table.column_names if name.lower() == "text"]
    if not columns or table.num_columns < 2:
        return False
    names = {posixpath.basename(name) for name in files}
    names |= {posixpath.splitext(name)[0] for name in names}
    cells = list(filter(None, table[columns[0]].to_pylist()))
    named = sum(re.split(r"[/\\]", str(cell).strip())[-1] in names for cell in cells)
    return 2 * named > len(cells) or (named > 0 and are_file_names(cells))
