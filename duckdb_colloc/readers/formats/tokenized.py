"""A sentence to a line, with white space between its tokens, which may be word/TAG or word_TAG."""

from collections.abc import Iterator

from ..inputs.decoding import read_text
from ..inputs.files import File
from ..items import Content, Item, Options, Registry
from ..prose.documents import read_extracted


def read(file: File, options: Options, documents: Registry, content: Content) -> Iterator[Item]:
    return read_extracted(file, read_text(file, options.encoding), options, documents, content)
