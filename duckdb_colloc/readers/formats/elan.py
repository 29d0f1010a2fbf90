"""ELAN's annotations, in the order of time. The library Rustling reads the tiers."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from lxml import etree

from ...errors import CollocError
from ...output.terminal import hint
from ..inputs.files import File
from ..items import SENTENCE, TURN, Close, Item, Open, Options, Piece, Registry, missing_extra
from ..markup.parsing import Element, as_field, read_xml
from ..prose.documents import read_extracted


def _named(names: str) -> re.Pattern[str]:
    """As in tx@Ann and A_phrase-segnum-en."""
    return re.compile(rf"(?i)(?<![^\W_])(?:{names})(?![^\W_])")


_NUMBERS = _named("ref|id|segnum")
_SPEECH = _named(r"tx|txt|text|trs|orth\w*|transcript\w*|utterances?")
_NO_SPEECH = _named(r"comments?|notes?|gestures?|gaze|gloss\w*|translations?|ft|title")


class _Said(NamedTuple):
    time: int
    speaker: str
    text: str
    # False on a tier with a word to an annotation.
    is_sentence: bool


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    return read_tree(read_xml(file, options.encoding), file, options, documents)


def read_tree(root: Element, file: File, options: Options, documents: Registry) -> Iterator[Item]:
    try:
        from rustling.elan import ELAN
    except ImportError as error:
        raise missing_extra(file.label, "Rustling") from error
    try:
        [tiers] = ELAN.from_strs([etree.tostring(root, encoding="unicode")], parallel=False).tiers()
    except ValueError as error:
        raise CollocError(f"{file.label} cannot be read as ELAN ({str(error)[:200]}). Save it again.") from error
    coded = set(root.xpath("LINGUISTIC_TYPE[@CONTROLLED_VOCABULARY_REF]/@LINGUISTIC_TYPE_ID"))
    free = [tier for tier in tiers.values() if not tier.parent_id and tier.annotations]
    spoken = [tier for tier in free if tier.linguistic_type_ref not in coded and not _NO_SPEECH.search(tier.id)]
    spoken = [tier for tier in spoken if tier.participant] or spoken
    if others := [tier.id for tier in free if tier not in spoken]:
        hint(f"{file.label}: the tiers {', '.join(others)[:200]} are not taken for speech.")
    said = [one for tier in spoken for one in _said(_transcription(tier, tiers), as_field(tier.participant or tier.id))]
    return read_extracted(file, _turns(sorted(said, key=lambda one: one.time)), options, documents)


def _transcription(tier: Any, tiers: dict[str, Any]) -> Any:
    """Toolbox's top tier only numbers the utterances."""
    below = (tiers[name] for name in tier.child_ids or () if _SPEECH.search(name))
    return next(below, tier) if _NUMBERS.search(tier.id) else tier


def _said(tier: Any, speaker: str) -> Iterator[_Said]:
    annotations, time = [one for one in tier.annotations if one.value.strip()], 0
    are_sentences = any(" " in one.value.strip() for one in annotations)
    for one in annotations:
        time = time if one.start_time is None else one.start_time
        yield _Said(time, speaker, " ".join(one.value.split()), are_sentences)


def _turns(said: list[_Said]) -> Iterator[Piece]:
    for speaker, turn in groupby(said, key=lambda one: one.speaker):
        yield Open(TURN, {"speaker": speaker})
        for one in turn:
            yield from (f"{one.text} ", Close(SENTENCE)) if one.is_sentence else [f"{one.text} "]
