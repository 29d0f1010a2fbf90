"""A web page. Its title and its language are metadata."""

from collections.abc import Iterator

from ..inputs.files import File
from ..items import Item, Options, Registry
from ..markup.parsing import markup_bytes
from ..pages.shown import page_markup, shown
from ..prose.documents import read_extracted


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    metadata, flow = shown(page_markup(markup_bytes(file), file, options.encoding), file, bool(options.main_text))
    return read_extracted(file, flow.pieces(), options, documents, metadata=metadata)
