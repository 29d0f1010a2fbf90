"""Text that the user's own tokenizer cuts, and tokens that come in Python lists."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain
from typing import Any

from ...errors import CollocError
from ...text.alignment import NEW_PARAGRAPH, NO_SPACE, SPACE, UNKNOWN_SPACE, cut_at, found_bounds, ink
from ...text.joints import unwrapped
from ...text.sentences import END_MARK
from .. import limits
from ..inputs.decoding import split_lines
from ..items import Batch, Piece, Tokenizer
from ..tokens.collector import Collector, Writing
from .marks import MarkQueue

_ENDS_SENTENCE = re.compile(END_MARK).fullmatch


def read_with(
    tokenizer: Tokenizer, pieces: Iterable[Piece], is_running: bool, doc_id: int, line: int, collector: Collector
) -> Iterator[Batch]:
    """The tokenizer is given each paragraph of running text, and each line of any other."""
    marks = MarkQueue()
    lines = enumerate(split_lines(marks.texts(pieces), collector.origin), line)
    space, has_tokens, waiting = NEW_PARAGRAPH if is_running else SPACE, False, ""
    for number, unit in _paragraphs(lines, collector.origin) if is_running else lines:
        if not unit.strip():
            space = NEW_PARAGRAPH if has_tokens else space
            continue
        text = unicodedata.normalize("NFC", unit)
        tokens = tokenizer(text)
        if isinstance(tokens, str) or not isinstance(tokens, Iterable):
            raise CollocError(f"The tokenizer returned {type(tokens).__name__}. Return a list of tokens.")
        sentences = list(sentences_in(tokens, at_punctuation=is_running))
        if not (words := list(chain.from_iterable(sentences))):
            waiting += f" {text}"
            continue
        writing = _writing(text, words, waiting, marks)
        if space == NEW_PARAGRAPH:
            writing.spaces[0] = space
        yield from collector.add(doc_id, number, sentences, writing)
        space, has_tokens, waiting = NEW_PARAGRAPH if is_running else SPACE, True, ""
    if has_tokens and waiting:
        collector.write_after(" ".join(waiting.split()))


def _writing(text: str, words: list[str], text_before: str, marks: MarkQueue) -> Writing:
    runs = text.split()
    if not text_before and "".join(runs) == "".join(words):
        # Most tokenizers only cut, and then the lengths tell all.
        sizes, run_starts = list(map(len, words)), set(accumulate(map(len, runs), initial=0))
        spaces = [SPACE if at in run_starts else NO_SPACE for at in accumulate(sizes[:-1], initial=0)]
        return Writing(spaces, words, marks.take(sizes))
    if bounds := found_bounds(text, words):
        spaces, written = cut_at(text, bounds)
        written[0] = " ".join([*text_before.split(), written[0]])
        return Writing(spaces, written, marks.take([len(one) - one.count(" ") for one in written]))
    # Nothing says where these tokens stood, so they share the text evenly.
    size, spare = divmod(ink(text_before) + ink(text), len(words))
    sizes = [size + (place < spare) for place in range(len(words))]
    return Writing([UNKNOWN_SPACE] * len(words), words, marks.take(sizes))


def _paragraphs(lines: Iterable[tuple[int, str]], origin: str) -> Iterator[tuple[int, str]]:
    """Each as one line, with the number of its first."""
    waiting: list[str] = []
    first = size = 0
    for number, line in chain(lines, [(0, "")]):
        if line.strip():
            first = first if waiting else number
            waiting.append(line)
            if (size := size + len(line) + 1) > limits.LONGEST_RECORD + 1:
                raise limits.long_record(origin, first, "the paragraph", "Put blank lines between paragraphs.")
        elif waiting:
            yield first, unwrapped("\n".join(waiting)).replace("\n", " ")
            waiting, size = [], 0


def sentences_in(tokens: Iterable[Any], at_punctuation: bool) -> Iterator[list[str]]:
    items = list(tokens)
    if items and all(isinstance(item, tuple) and len(item) == 2 for item in items):
        raise CollocError(
            f"{items[0]!r:.40} looks like a word and its tag. Write such tokens as word/TAG in a string, with "
            "format='tagged'. If it is a sentence, make it a list."
        )
    if items and all(_is_sequence(item) for item in items):
        yield from map(_words, items)
        return
    words = _words(items)
    ends = [place + 1 for place, word in enumerate(words) if at_punctuation and _ENDS_SENTENCE(word)]
    for start, end in zip(chain([0], ends), chain(ends, [len(words)]), strict=True):
        yield words[start:end]


def _is_sequence(item: Any) -> bool:
    return isinstance(item, Iterable) and not isinstance(item, str | bytes)


def _words(tokens: Iterable[Any]) -> list[str]:
    words = []
    for token in tokens:
        if not isinstance(token, str) and (token is None or isinstance(token, Iterable)):
            raise CollocError(f"{token!r:.40} is not a token. Give strings, or one list of strings for each sentence.")
        if word := str(token).strip():
            words.append(word)
    return words
