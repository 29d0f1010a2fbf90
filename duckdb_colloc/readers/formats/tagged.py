"""Tokenized text with each token as word/TAG or word_TAG."""

from collections.abc import Iterator

from ..documents import read_document
from ..files import File
from ..items import Content, Item, Options, Registry


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    return read_document(file, Content.TAGGED_TOKENS, options, documents)
