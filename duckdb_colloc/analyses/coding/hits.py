"""The queries that name a file: `sheet:NAME#CODE` for the lines of a sheet, and `dictionary:FILE#CATEGORY`."""

import os
from typing import TYPE_CHECKING

from ...errors import require_known, unknown_name
from ..core.statement import Values, with_clause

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
    return (_of_sheet if is_sheet(query) else _of_dictionary)(source, *file_and_part(query), values)


def _of_dictionary(source: "Source", file: str, category: str, values: Values) -> str:
    from .dictionaries import as_relation, read_dictionary

    categories = read_dictionary(source, file)
    chosen = [require_known("category", category, categories)] if category else categories
    entries = as_relation({category: [entry for name in chosen for entry in categories[name]]}, values)
    found = f"dictionary_hits('entries', '{source.name_in_real_documents()}')"
    return with_clause({"entries AS": entries}) + f"SELECT doc_id, first_position, last_position FROM {found}"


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
