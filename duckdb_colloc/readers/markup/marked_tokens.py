"""A batch of the tokens that an XML document marks. Any text between them is cut by the tokenizer."""

from collections.abc import Iterable
from itertools import groupby

import numpy as np
import pyarrow as pa

from ...arrays import strings
from ...text.coded import Coded
from ..items import Batch, Chunk, Content
from ..limits import LONGEST_TOKEN, long_token
from ..prose.splitting import split_chunks
from .parsing import PARAGRAPH
from .tei import Part, Token

# For each column, the attributes that may hold it, best first. The BNC has hw and c5.
_ATTRIBUTES = {
    "lemma": ("lemma", "hw"),
    "pos": ("pos", "upos", "tag", "ctag", "c5", "type", "ana"),
    "xpos": ("xpos", "c5"),
    "feats": ("feats", "msd"),
}
_SENTENCE_ENDS = {".", "!", "?", "。"}


def are_tokens(parts: list[Part]) -> bool:
    """Running text may mark a word here and there, or an initial."""
    marked = sum(len(part.word) for part in parts if isinstance(part, Token))
    return marked > sum(len(part.strip()) for part in parts if isinstance(part, str))


def token_batch(parts: list[Part], doc_id: int, origin: str, has_sentences: bool) -> Batch:
    joined: list[Part] = []
    for is_text, group in groupby(parts, key=lambda part: isinstance(part, str)):
        run = list(group)
        joined += "".join(map(str, run)).replace(PARAGRAPH, f"\0{PARAGRAPH}\0").split("\0") if is_text else run
    loose = iter(_tokenized([part for part in joined if isinstance(part, str) and part.strip()], origin))
    tokens: list[Token] = []
    starts = [0]
    for part in joined:
        if isinstance(part, Token):
            tokens.append(part)
        elif part.strip():
            tokens += (Token(word, (), word) for word in next(loose))
        elif part == PARAGRAPH:
            starts.append(len(tokens))
    if not has_sentences:
        starts += (place for place, token in enumerate(tokens, 1) if token.word in _SENTENCE_ENDS)
    opens_sentence = np.zeros(len(tokens) + 1, dtype=bool)
    opens_sentence[starts] = True
    words, annotations = _columns(tokens, origin)
    return Batch(*words, opens_sentence[:-1], np.array([doc_id]), np.array([len(tokens)]), annotations)


def _columns(tokens: list[Token], origin: str) -> tuple[Coded, dict[str, pa.Array]]:
    distinct: dict[Token, int] = {}
    places = np.array([distinct.setdefault(token, len(distinct)) for token in tokens])
    if any(len(token.word) > LONGEST_TOKEN for token in distinct):
        raise long_token(origin, 1)

    def coded(texts: Iterable[str]) -> Coded:
        spellings, indices = Coded.of(strings(texts)).composed()
        return Coded(spellings, indices.take(places))

    attributes = [dict(token.attributes) for token in distinct]
    used = set[str]().union(*attributes)
    annotations = {}
    for column, names in _ATTRIBUTES.items():
        if present := [name for name in names if name in used]:
            values = coded(_first_of(own, present) for own in attributes)
            annotations[column] = values.to_arrow(values.equals(""))
    return coded(token.word for token in distinct), annotations


def _first_of(attributes: dict[str, str], names: list[str]) -> str:
    for name in names:
        if name in attributes:
            return attributes[name].removeprefix("#") if name == "ana" else attributes[name]
    return ""


def _tokenized(texts: list[str], origin: str) -> list[list[str]]:
    if not texts:
        return []
    batch = split_chunks([Chunk(0, text.encode(), Content.RUNNING_TEXT, origin) for text in texts])
    spellings = batch.spellings.to_pylist()
    return [[spellings[index] for index in own] for own in np.split(batch.indices, np.cumsum(batch.doc_lengths)[:-1])]
