"""CHAT, the transcripts of CHILDES and TalkBank. PyLangAcq takes the codes out of what was said."""

import re
import warnings
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np

from ...arrays import strings
from ...errors import CollocError
from ...text.coded import Coded
from ..inputs.decoding import read_text
from ..inputs.files import File
from ..items import TURN, Batch, Item, Open, Options, Piece, PlacedMark, Registry, bad_line, missing_extra
from ..limits import LONGEST_TOKEN, long_token
from ..prose.documents import read_extracted
from ..prose.whole import whole_text
from ..writing import NEW_PARAGRAPH, UNKNOWN_SPACE, spacing_column

# The library would take such a line for more of the tier above it, or pass over it.
_STRAY_LINE = re.compile(r"(?m)^(?![@\s]|[*%][^\s:]+:|$)")
# Speech that was not understood or not transcribed. The library leaves it out, which would make false neighbours.
_UNHEARD = re.compile(r"(?<![^\s<])(?:xxx|yyy|www)(?![^\s>,])")
_GAP = "\ue000"
# Lengthening, a pause, stress, pitch, overlap, and a change of voice or speed.
_PROSODY = re.compile("[:^ˈˌ↑↓⇗↗→↘⇘≠≈≋∙⌈⌉⌊⌋°◉▁▔☺∆∇⁎⁇∬Ϋ∮§]")
_STEM = re.compile(r"(?:[^#|]*#)*([^-&=|#][^-&=|]*)(?:[-&=][^|]*)?")
_FACTS = ("name", "role", "sex", "age", "language", "group", "ses", "education", "l1")

# A word, its part of speech and its lemma.
_Word = tuple[str, str, str]
_Turn = tuple[Open, list[list[_Word]]]


def read(file: File, options: Options, documents: Registry) -> Iterator[Item]:
    text = whole_text(read_text(file, options.encoding), file.label)
    if stray := _STRAY_LINE.search(text):
        problem = "a line of CHAT starts with @, a tab, or a name such as *CHI: or %mor:. Mend it."
        raise bad_line(file.label, text.count("\n", 0, stray.start()) + 1, problem)
    tagged = _parsed(file, text)
    said = _parsed(file, _UNHEARD.sub(_GAP, text), mor_tier=None, gra_tier=None)
    [headers] = tagged.headers()
    metadata = {name: str(getattr(headers, name) or "") for name in ("date", "location", "situation")}
    metadata["language"] = ", ".join(headers.languages)
    turns = list(_turns(said, tagged, {person.code: _facts(person) for person in headers.participants}))
    if options.pipeline:
        yield from read_extracted(file, _as_text(turns), options, documents, metadata=metadata)
    elif (doc_id := documents.add(file.name, metadata)) and turns:
        yield _batch(turns, doc_id, file.label)


def _parsed(file: File, text: str, **tiers: Any) -> Any:
    try:
        import pylangacq
    except ImportError as error:
        raise missing_extra(file.label, "PyLangAcq") from error
    try:
        # It warns of each utterance whose %mor does not fit its words. Those stay untagged.
        with warnings.catch_warnings(action="ignore"):
            return pylangacq.CHAT.from_strs([text], ids=[file.name], parallel=False, strict=False, **tiers)
    except ValueError as error:
        raise CollocError(f"{file.label} cannot be read as CHAT ({str(error)[:200]}). Check it with CLAN.") from error


def _facts(person: Any) -> dict[str, str]:
    facts = {f"speaker_{name}": str(getattr(person, name) or "") for name in _FACTS}
    return facts | {"speaker_months": f"{person.age.in_months():.1f}" if person.age else ""}


def _turns(said: Any, tagged: Any, people: dict[str, dict[str, str]]) -> Iterator[_Turn]:
    pairs = (pair for pair in zip(said.utterances(), tagged.utterances(), strict=True) if pair[0].participant)
    for code, utterances in groupby(pairs, key=lambda pair: pair[0].participant):
        if sentences := [sentence for pair in utterances for sentence in _sentences(*pair)]:
            yield Open(TURN, {"speaker": code, **people.get(code, {})}), sentences


def _sentences(said: Any, tagged: Any) -> Iterator[list[_Word]]:
    words = [token.word for token in said.tokens if token.word.strip()]
    # A clitic is a token without a word.
    tokens = [token for token in tagged.tokens if token.word.strip()]
    tags = iter(tokens if len(tokens) == len(words) - words.count(_GAP) else ())
    for is_gap, heard in groupby(words, key=_GAP.__eq__):
        sentence = [] if is_gap else [_word(word, next(tags, None)) for word in heard]
        # An action without speech has only its full stop.
        if any(character.isalnum() for word, _, _ in sentence for character in word):
            yield sentence


def _word(word: str, token: Any) -> _Word:
    is_word = any(map(str.isalnum, word))
    word = _PROSODY.sub("", word) or word if is_word else word
    if not token or not token.mor:
        return word, "", ""
    stem = _STEM.fullmatch(token.mor)
    return word, token.pos or "", stem[1] if stem and token.pos and is_word else word


def _as_text(turns: list[_Turn]) -> Iterator[Piece]:
    for turn, sentences in turns:
        yield turn
        yield from (" ".join(word for word, _, _ in sentence) + "\n\n" for sentence in sentences)


def _batch(turns: list[_Turn], doc_id: int, origin: str) -> Batch:
    tokens: list[_Word] = []
    marks: list[PlacedMark] = []
    opens_sentence: list[bool] = []
    for turn, sentences in turns:
        marks.append((len(tokens), doc_id, turn))
        for sentence in sentences:
            tokens += sentence
            opens_sentence += [True] + [False] * (len(sentence) - 1)
    if any(len(word) > LONGEST_TOKEN for word, _, _ in tokens):
        raise long_token(origin, 1)
    spaces = np.full(len(tokens), UNKNOWN_SPACE)
    spaces[[place for place, _, _ in marks]] = NEW_PARAGRAPH
    words, *columns = (Coded.of(strings(texts)).composed() for texts in zip(*tokens, strict=True))
    annotations = spacing_column(spaces)
    if any(pos for _, pos, _ in tokens):
        annotations |= {name: one.to_arrow(one.equals("")) for name, one in zip(("pos", "lemma"), columns, strict=True)}
    return Batch(*words, np.array(opens_sentence), np.array([doc_id]), np.array([len(tokens)]), annotations, marks)
