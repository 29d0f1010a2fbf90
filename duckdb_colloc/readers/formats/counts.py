"""Lists of counts as scripts and shell tools write them, with tabs, spaces, commas or semicolons."""

from collections.abc import Iterator

from ..inputs.files import File
from ..items import Header, Rows
from ..tables.delimited import delimited_rows


def read_rows(file: File, encoding: str | None, header: Header) -> Iterator[Rows]:
    return delimited_rows(file, encoding, header, separators="\t ,;")
