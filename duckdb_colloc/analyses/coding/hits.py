"""The query `sheet:NAME`, or `sheet:NAME#CODE`, whose hits are the lines of a sheet."""

import os
from typing import TYPE_CHECKING

from ...errors import unknown_name
from ..core.statement import Values

if TYPE_CHECKING:
    from ..core.source import Source

SHEET = "sheet:"


def is_sheet(query: object) -> bool:
    return isinstance(query, str) and query.lstrip().startswith(SHEET) and query.strip() != SHEET


def sheet_and_code(query: str) -> tuple[str, str]:
    given = query.strip().removeprefix(SHEET).strip()
    sheet, _, code = (given, "", "") if os.path.exists(given) else given.partition("#")
    return sheet, code


def stretches_of(source: "Source", query: str, values: Values) -> str:
    """A query for doc_id, first_position and last_position."""
    from .sheets import sound_lines

    sheet, code = sheet_and_code(query)
    lines = sound_lines(source, sheet)
    if code and code not in (codes := {line["code"] for line in lines} - {""}):
        raise unknown_name("line with the code", code, codes)
    chosen = [line for line in lines if code in ("", line["code"])]
    columns = ("doc_id", "first_position", "last_position")
    return "SELECT " + ", ".join(
        f"unnest({values.bind([line[name] for line in chosen])}::BIGINT[]) AS {name}" for name in columns
    )
