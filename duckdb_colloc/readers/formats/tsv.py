"""Tab-separated values, with or without quoting."""

from collections.abc import Iterator

from ..inputs.files import File
from ..items import Header, Rows
from ..tables.delimited import delimited_rows


def read_rows(file: File, encoding: str | None, header: Header) -> Iterator[Rows]:
    return delimited_rows(file, encoding, header, separators="\t")
