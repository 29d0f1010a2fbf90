"""Tokenized text with each token as word/TAG or word_TAG."""

from collections.abc import Iterator

from ..inputs.files import File
from ..items import Content, Item, Options, Registry
from ..prose.documents import read_document


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    return read_document(file, Content.TAGGED_TOKENS, options, documents)
