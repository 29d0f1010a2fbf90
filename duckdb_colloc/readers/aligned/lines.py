"""A file whose lines correspond to those of others."""

from collections.abc import Iterator

from ...errors import CollocError
from ..inputs.decoding import read_text, split_lines
from ..inputs.files import File
from ..items import Content, Item, Options, Registry
from .tags import tagged
from .units import Unit, read_units


def read_lines(file: File, content: Content | None, options: Options, documents: Registry) -> Iterator[Item]:
    """The language in its name counts only if the rest of the name is what pairs it, as my_notes is no Burmese."""
    if content not in (Content.RUNNING_TEXT, Content.TOKENS) or content is None:
        raise CollocError(f"--aligned is for plain lines or tables. Ingest {file.label} without it, and run `align`.")
    rest, tag = tagged(file.name)
    tag = tag if options.parallel_text in ("", rest) else ""
    units = (Unit({tag: line}) for line in split_lines(read_text(file, options.encoding), file.label))
    return read_units(units, file.name, file.label, content, options, documents, options.parallel_text or rest)
