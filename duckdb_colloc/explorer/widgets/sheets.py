"""What a spreadsheet gets of a table or a picture."""

from typing import Any, NamedTuple


class Sheet(NamedTuple):
    headings: list[str]
    rows: list[list[Any]]
