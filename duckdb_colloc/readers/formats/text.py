"""Running text, which the tokenizer cuts. A file is a document, and may be a transcript or a play."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ..inputs.decoding import read_text
from ..inputs.files import File
from ..items import Item, Options, Piece, Registry
from ..markup.hyphens import with_whole_words
from ..prose.documents import read_extracted
from ..prose.whole import whole_text
from ..speech.turns import is_transcript, with_turns


def read(file: File, options: Options, documents: Registry, has_turns: bool = False) -> Iterator[Item]:
    pieces = read_text(file, options.encoding)
    if options.is_verbatim:
        return read_extracted(file, pieces, options, documents)
    pieces = chain([opening := next(pieces, "")], pieces)
    text: Iterable[Piece]
    if has_turns or is_transcript(opening):
        # Here a hyphen at a line's end is a word that was cut off, and a label may follow.
        text = with_turns([whole_text(pieces, file.label)], file.label, may_be_play=has_turns)
    else:
        text = with_whole_words(pieces)
    return read_extracted(file, text, options, documents)
