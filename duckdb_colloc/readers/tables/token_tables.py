"""Tables with a token to a row, as udpipe, spacyr and our own `tokens` give them. The rows may be in any order."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, strings, to_arrow, to_numpy
from ...output.terminal import counted, hint
from ...text.coded import Coded
from .. import limits
from ..items import Batch, Registry, Rows, bad_line
from ..tokens.collector import BATCH_TOKENS
from ..tokens.elements import RESERVED_NAMES
from .token_columns import MISSING, UNITS, HeldColumns, Roles
from .token_spacing import take_writing

_CONTROL_BYTES = range(ord(" "))


def read_tokens(chunks: Iterable[Rows], roles: Roles, name: str, origin: str, documents: Registry) -> Iterator[Batch]:
    held = HeldColumns(chunks, roles, origin)
    if not len(held.lines):
        return
    document, paragraph, sentence = _put_in_order(held)
    opens_sentence = np.diff(sentence, prepend=-1) != 0
    places = held.numbers.get("position")
    if places is None:
        places = np.arange(len(sentence)) - np.flatnonzero(opens_sentence)[sentence] + 1
    follows_gap = _follows_gap(places, opens_sentence, held.lines, origin)
    has_heads = "head" in held.numbers and not np.isnan(held.numbers["head"]).all()
    heads = _head_rows(held, sentence, places, origin) if has_heads else None

    words = held.texts.pop("word").changed(_CONTROL_BYTES, lambda word: " ".join(word.split())).composed()
    if (is_long := to_numpy(pc.utf8_length(words.spellings)) > limits.LONGEST_TOKEN).any():
        raise limits.long_token(origin, held.lines[is_long[words.indices].argmax()])
    # spaCy makes tokens of white space.
    is_kept = ~words.equals("")
    kept = np.flatnonzero(is_kept)
    writing = take_writing(held.texts, words, kept, paragraph)
    firsts = np.flatnonzero(np.diff(document, prepend=-1))
    doc_ids = np.array(_announce(held, firsts, document, name, documents))[document]
    opens = np.diff(np.cumsum(opens_sentence | follows_gap)[kept], prepend=0) > 0
    columns = {column: _annotation(column, values, words) for column, values in held.texts.items()}
    columns = {column: values for column, values in columns.items() if values.null_count < len(values)} | writing
    if heads is not None:
        new_rows = np.cumsum(is_kept)
        distances = new_rows[heads] - new_rows
        columns["head"] = to_arrow(distances, is_missing=(distances == 0) | ~is_kept[heads])
    for start in range(0, len(kept), BATCH_TOKENS):
        rows = kept[start : start + BATCH_TOKENS]
        own = Coded.of(words.spellings.take(to_arrow(words.indices[rows])))
        annotations = {column: _taken(values, rows) for column, values in columns.items()}
        lengths = np.unique(doc_ids[rows], return_counts=True)
        yield Batch(*own, opens[start : start + BATCH_TOKENS], *lengths, annotations)


def _put_in_order(held: HeldColumns) -> tuple[Numbers, Numbers, Numbers]:
    """Returns each row's document, paragraph and sentence. Paragraphs count from 1 or are all 0; the others from 0."""
    has_paragraphs = "paragraph" in held.texts
    units = [_ranks(held.texts.get(role), len(held.lines)) for role in UNITS]
    # Without positions, only the order of the rows can be trusted.
    keys = [*units, held.numbers["position"]] if "position" in held.numbers else units[:1]
    order = np.lexsort(keys[::-1])
    held.reorder(order)
    for role in ("paragraph", "sentence"):
        held.texts.pop(role, None)
    changes = [np.diff(unit[order], prepend=unit[order[0]]) != 0 for unit in units]
    paragraph = (1 + np.cumsum(changes[0] | changes[1])) * has_paragraphs
    return np.cumsum(changes[0]), paragraph, np.cumsum(changes[0] | changes[1] | changes[2])


def _ranks(ids: Coded | None, size: int) -> Numbers:
    """Whole numbers by their value, and other ids as they first come."""
    if ids is None:
        return np.zeros(size, dtype=np.int8)
    if to_numpy(pc.match_substring_regex(ids.spellings, r"^(0|[1-9][0-9]{0,17})$")).all():
        return to_numpy(ids.spellings.cast(pa.int64()))[ids.indices]
    return ids.indices


def _follows_gap(places: Numbers, opens_sentence: Numbers, lines: Numbers, origin: str) -> Numbers:
    steps = np.where(opens_sentence, np.nan, np.diff(places, prepend=0))
    if (steps == 0).any():
        problem = "another row has the same document, sentence and position. Give each token one row, and its ids."
        raise bad_line(origin, lines[(steps == 0).argmax()], problem)
    if gaps := int((steps > 1).sum()):
        hint(f"{origin} lacks tokens in {counted(gaps, 'place')}. A sentence ends there, to make no false neighbours.")
    return np.asarray(steps > 1)


def _head_rows(held: HeldColumns, sentence: Numbers, places: Numbers, origin: str) -> Numbers:
    """The row of each token's head. For a root, or a head that was filtered out, it is the token's own."""
    given = held.numbers["head"]
    # Complex numbers sort by their real part and then by the other.
    keys, wanted = sentence + 1j * places, sentence + 1j * np.nan_to_num(given, nan=-1)
    rows = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    is_found = keys[rows] == wanted
    if (is_lost := ~is_found & (given > 0)).any():
        if "position" not in held.numbers:
            problem = f"the head {given[is_lost.argmax()]:.0f} is not a word of this sentence. Add a column token_id."
            raise bad_line(origin, held.lines[is_lost.argmax()], problem)
        hint(f"{origin} lacks the heads of {counted(int(is_lost.sum()), 'token')}, so those have none.")
    return np.where(is_found, rows, np.arange(len(keys)))


def _announce(held: HeldColumns, firsts: Numbers, document: Numbers, name: str, documents: Registry) -> Sequence[int]:
    """A column that never changes within a document describes the document, and is taken out of `held`."""
    described = {}
    for column, values in list(held.texts.items()):
        if column not in Roles.ANNOTATIONS and (values.indices == values.indices[firsts][document]).all():
            described[column] = held.texts.pop(column).spellings.take(to_arrow(values.indices[firsts]))
    ids = described.pop("document", strings([name]))
    names = [given or name for given in described.pop("name", ids).to_pylist()]
    for column in [column for column in held.texts if column in RESERVED_NAMES]:
        held.texts[f"meta_{column}"] = held.texts.pop(column)
    return documents.add_rows(names, pa.Table.from_pydict(described), is_typed=False)


def _annotation(column: str, values: Coded, words: Coded) -> pa.Array:
    is_missing = np.zeros(len(values.indices), dtype=bool)
    for mark in MISSING:
        # The word NA has the lemma NA.
        is_missing |= values.equals(mark) & ~(words.equals(mark) & (column == "lemma"))
    return values.composed().to_arrow(is_missing)


def _taken(values: pa.Array, rows: Numbers) -> pa.Array:
    """With only the part of a dictionary that these rows use."""
    taken = values.take(to_arrow(rows))
    return taken.dictionary_decode().dictionary_encode() if pa.types.is_dictionary(taken.type) else taken
