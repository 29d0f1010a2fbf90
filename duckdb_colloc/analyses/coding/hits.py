"""The queries that name a file: `sheet:NAME#CODE` for the lines of a sheet, and `dictionary:FILE#CATEGORY`."""

import os
from typing import TYPE_CHECKING

from ...errors import require_known, unknown_name
from ..core.statement import Values

if TYPE_CHECKING:
    from ..core.source import Source

SHEET = "sheet:"


def is_sheet(query: object) -> bool:
    return names_a_file(query) and str(query).lstrip().startswith(SHEET)


def names_a_file(query: object) -> bool:
    kind, _, file = query.strip().partition(":") if isinstance(query, str) else ("", "", "")
    return kind in ("sheet", "dictionary") and bool(file)


def file_and_part(query: str) -> tuple[str, str]:
    """Without a #, the part is empty, and stands for the whole file."""
    given = query.partition(":")[2].strip()
    file, _, part = (given, "", "") if os.path.exists(given) else given.partition("#")
    return file, part


def stretches_of(source: "Source", query: str, values: Values) -> str:
    """A query for doc_id, first_position and last_position."""
    file, part = file_and_part(query)
    return _of_sheet(source, file, part, values) if is_sheet(query) else _of_dictionary(source, file, part)


def _of_dictionary(source: "Source", file: str, category: str) -> str:
    from .dictionaries import Categories

    every = Categories(source, file).entries
    inner = [name for name in every if not category or name.startswith(f"{category}.")]
    chosen = inner if inner and category not in every else [require_known("category", category, every)]
    entries = Categories(source, {"chosen": [entry for name in chosen for entry in every[name]]}).relation(source)
    hits = f"dictionary_hits('{entries}', '{source.name_in_real_documents()}')"
    return f"SELECT doc_id, first_position, last_position FROM {hits}"


def _of_sheet(source: "Source", sheet: str, code: str, values: Values) -> str:
    from .sheets import sound_lines

    lines = sound_lines(source, sheet)
    if code and code not in (codes := {line["code"] for line in lines} - {""}):
        raise unknown_name("line with the code", code, codes)
    chosen = [line for line in lines if code in ("", line["code"])]
    columns = ("doc_id", "first_position", "last_position")
    return "SELECT " + ", ".join(
        f"unnest({values.bind([line[name] for line in chosen])}::BIGINT[]) AS {name}" for name in columns
    )
