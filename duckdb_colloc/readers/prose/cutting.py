"""Cuts texts into tokens, with Arrow and NumPy. Work on strings is done once per distinct string."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from ...arrays import Numbers, strings, to_arrow
from ...text.alignment import NEW_PARAGRAPH, UNKNOWN_SPACE
from ...text.coded import Coded
from ...text.joints import JOINT, all_marked
from ...text.runs import find_runs, rejoined
from ...text.sentences import sentence_starts
from ...text.tokenizer import AS_COUNTED, tokenize


@dataclass
class Tokens:
    words: Coded
    # Where each text starts among the tokens. It ends with the number of tokens.
    text_starts: Numbers
    opens_sentence: Numbers
    spaces: Numbers | None
    written: Coded | None = None


def cut_lines(texts: list[bytes], lead: bytes) -> Tokens:
    """A sentence to a line, with white space between its tokens. The lead comes before the first text."""
    runs = find_runs([lead + texts[0], *texts[1:]])
    words, spaces = Coded(runs.spellings, runs.indices).composed(), None
    breaks = _after_blank_lines(runs.line_starts)
    if len(breaks := breaks[~np.isin(breaks, runs.text_starts, kind="table")]):
        spaces = np.full(len(runs.indices), UNKNOWN_SPACE, dtype=np.uint8)
        spaces[breaks] = NEW_PARAGRAPH
    runs.text_starts[0] = len(lead.decode().split())
    return Tokens(words, runs.text_starts, _marked(runs.line_starts), spaces)


def cut_running_text(texts: list[bytes], lead: bytes, languages: Sequence[str]) -> Tokens:
    """Cut each run of text without white space into tokens, and find the sentences."""
    lead, *texts = all_marked([rejoined(text) for text in (lead, *texts)], [languages[0], *languages])
    return _cut_marked(texts, lead)


def _cut_marked(texts: list[bytes], lead: bytes) -> Tokens:
    found = find_runs([lead + JOINT.encode() + texts[0], *texts[1:]] if lead else texts)
    runs = Coded(found.spellings, found.indices).composed()
    cut = tokenize(runs.spellings)
    lengths = cut.lengths.take(runs.indices)
    run_starts = np.concatenate([[0], np.cumsum(lengths)])
    places = np.repeat(cut.firsts.take(runs.indices) - run_starts[:-1], lengths) + np.arange(run_starts[-1])
    words = Coded(cut.words.spellings, cut.words.indices.take(places))

    text_starts, after_space = run_starts[found.text_starts], _marked(run_starts)
    after_space[run_starts[found.attached[lengths[found.attached] > 0]]] = False
    opens_paragraph = _marked(np.concatenate([_after_blank_lines(run_starts[found.line_starts]), text_starts]))
    opens = sentence_starts(*words, after_space) | opens_paragraph
    tokens = Tokens(words, text_starts, opens, after_space.view(np.uint8) + opens_paragraph)
    if lead:
        text_starts[0] = len(_cut_marked([lead], b"").opens_sentence)
    if len(cut.written.spellings) or not cut.lengths.all():
        tokens.written = Coded(cut.written.spellings, cut.written.indices.take(places))
        strays = np.flatnonzero(lengths == 0)
        strays = strays[strays >= len(lead.decode().split())]
        _adopt(
            tokens,
            runs.spellings.take(to_arrow(runs.indices[strays])).to_pylist(),
            run_starts[strays].tolist(),
            (np.searchsorted(found.text_starts, strays, side="right") - 1).tolist(),
            np.isin(strays, _after_blank_lines(found.line_starts)).tolist(),
        )
    return tokens


def _adopt(tokens: Tokens, strays: list[str], nexts: list[int], texts: list[int], open_paragraphs: list[bool]) -> None:
    """A run of invisible characters has no token, so it is written with a neighbour from its own text."""
    before: dict[int, list[str]] = defaultdict(list)
    after: dict[int, list[str]] = defaultdict(list)
    for stray, following, text, opens_paragraph in zip(strays, nexts, texts, open_paragraphs, strict=True):
        has_previous, has_next = following > tokens.text_starts[text], following < tokens.text_starts[text + 1]
        if has_next and (opens_paragraph or following in before or not has_previous):
            before[following].append(stray)
        elif has_previous:
            after[following - 1].append(stray)
    if (written := tokens.written) and (places := sorted({*before, *after})):
        own = ((tokens.words if written.indices[place] == AS_COUNTED else written).text(place) for place in places)
        whole = strings(" ".join([*before[at], text, *after[at]]) for at, text in zip(places, own, strict=True))
        written.indices[places] = len(written.spellings) + np.arange(len(places))
        tokens.written = Coded(pa.concat_arrays([written.spellings, whole]), written.indices)


def _after_blank_lines(line_starts: Numbers) -> Numbers:
    return np.asarray(line_starts[:-1][np.diff(line_starts) == 0])


def _marked(starts: Numbers) -> Numbers:
    marks = np.zeros(starts[-1] + 1, dtype=bool)
    marks[starts] = True
    return marks[:-1]
