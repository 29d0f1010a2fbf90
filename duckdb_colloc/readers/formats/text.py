"""Running text, which the tokenizer cuts. A file is a document."""

from collections.abc import Iterator
from itertools import chain

from ..inputs.decoding import read_text
from ..inputs.files import File
from ..items import Item, Options, Registry
from ..markup.hyphens import with_whole_words
from ..prose.documents import read_extracted
from ..prose.whole import whole_text
from ..speech.turns import is_transcript, with_turns


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    pieces = read_text(file, options.encoding)
    if options.is_verbatim:
        return read_extracted(file, pieces, options, documents)
    opening = next(pieces, "")
    text = with_whole_words(chain([opening], pieces))
    if is_transcript(opening):
        return read_extracted(file, with_turns([whole_text(text, file.label)], file.label), options, documents)
    return read_extracted(file, text, options, documents)
