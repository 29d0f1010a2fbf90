"""CSV, with the separators that spreadsheets write."""

from collections.abc import Iterator

from ..delimited import delimited_rows
from ..files import File
from ..items import Header, Rows


def read_rows(file: File, encoding: str | None, header: Header) -> Iterator[Rows]:
    return delimited_rows(file, encoding, header, separators=",;\t|")
