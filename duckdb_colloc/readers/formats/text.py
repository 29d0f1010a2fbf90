"""Running text, which the tokenizer cuts. A file is a document."""

from collections.abc import Iterator

from ..documents import read_document
from ..files import File
from ..items import Content, Item, Options, Registry


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    return read_document(file, Content.RUNNING_TEXT, options, documents)
