"""A batch of the tokens that an XML document marks. Any text between them is cut by the tokenizer."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

import numpy as np
import pyarrow as pa

from ...arrays import strings, to_arrow
from ...text.coded import Coded
from ..items import Batch, Chunk, Content, PlacedMark
from ..limits import LONGEST_TOKEN, long_token
from ..prose.splitting import split_chunks
from ..writing import AS_WRITTEN, NO_SPACE, SPACE_BEFORE, spacing_column, spelling_column
from .marked_spacing import Gap, gap_of, gaps_around, spaces_for
from .parsing import Element
from .tei_elements import ID
from .tei_text import Edge, Part, Token

# For each column, the attributes that may hold it, best first. The BNC has hw and c5.
_ATTRIBUTES = {
    "lemma": ("lemma", "hw"),
    "pos": ("pos", "upos", "tag", "ctag", "c5", "type", "ana"),
    "xpos": ("xpos", "c5"),
    "feats": ("feats", "msd"),
}
_TAG_FEATURES = {"UPosTag": "pos", "XPosTag": "xpos"}
_SENTENCE_ENDS = {".", "!", "?", "。"}


def are_tokens(parts: list[Part]) -> bool:
    """Running text may mark a word here and there, or an initial."""
    marked = sum(len(part.word) for part in parts if isinstance(part, Token))
    return marked > sum(len(part.strip()) for part in parts if isinstance(part, str))


def token_batch(parts: list[Part], document: Element, doc_id: int, origin: str) -> Batch:
    tokens: list[Token] = []
    gaps, starts = [Gap.NOTHING], [0]
    marks: list[PlacedMark] = []
    for part in _with_loose_tokens(parts, origin):
        if isinstance(part, Token):
            before, after = gaps_around(part)
            gaps[-1] = max(gaps[-1], before)
            if part.word:
                tokens.append(part)
                gaps.append(after)
        elif isinstance(part, str):
            gaps[-1] = max(gaps[-1], gap_of(part))
        elif isinstance(part, Edge):
            starts.append(len(tokens))
            gaps[-1] = Gap.PARAGRAPH if part is Edge.PARAGRAPH else gaps[-1]
        else:
            marks.append((len(tokens), doc_id, part))
    if not any(part is Edge.SENTENCE for part in parts):
        starts += (place for place, token in enumerate(tokens, 1) if token.word in _SENTENCE_ENDS)
    opens = np.zeros(len(tokens) + 1, dtype=bool)
    opens[starts] = True
    words, annotations = _columns(tokens, origin)
    annotations |= _dependencies(tokens, document)
    annotations |= spacing_column(spaces_for(gaps[:-1], opens[:-1].tolist()))
    shown = {place: token.shown for place, token in enumerate(tokens) if token.shown is not None}
    annotations |= spelling_column(len(tokens), shown)
    return Batch(*words, opens[:-1], np.array([doc_id]), np.array([len(tokens)]), annotations, marks)


def _columns(tokens: list[Token], origin: str) -> tuple[Coded, dict[str, pa.Array]]:
    distinct: dict[Token, int] = {}
    places = np.array([distinct.setdefault(token, len(distinct)) for token in tokens])
    if any(len(token.word) > LONGEST_TOKEN for token in distinct):
        raise long_token(origin, 1)

    def coded(texts: Iterable[str]) -> Coded:
        spellings, indices = Coded.of(strings(texts)).composed()
        return Coded(spellings, indices.take(places))

    attributes = [_with_tags(dict(token.attributes)) for token in distinct]
    used = set[str]().union(*attributes)
    annotations = {}
    for column, names in _ATTRIBUTES.items():
        if present := [name for name in names if name in used]:
            values = coded(_first_of(own, present) for own in attributes)
            annotations[column] = values.to_arrow(values.equals(""))
    return coded(token.word for token in distinct), annotations


def _with_tags(attributes: dict[str, str]) -> dict[str, str]:
    """ParlaMint has the universal tag among the features, and the language's own there too, or in `pos` or `ana`."""
    if "UPosTag=" not in attributes.get("msd", ""):
        return attributes
    if xpos := attributes.get("pos") or attributes.get("ana"):
        attributes.setdefault("xpos", xpos.lstrip("#").removeprefix("mte:"))
    attributes.update(_features(attributes["msd"]))
    return attributes


@lru_cache(10_000)
def _features(msd: str) -> dict[str, str]:
    features = [feature.partition("=") for feature in msd.split("|")]
    tags = {_TAG_FEATURES[name]: value for name, _, value in features if name in _TAG_FEATURES}
    return tags | {"msd": "|".join("".join(feature) for feature in features if feature[0] not in _TAG_FEATURES)}


def _dependencies(tokens: list[Token], document: Element) -> dict[str, pa.Array]:
    """From links such as <link ana="ud-syn:nmod_poss" target="#head #argument"/>. A root's head is its sentence."""
    links = {}
    for group in document.iter("{*}linkGrp"):
        roles = group.get("targFunc", "head argument" if group.get("type") == "UD-SYN" else "").split()
        if sorted(roles) == ["argument", "head"]:
            head, argument = roles.index("head"), roles.index("argument")
            for link in group:
                if len(ends := link.get("target", "").replace("#", "").split()) == 2:
                    links[ends[argument]] = ends[head], link.get("ana", "")
    if not links:
        return {}
    ids = [dict(token.attributes).get(ID, "") for token in tokens]
    places: dict[str | None, int] = {name: place for place, name in enumerate(ids)}
    heads, labels = zip(*(links.get(name, (None, "")) for name in ids), strict=True)
    distances = np.array([places.get(head, place) - place for place, head in enumerate(heads)])
    names = {label: label.rpartition(":")[2].lstrip("#").replace("_", ":") for label in set(labels)}
    relations = Coded.of(strings(map(names.__getitem__, labels)))
    return {"head": to_arrow(distances, distances == 0), "deprel": relations.to_arrow(relations.equals(""))}


def _first_of(attributes: dict[str, str], names: list[str]) -> str:
    for name in names:
        if name in attributes:
            return attributes[name].removeprefix("#") if name == "ana" else attributes[name]
    return ""


def _with_loose_tokens(parts: list[Part], origin: str) -> Iterator[Part]:
    """No string that is left has anything but white space."""
    loose = _tokenized([part for part in parts if isinstance(part, str) and part.strip()], origin)
    for part in parts:
        if isinstance(part, str) and part.strip():
            yield from (" " * part[0].isspace(), *next(loose), " " * part[-1].isspace())
        else:
            yield part


def _tokenized(texts: list[str], origin: str) -> Iterator[list[Part]]:
    batch = split_chunks([Chunk(0, text.encode(), Content.RUNNING_TEXT, origin, language="und") for text in texts])
    words = batch.spellings.take(to_arrow(batch.indices)).to_pylist()
    spaces, shown = (
        batch.annotations[name].to_pylist() if name in batch.annotations else [None] * len(words)
        for name in (SPACE_BEFORE, AS_WRITTEN)
    )
    tokens = zip(words, spaces, shown, strict=True)
    for size in batch.doc_lengths:
        own = enumerate(islice(tokens, size))
        yield [
            part
            for place, (word, space, written) in own
            for part in (" " * bool(place and space != NO_SPACE), Token(word, (), word, shown=written))
        ]
