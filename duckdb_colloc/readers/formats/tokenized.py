"""A sentence to a line, with white space between its tokens. A file is a document."""

from collections.abc import Iterator

from ..inputs.files import File
from ..items import Content, Item, Options, Registry
from ..prose.documents import read_document


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    return read_document(file, Content.TOKENS, options, documents)
