"""Plain transcripts and plays, where a label names whoever speaks: `ANN: well` or `HAMLET. Seems`."""

from collections.abc import Iterator

from ..inputs.decoding import read_text
from ..inputs.files import File
from ..items import Item, Options, Registry
from ..prose.documents import read_extracted
from ..prose.whole import whole_text
from ..speech.turns import with_turns


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    text = whole_text(read_text(file, options.encoding), file.label)
    return read_extracted(file, with_turns([text], file.label, may_be_play=True), options, documents)
